"""What happens at a table when its time comes: bots' moves, stand-ins, warnings and time-outs."""

from collections.abc import Iterator
from functools import partial

import trio

from donka_protocol import events, replies
from donka_protocol.cards import Seat
from donka_protocol.views import GameView, Stall
from donka_server.bots.levels import BotMove
from donka_server.engine.view import view_of
from donka_server.live.deadlines import Deadline
from donka_server.live.table import Table
from donka_server.table import attendance, play
from donka_server.table.clock import Countdown


class Timekeeper:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._thought: dict[Seat, tuple[GameView, BotMove]] = {}
        """Bots' moves that are not due yet, each with the view that it was chosen for."""
        self._warned: dict[Seat, Countdown] = {}

    def steps(self) -> Iterator[Deadline]:
        table, state = self._table, self._table.state
        rematch = partial(table.act, play.go_on_if_ready)
        yield Deadline(play.rematch_begins_at(state, table.context.grace), rematch)
        if state.is_paused or not state.is_running:
            return
        never_pauses = state.pauses == "never"
        for seat, when in state.seating.stand_in_times(witnessed=never_pauses).items():
            yield Deadline(when, partial(table.act, attendance.stand_in, seat))
        yield from self._countdown_steps()
        if never_pauses and not state.waiting_for:  # only stand-ins are at the score sheet
            yield Deadline(table.timing.shown_at, partial(table.act, play.deal))
        bot = next(filter(state.seating.is_played_by_bot, state.waiting_for), None)
        if bot is not None:
            if chosen := self._chosen(bot):
                due = table.timing.due_since[bot] + table.context.pace
                yield Deadline(due, partial(table.act, play.move_for_bot, bot, chosen))
            else:  # it thinks at once, and moves when the pace allows
                yield Deadline(table.timing.due_since[bot], partial(self._think, bot))

    def stalled(self, why: Stall) -> None:
        if self._table.stalled != why:
            self._table.stalled = why
            self._table.tell([events.Stalled()])

    def _countdown_steps(self) -> Iterator[Deadline]:
        table, state = self._table, self._table.state
        for seat, countdown in table.timing.countdowns.items():
            end = countdown.runs_out_at
            if state.settings.clock:
                yield Deadline(end, partial(self._time_out, seat))
            elif seat not in table.view.overdue:
                yield Deadline(end, self._say_overdue)
            if self._warned.get(seat) != countdown:
                yield Deadline(countdown.warns_at, partial(self._warn, seat))

    async def _time_out(self, seat: Seat) -> None:
        chosen = self._chosen(seat)
        if chosen or seat not in self._table.state.game.to_move:
            self._table.act(attendance.time_out, seat, chosen)
        else:
            await self._think(seat)  # the person may yet move meanwhile, so this step comes again

    def _say_overdue(self) -> None:
        table = self._table
        overdue = table.timing.overdue(table.state, trio.current_time())
        table.tell([events.Overdue(seat) for seat in overdue if seat not in table.view.overdue])

    def _warn(self, seat: Seat) -> None:
        table = self._table
        countdown = self._warned[seat] = table.timing.countdowns[seat]
        seconds = countdown.shown(trio.current_time())
        if seconds and (viewer := table.viewers.get(table.state.seating.people[seat].id)):
            viewer.send(replies.Warned(seconds))

    async def _think(self, seat: Seat) -> None:
        state = self._table.state
        view = view_of(state.game, seat)
        if scripted := state.kind.scripted_move(state.game, seat):
            chosen = BotMove(scripted)
        else:
            chosen = await self._table.context.bot_move(state.settings.level, view)
        self._thought[seat] = view, chosen

    def _chosen(self, seat: Seat) -> BotMove | None:
        view, chosen = self._thought.get(seat, (None, None))
        return chosen if view == view_of(self._table.state.game, seat) else None
