"""What runs inside a worker. The imports are local, so the server itself never loads NumPy."""

import os
import sys

from donka_protocol.bots import BotLevels
from donka_protocol.cards import Cards
from donka_protocol.coaching import Line, Verdict
from donka_protocol.views import GameView
from donka_server.bots import levels
from donka_server.bots.hard import one_core
from donka_server.coach.study import Study
from donka_server.engine import game as engine
from donka_server.engine.game import Game
from donka_server.engine.view import view_of


def prepare_worker() -> None:
    one_core.limit_numpy()
    if sys.platform != "win32":
        os.nice(5)  # the event loop comes first


def warm_up() -> None:
    from donka_server.bots.hard.network import shipped

    shipped()


def move(level: int, view: GameView, effort: float = 1.0) -> Cards:
    return levels.choose(level, view, effort)


def study(view: GameView, bots: BotLevels, own_pass: Cards) -> Study:
    from donka_server.coach import comparison

    return comparison.study(view, bots, own_pass)


def verdict(view: GameView, chosen: Cards, bots: BotLevels) -> Verdict:
    from donka_server.coach.review import judge

    return judge(view, chosen, bots)


def line(game: Game, bots: BotLevels) -> Line:
    """The rest of the deal. Bots play at their level and people as level 8, all without search."""
    while game.to_move:
        seat = game.to_move[0]
        game = engine.move(game, seat, move(bots[seat] or 8, view_of(game, seat), effort=0))
    assert game.deal is not None
    return Line(game.deal.tricks, game.scores[-1])
