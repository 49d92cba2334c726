"""What happens at a table when its time comes: bots' moves, stand-ins, warnings and time-outs."""

import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from typing import NamedTuple

import trio

from donka_protocol import codec, events, replies
from donka_protocol.cards import Seat
from donka_protocol.views import GameView
from donka_server.bots.move import BotMove
from donka_server.engine.view import view_of
from donka_server.storage.store import StorageFailed
from donka_server.table import attendance, play
from donka_server.table.clock import Clock
from donka_server.table.live import Table

logger = logging.getLogger(__name__)

RETRY_DELAY = 2.0


class _Step(NamedTuple):
    at: float
    take: Callable[[Seat], Awaitable[None]]
    seat: Seat


class Timekeeper:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._thought: dict[Seat, tuple[GameView, BotMove]] = {}
        """Bots' moves that wait for their time, each with the view that it was made for."""
        self._warned: dict[Seat, Clock] = {}

    async def run(self) -> None:
        """Until the table is closed."""
        table = self._table
        with table.life:
            while True:
                try:
                    await self._take_next_step()
                except StorageFailed as failure:
                    if table.stalled != failure.stall:
                        table.stalled = failure.stall
                        table.announce(events.Stalled())
                    await trio.sleep(RETRY_DELAY)
                except Exception:
                    logger.exception("table %s failed", table.id)
                    await trio.sleep(RETRY_DELAY)

    async def _take_next_step(self) -> None:
        """Each step looks at the table afresh, so a move that is no longer due is never made."""
        step = min(self._steps(), key=lambda step: step.at, default=None)
        if step and step.at <= trio.current_time():
            await step.take(step.seat)
            await trio.lowlevel.checkpoint()
        else:
            await self._table.sleep_until(step.at if step else math.inf)

    def _steps(self) -> Iterator[_Step]:
        table, state = self._table, self._table.state
        if state.is_paused or not state.is_running:
            return
        for seat, when in state.seating.stand_in_times(witnessed=state.is_awaited).items():
            yield _Step(when, self._stand_in, seat)
        for seat, clock in table.timing.clocks.items():
            if state.settings.clock:
                yield _Step(clock.runs_out_at, self._time_out, seat)
            elif len(state.seating.present) == 1:
                continue  # nobody is kept waiting
            elif seat not in table.view.overdue:
                yield _Step(clock.runs_out_at, self._say_overdue, seat)
            if self._warned.get(seat) != clock:
                yield _Step(clock.warns_at, self._warn, seat)
        if state.is_awaited and not state.waiting_for:  # only stand-ins have the score sheet
            yield _Step(table.timing.shown_at, self._deal, 0)
        bot = next(filter(state.seating.is_played_by_bot, state.game.to_move), None)
        if bot is not None:
            # It thinks at once, and moves when the pace allows.
            pace = table.context.pace if self._chosen(bot) else 0
            yield _Step(table.timing.due_since[bot] + pace, self._move_for_bot, bot)

    async def _stand_in(self, seat: Seat) -> None:
        self._table.act(attendance.stand_in, seat)

    async def _deal(self, _: Seat) -> None:
        self._table.act(play.deal)

    async def _say_overdue(self, _: Seat) -> None:
        table = self._table
        overdue = table.timing.overdue(table.state, trio.current_time())
        table.announce(
            *(events.Overdue(seat) for seat in overdue if seat not in table.view.overdue)
        )

    async def _warn(self, seat: Seat) -> None:
        table = self._table
        clock = self._warned[seat] = table.timing.clocks[seat]
        seconds = round(clock.left(trio.current_time()), 1)
        if seconds and (viewer := table.viewers.get(table.state.seating.people[seat].id)):
            viewer.send_frame(codec.encode(replies.Warned(seconds)))

    async def _time_out(self, seat: Seat) -> None:
        if seat not in self._table.state.game.to_move:
            self._table.act(attendance.time_out, seat, None)
        elif chosen := await self._choose(seat):
            self._table.act(attendance.time_out, seat, chosen)

    async def _move_for_bot(self, seat: Seat) -> None:
        if chosen := await self._choose(seat):
            self._table.act(play.move_for_bot, seat, chosen)

    async def _choose(self, seat: Seat) -> BotMove | None:
        """None if it had to think first, since the table may have changed meanwhile."""
        if chosen := self._chosen(seat):
            return chosen
        state = self._table.state
        view = view_of(state.game, seat)
        self._thought[seat] = view, await self._table.context.bot_move(state.settings.bots, view)
        return None

    def _chosen(self, seat: Seat) -> BotMove | None:
        view, chosen = self._thought.get(seat, (None, None))
        return chosen if view == view_of(self._table.state.game, seat) else None
