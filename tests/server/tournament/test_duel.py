"""Two to four people, each at a table of their own."""

import pytest
import trio

from tests.support.peer import in_phase, play_together
from tests.support.tournaments import gather, news, play_round

DUEL = {"rounds": 1, "deals": 2, "no_clock": True}


async def challenge(server, *names):
    ana, *others = [await server.player(name) for name in ("Ana", *names)]
    await ana.do("host_tournament", invite=[each.id for each in others], **DUEL)
    await trio.sleep(1)
    return ana, *others


async def test_a_duel_shows_who_did_better_and_where_their_play_parted(serve, autojump_clock):
    server = await serve()
    ana, bo, cvet = await challenge(server, "Bo", "Cvet")
    (listed,) = bo.lobby["tournaments"]
    assert (listed["challenger"]["name"], len(listed["invited"])) == ("Ana", 2)
    eli = await server.player("Eli")
    assert await eli.refused("enter", tournament=listed["id"]) == "entries_closed"
    await bo.do("enter", tournament=listed["id"])
    await server.restart()
    ana, bo, cvet = [await server.again(each) for each in (ana, bo, cvet)]
    await cvet.do("decline", tournament=listed["id"])
    await trio.sleep(1)
    assert cvet.lobby and ana.view["table"] != bo.view["table"]
    assert (ana.view["seat"], ana.view["hand"]) == (bo.view["seat"], bo.view["hand"])

    await play_together([ana, bo], lambda view: view["deal"] == 2)
    own, other = ana.view["hand"][:3], bo.view["hand"][-3:]
    await bo.do("pass", cards=other)
    await play_round([ana, bo])
    same, parted = (
        next(each for each in deal["holders"] if each["player"] == bo.id)
        for deal in news(ana)["comparisons"]
    )
    assert (same["parted"], same["game"]) == (None, bo.view["game"])
    assert parted["parted"] == {"trick": 0, "own": own, "theirs": other}
    mine, theirs = ana.view["totals"][0], bo.view["totals"][0]
    rival = {
        "player": bo.id,
        "name": "Bo",
        "games": 1,
        "ahead": mine < theirs,
        "behind": mine > theirs,
    }
    assert (await ana.answer("record"))["rivals"] == [rival]


@pytest.mark.parametrize("how", ["declined", "withdrawn"])
async def test_a_challenge_that_comes_to_nothing_leaves_nothing(serve, autojump_clock, how):
    ana, bo = await challenge(await serve(), "Bo")
    id = news(ana)["id"]
    await (bo.do("decline", tournament=id) if how == "declined" else ana.do("leave"))
    await trio.sleep(1)
    assert bo.lobby["tournaments"] == (await ana.answer("history"))["tournaments"] == []
    assert await bo.refused("decline", tournament=id) == "no_such_tournament"
    if how == "declined":
        assert (news(ana)["phase"], news(ana)["declined"][0]["name"]) == ("over", "Bo")
    assert await ana.refused("host_tournament", invite=[ana.id], **DUEL) == "bad_request"


async def test_no_bot_bears_an_entrants_name(serve, autojump_clock):
    server = await serve()
    ana, _ = peers = await challenge(server, "Борис")
    await peers[1].do("enter", tournament=news(ana)["id"])
    await ana.until(lambda: ana.view)
    assert [each["name"] for each in ana.view["players"]] == ["Ana", "Mira", "Ivo", "Rada"]


async def test_a_ban_while_nobody_is_there_neither_hangs_it_nor_keeps_a_place(
    serve, autojump_clock
):
    server = await serve()
    troll, *others = peers = await gather(server, 3, rounds=1, deals=3, no_clock=True)
    await troll.play_until(lambda view: view["deal"] == 3)
    for peer in peers:
        await peer.close()
    await trio.sleep(1)
    administration = server.server.services.administration
    administration.ban(administration.named(troll.name))
    others = [await server.again(peer) for peer in others]
    await play_together(others, in_phase("over"))
    await others[0].until(lambda: news(others[0])["phase"] == "over")
    places = {row["name"]: row["place"] for row in news(others[0])["standings"]}
    assert places == {"P0": None, "P1": 1, "P2": 1}


@pytest.mark.parametrize("stops_in_deal", [2, None])
async def test_whoever_leaves_a_duel_to_a_bot_is_last(serve, autojump_clock, stops_in_deal):
    ana, bo = await gather(await serve(), 2, **DUEL)
    await bo.play_until(lambda view: view["deal"] == stops_in_deal or view["phase"] == "over")
    await bo.do("leave")
    await play_round([ana])
    rows = {
        row["name"]: (row["deals"], row["place"], row["left"]) for row in news(ana)["standings"]
    }
    assert rows == {"P0": (2, 1, False), "P1": (2, 2, True) if stops_in_deal else (2, 1, False)}
    assert (await ana.answer("record"))["rivals"][0]["ahead"] == bool(stops_in_deal)
