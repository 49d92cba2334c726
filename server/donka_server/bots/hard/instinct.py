"""The network's own ranking of the moves in a position, before any search."""

import numpy as np

from donka_protocol.cards import PASS_SIZE, Cards

from .cardsets import BIT, NUMBERS, Array, card_set
from .network import Network
from .simulator import Deals

# How many partial passes are followed up at each of a pass's three choices.
BEAM = 12


def rank_moves(position: Deals, network: Network) -> tuple[Array, Array]:
    """Every card that can be played in a single deal, or the likeliest passes, likeliest first.

    Gives each move as a card set, and the doubt about each: the logarithm of how many times
    likelier the first move is.
    """
    moves: Array = np.zeros(1, np.int64)
    chances: Array = np.ones(1)
    for _ in range(PASS_SIZE if position.passing else 1):
        logits = network.card_logits(position, position.options()).astype(np.float64)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        policy = odds / odds.sum(axis=1, keepdims=True)
        rows, cards = np.nonzero(np.isfinite(logits))
        # The same cards in another order are the same pass, so their chances add up.
        moves, first, same = np.unique(
            moves[rows] | BIT[cards], return_index=True, return_inverse=True
        )
        chances = np.bincount(same, chances[rows] * policy[rows, cards])
        best = np.argsort(-chances, kind="stable")[: BEAM if position.passing else None]
        moves, chances = moves[best], chances[best]
        position = position.take(rows[first[best]])
        position.move(cards[first[best]])
    return moves, np.log(chances[0] / np.maximum(chances, 1e-30))


def as_option(position: Deals, cards: Cards) -> int:
    """The card set that `rank_moves` gives for this move. Of equal cards, that is the lowest."""
    if position.passing:
        return card_set(cards)
    run = int(position.equals_of(NUMBERS[cards[0]])[0])
    return run & -run
