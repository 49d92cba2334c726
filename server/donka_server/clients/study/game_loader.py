"""Loads past games from their logs. It does a little at a time, so that it holds up no move."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from donka_protocol.errors import Code, Refusal
from donka_server.history import log
from donka_server.history.replay import Replay
from donka_server.storage.games import UNREADABLE
from donka_server.storage.store import Store

logger = logging.getLogger(__name__)


class GameLoader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = trio.StrictFIFOLock()

    async def read_game(self, game: str) -> Replay:
        """The whole game, whoever may see it."""
        opened = None
        try:
            for part in self._store.games.parts(game):
                entries = [log.as_now(entry, self._store.players.who) for entry in part.entries]
                async with self.turn():
                    opened = opened or Replay(entries.pop(0))
                    for entry in entries:
                        opened.add(entry)
        except UNREADABLE:
            logger.error("game %r is unreadable", game)
            raise Refusal(Code.NO_SUCH_GAME, "That game's log is damaged.") from None
        if opened is None:
            raise Refusal(Code.NO_SUCH_GAME)
        return opened

    async def open_game(self, game: str, player: str) -> Replay:
        opened = await self.read_game(game.strip().lower())
        opened.withhold()
        opened.check_open_to(player)
        if (day := opened.match.began.day) and self._store.attempts.can_play(day, player):
            raise Refusal(
                Code.GAME_UNFINISHED, "Finish that day's deals before you look into them."
            )
        return opened

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Lets one look-up work for a moment. Every other task runs between two such turns."""
        async with self._lock:
            await trio.lowlevel.checkpoint()
            yield
