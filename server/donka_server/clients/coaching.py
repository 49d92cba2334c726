"""One player's hints and reviews, which are answered later than they are asked."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import trio

from donka_protocol import replies, requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import GameView
from donka_server.engine.view import view_of
from donka_server.history import log
from donka_server.history.replay import FinishedDeal, Replay, replay
from donka_server.net.connection import Connection
from donka_server.storage.store import UNREADABLE, Store
from donka_server.table.live import Table, Viewer
from donka_server.thinking.coach import Coach

_MAX_HINTS_PENDING = 32


def open_game(store: Store, game: str, player: str) -> Replay:
    try:
        entries = store.entries(game.strip().lower())
        opened = replay(entries) if entries else None
    except UNREADABLE:
        raise Refusal(Code.NO_SUCH_GAME, "That game's log is damaged.") from None
    if opened is None:
        raise Refusal(Code.NO_SUCH_GAME)
    opened.check_open_to(player)
    return opened


class Coaching:
    """A player has at most one hint and one review in the workers, however often they ask."""

    def __init__(
        self,
        viewer: Viewer,
        connection: Connection,
        store: Store,
        coach: Coach,
        nursery: trio.Nursery,
    ) -> None:
        self._viewer, self._connection = viewer, connection
        self._store, self._coach, self._nursery = store, coach, nursery
        self._hint_turn = trio.StrictFIFOLock()
        self._hints_pending = 0
        self._last_asked: GameView | None = None
        self._is_reviewing = False

    def is_new_position(self, table: Table, seat: Seat) -> bool:
        return seat in table.state.game.to_move and (
            view_of(table.state.game, seat) != self._last_asked
        )

    def hint(self, table: Table, seat: Seat, request: requests.Hint) -> None:
        state = table.state
        if not state.settings.hints:
            raise Refusal(Code.HINTS_OFF)
        if seat not in state.game.to_move:
            raise Refusal(Code.NOT_YOUR_TURN if state.game.to_move else Code.WRONG_PHASE)
        self._coach.require_workers()
        view, seq = view_of(state.game, seat), table.view.seq
        if view != self._last_asked:
            table.note_hint(self._viewer, seat)
        elif self._hints_pending >= _MAX_HINTS_PENDING:
            raise Refusal(Code.TOO_FAST, "That hint is on its way.")
        self._last_asked = view
        self._hints_pending += 1

        async def answer() -> replies.Reply:
            try:
                async with self._hint_turn:
                    if self._hints_pending > _MAX_HINTS_PENDING and view != self._last_asked:
                        raise Refusal(Code.STALE)  # they play faster than hints can be made
                    advice = await self._coach.hint(view)
            finally:
                self._hints_pending -= 1
            return replies.Hint(**vars(advice), seq=seq, ref=request.ref)

        self._nursery.start_soon(self._answer_later, answer, request)

    def review(self, request: requests.Review) -> None:
        if self._is_reviewing:
            raise Refusal(Code.TOO_FAST, "One review at a time.")
        player = self._viewer.player.id
        finished = open_game(self._store, request.game, player).deal(request.deal)
        seat = finished.seat_for(player, request.seat)
        is_own = finished.seat_of(player) == seat

        def report(done: int, total: int) -> None:
            self._connection.send(replies.Progress(done, total, request.ref))

        async def answer() -> replies.Reply:
            try:
                review = await self._coach.review(
                    finished, seat, player if is_own else None, report
                )
            finally:
                self._is_reviewing = False
            if is_own and review.verdicts and not finished.end.is_practice:
                self._record(finished, review)
            return replace(review, ref=request.ref)

        self._is_reviewing = True
        self._nursery.start_soon(self._answer_later, answer, request)

    def _record(self, finished: FinishedDeal, review: replies.Review) -> None:
        player = self._viewer.player.id
        if self._store.record.is_reviewed(player, review.game, review.deal):
            return
        lost = sum(max(verdict.points, 0.0) for verdict in review.verdicts if verdict.mistake)
        with suppress(Refusal):  # on a full disk the review is still worth having
            self._store.append(log.Reviewed(review.deal, player, round(lost, 2)), finished.end)

    async def _answer_later(
        self, answer: Callable[[], Awaitable[replies.Reply]], request: requests.Request
    ) -> None:
        try:
            self._connection.send(await answer())
        except Refusal as refusal:
            self._connection.refuse(refusal, request.ref)
