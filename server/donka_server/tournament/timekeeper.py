"""What a tournament does by itself: it collects results, counts down, and goes on or ends.

Each step is worked out afresh from the tables, so after a crash the tournament simply carries on.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import trio

from donka_protocol import replies
from donka_protocol.views import Stall
from donka_server.history.log import Disclosed
from donka_server.live.deadlines import AT_ONCE, Deadline
from donka_server.table.clock import Countdown
from donka_server.table.state import Draft, Pauses
from donka_server.tournament import rounds
from donka_server.tournament.live import Tournament

ABANDONED_AFTER = 24 * 60 * 60


class Timekeeper:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._warned: Countdown | None = None

    def steps(self) -> Iterator[Deadline]:
        tournament, state = self._tournament, self._tournament.state
        connected = len(tournament.members())
        if tournament.is_on_hold and 2 * connected > len(state.remaining):
            yield Deadline(AT_ONCE, partial(tournament.set_on_hold, False))
        is_going = connected > 0 and not tournament.is_on_hold
        yield from self._result_steps()
        pauses: Pauses = (
            "always" if tournament.is_on_hold else "never" if connected else "when_empty"
        )
        if any(table.state.pauses != pauses for table in tournament.tables):
            yield Deadline(AT_ONCE, partial(tournament.set_pauses, pauses))
        if not state.remaining or (state.is_round_over and state.round == state.options.rounds):
            yield Deadline(AT_ONCE, tournament.finish)
        if state.invited and not state.round:
            if state.maker not in state.remaining:
                yield Deadline(AT_ONCE, tournament.finish)
            elif not state.unanswered:
                yield Deadline(AT_ONCE, tournament.begin_next_round)
        if state.is_round_over:
            yield from self._steps_between_rounds(is_going)
        if tournament.has_news():
            yield Deadline(AT_ONCE, tournament.tell)
        if not connected:
            yield Deadline(tournament.last_attended + ABANDONED_AFTER, tournament.finish)

    def stalled(self, why: Stall) -> None:
        self._tournament.stalled = why
        self._tournament.tell()

    def _result_steps(self) -> Iterator[Deadline]:
        state, tables = self._tournament.state, self._tournament.tables
        deal = state.deals_played + 1
        if not state.round or state.is_round_over:
            return
        if any(len(table.state.game.scores) < deal for table in tables):
            return
        # Disclosing a deal reads the table's log, so each table gets a step of its own.
        for table in tables:
            if table.state.match and table.state.match.disclosed < deal:
                yield Deadline(AT_ONCE, partial(table.act_silently, Draft.log, Disclosed()))
        yield Deadline(AT_ONCE, partial(self._add_results, deal))

    def _steps_between_rounds(self, is_going: bool) -> Iterator[Deadline]:
        tournament, countdown = self._tournament, self._tournament.countdown
        seconds = tournament.state.options.clock
        if seconds and (countdown is None or countdown.is_paused == is_going):
            yield Deadline(AT_ONCE, partial(self._set_countdown, seconds, is_paused=not is_going))
        if is_going and not tournament.unready():
            yield Deadline(AT_ONCE, tournament.begin_next_round)
        if countdown:
            yield Deadline(countdown.runs_out_at, tournament.begin_next_round)
            if self._warned != countdown:
                yield Deadline(countdown.warns_at, partial(self._warn, countdown))

    def _add_results(self, deal: int) -> None:
        state, tables = self._tournament.state, self._tournament.tables
        games = self._tournament.store.games
        played = rounds.played_deal(state.round, deal, [table.state for table in tables], games)
        self._tournament.commit(replace(state, played=(*state.played, played)))

    def _set_countdown(self, seconds: int, is_paused: bool) -> None:
        tournament, now = self._tournament, trio.current_time()
        shown_at = max([now, *(table.timing.shown_at for table in tournament.tables)])
        countdown = tournament.countdown or Countdown.starting(shown_at, seconds)
        tournament.countdown = countdown.paused(is_paused, now)

    def _warn(self, countdown: Countdown) -> None:
        self._warned, unready = countdown, self._tournament.unready()
        for member in self._tournament.members():
            if member.player.id in unready:
                member.send(replies.Warned(countdown.shown(trio.current_time())))
