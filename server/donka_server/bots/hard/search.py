"""Chooses a move: the network proposes, and play-outs may overrule it.

Every move is tried in the same worlds, so the luck of the deal cancels out of their differences.
The budget is counted in cards played, never in seconds, so a view always gets the same answer.
"""

import numpy as np

from donka_protocol.cards import DECK
from donka_protocol.views import GameView

from . import stakes
from .belief import Belief
from .cardsets import Array
from .instinct import rank_moves
from .network import Network
from .playouts import try_moves
from .worlds import Worlds, plays

DRAWS = 1280  # worlds dealt and weighed, from which those to play out are drawn

# For each round: how many cards its play-outs may play in all.
ROUNDS = (8_000, 28_000)
FEWEST_WORLDS, MOST_WORLDS = 24, 192

# To displace the network's choice, a move must gain this many standard errors, and this many
# more for each unit of the network's doubt about it. Smaller gains vanish in other worlds.
PROOF, PROOF_A_DOUBT = 0.9, 0.08
MOST_DOUBT = 10.0
# After a round, moves that are this many standard errors behind the best are dropped.
HOPELESS = 1.2


def worlds_for(budget: int, view: GameView, moves: Array, most: int) -> int:
    """In how many worlds `budget` cards will play out every move."""
    cards_left = len(DECK) - len(plays(view))
    return min(max(budget // (len(moves) * cards_left), FEWEST_WORLDS), most)


def best_move(view: GameView, network: Network) -> int:
    """The set of cards to pass or play. Play-outs are too noisy to improve on a pass."""
    worlds = Worlds(view, network)
    ranking = rank_moves(worlds.known, network)
    moves = ranking.moves
    if len(moves) == 1 or view.decided or worlds.known.passing:
        return int(moves[0])

    belief = Belief(worlds, DRAWS)
    proof = PROOF + PROOF_A_DOUBT * np.minimum(ranking.doubts, MOST_DOUBT)
    costs = np.empty((len(moves), 0))
    for budget in ROUNDS:
        more = belief.worlds(worlds_for(budget, view, moves, MOST_WORLDS), skip=costs.shape[1])
        costs = np.hstack([costs, stakes.costs(view, try_moves(more, moves, network))])
        extra, errors = belief.average(costs - costs[0])
        charged = extra + proof * errors
        best = int(charged.argmin())
        choice = int(moves[best])
        _, errors = belief.average(costs - costs[best])
        alive = charged - charged[best] < HOPELESS * errors
        alive[[0, best]] = True
        if alive.sum() == 1 or costs.shape[1] == len(belief):
            break
        moves, proof, costs = moves[alive], proof[alive], costs[alive]
    return choice
