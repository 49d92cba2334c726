"""Clocks, and what a table without one does about a slow player. On the mock clock."""

import pytest
import trio

from donka_server.live import interruptions
from tests.support.peer import in_phase, play_together
from tests.support.positions import MOON

NO_PASS = {"passing": False}


def told(peer, kind):
    return [event.get("seat") for event in peer.events if event["type"] == kind]


async def seconds_until(peer, condition):
    start = trio.current_time()
    await peer.until(condition)
    return pytest.approx(trio.current_time() - start, abs=0.06)


async def test_a_clock_is_an_option_like_the_others(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table(start=False)
    assert (ana.view["clock"], ana.view["time_left"]) == (None, [])
    for seconds in (0, 4, 601, "30"):
        assert await ana.refused("configure", clock=seconds) == "bad_request"
    await ana.do("configure", clock=600)
    await ana.do("configure", hints=True, clock=None)
    await server.restart()
    ana = await server.again(ana)
    assert ana.view["clock"] == (await server.player("Bo")).lobby["tables"][0]["clock"] == 600
    await ana.do("configure", no_clock=True)
    assert ana.view["clock"] is None


async def test_a_bot_makes_one_move_and_after_three_in_a_row_stands_in(serve, autojump_clock):
    (ana,) = await (await serve(deals=[MOON])).table(rules=NO_PASS, clock=30)
    assert ana.view["time_left"] == [30, None, None, None]
    assert await seconds_until(ana, lambda: ana.of_type("warned")) == 20
    assert ana.of_type("warned")[0]["seconds"] == 10
    assert await seconds_until(ana, lambda: told(ana, "timed_out") == [0]) == 10
    await ana.until(lambda: len(ana.view["tricks"]) == 2)
    await ana.move()
    await ana.until(lambda: len(ana.view["tricks"]) == 5)
    assert (len(told(ana, "timed_out")), told(ana, "stand_in")) == (4, [])
    await ana.until(lambda: ana.view["phase"] == "scored")
    assert (len(told(ana, "timed_out")), told(ana, "stand_in")) == (5, [0])

    await ana.do("resume")
    await ana.until(lambda: len(told(ana, "timed_out")) == 6)
    assert (ana.view["deal"], told(ana, "stand_in")) == (2, [0])


async def test_it_starts_once_the_cards_before_have_been_shown(serve, autojump_clock):
    (ana,) = await (await serve(deals=[MOON])).table(rules=NO_PASS, clock=5)
    await ana.move()
    await ana.until(lambda: ana.view["tricks"])
    three_cards_and_a_trick = 3 * 0.55 + 1.2
    assert ana.view["time_left"][0] == pytest.approx(5 + three_cards_and_a_trick, abs=0.06)
    assert await seconds_until(ana, lambda: told(ana, "timed_out")) == 5 + three_cards_and_a_trick


async def test_it_covers_the_pass_and_the_score_sheet(serve, autojump_clock):
    ana, bo = await (await serve(pace=12)).table(2, clock=10)
    await trio.sleep(4)
    await ana.move()
    assert ana.view["time_left"] == [None, 6, None, None]
    assert await seconds_until(bo, lambda: bo.view["passed"]) == 6
    await play_together([ana, bo], in_phase("scored"))
    await ana.do("ready")
    left = ana.view["time_left"][1]
    assert await seconds_until(ana, lambda: ana.view["deal"] == 2) == left
    assert told(ana, "timed_out") == [1, 1]


async def test_it_stands_still_in_a_pause_and_starts_afresh_after_a_restart(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table(clock=60)
    eli = await server.player("Eli")
    await eli.do("watch", table=ana.view["table"])
    await trio.sleep(20)
    await ana.close()
    await trio.sleep(500)
    assert (eli.view["paused"], eli.view["time_left"][0]) == (True, 40)
    ana = await server.again(ana)
    assert (ana.view["paused"], ana.view["time_left"][0]) == (False, 40)
    await server.restart()
    await trio.sleep(500)
    ana = await server.again(ana)
    assert await seconds_until(ana, lambda: ana.view["passed"]) == 60


async def test_reconnecting_buys_no_time_and_nobody_is_replaced_before_it_is_up(
    serve, autojump_clock
):
    server = await serve(grace=10)
    ana, bo = await server.table(2, clock=100)
    await trio.sleep(50)
    await bo.close()
    bo = await server.again(bo)
    await trio.sleep(20)
    assert await ana.refused("stand_in", seat=1) == "too_soon"
    assert await seconds_until(bo, lambda: bo.view["passed"]) == 30
    assert not told(ana, "overdue")


async def test_without_a_clock_a_nudged_player_is_warned_and_then_overdue(serve, autojump_clock):
    peers = await (await serve(deals=[MOON])).table(4, rules=NO_PASS)
    for seat, peer in enumerate(peers[:3]):  # at a table with no bot to wake it
        other = peers[3]
        await other.do("nudge", seat=seat)
        assert await seconds_until(peer, lambda peer=peer: peer.of_type("warned")) == 45
        assert await other.refused("stand_in", seat=seat) == "too_soon"
        assert await seconds_until(other, lambda other=other: other.view["overdue"]) == 15
        assert other.view["overdue"] == [seat]
        await peer.move()
        assert peer.view["overdue"] == []
    assert (told(other, "overdue"), other.of_type("warned")) == ([0, 1, 2], [])


async def test_a_slow_player_is_left_in_peace_until_someone_nudges(serve, autojump_clock):
    ana, bo = await (await serve()).table(2)
    await bo.move()
    await trio.sleep(600)
    assert (ana.of_type("warned"), ana.view["overdue"], ana.view["passed"]) == ([], [], [])
    assert await bo.refused("stand_in", seat=0) == "too_soon"
    await bo.do("nudge", seat=0)
    assert await bo.refused("stand_in", seat=0) == "too_soon"
    assert await seconds_until(bo, lambda: bo.view["overdue"]) == 15
    assert [each["seconds"] for each in ana.of_type("warned")] == [15]


async def test_an_awaited_player_can_be_nudged_but_not_pestered(serve, autojump_clock):
    ana, bo, cvet = await (await serve(deals=[MOON])).table(3, rules=NO_PASS)
    for asker, seat in [(ana, 0), (ana, 1), (bo, 3)]:
        assert await asker.refused("nudge", seat=seat) == "too_soon"
    await bo.do("nudge", seat=0)
    assert await cvet.refused("nudge", seat=0) == "too_soon"
    await trio.sleep(10)
    await cvet.do("nudge", seat=0)
    await ana.sync()
    assert [(each["seat"], each["by"]) for each in ana.of_type("nudged")] == [(0, 1), (0, 2)]


@pytest.mark.parametrize("how", ["stopped", "asleep", "disk full"])
async def test_time_in_which_nobody_could_move_counts_for_no_clock_or_grace(
    serve, autojump_clock, monkeypatch, how
):
    server = await serve(grace=10)
    ana, bo = await server.table(2, clock=10)
    await bo.close()
    await trio.sleep(5)
    if how == "stopped":
        autojump_clock.jump(20)
    elif how == "asleep":  # Trio's clock stands still then, and the clients need time to return
        monkeypatch.setattr(interruptions, "_time_asleep", lambda: 20.0)
    else:
        server.store._db.execute("PRAGMA query_only = ON")
        await trio.sleep(100)
        server.store._db.execute("PRAGMA query_only = OFF")
    await trio.sleep(9)
    assert (told(ana, "timed_out"), told(ana, "stand_in")) == ([], [])
    await trio.sleep(4)
    assert (0 in told(ana, "timed_out"), told(ana, "stand_in")) == (True, [1])


async def test_after_a_long_sleep_the_host_is_no_witness_to_the_guests_absence(
    serve, autojump_clock, monkeypatch
):
    server = await serve()
    ana, bo = await server.table(2)
    bo.cut()
    monkeypatch.setattr(interruptions, "_time_asleep", lambda: 3600.0)
    await ana.closed()
    await trio.sleep(1)
    ana = await server.again(ana)
    await trio.sleep(600)
    assert told(ana, "stand_in") == []
