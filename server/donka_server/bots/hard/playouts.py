"""Tries moves in imagined worlds, where every seat plays on in the style it has there."""

from dataclasses import dataclass

import numpy as np

from .cardsets import Array, lowest_card
from .simulator import Deals
from .styles import usual_styles

# More deals at once are no faster, and would only swell a worker's memory.
DEALS_AT_ONCE = 1536


@dataclass(frozen=True)
class Endings:
    """Whole deals from their first trick, with cards and seats numbered as in the simulator."""

    cards: Array  # [move, world, trick, place in the trick]
    winners: Array  # [move, world, trick]
    penalties: Array  # [move, world, seat]: hearts and the Q♠, so that 26 is a moon
    scores: Array  # [move, world, seat]


def endings(worlds: Deals, moves: Array) -> Endings:
    """How the deal ends after each move in each world."""
    which_move, which_world = np.divmod(np.arange(len(moves) * len(worlds)), len(worlds))
    parts = []
    for part in np.array_split(np.arange(len(which_move)), -(-len(which_move) // DEALS_AT_ONCE)):
        deals = worlds.take(which_world[part])
        play_on(deals, moves[which_move[part]])
        cards = deals.history.reshape(-1, 13, 4)
        parts.append((cards, deals.winners, deals.penalties.astype(np.intp), deals.scores()))
    whole = map(np.concatenate, zip(*parts, strict=True))
    return Endings(*(each.reshape(len(moves), len(worlds), *each.shape[1:]) for each in whole))


def play_on(deals: Deals, moves: Array) -> None:
    """Makes one move in each deal, and lets the four seats finish it."""
    while moves.any():
        deals.move(lowest_card(moves))
        moves = moves & (moves - 1)
    network = usual_styles().network
    while not deals.over:
        deals.move(network.favourites(deals))
