"""One player's questions to the coach. Their other requests go on while it thinks."""

from dataclasses import replace

import trio

from donka_protocol import replies, requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import GameView
from donka_server.clients.following import Answer
from donka_server.engine import game as engine
from donka_server.engine.view import view_of
from donka_server.live.table import Table, Viewer
from donka_server.net.connection import Connection
from donka_server.thinking.coach import Coach

_MAX_HINTS_PENDING = 32


class Coaching:
    """A player has at most one hint and one review in the workers, however often they ask."""

    def __init__(
        self, viewer: Viewer, connection: Connection, coach: Coach, nursery: trio.Nursery
    ) -> None:
        self._viewer, self._connection = viewer, connection
        self._coach, self._nursery = coach, nursery
        self._hint_turn = trio.StrictFIFOLock()
        self._last_asked: GameView | None = None
        self._judging = trio.CancelScope()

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
        if request.cards:
            engine.move(state.game, seat, request.cards)  # refuses an illegal move
        view, match, seq = view_of(state.game, seat), state.match, table.view.seq
        assert match is not None
        if view != self._last_asked:
            table.note_hint(self._viewer, seat)
        elif self._is_behind():
            raise Refusal(Code.TOO_FAST, "That hint is on its way.")
        self._last_asked = view

        async def answer() -> replies.Hint:
            async with self._hint_turn:
                if self._is_behind() and view != self._last_asked:
                    raise Refusal(Code.STALE)  # they play faster than hints can be made
                advice = await self._coach.hint(match.id, view, match.bot_levels, request.cards)
            return replies.Hint(**vars(advice), seq=seq)

        self._nursery.start_soon(self._answer_later, answer, request)

    def judge_instead(self, answer: Answer, request: requests.Request) -> None:
        """Drops the review or solution that is under way: its asker has moved on."""
        self._judging.cancel()
        self._judging = scope = trio.CancelScope()

        async def unless_dropped() -> object:
            with scope:
                await trio.lowlevel.checkpoint_if_cancelled()
                return await answer()
            raise Refusal(Code.STALE, "You have asked the coach something else since.")

        self._nursery.start_soon(self._answer_later, unless_dropped, request)

    def _is_behind(self) -> bool:
        return self._hint_turn.statistics().tasks_waiting >= _MAX_HINTS_PENDING

    async def _answer_later(self, answer: Answer, request: requests.Request) -> None:
        try:
            self._connection.send(replace(await answer(), ref=request.ref))
        except Refusal as refusal:
            self._connection.refuse(refusal, request.ref)
