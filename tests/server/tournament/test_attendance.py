"""A tournament and its absentees: after a restart, as no-shows, and when all have gone."""

import pytest
import trio

from donka_server.tournament import tournaments
from tests.support.tournaments import by_table, gather, news, play_round, say_ready, settle


@pytest.mark.parametrize("until", ["most are back", "the host begins"])
async def test_after_a_restart_it_waits_with_its_clocks_stopped(serve, autojump_clock, until):
    server = await serve()
    peers = await gather(server, 6, clock=10)
    await server.restart()
    back = [await server.again(peer) for peer in peers[:3]]
    await trio.sleep(600)
    host = back[0]
    assert (news(host)["on_hold"], host.view["paused"], host.view["passed"]) == (True, True, [])
    assert not [event for peer in back for event in peer.events if event["type"] == "stand_in"]
    if until == "most are back":
        await server.again(peers[3])
    else:
        assert await back[1].refused("begin") == "not_host"
        await host.do("begin")
    await trio.sleep(9)
    assert (news(host)["on_hold"], news(host)["round"], host.view["passed"]) == (False, 1, [])
    await trio.sleep(2)
    assert len(host.view["passed"]) == 3


async def test_a_long_stop_is_like_a_restart(serve, autojump_clock):
    server = await serve()
    peers = await gather(server, 5, clock=10)
    await trio.sleep(1)
    autojump_clock.jump(3600)
    await trio.sleep(1)
    host = await server.again(peers[0])
    await trio.sleep(600)
    assert (news(host)["on_hold"], host.view["passed"]) == (True, [])


async def test_the_host_sees_who_is_offline_and_strikes_them_off(serve, autojump_clock):
    server = await serve()
    peers = await gather(server, 7, begin=False, no_clock=True)
    host, no_show, gone_home = peers[0], peers.pop(), peers.pop()
    assert await host.refused("strike", player=no_show.id) == "too_soon"
    await no_show.close()
    await settle(peers)
    assert [row["player"] for row in news(host)["standings"] if not row["connected"]] == [
        no_show.id
    ]
    assert await peers[1].refused("strike", player=no_show.id) == "not_host"
    await host.do("strike", player=no_show.id)
    assert (await server.again(no_show)).welcome["meanwhile"] == [
        {"type": "struck_off", "name": "P0"}
    ]
    await host.do("begin")
    await gone_home.close()
    await settle(peers)
    await host.do("strike", player=gone_home.id)
    started = trio.current_time()
    await play_round(peers)
    await say_ready(peers)
    assert trio.current_time() - started < 30
    assert [len(table) for table in by_table(peers)] == [3, 2]
    await play_round(peers)
    for round in (1, 2):
        (answer,) = await host.ask("standings", tournament=news(host)["id"], round=round)
        assert [each["round"] for each in answer["comparisons"]] == [round]


async def test_abandoned_tournaments_make_way(serve, autojump_clock, monkeypatch):
    monkeypatch.setattr(tournaments, "MAX_TOURNAMENTS", 2)
    server = await serve()
    first, second, third = [await server.player(name) for name in "ABC"]
    for peer in (first, second):
        await peer.do("host_tournament", rounds=1, deals=1)
    assert await third.refused("host_tournament", rounds=1, deals=1) == "too_many_tables"
    await second.close()
    await trio.sleep(1)
    await third.do("host_tournament", rounds=1, deals=1)
    assert news(first)["phase"] == "waiting"
