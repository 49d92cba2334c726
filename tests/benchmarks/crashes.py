"""Kills a real server at random instants of play, and checks that no move that was seen is lost.

python -m tests.benchmarks.crashes [KILLS]
"""

import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import trio

from donka_server.storage.store import Store
from tests.support.servers import ServerProcess
from tests.support.witness import assert_views_are_in_log, progress


async def play_until_cut_off(peer):
    while not peer.is_closed:
        await peer.until(lambda: peer.is_due or peer.is_closed)
        if peer.is_due:
            await peer.ask(**peer.next_request())


async def survive_kills(folder, kills, tables):
    """Returns how many moves the clients were told of."""
    randomness, everyone = random.Random(kills), []
    async with trio.open_nursery() as nursery:
        with ServerProcess(folder, nursery=nursery) as server:
            peers = [await server.player(f"P{number}") for number in range(2 * tables)]
            for host, guest in zip(peers[::2], peers[1::2], strict=True):
                await host.do("create", bots="easy")
                await guest.do("join", table=host.view["table"])
                await host.do("start")
            for _ in range(kills):
                async with trio.open_nursery() as players:
                    for peer in peers:
                        players.start_soon(play_until_cut_off, peer)
                    await trio.sleep(randomness.uniform(0.02, 0.3))
                    server.stop(kill=True)
                server.start()
                everyone += peers
                peers = [await server.again(peer) for peer in peers]
                for before, after in zip(everyone[-len(peers) :], peers, strict=True):
                    assert after.view["seq"] > before.view["seq"]
                    if after.view["game"] == before.view["game"]:
                        assert progress(after.view) >= progress(before.view)
        nursery.cancel_scope.cancel()
    with closing(Store(folder)) as store:
        assert_views_are_in_log(everyone, store)
    return sum(e["type"] in ("played", "passed") for peer in everyone[::2] for e in peer.events)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    with tempfile.TemporaryDirectory() as scratch:
        moves = trio.run(survive_kills, Path(scratch) / "data", count, 3)
    print(f"{count} kills during {moves} moves: every view that a client saw is in the log")
