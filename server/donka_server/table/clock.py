"""How long a table has waited for each seat, and how much time its people have left."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from donka_protocol import events
from donka_protocol.cards import Seat
from donka_protocol.pacing import CARD_TIME, MOON_TIME, TRICK_TIME
from donka_server.table.state import TableState

_LONGEST_NOTICE = 15.0
_LONGEST_SHOW = 8.0
"""A client that is more seconds than this behind the table speeds up its display."""


@dataclass(frozen=True)
class Countdown:
    allowed: float
    ends_at: float
    stopped_at: float | None = None

    @classmethod
    def starting(cls, at: float, allowed: float) -> "Countdown":
        return cls(allowed, at + allowed)

    @property
    def is_paused(self) -> bool:
        return self.stopped_at is not None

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

    def shown(self, now: float) -> float:
        """The time left, as it is sent."""
        return round(self.left(now), 1)

    def paused(self, is_paused: bool, now: float) -> "Countdown":
        if is_paused == self.is_paused:
            return self
        if is_paused:
            return replace(self, stopped_at=now)
        return Countdown(self.allowed, now + self.left(now))


@dataclass(frozen=True)
class Timing:
    """None of this is stored, so that after a restart every countdown starts afresh."""

    due_since: dict[Seat, float] = field(default_factory=dict)
    """When the table began to wait, for each seat that it waits for."""
    countdowns: dict[Seat, Countdown] = field(default_factory=dict)
    """Each person that the table waits for has one. Without a clock, a nudge starts it."""
    shown_at: float = -math.inf
    """When a client will have shown all the cards played so far."""

    @classmethod
    def afresh(cls, state: TableState, now: float) -> "Timing":
        return cls().after(state, state, (), now)

    def after(
        self, before: TableState, state: TableState, news: Iterable[events.Event], now: float
    ) -> "Timing":
        shown_at, present = _shown_at(self.shown_at, state, news, now), state.seating.present
        due_since, countdowns = {}, {}
        for seat in state.waiting_for:
            goes_on = seat in self.due_since and _is_same_turn(before, state, seat)
            due_since[seat] = self.due_since[seat] if goes_on else now
            if not state.is_running or state.seating.is_played_by_bot(seat):
                continue
            running = self.countdowns.get(seat) if goes_on else None
            if state.settings.clock:
                running = running or Countdown.starting(shown_at, state.settings.clock)
                countdowns[seat] = running.paused(state.is_paused, now)
            elif running and seat in present and len(present) > 1 and not state.is_paused:
                countdowns[seat] = running
        return Timing(due_since, countdowns, shown_at)

    def after_nudge(self, state: TableState, seat: Seat, grace: float, now: float) -> "Timing":
        """The player has the grace for their turn, and in any case a warning before it ends."""
        if seat in self.countdowns or not state.is_running or state.seating.is_played_by_bot(seat):
            return self
        since = max(self.due_since[seat], state.seating.people[seat].connected_since or 0)
        whole = Countdown.starting(since, grace)
        countdown = replace(whole, ends_at=max(whole.ends_at, now + whole.notice))
        return replace(self, countdowns={**self.countdowns, seat: countdown})

    def overdue(self, state: TableState, now: float) -> tuple[Seat, ...]:
        """The people whom others may replace with a bot. A table with a clock has none."""
        if state.settings.clock:
            return ()
        return tuple([seat for seat, each in self.countdowns.items() if each.runs_out_at <= now])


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
