"""Gets a move from a bot of any level, whatever goes wrong."""

import logging

import trio

from donka_protocol.rules import Level
from donka_protocol.views import GameView
from donka_server.bots import easy, medium
from donka_server.bots.move import BotMove
from donka_server.thinking import jobs
from donka_server.thinking.workers import Urgency, WorkerFailed, Workers

logger = logging.getLogger(__name__)

PATIENCE = 5.0


async def bot_move(workers: Workers | None, level: Level, view: GameView) -> BotMove:
    """`workers` is None if the hard bot's weights cannot be used."""
    if len(view.legal) == 1:
        return BotMove(view.legal)
    if level == "easy":
        return BotMove(easy.choose(view))
    if level == "hard" and workers is not None:
        try:
            with trio.fail_after(PATIENCE):
                return BotMove(await workers.run(Urgency.MOVE, jobs.hard_move, view))
        except trio.TooSlowError:
            logger.warning("no worker answered within %g s: medium makes this move", PATIENCE)
        except WorkerFailed as failure:
            logger.warning("a worker failed (%s): medium makes this move", failure)
    return BotMove(medium.choose(view), is_substitute=level == "hard")
