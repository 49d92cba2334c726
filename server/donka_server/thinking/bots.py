"""Gets a move from a bot of any level, even when its worker fails."""

import logging

import trio

from donka_protocol.views import GameView
from donka_server.bots import levels, medium
from donka_server.bots.levels import BotMove
from donka_server.thinking import jobs
from donka_server.thinking.workers import Urgency, WorkerFailed, Workers

logger = logging.getLogger(__name__)

# When a worker dies or hangs, the move is tried again on another worker or on its replacement.
ATTEMPTS = 2
PATIENCE = 10.0


async def bot_move(workers: Workers | None, level: int, view: GameView) -> BotMove:
    """`workers` is None if the hard bot's weights cannot be used."""
    if len(view.legal) == 1 or level not in levels.NETWORK_LEVELS:
        return BotMove(levels.choose(level, view))
    if workers is not None:
        for _ in range(ATTEMPTS):
            try:
                with trio.fail_after(PATIENCE):
                    return BotMove(await workers.run(Urgency.MOVE, jobs.move, level, view))
            except trio.TooSlowError:
                logger.warning("no worker answered within %g s", PATIENCE)
            except WorkerFailed as failure:
                logger.warning("a worker failed (%s)", failure)
        logger.warning("medium makes this move in place of level %d", level)
    return BotMove(medium.choose(view), is_substitute=True)
