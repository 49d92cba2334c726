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

# A worker that has died or hangs is no reason to give up on the others, or on its replacement.
ATTEMPTS = 2
PATIENCE = 10.0


async def bot_move(workers: Workers | None, level: Level, view: GameView) -> BotMove:
    """`workers` is None if the hard bot's weights cannot be used."""
    if len(view.legal) == 1:
        return BotMove(view.legal)
    if level == "easy":
        return BotMove(easy.choose(view))
    if level == "hard" and workers is not None:
        for _ in range(ATTEMPTS):
            try:
                with trio.fail_after(PATIENCE):
                    return BotMove(await workers.run_promptly(Urgency.MOVE, jobs.hard_move, view))
            except trio.TooSlowError:
                logger.warning("no worker answered within %g s", PATIENCE)
            except WorkerFailed as failure:
                logger.warning("a worker failed (%s)", failure)
        logger.warning("medium makes this move in hard's place")
    return BotMove(medium.choose(view), is_substitute=level == "hard")
