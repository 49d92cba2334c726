"""Dropping out, coming back, stand-ins and changes of seat, on the mock clock."""

import pytest
import trio

from donka_server.table.presence import Presence
from donka_server.table.seating import Person
from tests.support.peer import in_phase, play_together
from tests.support.positions import MOON

DAY = 24 * 60 * 60
NO_PASS = {"passing": False}


def stand_ins(peer):
    return [seat for seat, player in enumerate(peer.view["players"]) if player["stand_in"]]


def connected(peer):
    return [player and player["connected"] for player in peer.view["players"]]


def same_game(view):
    may_differ = ("seq", "players", "host", "spectators", "began")  # the last, by a second
    return {key: view[key] for key in view if key not in may_differ}


async def settle(seconds=1):
    await trio.sleep(seconds)


async def test_a_bot_stands_in_after_the_grace_and_steps_aside_on_return(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    await bo.close()
    await settle(59)
    assert (connected(ana), stand_ins(ana)) == ([True, False, True, True], [])
    await settle(2)
    assert (stand_ins(ana), ana.view["waiting_for"]) == ([1], [0])
    assert not ana.view["players"][1]["bot"]

    bo = await server.again(bo)
    assert [message["type"] for message in bo.frames] == ["greeting", "welcome", "table"]
    assert (bo.events, bo.view["seat"], len(bo.view["passed"]), stand_ins(bo)) == ([], 1, 3, [])
    await ana.sync()
    assert [event["type"] for event in ana.events[-2:]] == ["back", "resumed"]


async def test_a_player_is_back_before_a_silent_drop_is_noticed(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    bo.cut()
    await settle(10)
    back = await server.again(bo)
    assert (back.view["seat"], back.view["hand"]) == (1, bo.view["hand"])
    await settle(200)
    assert (connected(ana), stand_ins(ana), back.is_closed) == ([True] * 4, [], False)


async def test_thirty_seconds_of_silence_end_a_connection(serve, autojump_clock):
    ana, bo = await (await serve()).table(2)
    bo.cut()
    await settle(29)
    assert connected(ana)[1]
    await settle(2)
    assert not connected(ana)[1]
    await settle(60)
    assert stand_ins(ana) == [1]


@pytest.mark.parametrize("grace", [60, 0.1])
async def test_when_everyone_drops_together_the_table_waits_for_them_all(
    serve, autojump_clock, grace
):
    server = await serve(grace=grace)
    ana, bo, cvet = await server.table(3)
    await settle(3)
    await cvet.sync()  # so that her silence is noticed three seconds after Bo's
    for peer in (ana, bo, cvet):
        peer.cut()
    await settle(10)
    ana = await server.again(ana)
    await settle(600)
    assert (connected(ana), stand_ins(ana)) == ([True, False, False, True], [])
    await ana.do("stand_in", seat=1)
    await ana.do("stand_in", seat=2)
    await ana.play_until(in_phase("over"))


async def test_a_witness_who_reconnects_is_no_longer_one(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    await bo.close()
    await settle(30)
    ana = await server.again(ana)
    await settle(600)
    assert stand_ins(ana) == []


@pytest.mark.parametrize("late_hello", [False, True])
async def test_of_two_connections_the_one_accepted_earlier_is_replaced(
    serve, autojump_clock, late_hello
):
    server = await serve()
    (ana,) = await server.table()
    dying = await server.connect()
    if not late_hello:
        await dying.hello("Ana", token=ana.token)
    fresh = await server.again(ana)
    if late_hello:
        await dying.send("hello", protocol=1, name="Ana", token=ana.token)
    await dying.closed()
    assert (dying.frames[-1]["code"], dying.frames[-1]["fatal"]) == ("replaced", True)
    await fresh.move()
    assert connected(fresh)[0]


async def test_with_only_a_spectator_the_table_pauses(serve, autojump_clock):
    server = await serve(pace=1)
    (ana,) = await server.table()
    eli = await server.player("Eli")
    await eli.do("watch", table=ana.view["table"])
    await ana.close()
    await settle(600)
    assert (eli.view["waiting_for"], eli.view["host"]) == ([0, 1, 2, 3], None)
    assert stand_ins(eli) == []


async def test_bots_take_the_pace_and_pass_together(serve, autojump_clock):
    (ana,) = await (await serve(pace=2)).table()
    await settle(1.9)
    assert ana.view["waiting_for"] == [0, 1, 2, 3]
    await settle(0.2)
    assert ana.view["waiting_for"] == [0]


async def test_a_slow_bot_does_not_delay_a_stand_in(serve, autojump_clock):
    ana, bo = await (await serve(pace=30, grace=1)).table(2)
    await bo.close()
    await settle(1.1)
    assert stand_ins(ana) == [1]


async def test_the_server_never_makes_a_forced_move_for_a_person(serve, autojump_clock):
    (ana,) = await (await serve(deals=[MOON])).table(rules=NO_PASS)
    await settle(600)
    assert ana.view["legal"] == ["2C"]


async def test_a_lone_player_with_a_stand_in_stops_at_the_score_sheet(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table()
    await ana.do("stand_in", seat=0)
    await settle(600)
    assert (ana.view["phase"], ana.view["deal"], ana.view["waiting_for"]) == ("scored", 1, [])
    ana = await server.again(ana)
    assert stand_ins(ana) == [0], "it began in her presence, so reconnecting does not end it"
    await ana.do("ready")
    await settle()
    assert (ana.view["phase"], ana.view["deal"]) == ("scored", 2)


async def test_a_player_who_walks_away_can_be_stood_in_for_after_the_grace(serve, autojump_clock):
    ana, bo = await (await serve(deals=[MOON])).table(2, rules=NO_PASS)
    await settle(100)
    await ana.move()
    await ana.do("nudge", seat=1)
    await settle(59)
    assert await ana.refused("stand_in", seat=1) == "too_soon"
    await ana.do("chat", text="Bo?")
    await settle(2)
    assert await bo.refused("stand_in", seat=0) == "too_soon", "nobody is waiting for Ana"
    assert await ana.refused("stand_in", seat=2) == "too_soon"
    await ana.do("stand_in", seat=1)
    await settle()
    assert len(ana.view["tricks"]) == 1
    await bo.do("resume")
    await ana.move()
    await settle(600)
    assert (stand_ins(ana), ana.view["waiting_for"]) == ([], [1])


async def test_a_stand_ins_move_is_dropped_if_the_player_returns_first(serve, autojump_clock):
    (ana,) = await (await serve(pace=5, deals=[MOON])).table(rules=NO_PASS)
    await ana.do("stand_in", seat=0)
    await settle(4)
    await ana.do("resume")
    await settle(60)
    assert len(ana.view["hand"]) == 13


async def test_the_host_role_passes_on_and_comes_back(serve, autojump_clock):
    server = await serve()
    ana, bo, cvet = await server.table(3, start=False)
    await ana.close()
    await settle()
    assert cvet.view["host"] == 1
    await bo.do("start")
    assert not bo.view["players"][0]["bot"]
    assert (await server.again(ana)).view["host"] == 0


async def test_whoever_leaves_becomes_a_bot_and_the_last_ends_the_table(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    eli = await server.player("Eli")
    await eli.do("watch", table=ana.view["table"])
    assert (await ana.do("leave"))["type"] == "lobby"
    await bo.play_until(in_phase("scored"))
    assert (bo.view["players"][0]["bot"], bo.view["host"]) == (True, 1)
    table = bo.view["table"]
    await bo.do("leave")
    await settle()
    assert eli.lobby["total"] == bo.lobby["total"] == 0
    assert await eli.refused("join", table=table) == "no_such_table"


async def test_a_kept_seat_waits_while_its_owner_plays_elsewhere(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table()
    await settle()
    old = ana.view
    await ana.do("leave", keep=True)
    assert (await server.again(ana)).lobby["tables"][0]["table"] == old["table"]
    ana = await server.again(ana)
    assert await ana.refused("watch", table=old["table"]) == "already_at_table"
    await ana.do("create")
    assert await ana.refused("join", table=old["table"]) == "already_at_table"
    await ana.do("leave")
    await ana.do("join", table=old["table"], seat=2)
    assert same_game(ana.view) == same_game(old)


async def test_a_full_table_refuses(serve, autojump_clock):
    server = await serve()
    ana, *_ = await server.table(4, start=False)
    assert (
        await (await server.player("Eli")).refused("join", table=ana.view["table"]) == "table_full"
    )


async def test_a_freed_seat_goes_back_to_its_player_and_to_no_namesake(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2, latecomers=False)
    table = bo.view["table"]
    assert await bo.refused("remove", seat=0) == "not_host"
    await ana.close()
    await settle()
    await bo.do("remove", seat=0)
    for name in ("Eli", "Ana"):
        assert await (await server.player(name)).refused("join", table=table) == "table_full"
    back = await server.again(ana)
    await back.do("join", table=table)
    assert back.view["seat"] == 0
    assert set(back.view["hand"] + back.view["passed"]) == set(ana.view["hand"])


async def test_no_bot_takes_the_name_of_someone_at_its_table(serve, autojump_clock):
    boris = await (await serve()).player("БОРИС")
    await boris.do("create")
    await boris.do("start")
    assert [player["name"] for player in boris.view["players"]] == ["БОРИС", "Mira", "Ivo", "Rada"]


async def test_after_a_restart_all_is_as_it_was_and_no_bot_steps_in(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    await play_together([ana, bo], lambda view: view["deal"] == 3 and len(view["tricks"]) == 5)
    await settle()
    await server.stop()
    await settle(DAY)
    await server.start()
    back = await server.again(ana)
    assert back.frames[0] == ana.frames[0]
    await settle(600)
    assert same_game(back.view) == same_game(ana.view)
    assert back.view["seq"] > ana.view["seq"]
    assert (connected(back), stand_ins(back)) == ([True, False, True, True], [])
    await play_together([back, await server.again(bo)], in_phase("over"))


async def test_a_restart_does_not_start_a_rematch_without_the_others(serve, autojump_clock):
    server = await serve(deals=[MOON])
    ana, bo = await server.table(2, rules={"passing": False, "target": 1})
    await play_together([ana, bo], in_phase("over"))
    await ana.do("ready")
    await server.restart()
    ana, bo = await server.again(ana), await server.again(bo)
    assert (bo.view["phase"], bo.view["seat"]) == ("over", 1)


@pytest.mark.parametrize("presence", Presence)
def test_whatever_a_persons_state_they_are_connected_on_arriving_and_not_on_dropping(presence):
    assert Person("a", presence.after("arrives")).connected
    assert not Person("a", presence.after("drops")).connected
    assert presence.after("game_ends").after("arrives") == Presence.HERE
