"""Chooses a move: the network proposes, and play-outs may overrule it.

Every move is tried in the same worlds, so the luck of the deal cancels out of their differences.
The budget is counted in cards played, never in seconds, so a view always gets the same answer.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from donka_protocol.bots import NO_BOTS, BotLevels
from donka_protocol.cards import DECK, Cards, in_order
from donka_protocol.views import GameView

from . import stakes
from .belief import Belief
from .cardsets import cards_in
from .instinct import as_option, rank_moves
from .network import Network, shipped
from .playouts import Endings, endings
from .styles import usual_styles
from .worlds import Worlds, plays

DRAWS = 1000  # worlds dealt and weighed, from which those to play out are drawn
DRAWS_FOR_A_PASS = 320  # with no play to weigh them by, every world counts

# How many cards the play-outs for a move may play in all. They run as one batch, because
# a second batch would cost as much as a few hundred more play-outs in the first.
BUDGET = 14_000
FEWEST_WORLDS, MOST_WORLDS = 24, 224
# The budget, and the most worlds, when the coach compares moves.
COMPARISON, MOST_COMPARED = 52_000, 400

# Early play-outs are long and noisy, and seldom know better than the network. So a move is tried
# only if the network's doubt about it is less than this for each trick played after the first.
DOUBT_A_TRICK = 5.0
# To displace the network's choice, a move must gain this many standard errors, and this many
# more for each unit of the network's doubt about it. Smaller gains vanish in other worlds.
PROOF, PROOF_A_DOUBT = 0.5, 0.1
MOST_DOUBT = 10.0


def worlds_for(budget: int, view: GameView, moves: int, most: int) -> int:
    """How many worlds every move can be played out in, on a budget of so many cards."""
    cards_left = len(DECK) - len(plays(view))
    return min(max(budget // (moves * cards_left), FEWEST_WORLDS), most)


class Search:
    """The search for one view. Its worlds are weighed once, for the move and every comparison.

    Each `stream` has worlds of its own, so one can check what another has found.
    """

    def __init__(
        self,
        view: GameView,
        network: Network | None = None,
        stream: int = 0,
        effort: float = 1.0,
        bots: BotLevels = NO_BOTS,
    ) -> None:
        self._effort = effort
        self._view, self._network = view, network or shipped()
        self._worlds = Worlds(view, self._network, stream, bots)

    @cached_property
    def move(self) -> Cards:
        """On stream 0, with no `bots` given, this is the hard bot's move."""
        return in_order(cards_in(self._best_option()))

    def endings(self, moves: Sequence[Cards], worlds: int | None = None) -> Endings:
        """How the deal ends after each of these legal moves, all in the same worlds.

        There are at most `worlds` of them, by default as many as a hint can afford.
        """
        options = [as_option(self._worlds.known, cards) for cards in moves]
        count = worlds or worlds_for(COMPARISON, self._view, len(set(options)), MOST_COMPARED)
        return endings(self.belief.worlds(count), np.array(options), self._network)

    @cached_property
    def belief(self) -> Belief:
        draws = DRAWS_FOR_A_PASS if self._worlds.known.passing else DRAWS
        return Belief(self._worlds, round(self._effort * draws), usual_styles())

    def _best_option(self) -> int:
        view = self._view
        ranked, doubts = rank_moves(self._worlds.known, self._network)
        worth_trying = doubts < DOUBT_A_TRICK * (len(view.tricks) - 1)
        moves, doubts = ranked[worth_trying], doubts[worth_trying]
        if len(moves) < 2 or view.decided:
            return int(ranked[0])

        count = worlds_for(round(self._effort * BUDGET), view, len(moves), MOST_WORLDS)
        ended = endings(self.belief.worlds(count), moves, self._network)
        costs = stakes.costs(view, ended.scores)
        extra, errors = self.belief.average(costs - costs[0])
        proof = PROOF + PROOF_A_DOUBT * np.minimum(doubts, MOST_DOUBT)
        return int(moves[(extra + proof * errors).argmin()])
