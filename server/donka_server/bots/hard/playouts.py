"""Tries moves in imagined worlds, with the network playing on for all four seats."""

import numpy as np

from .cardsets import Array, lowest_card
from .network import Network
from .simulator import Deals

# More deals at once are no faster, and would only swell a worker's memory.
DEALS_AT_ONCE = 1536


def try_moves(worlds: Deals, moves: Array, network: Network) -> Array:
    """`[move, world, seat]`: the deal's scores after each move in each world."""
    which_move, which_world = np.divmod(np.arange(len(moves) * len(worlds)), len(worlds))
    scores = []
    for part in np.array_split(np.arange(len(which_move)), -(-len(which_move) // DEALS_AT_ONCE)):
        deals = worlds.take(which_world[part])
        play_on(deals, moves[which_move[part]], network)
        scores.append(deals.scores())
    return np.concatenate(scores).reshape(len(moves), len(worlds), 4)


def play_on(deals: Deals, moves: Array, network: Network) -> None:
    """Makes one move in each deal, and lets the network finish it."""
    while moves.any():
        deals.move(lowest_card(moves))
        moves = moves & (moves - 1)
    while not deals.over:
        deals.move(network.favourites(deals))
