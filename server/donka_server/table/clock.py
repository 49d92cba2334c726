"""How long a table has waited for whom. Clocks are values, and the time is an argument."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from donka_protocol import events
from donka_protocol.cards import Seat
from donka_protocol.pacing import CARD_TIME, MOON_TIME, TRICK_TIME
from donka_server.table.state import TableState

_LONGEST_NOTICE = 15.0
_LONGEST_SHOW = 8.0
"""A client that has fallen further behind than this hurries."""


@dataclass(frozen=True)
class Clock:
    allowed: float
    ends_at: float
    stopped_at: float | None = None

    @classmethod
    def starting(cls, at: float, allowed: float) -> "Clock":
        return cls(allowed, at + allowed)

    @property
    def runs_out_at(self) -> float:
        return self.ends_at if self.stopped_at is None else math.inf

    @property
    def warns_at(self) -> float:
        return self.runs_out_at - self.notice

    @property
    def notice(self) -> float:
        return min(self.allowed / 3, _LONGEST_NOTICE)

    def left(self, now: float) -> float:
        return max(0.0, self.ends_at - (now if self.stopped_at is None else self.stopped_at))

    def paused(self, is_paused: bool, now: float) -> "Clock":
        if is_paused == (self.stopped_at is not None):
            return self
        if is_paused:
            return replace(self, stopped_at=now)
        return Clock(self.allowed, now + self.left(now))


@dataclass(frozen=True)
class Timing:
    """None of this is stored, so that after a restart every clock starts afresh."""

    grace: float
    due_since: dict[Seat, float] = field(default_factory=dict)
    """For each seat that is awaited."""
    clocks: dict[Seat, Clock] = field(default_factory=dict)
    """For each person who is awaited. Where the table has no clock, these measure the grace."""
    shown_at: float = -math.inf
    """When a client will have shown all the cards played so far."""

    def after(
        self, before: TableState, state: TableState, news: Iterable[events.Event], now: float
    ) -> "Timing":
        shown_at = _shown_at(self.shown_at, state, news, now)
        due_since, clocks = {}, {}
        for seat in state.waiting_for:
            goes_on = seat in self.due_since and _is_same_turn(before, state, seat)
            due_since[seat] = self.due_since[seat] if goes_on else now
            if not state.is_running or state.seating.is_played_by_bot(seat):
                continue
            if state.settings.clock:
                fresh = Clock.starting(shown_at, state.settings.clock)
                clocks[seat] = (self.clocks[seat] if goes_on else fresh).paused(
                    state.is_paused, now
                )
            elif seat in state.seating.present:
                fresh = Clock.starting(now, self.grace)  # also for someone who is just back
                clock = self.clocks.get(seat, fresh) if goes_on else fresh
                if len(before.seating.present) == 1:  # alone, they have not been warned
                    clock = replace(clock, ends_at=max(clock.ends_at, now + clock.notice))
                clocks[seat] = clock
        return Timing(self.grace, due_since, clocks, shown_at)

    def run_out(self, now: float) -> tuple[Seat, ...]:
        return tuple([seat for seat, clock in self.clocks.items() if clock.runs_out_at <= now])

    def overdue(self, state: TableState, now: float) -> tuple[Seat, ...]:
        """Whom others may replace with a bot. Where there is a clock, it sees to that."""
        return (
            self.run_out(now) if len(state.seating.present) > 1 and not state.settings.clock else ()
        )


def _is_same_turn(before: TableState, after: TableState, seat: Seat) -> bool:
    """Whether the table is still waiting for the same thing from the same player."""
    return (
        before.game.phase == after.game.phase
        and (after.game.phase != "playing" or before.game.deal is after.game.deal)
        and _mover(before, seat) == _mover(after, seat)
    )


def _mover(state: TableState, seat: Seat) -> str | None:
    return None if state.seating.is_played_by_bot(seat) else state.seating.people[seat].id


def _shown_at(at: float, state: TableState, news: Iterable[events.Event], now: float) -> float:
    for event in news:
        match event:
            case events.Played(seat):  # a person who plays has seen all that came before
                at = max(at + CARD_TIME, now) if state.seating.is_played_by_bot(seat) else now
            case events.TrickTaken():
                at += TRICK_TIME
            case events.Moon():
                at += MOON_TIME
    return min(max(at, now), now + _LONGEST_SHOW)
