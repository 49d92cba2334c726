"""What runs inside a worker. The imports are local, so the server itself never loads NumPy."""

import os
import sys

from donka_protocol.cards import Cards
from donka_protocol.coaching import Advice, Line, Verdict
from donka_protocol.views import GameView
from donka_server.bots import levels
from donka_server.bots.hard import threads
from donka_server.engine import game as engine
from donka_server.engine.game import Game
from donka_server.engine.view import view_of


def prepare_worker() -> None:
    threads.use_one()
    if sys.platform != "win32":
        os.nice(5)  # the event loop comes first


def warm_up() -> None:
    from donka_server.bots.hard.network import shipped

    shipped()


def move(level: int, view: GameView, effort: float = 1.0) -> Cards:
    return levels.choose(level, view, effort)


def hint(view: GameView) -> Advice:
    from donka_server.coach.hints import advise

    return advise(view)


def verdict(view: GameView, chosen: Cards) -> Verdict:
    from donka_server.coach.review import judge

    return judge(view, chosen)


def line(game: Game) -> Line:
    """The rest of the deal. Each seat sees only its own cards, and none takes time to search."""
    from donka_server.bots.hard.network import shipped
    from donka_server.bots.hard.player import choose_without_search

    while game.to_move:
        view = view_of(game, game.to_move[0])
        game = engine.move(game, game.to_move[0], choose_without_search(view, shipped()))
    assert game.deal is not None
    return Line(game.deal.tricks, game.scores[-1])
