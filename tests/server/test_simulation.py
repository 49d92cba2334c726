"""Games through everything that can go wrong, at random moments. No card may be lost."""

import os
import random

import pytest
import trio

from tests.benchmarks.crashes import survive_kills
from tests.support.witness import assert_views_are_in_log, progress

SEEDS = int(os.environ.get("DONKA_SEEDS", "12"))
MISHAPS = ["close", "cut", "restart", "stand_in", "resume", "step out", "give up", "wait"]
MISHAPS += ["other device", "power cut", "sleep"]


class Crowd:
    def __init__(self, server, peers, randomness):
        self.server, self.peers, self.randomness = server, peers, randomness
        self.table = peers[0].view["table"]
        self.every_connection = list(peers)
        self.names = {peer.id: peer.name for peer in peers}

    async def step(self):
        index = self.randomness.randrange(len(self.peers))
        peer = self.peers[index]
        if peer.is_closed or peer.is_cut:
            if self.randomness.random() < 0.2:
                self.replace(peer, await self.server.again(peer))
        elif peer.view is None or peer.view["seat"] is None:
            await peer.ask("join", table=self.table)
        elif self.randomness.random() < 0.06:
            await self.mishap(peer, is_first=index == 0)
        elif peer.view["phase"] != "over" and (peer.is_due or peer.view["phase"] == "scored"):
            await peer.ask(**peer.next_request())
        await trio.sleep(self.randomness.choice([0, 0.1, 0.5]))

    def replace(self, peer, new):
        assert self.names[new.id] == new.name == peer.name
        self.peers[self.peers.index(peer)] = new
        self.every_connection.append(new)

    async def mishap(self, peer, is_first):
        match self.randomness.choice(MISHAPS):
            case "close":
                await peer.close()
            case "cut":
                peer.cut()
            case "restart":
                await self.server.restart()
                await trio.sleep(1)
            case "other device":
                if (new := await self.server.new_device(peer)).token:
                    self.replace(peer, new)
            case "power cut":  # at a moment when moves are on their way to the disk
                self.server.disk.seconds = 0.5
                for each in self.peers:
                    if each.is_due and each.view["phase"] != "over":
                        await each.send(**each.next_request())
                await trio.sleep(self.randomness.uniform(0, 1))
                await self.server.disk.cut_power(self.server.stop)
                await self.server.start()
                await trio.sleep(1)
            case "sleep":
                trio.lowlevel.current_clock().jump(self.randomness.choice([4, 20, 3600]))
                await trio.sleep(1)
            case "stand_in":
                await peer.ask("stand_in", seat=self.randomness.randrange(4))
            case "resume":
                await peer.ask("resume")
            case "step out":
                await peer.ask("leave", keep=True)
            case "give up" if not is_first:  # someone must stay, or the table rightly ends
                await peer.ask("leave")
            case "wait":
                await trio.sleep(45)

    @property
    def is_done(self):
        return any(peer.view and peer.view["phase"] == "over" for peer in self.peers)


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_every_game_finishes_and_agrees_with_what_each_client_saw(
    serve, autojump_clock, seed
):
    randomness = random.Random(seed)
    server = await serve(seed=seed, pace=0.3, grace=10)
    peers = await server.table(2 + seed % 3, rules={"target": 40}, bots="easy")
    crowd = Crowd(server, peers, randomness)
    for _ in range(20_000):
        await crowd.step()
        if crowd.is_done:
            break
    assert crowd.is_done

    assert_views_are_in_log(crowd.every_connection, server.store)
    updates = [each["view"] for peer in crowd.every_connection for each in peer.of_type("table")]
    moments = [progress(view) for view in sorted(updates, key=lambda view: view["seq"])]
    assert moments == sorted(moments), "no move was ever taken back"
    assert len(crowd.every_connection) > len(peers)


async def test_kill_9_during_play_loses_nothing(tmp_path):
    moves = await survive_kills(tmp_path / "data", kills=4, tables=2)
    assert moves > 0
