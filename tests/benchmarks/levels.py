"""What a move costs at each level, and how many tables of that level a core carries.

python -m tests.benchmarks.levels [DEALS]

A move's time is the least of three tries, which leaves out what other programs did to the machine.
A table's time is that of a real server, its workers and one client, with three bots and no pauses.
"""

import multiprocessing
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

import trio

from donka_protocol.bots import LADDER
from donka_server.bots import levels
from donka_server.bots.hard import one_core
from donka_server.process.server import DEFAULT_PACE
from tests.benchmarks import limits
from tests.benchmarks.measure import cpu_seconds
from tests.support.servers import local_server

SECONDS_A_MOVE = 2.0  # of the one person at a table
SECONDS_A_DEAL = 14 * (SECONDS_A_MOVE + 3 * DEFAULT_PACE)


def move_times(level, deals):
    from tests.support.decisions import free_choices, on_turn  # imports NumPy

    def seconds(view):
        began = time.process_time()
        levels.choose(level, view)
        return time.process_time() - began

    views = [on_turn(game) for seed in range(deals) for game in free_choices(seed)]
    return [min(seconds(view) for _ in range(3)) for view in views]


async def seconds_a_deal(level, deals):
    def used():
        workers = multiprocessing.active_children()
        return time.process_time() + sum(cpu_seconds(worker.pid) for worker in workers)

    with tempfile.TemporaryDirectory() as folder:
        async with local_server(Path(folder)) as server:
            (person,) = await server.table(level=level, rules={"target": 1000})
            await person.play_until(lambda view: view["deal"] == 2)  # the workers have started
            before = used()
            await person.play_until(lambda view: view["deal"] == 2 + deals)
            return (used() - before) / deals


def main(deals=4):
    one_core.limit_numpy()
    for level in LADDER:
        times, deal = move_times(level, deals), trio.run(seconds_a_deal, level, deals)
        tables = SECONDS_A_DEAL / deal
        print(f"level {level}: at most {1000 * max(times):.1f} ms; {tables:.0f} tables a core")
        most = 8 if level == LADDER[-1] else 0.3
        limits.check_time("  a free choice", fmean(times), most, limits.plain_python())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
    sys.exit(bool(limits.missed))
