"""How often the coach has a reason, and whether fresh play-outs bear it out.

python -m tests.benchmarks.coach [DEALS]
"""

import random
import sys

from donka_server.bots.hard import one_core

one_core.limit_numpy()

from donka_server.coach.review import judge  # noqa: E402
from tests.benchmarks import limits  # noqa: E402
from tests.support.decisions import on_turn  # noqa: E402
from tests.support.positions import random_move  # noqa: E402
from tests.support.reasons import Tally, positions  # noqa: E402

FIRST_SEED = 1000  # the tests use the low ones


def main(deals):
    hints, mistakes, randomness = Tally(), Tally(), random.Random(0)
    for game in positions(range(FIRST_SEED, FIRST_SEED + deals)):
        hints.check_hint(game)
        verdict = judge(on_turn(game), random_move(on_turn(game), randomness))
        if verdict.mistake:
            mistakes.check_why(game, verdict.best, verdict)
    for name, tally in (("hints", hints), ("mistakes among random moves", mistakes)):
        print(name, *(f"  {key}: {count}" for key, count in sorted(tally.items())), sep="\n")
        unconfirmed = 1 - tally["confirmed"] / tally["differences"]
        limits.check("  differences that fresh play-outs doubt", 100 * unconfirmed, 5, "%")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 15)
    sys.exit(bool(limits.missed))
