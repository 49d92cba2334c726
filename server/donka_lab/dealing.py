"""Random deals for the simulator."""

from itertools import product

import numpy as np

from donka_protocol.rules import Rules
from donka_server.bots.hard.cardsets import BIT
from donka_server.bots.hard.simulator import Deals

HOUSE_RULE_SHARE = 0.25  # of the deals in training

# Every combination of the rules that change how a deal is best played. The first is the default.
RULE_SETS = [
    Rules(queen_breaks_hearts=queen, first_trick_points=first, jack_of_diamonds=jack)
    for queen, first, jack in product((False, True), repeat=3)
]


def random_deals(rng: np.random.Generator, count: int, house_rule_share: float) -> Deals:
    """Deals in all four directions, about that share of them under random house rules."""
    picks = rng.integers(1, len(RULE_SETS), size=count) * (rng.random(count) < house_rule_share)
    rules = [RULE_SETS[pick] for pick in picks]
    decks = rng.permuted(np.tile(BIT, (count, 1)), axis=1)
    return Deals(decks.reshape(count, 4, 13).sum(axis=2), rng.integers(4, size=count), rules)
