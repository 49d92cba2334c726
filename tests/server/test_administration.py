"""What admins and the server's owner do to players, while games go on. On the mock clock."""

import pytest
import trio

from donka_protocol.errors import Refusal
from tests.support.peer import in_phase, play_together
from tests.support.tournaments import gather, news, play_round

SECRET = "from the child's handshake"
SHORT = {"target": 1}


def owner_does(server, what, name):
    administration = server.server.services.administration
    getattr(administration, what)(administration.named(name))


async def merge(server, *names):
    administration = server.server.services.administration
    await administration.merge(*map(administration.named, names))


async def play_alone(peer):
    await peer.do("create", rules=SHORT, bots="easy")
    await peer.do("start")
    await peer.play_until(in_phase("over"))
    await peer.do("leave")


async def records_after_a_rebuild(server, peer):
    before = [await peer.answer(kind) for kind in ("record", "history", "leaderboard")]
    await server.rebuild_record()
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

    server.server.services.administration.set_admin("Ana", True)
    assert await ana.refused("ban", name="Host") == "not_admin"
    assert ana.of_type("admin") == [{"type": "admin", "admin": True}]
    assert await ana.refused("merge", name="Боян", into="Host") == "cannot_merge", (
        "both are connected"
    )
    await bo.close()
    await trio.sleep(1)
    server.server.services.administration.set_admin("Боян", True)
    assert await ana.refused("merge", name="Боян", into="Ana") == "not_admin"
    server.server.services.administration.set_admin("Ana", False)
    assert await ana.refused("players") == "not_admin"


async def test_a_ban_frees_the_seat_at_once_and_shuts_out_every_device(serve, autojump_clock):
    server = await serve()
    ana, desk = await server.table(2)
    phone = await server.new_device(desk)
    waiting = await server.claim("Bo")
    owner_does(server, "ban", "Bo")
    await trio.sleep(1)
    assert (phone.frames[-1]["code"], waiting.frames[-1]["code"]) == ("banned", "claim_refused")
    assert ana.view["players"][1]["bot"]
    await server.restart()
    for request in [("hello", desk.token), ("hello", phone.token), ("claim", None)]:
        peer = await server.connect()
        assert await peer.refused(request[0], protocol=1, name="Bo", token=request[1]) == "banned"
    owner_does(server, "unban", "Bo")
    assert (await server.again(desk)).id == desk.id


async def test_a_ban_in_a_tournament_holds_nobody_up(serve, autojump_clock):
    server = await serve()
    *peers, troll = await gather(server, 5, rounds=1, no_clock=True)
    owner_does(server, "ban", troll.name)
    started = trio.current_time()
    await play_round(peers)
    assert trio.current_time() - started < 30
    owner_does(server, "unban", troll.name)
    assert (await server.again(troll)).lobby


async def test_a_merge_joins_devices_games_and_ratings(serve, autojump_clock):
    server = await serve()
    old, new = await server.player("Ana"), await server.player("Anna")
    await play_alone(old)
    await play_alone(new)
    await old.do("create")
    await old.do("start")
    await merge(server, "Ana", "Anna")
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
    await merge(server, "Ana 2", "Ana")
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
            await merge(server, "Ana", into)
    await play_together([ana, bo], in_phase("scored"))


async def test_a_merge_takes_over_a_place_in_a_running_tournament(serve, autojump_clock):
    server = await serve()
    *peers, old = await gather(server, 5, rounds=1)
    new = await server.player("New")
    with pytest.raises(Refusal, match="tournament"):
        await merge(server, "P0", "P1")
    await merge(server, old.name, "New")
    new = await server.again(new)
    await play_round([*peers, new])
    rows = {row["player"]: (row["name"], row["deals"]) for row in news(new)["standings"]}
    assert (len(rows), rows[new.id]) == (5, ("New", 1))


async def test_forgetting_removes_a_name_from_the_file_and_leaves_the_others_games(
    serve, autojump_clock
):
    server = await serve()
    gone, bo = await server.player("Zdravko"), await server.player("Bo")
    await gone.do("create", rules=SHORT, name="Zdravko's own")
    await bo.do("join", table=gone.view["table"])
    await gone.do("start")
    await gone.do("chat", text="my secret")
    await gone.do("rename", name="Zdravets")
    await play_together([gone, bo], in_phase("over"))
    before = await bo.answer("record")
    owner_does(server, "forget", "zdravets")
    await gone.closed()
    record, history, leaderboard = await records_after_a_rebuild(server, bo)
    assert (record, history["games"][0]["names"][:2]) == (
        before | {"rivals": []},
        ["Anonymous", "Bo"],
    )
    assert [row["name"] for row in leaderboard["rows"] if row["player"]] == ["Bo"]
    assert "Zdrav" not in str(bo.view) and bo.of_type("earlier_chat")[-1]["lines"] == []
    assert (
        await (await server.connect()).refused("hello", protocol=1, token=gone.token) == "bad_name"
    )
    stored = b"".join(path.read_bytes() for path in server.folder.iterdir()).lower()
    assert b"bo" in stored and b"zdrav" not in stored and b"secret" not in stored


async def test_a_tournament_that_its_maker_left_loses_their_name_too(serve, autojump_clock):
    server = await serve()
    maker, other = await gather(server, 2, begin=False)
    await maker.do("leave")
    owner_does(server, "forget", maker.name)
    await trio.sleep(1)
    assert news(other)["name"] == "Anonymous"


async def test_a_new_name_is_everywhere_and_is_told_once(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2, rules=SHORT)
    await ana.do("chat", text="hello")
    await play_together([ana, bo], in_phase("over"))
    eli, game = await server.player("Eli"), ana.view["game"]
    await ana.do("rename", name="Анна")
    await trio.sleep(1)
    told = {"type": "name_changed", "player": ana.id, "name": "Анна", "was": "Ana"}
    assert (bo.of_type("name_changed"), eli.of_type("name_changed")) == ([told], [])
    pages = [await bo.answer(kind, game=game) for kind in ("history", "record", "export")]
    for page in (bo.view, eli.lobby, *pages, (await server.again(bo)).of_type("earlier_chat")):
        assert "Анна" in str(page) and "Ana" not in str(page)


async def test_an_admin_acts_on_the_person_of_a_row_whatever_their_name_is_now(
    serve, autojump_clock
):
    server = await serve(owner_secret=SECRET)
    host = await server.player("Host", secret=SECRET)
    troll, bo = await server.player("Troll"), await server.player("Bo")
    await play_alone(troll)
    passer_by = await server.player("Passer-by")
    await passer_by.close()
    rows = {each["name"]: each for each in (await host.answer("players"))["players"]}
    assert (rows["Troll"]["games"], rows["Passer-by"]["id"]) == (1, passer_by.id)
    for peer, name in [(bo, "Spare"), (troll, "Bo"), (bo, "Troll")]:
        await peer.do("rename", name=name)
    await host.do("ban", player=rows["Troll"]["id"])
    await troll.closed()
    for period in (None, "all"):
        assert not [
            r for r in (await bo.answer("leaderboard", period=period))["rows"] if r["player"]
        ]
    owner_does(server, "forget", "Bo")
    again = await server.connect()
    assert await again.refused("hello", protocol=1, name="New", token=troll.token) == "banned"


async def test_an_admin_renames_and_closes_a_table_or_a_tournament(serve, autojump_clock):
    server = await serve(owner_secret=SECRET)
    (ana,) = await server.table(name="Rude")
    first, _ = await gather(server, 2, name="Ruder")
    host = await server.player("Host", secret=SECRET)
    assert await ana.refused("close_table", table=ana.view["table"]) == "not_admin"
    tournament, table = (await host.answer("players"))["tables"]
    await host.do("rename_table", table=table["id"])
    await host.do("rename_table", table=tournament["id"], to="Kind")
    await trio.sleep(1)
    assert (ana.view["name"], first.view["name"], news(first)["name"]) == ("Ana", "Kind", "Kind")
    for each in (table, tournament):
        await host.do("close_table", table=each["id"])
    await trio.sleep(1)
    assert ana.of_type("removed") and ana.lobby["total"] == 0 and first.lobby["tournaments"] == []


async def test_two_who_played_the_same_deals_at_different_tables_are_not_merged(
    serve, autojump_clock
):
    server = await serve(owner_secret=SECRET)
    peers = await gather(server, 2, rounds=1)
    await play_round(peers)
    for peer in peers:
        await peer.close()
    host = await server.player("Host", secret=SECRET)
    error = await host.answer("merge", player=peers[0].id, into_player=peers[1].id)
    assert (error["code"], error["cause"]) == ("cannot_merge", "same_deals")
