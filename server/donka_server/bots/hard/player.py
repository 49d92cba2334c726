"""The hard bot's move."""

from donka_protocol.cards import Cards, in_order
from donka_protocol.views import GameView

from .cardsets import cards_in
from .instinct import rank_moves
from .network import Network, shipped
from .search import Search
from .worlds import known_position

# Below this effort a search would cost nearly as much and prove nothing, so none is made.
LEAST_EFFORT = 0.3


def choose(view: GameView, network: Network | None = None, effort: float = 1.0) -> Cards:
    """Three cards to pass, or one to play. Only the lab gives another network than the shipped.

    `effort` is the share of its full search that it may spend.
    """
    if len(view.legal) == 1:
        return view.legal
    if effort >= LEAST_EFFORT:
        return Search(view, network, effort=effort).move
    moves, _ = rank_moves(known_position(view), network or shipped())
    return in_order(cards_in(int(moves[0])))
