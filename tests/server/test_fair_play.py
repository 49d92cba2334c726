"""Nobody sees a second hand or voids a game, and a host can send a rude player away."""

import pytest
import trio

from tests.support.peer import in_phase, play_together
from tests.support.positions import MOON

NO_PASS = {"passing": False}


async def test_a_latecomer_watches_the_rest_of_the_deal_and_plays_from_the_next(
    serve, autojump_clock
):
    server = await serve(deals=[MOON])
    ana, bo = await server.table(2, rules=NO_PASS)
    table, eli = ana.view["table"], await server.player("Eli")
    await bo.do("stand_in", seat=1)
    assert await eli.refused("join", table=table, seat=1) == "seat_taken"
    await eli.do("join", table=table, seat=3)
    assert eli.view["joining"] == [{"id": eli.id, "name": "Eli", "seat": 3}]
    assert await (await server.player("Fil")).refused("join", table=table, seat=3) == "seat_taken"
    await server.restart()
    ana, eli = await server.again(ana), await server.again(eli)
    await ana.play_until(lambda view: view["deal"] == 2)
    await eli.sync()
    views = [update["view"] for update in eli.of_type("table")]
    assert {(view["seat"], *view["hand"]) for view in views if view["deal"] == 1} == {(None,)}
    assert (eli.view["seat"], eli.view["totals"][3], eli.view["joining"]) == (3, 26, [])


async def test_no_bot_bears_the_name_of_a_latecomer_who_waits(serve, autojump_clock):
    server = await serve(deals=[MOON])
    (ana,) = await server.table(rules=NO_PASS)
    name = ana.view["players"][2]["name"]
    latecomer = await server.player(name)
    await latecomer.do("join", table=ana.view["table"])
    assert [each["name"] for each in latecomer.view["joining"]] == [name]
    assert len({each["name"] for each in latecomer.view["players"]} - {name}) == 4


async def test_a_latecomer_who_leaves_has_had_no_part_in_the_game(serve, autojump_clock):
    server = await serve(deals=[MOON])
    (ana,) = await server.table(rules=NO_PASS)
    eli = await server.player("Eli")
    await eli.do("join", table=ana.view["table"])
    await eli.do("leave")
    await ana.play_until(lambda view: view["deal"] == 2)
    assert [player["bot"] for player in ana.view["players"]] == [False, True, True, True]


async def test_whoever_left_a_seat_in_this_deal_gets_it_back_at_once_and_no_other(
    serve, autojump_clock
):
    server = await serve(deals=[MOON])
    ana, bo = await server.table(2, rules=NO_PASS)
    table, eli = ana.view["table"], await server.player("Eli")
    await bo.do("leave")
    await eli.do("join", table=table, seat=1)
    assert await bo.refused("join", table=table, seat=2) == "too_soon"
    await bo.do("join", table=table)
    assert (bo.view["hand"], bo.view["joining"][0]["seat"]) == (list(MOON[1]), 2)
    await bo.do("leave")
    await ana.play_until(lambda view: view["deal"] == 2)
    await bo.do("join", table=table)
    assert (bo.view["seat"], bo.view["hand"]) == (None, [])


async def test_a_latecomer_to_the_last_deal_has_a_seat_for_the_rematch(serve, autojump_clock):
    server = await serve(deals=[MOON])
    (ana,) = await server.table(rules={"passing": False, "target": 1})
    eli = await server.player("Eli")
    await eli.do("join", table=ana.view["table"])
    await ana.play_until(in_phase("over"))
    assert (ana.view["waiting_for"], ana.view["finishers"][1]["id"]) == ([0, 1], None)


@pytest.mark.parametrize(
    ("deals", "hints", "rated"), [([], False, True), ([], True, False), ([MOON], False, False)]
)
async def test_whether_a_game_is_rated_is_settled_at_its_start(
    serve, autojump_clock, deals, hints, rated
):
    server = await serve(deals=deals)
    ana, bo = await server.table(2, start=False, hints=hints)
    assert ana.view["rated"] == (await server.player("Eli")).lobby["tables"][0]["rated"] == rated
    await ana.do("start")
    await ana.do("last_deal")
    await play_together([ana, bo], in_phase("over"))
    assert {update["view"]["rated"] for update in bo.of_type("table")} == {rated}
    assert ((await bo.answer("record"))["rating"] is not None) == rated


async def test_the_host_removes_a_connected_player_for_the_rest_of_the_game(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2, rules={"target": 1})
    table = ana.view["table"]
    await bo.move()
    await ana.do("remove", seat=1)
    await trio.sleep(1)
    assert (bo.view, len(bo.of_type("removed"))) == (None, 1)
    await server.restart()
    ana, bo = await server.again(ana), await server.again(bo)
    assert await bo.refused("join", table=table) == await bo.refused("watch", table=table)
    await ana.play_until(in_phase("over"))
    record = await bo.answer("record")
    assert (record["games"], record["rating"]) == (0, None)
    await bo.do("join", table=table)


@pytest.mark.parametrize(
    ("given", "level", "bots"),
    [
        ({"bots": "easy"}, 3, "easy"),
        ({"level": 4}, 4, "easy"),
        ({"level": 1, "bots": "hard"}, 1, "easy"),
        ({}, 5, "medium"),
    ],
)
async def test_a_level_and_bots_say_the_same_thing(serve, autojump_clock, given, level, bots):
    (ana,) = await (await serve()).table(start=False, **given)
    await ana.do("configure", latecomers=False)
    assert (ana.view["level"], ana.view["bots"]) == (level, bots)
    await ana.do("configure", level=2)
    await ana.do("configure", **{"bots": "medium"} | given)
    assert (ana.view["level"], ana.view["bots"]) == (level, bots)
    assert await ana.refused("configure", level=9) == await ana.refused("configure", level=0)
