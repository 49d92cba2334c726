"""Chooses a move: the network proposes, and play-outs may overrule it.

Every move is tried in the same worlds, so the luck of the deal cancels out of their differences.
The budget is counted in cards played, never in seconds, so a view always gets the same answer.
"""

from dataclasses import dataclass

import numpy as np

from donka_protocol.views import GameView

from . import stakes
from .cardsets import Array
from .instinct import rank_moves
from .network import Network
from .playouts import try_moves
from .simulator import LAST_STEP, PASS_STEPS, Deals
from .worlds import Worlds

# For each round: how many cards it may play, and the most worlds that are worth dealing.
ROUNDS = ((6_000, 96), (14_000, 400))
MOST_MOVES = 5
MOST_DOUBT = 9.0
HORIZON = 8

# To displace the network's choice, a move must gain this many standard errors, and this many
# more for each unit of the network's doubt about it.
PROOF, PROOF_A_DOUBT = 0.3, 0.2
# After a round, moves that are this many standard errors behind the best are dropped.
HOPELESS = 1.5


@dataclass(frozen=True)
class Estimates:
    """By move: how much more it is expected to cost than another move, and the standard error."""

    costs: Array
    errors: Array


def compare(costs: Array, reference: int) -> Estimates:
    """From `[move, world]`: each move against the one at index `reference`, world by world."""
    extra = costs - costs[reference]
    return Estimates(extra.mean(axis=1), extra.std(axis=1, ddof=1) / np.sqrt(extra.shape[1]))


def best_move(view: GameView, network: Network) -> int:
    """The set of cards to pass or play."""
    worlds = Worlds(view, network)
    ranking = rank_moves(worlds.known, network)
    moves, doubts = ranking.moves, ranking.doubts
    if stakes.measure(view) == "points":
        moves = moves[doubts <= MOST_DOUBT][:MOST_MOVES]
    else:
        # The network plays for points. When the game is at stake its last choice may be right.
        doubts = np.minimum(doubts, MOST_DOUBT) / 2
    if len(moves) == 1 or view.decided:
        return int(moves[0])

    until = horizon(view, worlds.known)
    cards_each = until - max(worlds.known.step, PASS_STEPS) + 3 * worlds.known.passing
    proof = PROOF + PROOF_A_DOUBT * doubts[: len(moves)]
    costs = np.empty((len(moves), 0))
    for budget, most_worlds in ROUNDS:
        count = int(np.clip(budget // (len(moves) * cards_each), 24, most_worlds))
        scores = try_moves(worlds.sample(count), moves, network, until)
        costs = np.hstack([costs, stakes.costs(view, scores)])
        against_first = compare(costs, 0)
        charged = against_first.costs + proof * against_first.errors
        best = int(charged.argmin())
        choice = int(moves[best])
        alive = charged - charged[best] < HOPELESS * compare(costs, best).errors
        alive[[0, best]] = True
        if alive.sum() == 1:
            break
        moves, proof, costs = moves[alive], proof[alive], costs[alive]
    return choice


def horizon(view: GameView, position: Deals) -> int:
    """The step at which play-outs stop.

    The critic is steadier than the rest of a play-out, but knows only the mean of what is to come.
    A chance of winning turns on the exact scores, so for that they run to the end.
    """
    until = max(position.step, PASS_STEPS) + HORIZON
    until += -until % 4
    return LAST_STEP if stakes.measure(view) == "chance" or until > LAST_STEP - 12 else until
