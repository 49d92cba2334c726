"""Pages that are answered again when they change."""

import pytest
import trio

from tests.support.peer import in_phase, play_together
from tests.support.tournaments import gather, news, play_round

SECRET = "from the child's handshake"


async def test_every_followed_page_is_what_a_fresh_request_would_give(serve, autojump_clock):
    server = await serve(owner_secret=SECRET)
    ana, bo = peers = await gather(server, 2, rounds=1, no_clock=True)
    host = await server.player("Host", secret=SECRET)
    pages = [
        (host, "players", {}),
        (host, "who", {}),
        (host, "standings", {"tournament": news(ana)["id"]}),
        (host, "leaderboard", {"period": "all"}),
        (host, "record", {"name": "P0"}),
        (ana, "history", {}),
    ]
    for peer, kind, fields in pages:
        await peer.do(kind, follow=True, ref=kind, **fields)

    async def assert_all_are_fresh():
        await trio.sleep(5)
        for peer, kind, fields in pages:
            fresh = await peer.do(kind, **fields | ({"player": ana.id} if kind == "record" else {}))
            followed = [each for each in peer.frames if each.get("ref") == kind]
            assert followed[-1] == fresh | {"ref": kind} and len(followed) > 1, kind

    await play_round(peers)
    await assert_all_are_fresh()
    await bo.do("rename", name="Боян")
    await assert_all_are_fresh()
    await host.do("ban", player=bo.id)
    await assert_all_are_fresh()


@pytest.mark.parametrize("ending", [None, {}, {"request": "record"}])
async def test_nothing_comes_unasked_or_after_unfollow(serve, autojump_clock, ending):
    (ana,) = await (await serve()).table(rules={"target": 1})
    await ana.do("record", follow=ending is not None)
    if ending is not None:
        await ana.do("record", follow=True)
        assert (await ana.do("unfollow", **ending))["type"] == "unfollowed"
    asked = len(ana.of_type("record"))
    await play_together([ana], in_phase("over"))
    await trio.sleep(5)
    assert len(ana.of_type("record")) == asked


async def test_a_page_ends_with_the_right_to_see_it(serve, autojump_clock):
    server = await serve()
    ana = await server.player("Ana")
    assert await ana.refused("players", follow=True) == "not_admin"
    server.server.services.administration.set_admin("Ana", True)
    await ana.do("players", follow=True, ref=7)
    server.server.services.administration.set_admin("Ana", False)
    await trio.sleep(1)
    await server.player("Bo")
    await trio.sleep(1)
    assert [(each["type"], each["ref"]) for each in ana.frames if each.get("ref")] == [
        ("players", 7),
        ("error", 7),
    ]
