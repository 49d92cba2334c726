"""Tournaments through drops, time-outs, latecomers and restarts, at random moments."""

import os
import random
from collections import defaultdict
from contextlib import closing, suppress
from statistics import mean

import pytest
import trio

from donka_protocol.options import MAX_ROUNDS
from donka_server.history import log
from donka_server.storage.store import Store
from donka_server.tournament.live import StoredTournament
from tests.support.peer import next_request
from tests.support.servers import ServerProcess
from tests.support.tournaments import gather, news
from tests.support.witness import assert_views_are_in_log

SEEDS = int(os.environ.get("DONKA_SEEDS", "4"))
MISHAPS = ["close", "cut", "doze", "doze", "leave", "step out", "stand_in", "other device"]


class Entrant:
    """A person, across all of their connections."""

    def __init__(self, server, peer, tournament, randomness, mishap_rate):
        self.server, self.connections, self.tournament = server, [peer], tournament
        self.randomness, self.mishap_rate = randomness, mishap_rate

    @property
    def peer(self):
        return self.connections[-1]

    async def take_part(self, is_over, pause):
        while not is_over():
            await trio.sleep(self.randomness.uniform(0, pause))
            peer, view = self.peer, self.peer.view
            if peer.is_closed or peer.is_cut:
                await self.reconnect()
            elif news(peer) and news(peer)["on_hold"] and self.randomness.random() < 0.02:
                await peer.send("begin")
            elif view is None:
                await peer.send("enter", tournament=self.tournament)
                await trio.sleep(10 * pause)
            elif self.randomness.random() < self.mishap_rate:
                await self.mishap()
            elif view["players"][view["seat"]]["stand_in"]:
                await peer.send("resume")
            elif peer.is_due:
                await peer.send(**next_request(view))

    async def reconnect(self):
        try:
            peer = await self.server.connect()
        except (OSError, RuntimeError):  # it is not running just now
            return
        await peer.send("hello", protocol=1, name=self.peer.name, token=self.peer.token)
        await peer.sync()
        if peer.token:
            self.connections.append(peer)

    async def mishap(self):
        match self.randomness.choice(MISHAPS):
            case "close":
                await self.peer.close()
            case "cut":
                self.peer.cut()
            case "leave" | "step out" as how:
                await self.peer.send("leave", keep=how == "step out")
            case "other device":
                with suppress(OSError, RuntimeError):  # the server is not running just now
                    if (new := await self.server.new_device(self.peer)).token:
                        self.connections.append(new)
            case "stand_in":
                await self.peer.send("stand_in", seat=self.peer.view["seat"])
        await trio.sleep(self.randomness.choice([3, 20, 60, 200]))


def assert_standings_agree_with_what_was_seen(entrants, store):
    state = store.rows.one(StoredTournament, "id = ?", entrants[0].tournament).state
    peers = [peer for entrant in entrants for peer in entrant.connections]
    assert_views_are_in_log(peers, store)

    points = defaultdict(list)  # by the cards as dealt, at whatever table
    hand_of = {}
    for (game,) in store._db.execute("SELECT DISTINCT game FROM log").fetchall():
        entries = store.games.entries(game)
        dealt = [entry.hands for entry in entries if isinstance(entry, log.Dealt)]
        for deal, (hands, row) in enumerate(
            zip(dealt, log.fold(entries).game.scores, strict=True), 1
        ):
            for seat in range(4):
                points[hands[seat]].append(row[seat])
                hand_of[game, deal, seat] = hands[seat], row[seat]
    assert len(points) == 4 * state.options.rounds * state.options.deals

    told = [
        each for peer in peers for each in peer.of_type("tournament") if each["phase"] == "over"
    ]
    assert told and all(each["standings"] == told[0]["standings"] for each in told)
    standings = {row["player"]: row for row in told[0]["standings"]}
    assert [row["score"] for row in standings.values()] == sorted(
        row["score"] for row in standings.values()
    )
    exact = 0
    for entrant in entrants:
        views = [each["view"] for peer in entrant.connections for each in peer.of_type("table")]
        seen = {hand_of[view["game"], view["deal"], view["seat"]] for view in views if view["hand"]}
        row = standings.get(entrant.peer.id, {"deals": 0})
        if row["deals"] != len(seen):  # dealt to someone whose link had died unnoticed
            assert row["deals"] > len(seen) and any(
                peer.is_cut or peer.is_closed for peer in entrant.connections
            )
        elif seen:
            assert row["score"] == pytest.approx(
                mean(own - mean(points[hand]) for hand, own in seen)
            )
            exact += 1
    assert exact > len(entrants) / 2


async def interrupt(server, clock, randomness):
    match randomness.choice(["restart", "restart", "power cut", "sleep"]):
        case "restart":
            await server.restart()
        case "power cut":
            await server.disk.cut_power(server.stop)
            await server.start()
            server.disk.seconds = 0.02
        case "sleep":
            clock.jump(randomness.choice([8, 60]))


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_it_always_finishes_and_agrees_with_what_the_players_saw(serve, autojump_clock, seed):
    randomness = random.Random(seed)
    people = [5, 40, 7, 13][seed] if seed < 4 else randomness.randint(5, 40)
    server = await serve(seed=seed, pace=0.6, grace=20)
    late = min(2, people - 5)
    options = {"rounds": 2, "deals": 1} if people > 20 else {"rounds": 3, "deals": 2}
    peers = await gather(server, people - late, clock=10, no_clock=seed % 4 == 2, **options)
    id = news(peers[0])["id"]
    # The first has no mishaps, so that someone is always there to play on for.
    entrants = [
        Entrant(server, peer, id, randomness, 0.015 * (n > 0)) for n, peer in enumerate(peers)
    ]

    def is_over():
        return any(news(each.peer) and news(each.peer)["phase"] == "over" for each in entrants[:3])

    with trio.fail_after(3 * 60 * 60):
        async with trio.open_nursery() as nursery:
            for entrant in entrants:
                nursery.start_soon(entrant.take_part, is_over, 2)
            while not is_over():
                await trio.sleep(randomness.uniform(20, 100))
                if len(entrants) < people:
                    peer = await server.player(f"Late{len(entrants)}")
                    entrants.append(Entrant(server, peer, id, randomness, 0.015))
                    nursery.start_soon(entrants[-1].take_part, is_over, 2)
                if not is_over():
                    await interrupt(server, autojump_clock, randomness)
    assert_standings_agree_with_what_was_seen(entrants, server.store)
    assert len(entrants[0].connections) > 1, "the server was restarted"


async def test_kill_9_at_any_instant_loses_nothing(tmp_path, nursery):
    randomness = random.Random(1)
    with ServerProcess(tmp_path / "data", nursery=nursery) as server:
        peers = await gather(server, 6, rounds=min(max(SEEDS - 1, 1), MAX_ROUNDS))
        entrants = [Entrant(server, peer, news(peer)["id"], randomness, 0) for peer in peers]

        def is_over():
            return any(news(each.peer) and news(each.peer)["phase"] == "over" for each in entrants)

        def moves_seen():
            return sum(len(peer.frames) for peer in entrants[0].connections)

        with trio.fail_after(30 * SEEDS):
            async with trio.open_nursery() as playing:
                for entrant in entrants:
                    playing.start_soon(entrant.take_part, is_over, 0.02)
                kill_at = 0
                while not is_over():
                    if moves_seen() > kill_at:
                        server.stop(kill=True)
                        server.start()
                        kill_at = moves_seen() + randomness.randint(30, 90)
                    await trio.sleep(0.01)
    with closing(Store(server.folder)) as store:
        assert_standings_agree_with_what_was_seen(entrants, store)
