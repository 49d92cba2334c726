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
from .simulator import LAST_STEP
from .worlds import Worlds

# For each round: how many cards its play-outs may play in all.
ROUNDS = (8_000, 26_000)
FEWEST_WORLDS, MOST_WORLDS = 24, 256
MOST_PASSES = 3

# To displace the network's choice, a move must gain this many standard errors, and this many
# more for each unit of the network's doubt about it.
PROOF, PROOF_A_DOUBT = 0.2, 0.08
MOST_DOUBT = 10.0
# After a round, moves that are this many standard errors behind the best are dropped.
HOPELESS = 1.0


@dataclass(frozen=True)
class Estimates:
    """By move: how much more it is expected to cost than another move, and the standard error."""

    costs: Array
    errors: Array


def compare(costs: Array, reference: int) -> Estimates:
    """From `[move, world]`: each move against the one at index `reference`, world by world."""
    extra = costs - costs[reference]
    return Estimates(extra.mean(axis=1), extra.std(axis=1, ddof=1) / np.sqrt(extra.shape[1]))


def sample_costs(worlds: Worlds, moves: Array, budget: int, most_worlds: int) -> Array:
    """`[move, world]`: each move's cost, in as many new worlds as `budget` cards will play out."""
    affordable = budget // (len(moves) * (LAST_STEP - worlds.known.step))
    sample = worlds.sample(min(max(affordable, FEWEST_WORLDS), most_worlds))
    return stakes.costs(worlds.view, try_moves(sample, moves, worlds.network))


def best_move(view: GameView, network: Network) -> int:
    """The set of cards to pass or play."""
    worlds = Worlds(view, network)
    ranking = rank_moves(worlds.known, network)
    moves = ranking.moves[: MOST_PASSES if worlds.known.passing else None]
    if len(moves) == 1 or view.decided:
        return int(moves[0])

    proof = PROOF + PROOF_A_DOUBT * np.minimum(ranking.doubts[: len(moves)], MOST_DOUBT)
    costs = np.empty((len(moves), 0))
    for budget in ROUNDS:
        costs = np.hstack([costs, sample_costs(worlds, moves, budget, MOST_WORLDS)])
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
