"""Whether fresh play-outs agree with the moves that the coach calls mistakes, and what it costs.

python -m tests.benchmarks.verdicts [DEALS] [FIRST_SEED]

One seat of each deal is a person, played by the medium bot with one move in three random. The
other three are bots of each level by turns, or in every fourth deal people too. A third of the
deals are near the end of a game. Each mistake is played out again, in worlds new to the coach.
"""

import random
import sys
import time
from collections import Counter
from dataclasses import replace

from donka_server.bots.hard import one_core

one_core.limit_numpy()

from donka_server.bots import levels, medium  # noqa: E402
from donka_server.bots.hard.search import Search  # noqa: E402
from donka_server.coach.comparison import Comparison  # noqa: E402
from donka_server.coach.review import judge  # noqa: E402
from donka_server.coach.study import SMALLEST_MISTAKE  # noqa: E402
from donka_server.engine import game as engine  # noqa: E402
from tests.benchmarks import limits  # noqa: E402
from tests.support.decisions import on_turn, start  # noqa: E402
from tests.support.positions import random_move, shuffled  # noqa: E402

FRESH_WORLDS = 1000


def decisions(seed):
    """Seat 0's free choices in one deal, as (view, move, bots' levels)."""
    randomness, level = random.Random(seed), None if seed % 4 == 3 else 1 + seed % 7
    game, bots = start(shuffled(randomness), number=seed // 4 % 4 + 1), (None, *[level] * 3)
    if seed % 3 == 2:
        game = replace(game, totals=tuple(randomness.sample((88, 70, 62, 55), 4)))
    while game.to_move:
        view = on_turn(game)
        if bots[view.seat]:
            move = levels.choose(level, view)
        else:
            slips = randomness.random() < 1 / 3
            move = random_move(view, randomness) if slips else medium.choose(view)
        if view.seat == 0 and len(view.legal) != 1:
            yield view, move, bots
        game = engine.move(game, view.seat, move)


def main(deals=100, first_seed=7000):
    counts, seconds = Counter(), 0.0
    for seed in range(first_seed, first_seed + deals):
        for view, move, bots in decisions(seed):
            began = time.process_time()
            verdict = judge(view, move, bots)
            seconds += time.process_time() - began
            counts["decisions"] += 1
            if verdict.mistake:
                moves = [verdict.best, verdict.chosen]
                fresh = Comparison(view, Search(view, stream=1, bots=bots), moves, FRESH_WORLDS)
                gap = fresh.gap(*moves)
                counts["mistakes"] += 1
                counts["worse again"] += gap.cost > 0
                counts["worse by the smallest mistake or more"] += (
                    gap.cost >= SMALLEST_MISTAKE[verdict.measure]
                )
                counts["called a mistake again"] += gap.is_clear
    print(*(f"{name}: {count}" for name, count in counts.items()), sep="\n")
    doubted = 1 - counts["worse by the smallest mistake or more"] / counts["mistakes"]
    limits.check("mistakes that fresh play-outs doubt", 100 * doubted, 10, "%")
    limits.check_time("a deal's review", seconds / deals, 200, limits.plain_python())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
    sys.exit(bool(limits.missed))
