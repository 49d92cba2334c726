"""Look-ups of past games. They take turns, a little at a time, so that none holds up a move."""

import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import trio

from donka_protocol import replies, requests
from donka_protocol.coaching import Verdict
from donka_protocol.errors import Code, Refusal
from donka_server.history import export, log
from donka_server.history.replay import FinishedDeal, Replay
from donka_server.storage.store import UNREADABLE, Store

logger = logging.getLogger(__name__)

_ENTRIES_A_TURN = 50  # about a millisecond's work


class Archive:
    def __init__(self, store: Store) -> None:
        self._store, self._record = store, store.record
        self._lock = trio.StrictFIFOLock()

    async def open_game(self, game: str, player: str) -> Replay:
        parts = self._store.entries_in_parts(game.strip().lower(), _ENTRIES_A_TURN)
        opened = None
        while True:
            async with self._turn():
                try:
                    if not (part := next(parts, None)):
                        break
                    opened = opened or Replay(part.pop(0))
                    for entry in part:
                        opened.add(entry)
                except UNREADABLE as error:
                    logger.error("game %r is unreadable (%s)", game, type(error).__name__)
                    raise Refusal(Code.NO_SUCH_GAME, "That game's log is damaged.") from None
        if opened is None:
            raise Refusal(Code.NO_SUCH_GAME)
        opened.withhold()
        opened.check_open_to(player)
        self._store.attempts.refuse_if_secret(opened.match.id, player)
        return opened

    async def open_puzzle(self, player: str, request: requests.Solve) -> Replay:
        async with self._turn():
            if (
                self._record.mistakes.loss(player, request.game, request.deal, request.trick)
                is None
            ):
                raise Refusal(Code.NO_SUCH_PUZZLE)
        return await self.open_game(request.game, player)

    def loss_in_puzzle(self, player: str, finished: FinishedDeal, trick: int) -> float:
        with self._record.reading():
            mistakes, number = self._record.mistakes, finished.deal.number
            return mistakes.loss(player, finished.end.id, number, trick) or 0.0

    def reviewed_deals(self, player: str, game: str) -> set[int]:
        with self._record.reading():
            return {each.deal for each in self._record.mistakes.in_game(player, game)}

    async def unreviewed(self, since: float) -> list[tuple[str, str, int]]:
        async with self._turn():
            return self._record.mistakes.unreviewed(since)

    def note_review(self, player: str, finished: FinishedDeal, verdicts: Sequence[Verdict]) -> None:
        mistakes = tuple(
            log.Mistake(each.trick, each.kind, each.points) for each in verdicts if each.kind
        )
        lost = round(sum(mistake.lost for mistake in mistakes), 2)
        entry = log.Reviewed(finished.deal.number, player, lost, mistakes, tuple(verdicts))
        with suppress(Refusal):  # a review that a full disk cannot keep is still worth showing
            self._store.append(entry, finished.end)

    def note_answer(self, player: str, finished: FinishedDeal, verdict: Verdict) -> int:
        """Returns how many puzzles are left."""
        entry = log.PuzzleTried(finished.deal.number, player, verdict.trick, not verdict.mistake)
        with suppress(Refusal):
            self._store.append(entry, finished.end)
        with self._record.reading():
            return self._record.mistakes.unsolved(player)

    async def history(self, player: str, request: requests.History) -> replies.History:
        async with self._turn():
            placings = self._store.placings_of(player)
            return replace(self._record.history(player, request.page), tournaments=placings)

    async def record(self, player: str, request: requests.Record) -> replies.Record:
        async with self._turn():
            return self._record.of_player(request.player or player)

    async def leaderboard(self, player: str, request: requests.Leaderboard) -> replies.Leaderboard:
        async with self._turn():
            standings, period = self._record.standings, request.period
            rows = standings.by_wins(period, time.time()) if period else standings.by_rating()
            return replies.Leaderboard(tuple(rows))

    async def puzzle(self, player: str, request: requests.Puzzle) -> replies.Puzzle:
        async with self._turn():
            left = self._record.mistakes.unsolved(player)
            due = self._record.mistakes.due(player, int(time.time()))
        for game, deal, trick in due:
            with suppress(Refusal):  # a damaged game must not stand in the way of the rest
                finished = (await self.open_game(game, player)).deal(deal)
                return replies.Puzzle(
                    game=game,
                    trick=trick,
                    names=finished.names,
                    is_bot=finished.is_bot,
                    view=finished.decision(player, trick).view,
                    left=left,
                )
        raise Refusal(Code.NO_SUCH_PUZZLE)

    async def export(self, player: str, request: requests.Export) -> replies.Export:
        opened = await self.open_game(request.game, player)
        if not opened.deals:
            raise Refusal(Code.NO_SUCH_DEAL, "That game has no finished deal yet.")
        async with self._turn():
            json = export.as_json(opened)
        async with self._turn():
            return replies.Export(game=opened.match.id, json=json, deals=export.as_deals(opened))

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Lets one look-up work for a moment. Every other task runs between two such turns."""
        async with self._lock:
            await trio.lowlevel.checkpoint()
            with self._record.reading():
                yield
