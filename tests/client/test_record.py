"""Who beats whom, shared places, and pages of the record that follow the server."""

import trio

from donka_client.scenes.record.player_record import record_page
from donka_client.text.words import Words
from donka_client.ui.page import Bars, Chart, Grid
from donka_protocol.records import Month
from donka_protocol.replies import Record
from tests.client.test_coming_back import restart
from tests.support.positions import MOON
from tests.support.quick_coach import use_quick_coach

ONE_MOON = ["target 1", "passing no"]


def rows(player):
    return next(block for block in player.page.blocks if isinstance(block, Grid)).rows


async def play_out(*players):
    async with trio.open_nursery() as nursery:
        for player in players:
            await player.until(lambda player=player: player.view.phase == "playing")
            nursery.start_soon(player.play_to, "over")


async def test_open_pages_follow_two_games_and_say_who_beats_whom(autojump_clock, sit_down, arrive):
    vesi, ivan, rada = await sit_down(
        "Vesi", "Ivan", "Rada", form=ONE_MOON, server={"deals": [MOON] * 2}
    )
    board, reader = await arrive("Bo"), await arrive("Dan")
    await board.do("leaderboard")
    await reader.do("record ivan")
    await play_out(vesi, ivan, rada)
    await ivan.sees("Who beats whom: You 0–0 Rada, You 0–1 Vesi, Vesi 1–0 Rada")
    await board.sees("1. Vesi")
    assert sorted(row[0] for row in rows(board)) == ["1. Vesi", "2. Ivan", "2. Rada"]
    await reader.sees("Behind")
    assert sorted(rows(reader)) == [("Rada", "1", "0", "0"), ("Vesi", "1", "0", "1")]

    await ivan.do("rename", "Vanyo", "history")
    await reader.sees("Record of Vanyo")
    assert "2nd · 26 points" in ivan.screen and "Against Vesi, Rada and " in ivan.screen
    await rada.do("leave", "history")
    await vesi.do("rename", "Veska")
    await rada.sees("Against Veska, Vanyo and ")


async def test_game_over_gains_its_line_on_skill_and_says_ready_for_nobody(
    autojump_clock, sit_down, network, monkeypatch
):
    use_quick_coach(monkeypatch)
    me = await sit_down(form=["game four"], server={"reviews_when_idle": True})
    await me.play_to("over")
    game = me.view.game
    assert "Rematch" in me.screen and "Your play cost" not in me.screen
    await me.sees("You played like level", patience=600)
    await me.enter()
    await me.do("ok", "next", "ready")
    await restart(sit_down.server, network)
    await trio.sleep(600)
    assert (me.view.game, me.view.phase) == (game, "over") and "Your play cost" in me.screen
    await me.do("rematch")
    assert me.view.game != game and not me.ui.top.followed


async def test_a_name_that_nobody_has_is_refused(autojump_clock, sit_down):
    me = await sit_down(start=False)
    await me.do("record nobody")
    assert me.ui.notice.tone == "bad" and len(me.ui.scenes) == 1


async def test_a_start_that_would_be_casual_says_why_and_offers_the_unfinished_game(
    autojump_clock, sit_down
):
    me = await sit_down()
    first = me.view.table
    await me.play_until(lambda: me.view.tricks)
    await me.do("lobby")
    me.settings.change(solo=me.settings.now.table)
    await me.sees("Your rated game is unfinished")
    await me.do("new")
    assert "Your rated game is unfinished" in me.screen
    await me.do("back", "solo")
    assert me.view.phase == "waiting" and "Your rated game is unfinished" in me.screen
    me.click("Go back to that game")
    await me.until(lambda: me.view.table == first)

    await me.do("lobby", "solo")
    me.click("Give that game up")
    await me.sees("It counts as last place")
    me.click("Give that game up")
    await me.until(lambda: me.view.unfinished_rated is None)
    await me.do("start")
    assert me.view.rated


def test_the_level_by_month_and_the_trend_are_drawn_only_from_three_points():
    def blocks(count):
        months = tuple(Month(f"2030-0{n}", n + 2.5, 9) for n in range(1, count + 1))
        figures = dict.fromkeys(("games", "wins", "deals", "points", "moons", "queens"), 3)
        stats = Record(
            player="a", name="Ana", reviewed=0, lost=0, rating=None, trend=(5.0,) * count,
            plays_like=4.5, months=months, **figures,
        )  # fmt: skip
        return record_page(Words("en"), stats, "a").blocks

    (figures,) = blocks(2)
    assert ("Plays like", "level 4 or 5") in figures.rows
    _, trend, months = blocks(3)
    assert isinstance(trend, Chart) and isinstance(months, Bars)
    assert [(bar.label, bar.value) for bar in months.bars] == [
        ("01", 3.5),
        ("02", 4.5),
        ("03", 5.5),
    ]
