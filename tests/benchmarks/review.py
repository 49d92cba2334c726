"""The processor time of a review, against another version that is installed apart.

python -m tests.benchmarks.review path/to/its/.venv/bin/python [DEALS]
"""

import pickle
import random
import subprocess
import sys

from donka_server.engine import game as engine
from tests.support.decisions import on_turn, start
from tests.support.positions import shuffled
from tests.support.reasons import club_player

FIRST_SEED = 1000
REVIEWER = """
import pickle, sys, time
from donka_server.thinking import jobs
from donka_server.bots.hard import threads; threads.use_one()
from donka_server.engine import game as engine
jobs.warm_up()
decisions = pickle.load(sys.stdin.buffer)
began = time.process_time()
for game, view, chosen in decisions:
    verdict = jobs.verdict(view, chosen)
    if verdict.mistake and hasattr(jobs, "line"):
        jobs.line(engine.move(game, view.seat, verdict.best))
print(time.process_time() - began)
"""


def decisions_of_a_deal(seed):
    """Seat 0's free choices."""
    randomness, decisions = random.Random(seed), []
    game, choose = start(shuffled(randomness), number=seed % 4 + 1), club_player(randomness)
    while game.to_move:
        view = on_turn(game)
        chosen = choose(view)
        if view.seat == 0 and len(view.legal) != 1:
            decisions.append((game, view, chosen))
        game = engine.move(game, view.seat, chosen)
    return decisions


def seconds(python, decisions):
    command = [python, "-I", "-c", REVIEWER]
    return float(subprocess.check_output(command, input=pickle.dumps(decisions)))


def main(other, deals):
    times = [
        [seconds(python, decisions) for python in (sys.executable, other)]
        for decisions in map(decisions_of_a_deal, range(FIRST_SEED, FIRST_SEED + deals))
    ]
    for name, each in zip(("this version", "the other"), zip(*times, strict=True), strict=True):
        print(f"{name}: {sum(each) / deals:.2f} s a deal, at most {max(each):.2f}")
    print(f"this version is faster in {sum(this < that for this, that in times)} of {deals} deals")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10)
