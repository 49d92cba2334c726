"""Tells skill from luck: what a player's choices cost, and the level whose choices cost as much."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from donka_protocol.bots import LADDER, NO_BOTS, BotLevels
from donka_protocol.cards import Seat
from donka_protocol.coaching import Verdict
from donka_protocol.views import Scores

FEWEST_DEALS = 4

AT_LEVEL_1, A_LEVEL = 2.42, 0.236
"""Level 1's inaccuracy, and how much less each level has. `python -m donka_lab skill` fits them."""

PUNISHES = {1: 0.75, 2: 0.84, 3: 0.94}
"""The same play shows this share of its usual inaccuracy among bots of these levels."""


def cost_of(verdicts: Sequence[Verdict]) -> float:
    """What all the free choices of one deal cost, in points."""
    return round(sum(each.points for each in verdicts), 2)


def luck_of(cost: float, rows: Sequence[Scores], seat: Seat) -> float:
    """What the cards gave in these deals: `cost` less luck is the seat's score less the mean."""
    return round(cost - sum(row[seat] - fmean(row) for row in rows), 2)


def inaccuracy(verdicts: Sequence[Verdict], bots: BotLevels = NO_BOTS) -> float:
    """One deal's costs, with square roots taken so that many slips weigh more than one blunder.

    Weak bots let slips go unpunished, which must not flatter whoever plays among them.
    """
    leniency = sum(1 - PUNISHES.get(level or 0, 1) for level in bots) / 3
    return round(sqrt(sum(sqrt(each.points) for each in verdicts)) / (1 - leniency), 3)


def plays_like(inaccuracies: Sequence[float]) -> float | None:
    """The level, from 1.0 to 8.0, that plays as accurately. None if the deals are too few."""
    if len(inaccuracies) < FEWEST_DEALS:
        return None
    level = 1 + (AT_LEVEL_1 - fmean(inaccuracies)) / A_LEVEL
    return round(min(max(level, 1.0), float(LADDER[-1])), 1)
