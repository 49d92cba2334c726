"""For whom a game counts, when seats change hands and bots stand in."""

import pytest

from donka_server.deals.dealer import Dealer
from donka_server.history import log
from donka_server.storage.ratings import NEWCOMER, Skill, after_game, without_gain, yardstick
from tests.support.peer import in_phase, play_together
from tests.support.positions import MOON

OVER = in_phase("over")


@pytest.fixture
def table(serve, monkeypatch):
    """A rated game, whose every deal seat 0 wins with a moon whatever anyone does."""

    async def table(people, target=1):
        monkeypatch.setattr(Dealer, "hands", lambda *_: MOON)
        server = await serve()
        peers = await server.table(people, rules={"target": target, "passing": False})
        return server, *peers

    return table


def after_tricks(count):
    return lambda view: len(view["tricks"]) >= count


async def result(peer):
    """Games, wins, and which way the rating has gone."""
    record = await peer.answer("record")
    change = record["rating"] and record["rating"] - NEWCOMER.rating
    return record["games"], record["wins"], change and change // abs(change)


def test_a_lower_total_earns_a_higher_rating():
    skills = after_game([NEWCOMER] * 4, (60, -5, 104, 60))
    assert skills[1].mu > skills[0].mu == skills[3].mu > skills[2].mu


def test_among_equals_a_tie_adds_no_skill_to_the_table():
    skills = after_game([NEWCOMER] * 4, (60, -5, 104, 60))
    assert sum(skill.mu for skill in skills) == pytest.approx(4 * NEWCOMER.mu)


def test_a_loss_that_firms_up_the_estimate_is_no_way_to_gain():
    assert without_gain(NEWCOMER, Skill(24.9, 7.0)) == NEWCOMER
    assert without_gain(NEWCOMER, Skill(20.0, 8.0)) == Skill(20.0, 8.0)


async def test_a_loser_who_leaves_has_lost_and_the_winner_has_won(autojump_clock, table):
    server, ana, bo, cvet = await table(3)
    await play_together([ana, bo, cvet], after_tricks(12))
    await bo.do("leave")
    await play_together([ana, cvet], OVER)
    assert (await result(ana), await result(bo)) == ((1, 1, 1), (1, 0, -1))
    assert (await bo.answer("record"))["rating"] < (await cvet.answer("record"))["rating"]
    (game,) = (await bo.answer("history"))["games"]
    assert (game["gave_up"], game["marks"]) == (True, [])
    assert not (await ana.answer("history"))["games"][0]["gave_up"]

    board = await ana.answer("leaderboard")
    server.store.rebuild_record()
    assert await ana.answer("leaderboard") == board


async def test_whoever_gives_up_a_winning_seat_is_last_unless_they_come_back(autojump_clock, table):
    _, ana, bo = await table(2)
    table_id = ana.view["table"]
    await play_together([ana, bo], after_tricks(10))
    await ana.do("leave")
    await ana.do("join", table=table_id)
    await play_together([ana, bo], OVER)
    assert await result(ana) == (1, 1, 1)

    game = ana.view["game"]
    await play_together([ana, bo], lambda view: view["game"] != game and len(view["tricks"]) > 9)
    before = await ana.answer("record")
    await ana.do("leave")
    await bo.play_until(OVER)
    after = await ana.answer("record")
    assert (after["games"], after["wins"]) == (2, 1) and after["rating"] < before["rating"]


async def test_moving_to_the_winning_seat_does_not_pay(autojump_clock, table):
    server, ana, bo = await table(2, target=60)
    await play_together([ana, bo], lambda view: view["deal"] == 2)
    table_id = bo.view["table"]
    cvet = await server.player("Cvet")
    await cvet.do("join", table=table_id)
    await ana.do("leave")
    await play_together([bo, cvet], in_phase("scored"))
    await bo.do("leave")
    await cvet.play_until(lambda view: view["deal"] == 3)
    await bo.do("join", table=table_id, seat=0)
    await play_together([bo, cvet], OVER)
    assert bo.view["winner"] == bo.view["seat"]
    assert await result(bo) == (1, 0, -1)


async def test_the_host_cannot_put_an_absent_winner_last(autojump_clock, table):
    server, ana, bo = await table(2)
    await play_together([ana, bo], after_tricks(10))
    await ana.close()
    await bo.until(lambda: bo.view["host"] == 1)
    await bo.do("remove", seat=0)
    await bo.play_until(OVER)
    assert await result(await server.again(ana)) == (1, 1, 1)


@pytest.mark.parametrize(
    ("own_tricks", "expected"), [(12, (1, 1, 1)), (7, (1, 1, 1)), (6, (1, 0, 0))]
)
async def test_nobody_gains_by_a_game_that_a_bot_mostly_played(
    autojump_clock, table, own_tricks, expected
):
    _, ana, bo = await table(2)
    await play_together([ana, bo], after_tricks(own_tricks))
    await ana.do("stand_in", seat=0)
    await bo.play_until(OVER)
    assert await result(ana) == expected
    assert (await bo.answer("record"))["rating"] is not None


async def test_a_loss_counts_although_a_bot_played_it(autojump_clock, table):
    _, ana, bo = await table(2)
    await bo.do("stand_in", seat=1)
    await ana.play_until(OVER)
    games, wins, change = await result(bo)
    assert (games, wins) == (1, 0) and change in (-1, 0)


async def test_a_game_does_not_count_for_a_latecomer_who_was_never_dealt_in(autojump_clock, table):
    server, ana = await table(1)
    await ana.play_until(after_tricks(3))
    bo = await server.player("Bo")
    await bo.do("join", table=ana.view["table"])
    await play_together([ana, bo], OVER)
    assert (await result(ana), await result(bo)) == ((1, 1, 1), (0, 0, None))


@pytest.mark.parametrize(("tricks", "expected"), [(0, (0, 0, None)), (12, (1, 0, -1))])
async def test_giving_up_against_bots_is_a_loss_once_a_move_is_made(
    autojump_clock, table, tricks, expected
):
    _, ana = await table(1)
    await ana.play_until(after_tricks(tricks))
    await ana.do("leave")
    assert await result(ana) == expected


async def test_a_game_begun_under_the_first_edition_keeps_its_mark(
    autojump_clock, table, monkeypatch
):
    monkeypatch.setattr(log, "EDITION", 1)
    server, ana, bo = await table(2)
    await play_together([ana, bo], after_tricks(12))
    await bo.do("leave")
    await ana.play_until(OVER)
    monkeypatch.undo()
    server.store.rebuild_record()
    assert (await ana.answer("history"))["games"][0]["marks"] == ["seat_changed"]
    assert (await result(ana), await result(bo)) == ((1, 1, None), (0, 0, None))


def test_games_of_the_first_release_keep_the_rating_that_hard_had_then():
    assert (yardstick(8, edition=1).rating, yardstick(8).rating) == (1900, 2060)
