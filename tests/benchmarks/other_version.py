"""Hard against another version of itself, which is installed apart: in cost, and as a rival.

export OTHER_PYTHON=path/to/its/.venv/bin/python
python -m tests.benchmarks.other_version [DEALS]
python -m donka_lab match hard tests.benchmarks.other_version:choose

For the cost, each version has a process of its own, and they take turns at the same views.
"""

import os
import pickle
import subprocess
import sys
from functools import cache, partial

from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.player import choose_without_search
from tests.support.decisions import free_choices, on_turn

FIRST_SEED = 300
WORKER = """
import pickle, sys, time
from donka_server.thinking import jobs
from donka_server.bots.hard import threads; threads.use_one()
jobs.warm_up()
while sys.stdin.buffer.peek():
    job, view = pickle.load(sys.stdin.buffer)
    began = time.process_time()
    answer = getattr(jobs, job)(view)
    cards = [str(card) for card in getattr(answer, "cards", answer)]
    pickle.dump((cards, time.process_time() - began), sys.stdout.buffer)
    sys.stdout.flush()
"""


@cache
def worker(python):
    command = [python, "-I", "-c", WORKER]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def ask(python, job, view):
    """The cards chosen, and the processor time that it took."""
    pickle.dump((job, view), worker(python).stdin)
    worker(python).stdin.flush()
    return pickle.load(worker(python).stdout)


def choose(view):
    return ask(os.environ["OTHER_PYTHON"], "hard_move", view)[0]


def main(deals=4):
    network = partial(choose_without_search, network=shipped())
    seeds = range(FIRST_SEED, FIRST_SEED + deals)
    views = [on_turn(game) for seed in seeds for game in free_choices(seed, choose=network)]
    pythons = sys.executable, os.environ["OTHER_PYTHON"]
    for job in ("hard_move", "hint"):
        times = [[ask(python, job, view)[1] for python in pythons] for view in views]
        ours, theirs = (sum(each) / len(views) for each in zip(*times, strict=True))
        print(
            f"{job}, {len(views)} views: {ours:.3f} s against {theirs:.3f} s, {ours / theirs:.2f}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
