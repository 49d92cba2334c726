"""Tries moves in imagined worlds, where every seat plays on in the style it has there."""

from dataclasses import dataclass

import numpy as np

from donka_server.bots.novice import ATTENTION

from . import beginners
from .cardsets import Array, lowest_card, size
from .features import policy_inputs
from .network import Network
from .simulator import Deals
from .styles import EXPERT, IMITATED, usual_styles


@dataclass(frozen=True)
class Endings:
    """Whole deals from their first trick, with cards and seats numbered as in the simulator."""

    cards: Array  # [move, world, trick, place in the trick]
    winners: Array  # [move, world, trick]
    penalties: Array  # [move, world, seat]: hearts and the Q♠, so that 26 is a moon
    scores: Array  # [move, world, seat]


def endings(worlds: Deals, moves: Array, expert: Network) -> Endings:
    """How the deal ends after each move in each world. A move that comes twice is played once."""
    moves, rows = np.unique(moves, return_inverse=True)
    deals = worlds.take(np.tile(np.arange(len(worlds)), len(moves)))
    play_on(deals, moves.repeat(len(worlds)), expert)
    ended = np.arange(len(deals)).reshape(len(moves), len(worlds))[rows]
    cards, penalties = deals.history.reshape(-1, 13, 4), deals.penalties.astype(np.intp)
    return Endings(cards[ended], deals.winners[ended], penalties[ended], deals.scores()[ended])


def play_on(deals: Deals, moves: Array, expert: Network) -> None:
    """Makes one move in each deal, and lets the four seats finish it."""
    while moves.any():
        deals.move(lowest_card(moves))
        moves = moves & (moves - 1)
    while not deals.over:
        deals.move(_favourites(deals, expert))


def _favourites(deals: Deals, expert: Network) -> Array:
    """The card that the player on turn likes best in each deal.

    An expert plays by the large network. Its small imitation sometimes throws away a moon, or the
    card that stops one, in every world alike, and the search would blame the move under trial.
    """
    options = deals.options()
    cards, players = lowest_card(options), deals.player_on_turn()
    if len(by_rule := np.flatnonzero(players >= IMITATED)):
        attention = np.array([*ATTENTION.values()])[players[by_rule] - IMITATED]
        cards[by_rule] = beginners.moves(deals.take(by_rule), attention)
    if len(free := np.flatnonzero((size(options) > 1) & (players < IMITATED))):
        # Small batches of inputs are slow to make, so one batch holds all, the experts' first.
        free = free[players[free].argsort(kind="stable")]
        inputs = policy_inputs(deals.take(free), options[free])
        split = int((players[free] == EXPERT).sum())
        experts, others = inputs.part(0, split), inputs.part(split, len(free))
        by_style = usual_styles().network.logits_by_style(others)
        in_own_style = by_style[np.arange(len(by_style)), players[free[split:]][others.positions]]
        logits = np.concatenate([expert.logits(experts), in_own_style])
        cards[free] = inputs.by_card(logits).argmax(axis=1)
    return cards
