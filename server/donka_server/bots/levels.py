"""The ladder of bots: how each of the eight levels chooses its move.

Neighbouring levels are about equally far apart. docs/bots.md has the matches that show it, so a
change to any level means playing them again.
"""

from dataclasses import dataclass, replace

from donka_protocol.cards import Cards
from donka_protocol.views import GameView
from donka_server.bots import easy, medium, novice

NETWORK_LEVELS = (6, 7, 8)
"""These levels need NumPy and the hard bot's weights, so the server runs them in a worker."""

_LEVEL_4_TRICKS_REMEMBERED = 5
_LEVEL_6_TRICKS_BY_RULE = 5


@dataclass(frozen=True)
class BotMove:
    cards: Cards
    is_substitute: bool = False  # medium chose them, because no worker could


def choose(level: int, view: GameView, effort: float = 1.0) -> Cards:
    """Three cards to pass, or one to play. `effort` is the share of its search that 8 may use."""
    if len(view.legal) == 1:
        return view.legal
    match level:
        case 1 | 2:
            return novice.choose(view, level)
        case 3:
            return easy.choose(view)
        case 4 if view.phase == "passing":
            return easy.choose(view)
        case 4:
            return medium.choose(replace(view, tricks=view.tricks[-_LEVEL_4_TRICKS_REMEMBERED:]))
        case 5:
            return medium.choose(view)
        case 6 if len(view.tricks) < _LEVEL_6_TRICKS_BY_RULE:
            return medium.choose(view)
        case 6 | 7:
            return _by_network(view, effort=0)
        case 8:
            return _by_network(view, effort)
    raise ValueError(f"there is no level {level}")


def _by_network(view: GameView, effort: float) -> Cards:
    # The import is local so that the server's own process never loads NumPy.
    from donka_server.bots.hard import player

    return player.choose(view, effort=effort)
