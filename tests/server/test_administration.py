"""What admins and the server's owner do to players, while games go on. On the mock clock."""

import pytest
import trio

from donka_protocol.errors import Refusal
from tests.support.peer import in_phase, play_together
from tests.support.tournaments import gather, news, play_round

SECRET = "from the child's handshake"
SHORT = {"target": 1}


async def play_alone(peer):
    await peer.do("create", rules=SHORT, bots="easy")
    await peer.do("start")
    await peer.play_until(in_phase("over"))
    await peer.do("leave")


async def records_after_a_rebuild(server, peer):
    before = [await peer.answer(kind) for kind in ("record", "history", "leaderboard")]
    server.store.rebuild_record()
    assert [await peer.answer(kind) for kind in ("record", "history", "leaderboard")] == before
    return before


async def test_only_admins_see_who_is_on_and_act_on_others(serve, autojump_clock):
    server = await serve(owner_secret=SECRET)
    ana, bo = await server.table(2)
    host = await server.player("Host", secret=SECRET)
    for request in ("players", "ban", "unban", "rename_player", "merge"):
        assert await ana.refused(request, name="Bo", to="X", into="Ana") == "not_admin"
    listed = {each["name"]: each for each in (await host.answer("players"))["players"]}
    assert (listed["Bo"]["table"], listed["Host"]["admin"]) == ("Ana", True)
    await host.do("rename_player", name="bo", to="Боян")
    await bo.sync()
    assert bo.of_type("renamed")[0]["name"] == bo.view["players"][1]["name"] == "Боян"
    assert await host.refused("ban", name="Nobody") == "no_such_player"

    server.server.administration.set_admin("Ana", True)
    assert await ana.refused("ban", name="Host") == "not_admin"
    assert ana.of_type("admin") == [{"type": "admin", "admin": True}]
    assert await ana.refused("merge", name="Боян", into="Host") == "cannot_merge", (
        "both are connected"
    )
    await bo.close()
    await trio.sleep(1)
    server.server.administration.set_admin("Боян", True)
    assert await ana.refused("merge", name="Боян", into="Ana") == "not_admin"
    server.server.administration.set_admin("Ana", False)
    assert await ana.refused("players") == "not_admin"


async def test_a_ban_frees_the_seat_at_once_and_shuts_out_every_device(serve, autojump_clock):
    server = await serve()
    ana, desk = await server.table(2)
    phone = await server.new_device(desk)
    waiting = await server.claim("Bo")
    server.server.administration.ban("Bo")
    await trio.sleep(1)
    assert (phone.frames[-1]["code"], waiting.frames[-1]["code"]) == ("banned", "claim_refused")
    assert ana.view["players"][1]["bot"]
    await server.restart()
    for request in [("hello", desk.token), ("hello", phone.token), ("claim", None)]:
        peer = await server.connect()
        assert await peer.refused(request[0], protocol=1, name="Bo", token=request[1]) == "banned"
    server.server.administration.unban("Bo")
    assert (await server.again(desk)).id == desk.id


async def test_a_ban_in_a_tournament_holds_nobody_up(serve, autojump_clock):
    server = await serve()
    *peers, troll = await gather(server, 5, rounds=1, no_clock=True)
    server.server.administration.ban(troll.name)
    started = trio.current_time()
    await play_round(peers)
    assert trio.current_time() - started < 30


async def test_a_merge_joins_devices_games_and_ratings(serve, autojump_clock):
    server = await serve()
    old, new = await server.player("Ana"), await server.player("Anna")
    await play_alone(old)
    await play_alone(new)
    await old.do("create")
    await old.do("start")
    assert server.server.administration.merge("Ana", "Anna") == "Anna"
    await new.closed()
    for device in (old, new):
        ana = await server.player(None, token=device.token)
        assert (ana.id, ana.name, ana.view["hand"]) == (new.id, "Anna", old.view["hand"])
    await ana.move()
    record, history, leaderboard = await records_after_a_rebuild(server, ana)
    assert (record["games"], len(history["games"])) == (2, 2)
    assert [(row["name"], row["games"]) for row in leaderboard["rows"] if row["player"]] == [
        ("Anna", 2)
    ]


async def test_a_game_played_beside_ones_old_self_counts_once(serve, autojump_clock):
    server = await serve()
    old, bo = await server.table(2, start=False, rules=SHORT)
    await old.close()
    await trio.sleep(1)
    new = await server.player("Ana")
    await new.do("join", table=bo.view["table"])
    await bo.do("start")
    await bo.do("stand_in", seat=0)
    await play_together([bo, new], lambda view: len(view["tricks"]) == 3)
    server.server.administration.merge("Ana 2", "Ana")
    ana = await server.again(new)
    assert [each["id"] for each in ana.view["players"]] == [None, bo.id, old.id, None]
    await play_together([bo, ana], in_phase("over"))
    record, history, _ = await records_after_a_rebuild(server, ana)
    assert (record["games"], [game["seat"] for game in history["games"]]) == (1, [2])


async def test_two_who_played_against_each_other_are_not_merged(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    await ana.move()
    await bo.move()
    for into, cause in [("Bo", "played against each other"), ("ANA", "one player already")]:
        with pytest.raises(Refusal, match=cause):
            server.server.administration.merge("Ana", into)
    await play_together([ana, bo], in_phase("scored"))


async def test_a_merge_takes_over_a_place_in_a_running_tournament(serve, autojump_clock):
    server = await serve()
    *peers, old = await gather(server, 5, rounds=1)
    new = await server.player("New")
    with pytest.raises(Refusal, match="tournament"):
        server.server.administration.merge("P0", "P1")
    server.server.administration.merge(old.name, "New")
    new = await server.again(new)
    await play_round([*peers, new])
    rows = {row["player"]: (row["name"], row["deals"]) for row in news(new)["standings"]}
    assert (len(rows), rows[new.id]) == (5, ("New", 1))


async def test_forgetting_removes_a_name_from_the_file_and_leaves_the_others_games(
    serve, autojump_clock
):
    server = await serve()
    gone, bo = await server.player("Zdravko"), await server.player("Bo")
    await gone.do("create", rules=SHORT)
    await bo.do("join", table=gone.view["table"])
    await gone.do("start")
    await gone.do("chat", text="my secret")
    await play_together([gone, bo], in_phase("over"))
    before = await bo.answer("record")
    server.server.administration.forget("zdravko")
    await gone.closed()
    record, history, leaderboard = await records_after_a_rebuild(server, bo)
    assert (record, history["games"][0]["names"][:2]) == (before, ["Anonymous", "Bo"])
    assert [row["name"] for row in leaderboard["rows"] if row["player"]] == ["Bo"]
    assert "Zdravko" not in str(bo.view)
    assert (
        await (await server.connect()).refused("hello", protocol=1, token=gone.token) == "bad_name"
    )
    await server.stop()
    stored = (server.folder / "donka.db").read_bytes()
    assert b"Anonymous" in stored and b"zdravko" not in stored.lower() and b"secret" not in stored


async def test_a_tournament_that_its_maker_left_loses_their_name_too(serve, autojump_clock):
    server = await serve()
    maker, other = await gather(server, 2, begin=False)
    await maker.do("leave")
    server.server.administration.forget(maker.name)
    await trio.sleep(1)
    assert news(other)["name"] == "Anonymous"
