"""The deals of the day: the same for all, one try, and secret until it is finished."""

import time
from datetime import datetime, timedelta

import pytest
import trio

from donka_server.bots import levels
from donka_server.bots.levels import BotMove
from donka_server.process import server as wiring
from tests.support.peer import in_phase

OVER = in_phase("over")


@pytest.fixture(autouse=True)
def midnight(monkeypatch):
    """Moves the server's date on. Level 3 plays for par, since workers need the real clock."""
    day = datetime(2030, 12, 31, 12)

    def pass_midnight():
        nonlocal day
        day += timedelta(days=1)

    async def bot_move(workers, level, view):
        return BotMove(levels.choose(3 if level == 8 else level, view))

    monkeypatch.setattr(time, "time", lambda: day.timestamp())
    monkeypatch.setattr(wiring, "bot_move", bot_move)
    return pass_midnight


async def play_today(peer):
    await peer.do("daily")
    await peer.play_until(OVER)
    return peer.view


async def test_the_same_play_gets_the_same_deals_and_answers_through_a_break(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.player("Ana"), await server.player("Bo")
    whole = await play_today(ana)
    assert (len(whole["scores"]), whole["level"], whole["kind"]) == (4, 5, "daily")
    await bo.do("daily")
    assert await bo.refused("hint") == await bo.refused("undo") == "hints_off"
    assert await bo.refused("last_deal") == "not_host"
    for stop in [lambda view: len(view["tricks"]) == 5, in_phase("scored")]:
        await bo.play_until(lambda view, stop=stop: stop(view) and 0 in view["waiting_for"])
        left = bo.view
        await bo.do("leave")
        await server.restart()
        bo = await server.again(bo)
        await trio.sleep(600)
        assert bo.lobby["daily_begun"]
        await bo.do("daily")
        assert (bo.view["game"], bo.view["hand"]) == (left["game"], left["hand"])
        assert bo.view["players"] == left["players"]
    await bo.play_until(OVER)
    assert (bo.view["scores"], bo.view["tricks"]) == (whole["scores"], whole["tricks"])
    await bo.do("leave")
    assert not bo.lobby["daily_begun"]
    assert bo.lobby["played_today"] in (["Ana", "Bo"], ["Bo", "Ana"])
    again = (await bo.do("daily"))["view"]
    assert (again["phase"], again["game"]) == ("over", left["game"]), "there is one try"
    assert (await bo.answer("record"))["games"] == 0


async def test_nothing_of_todays_deals_reaches_someone_who_has_not_finished(
    serve, autojump_clock, midnight
):
    server = await serve()
    ana, bo = await server.player("Ana"), await server.player("Bo")
    view = await play_today(ana)
    await trio.sleep(1)
    results = await ana.answer("daily_results")
    best_bots = next(each for each in results["games"] if each["player"] is None)
    assert results["par"] == sum(best_bots["scores"])
    assert (await ana.answer("export", game=best_bots["game"]))["deals"].count("N:") == 4
    assert await bo.refused("watch", table=view["table"]) == "no_such_table"
    games = [view["game"], best_bots["game"]]
    for _ in range(2):  # a retry, and a retry of that
        await ana.do("retry", game=games[-1], deal=1, trick=13)
        await ana.play_until(OVER)
        games.append(ana.view["game"])

    await bo.do("daily")
    await bo.play_until(lambda view: view["deal"] == 2)
    for game in [*games, bo.view["game"]]:
        for request in ("review", "retry", "export"):
            assert await bo.refused(request, game=game.upper(), deal=1) == "game_unfinished"
    early = await bo.answer("daily_results")
    assert (early["par"], early["games"], early["streak"]) == (None, [], 0)
    assert early["rows"] == [
        {"player": ana.id, "name": "Ana", "points": view["totals"][0], "place": 1}
    ]
    await bo.do("leave")
    midnight()
    assert await bo.refused("export", game=view["game"]) == "game_unfinished", "he can finish it"
    assert (await bo.answer("daily_results", day=view["day"]))["games"] == []
    assert (await (await server.player("Cvet")).answer("export", game=games[1]))["type"] == "export"
    midnight()
    assert await bo.refused("daily", day=view["day"]) == "wrong_phase"
    assert (await bo.answer("export", game=view["game"]))["type"] == "export"


async def test_a_try_across_midnight_counts_for_its_day_and_a_missed_day_ends_a_streak(
    serve, autojump_clock, midnight
):
    server = await serve()
    ana, bo = await server.player("Ana"), await server.player("Bo")
    await ana.do("daily")
    first = ana.view["hand"]
    midnight()
    await ana.play_until(OVER)
    results = await ana.answer("daily_results")
    assert (results["rows"], results["streak"], results["day"]) == ([], 1, "2031-01-01")
    await ana.do("daily")
    assert ana.view["hand"] != first
    await ana.play_until(OVER)
    assert (await ana.answer("daily_results"))["streak"] == 2
    await trio.sleep(1)
    assert bo.lobby["played_today"] == ["Ana"]
    midnight()
    await trio.sleep(61)
    assert bo.lobby["played_today"] == []
    midnight()
    assert (await ana.answer("daily_results"))["streak"] == 0


async def test_a_try_put_down_at_night_is_finished_next_morning_and_goes_into_the_record(
    serve, autojump_clock, midnight
):
    server = await serve()
    ana, bo = await server.player("Ana"), await server.player("Bo")
    await play_today(bo)
    await ana.do("daily")
    await ana.play_until(lambda view: view["deal"] == 3)
    await ana.do("leave")
    assert (await ana.answer("history"))["games"] == []
    midnight()
    await server.restart()
    ana = await server.again(ana)
    assert (ana.lobby["daily_begun"], ana.lobby["daily_left_over"]) == (False, "2030-12-31")
    await ana.do("daily", day="2030-12-31")
    await ana.play_until(OVER)

    assert (await ana.answer("daily_results"))["earlier"] == "2030-12-31"
    results = await ana.answer("daily_results", day="2030-12-31")
    assert ([row["place"] for row in results["rows"]], results["later"]) == ([1, 1], "2031-01-01")
    (game,) = (await ana.answer("history"))["games"]
    assert (game["day"], game["deals"], game["rated"], game["won"]) == (
        "2030-12-31",
        4,
        False,
        None,
    )
    record = await ana.answer("record")
    assert [record[key] for key in ("games", "rivals", "days", "streak")] == [0, [], 1, 1]
    assert record["against_par"] == ana.view["totals"][0] - results["par"]
    assert (await ana.answer("leaderboard", period="all"))["rows"] == []
    for day in ("2031-01-02", "yesterday"):
        assert await ana.refused("daily_results", day=day) == "bad_request"


async def test_nothing_waits_for_par_which_comes_to_those_who_follow(
    serve, autojump_clock, monkeypatch
):
    async def slow_at_par(workers, level, view):
        await trio.sleep(level == 8)
        return BotMove(levels.choose(3, view))

    monkeypatch.setattr(wiring, "bot_move", slow_at_par)
    ana = await (await serve()).player("Ana")
    await play_today(ana)
    asked_at = trio.current_time()
    assert (await ana.answer("daily_results", follow=True))["par"] is None
    assert trio.current_time() == asked_at
    await ana.until(lambda: ana.of_type("daily_results")[-1]["par"] is not None)
