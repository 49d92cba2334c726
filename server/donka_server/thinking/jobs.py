"""What runs inside a worker. The imports are local, so the server itself never loads NumPy."""

import os
import sys

from donka_protocol.cards import Cards
from donka_protocol.coaching import Advice, Verdict
from donka_protocol.views import GameView
from donka_server.bots.hard import threads


def prepare_worker() -> None:
    threads.use_one()
    if sys.platform != "win32":
        os.nice(5)  # the event loop comes first


def warm_up() -> None:
    from donka_server.bots.hard.network import shipped

    shipped()


def hard_move(view: GameView, effort: float = 1.0) -> Cards:
    from donka_server.bots.hard.player import choose

    return choose(view, effort=effort)


def hint(view: GameView) -> Advice:
    from donka_server.coach.hints import advise

    return advise(view)


def verdict(view: GameView, chosen: Cards) -> Verdict:
    from donka_server.coach.review import judge

    return judge(view, chosen)
