"""Tournaments for tests, by the protocol alone."""

from tests.support.peer import in_phase, play_together


def news(peer):
    """The latest that they have heard of their tournament."""
    return (peer.of_type("tournament") or [None])[-1]


async def settle(peers):
    for _ in range(2):  # what one's request causes can reach another a moment later
        for peer in peers:
            await peer.sync()


async def gather(server, people, begin=True, **options):
    """So many entrants, the first of whom is host."""
    peers = [await server.player(f"P{number}") for number in range(people)]
    await peers[0].do("host_tournament", **{"rounds": 2, "deals": 1, "bots": "easy"} | options)
    for peer in peers[1:]:
        await peer.do("enter", tournament=news(peers[0])["id"])
    if begin:
        await peers[0].do("begin")
    await settle(peers)
    return peers


def by_table(peers):
    tables = {}
    for peer in sorted(peers, key=lambda peer: peer.view["seat"]):
        tables.setdefault(peer.view["table"], []).append(peer)
    return sorted(tables.values(), key=len, reverse=True)


async def play_round(peers):
    await play_together(peers, in_phase("over"))
    await peers[0].until(lambda: news(peers[0])["played"] == news(peers[0])["deals"])
    await settle(peers)


async def say_ready(peers):
    for peer in peers:
        await peer.do("ready")
    await settle(peers)
