"""How long hard bots, hints and reviews keep people waiting on a busy server.

python -m tests.benchmarks.bots [TABLES] [SECONDS]

Each table has three hard bots and one person, who takes 2 s a move. A quarter of the people ask for
a hint at every choice. Once deals have ended, there is always one review under way. The server runs
in this process, with its real workers and sockets, so that each bot's move can be timed.
"""

import math
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import trio

from donka_server.process import server
from donka_server.thinking import workers
from donka_server.thinking.bots import bot_move
from donka_server.thinking.workers import effort_after
from tests.benchmarks import limits
from tests.support.servers import local_server

SECONDS_A_MOVE = 2.0
SECONDS_TO_FILL = 20.0  # people arrive over this long, so that their deals are not in step
MOST_TIMES_THE_BASELINE = {"bots' free choices": 150, "hints": 300, "reviews": 3000}


class Trial:
    def __init__(self):
        self.waits = defaultdict(list)
        self.efforts, self.substitutes = [], 0
        self.ended, self.to_review = trio.open_memory_channel(math.inf)

    async def timed_move(self, pool, level, view):
        began = trio.current_time()
        move = await bot_move(pool, level, view)
        if len(view.legal) != 1:
            self.waits["bots' free choices"].append(trio.current_time() - began)
            self.substitutes += move.is_substitute
        return move

    def noted_effort(self, wait):
        self.efforts.append(effort_after(wait))
        return self.efforts[-1]

    async def ask(self, person, kind, **fields):
        began = trio.current_time()
        answer = await person.answer(kind, **fields)
        assert answer["type"] == kind, answer
        self.waits[f"{kind}s"].append(trio.current_time() - began)

    async def play(self, host, number):
        await trio.sleep(random.Random(number).uniform(0, SECONDS_TO_FILL))
        person, wants_hints = await host.player(f"Player{number}"), number % 4 == 0
        await person.do("create", bots="hard", hints=wants_hints, rules={"target": 500})
        await person.do("start")
        while True:
            await person.until(lambda: person.is_due)
            view, move_at = person.view, trio.current_time() + SECONDS_A_MOVE
            if view["phase"] == "scored":
                if not wants_hints:
                    self.ended.send_nowait((person, view["game"], view["deal"]))
            elif wants_hints and len(view["legal"]) != 1:
                await self.ask(person, "hint")
            await trio.sleep_until(move_at)
            await person.move()

    async def review(self):
        async for person, game, deal in self.to_review:
            await self.ask(person, "review", game=game, deal=deal)

    def report(self):
        for name, waits in self.waits.items():
            waits.sort()
            slow, most = waits[int(0.95 * len(waits))], MOST_TIMES_THE_BASELINE[name]
            limits.check_time(f"95% of {len(waits)} {name}", slow, most, limits.plain_python())
        full = self.efforts.count(1) / len(self.efforts)
        print(f"at full effort: {full:.1%}; mean effort {fmean(self.efforts):.2f}")
        limits.check("made by medium instead", self.substitutes, 0, "moves")


async def main(tables=40, seconds=180):
    trial = Trial()
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(server, "bot_move", trial.timed_move),
        patch.object(workers, "effort_after", trial.noted_effort),
    ):
        async with (
            local_server(Path(folder), pace=server.DEFAULT_PACE) as host,
            trio.open_nursery() as people,
        ):
            for number in range(tables):
                people.start_soon(trial.play, host, number)
            people.start_soon(trial.review)
            await trio.sleep(SECONDS_TO_FILL + seconds)
            people.cancel_scope.cancel()
    print(f"{tables} tables for {seconds} s")
    trial.report()


if __name__ == "__main__":
    trio.run(main, *map(int, sys.argv[1:]))
    sys.exit(bool(limits.missed))
