"""A tournament in memory: it stores each change, lays each round's tables, and tells its entrants.

As at a table, no change has an `await` in it. What follows from the tables' play is worked out
afresh from them at each step, so after a crash it simply carries on.
"""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import trio

from donka_protocol import codec, replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.tournaments import MIN_ENTRANTS, TournamentListing
from donka_protocol.views import Stall
from donka_server.storage.store import StorageFailed
from donka_server.table import play
from donka_server.table.clock import Clock
from donka_server.table.live import Table, Viewer
from donka_server.table.state import Round
from donka_server.table.timekeeper import RETRY_DELAY
from donka_server.tables import Tables
from donka_server.tournament import rounds
from donka_server.tournament.report import Report
from donka_server.tournament.seating import spread
from donka_server.tournament.state import Entrant, TournamentState

logger = logging.getLogger(__name__)

ABANDONED_AFTER = 24 * 60 * 60


class Member(Viewer, Protocol):
    """Someone who is connected, as a tournament needs them."""

    def move_to(self, table: Table) -> None: ...


class Tournament:
    def __init__(
        self,
        state: TournamentState,
        tables: Tables,
        find_member: Callable[[str], Member | None],
        on_relist: Callable[[], None],
    ) -> None:
        self.state, self._report = state, Report(state)
        self.listing: TournamentListing | None = None
        """None while nobody in it is connected, and once it is over."""
        self._all_tables, self._store = tables, tables.context.store
        self._find_member, self._on_relist = find_member, on_relist
        self._tables: list[Table] = []
        self._hold([table for id in state.tables if (table := tables.find(id))])
        self._clock: Clock | None = None
        """For saying `ready` between rounds."""
        self._warned: Clock | None = None
        self._stalled: Stall | None = None
        self._told: replies.Tournament | None = None
        self._abandoned_at = trio.current_time() + ABANDONED_AFTER
        self._alarm = trio.Event()

    def table_of(self, player: str) -> Table | None:
        return next((t for t in self._tables if player in t.state.seating.seat_by_player), None)

    def report_for(self, player: str, news: replies.Tournament | None = None) -> replies.Tournament:
        table = self.table_of(player)
        return replace(
            self._report.for_player(player, news or self._news()),
            table=table.id if table else None,
            time_left=round(self._clock.left(trio.current_time()), 1) if self._clock else None,
        )

    def wake(self) -> None:
        self._alarm.set()

    def tell(self, asker: Member | None = None) -> None:
        """Tells everyone if there is news, and `asker` in any case."""
        news, members = self._news(), self._members()
        told = {*members} if news != self._told else set()
        for member in told | ({asker} if asker else set()):
            member.send_frame(codec.encode(self.report_for(member.player.id, news)))
        self._told = news
        listing = self._report.listing if members and self.state.phase != "over" else None
        if listing != self.listing:
            self.listing = listing
            self._on_relist()

    # Requests

    def enter(self, member: Member) -> None:
        """Also for someone who had left: they go back to their seat, if they have one."""
        state, player = self.state, member.player
        table = self.table_of(player.id)
        if not (state.is_open or table or player.id in state.remaining):
            raise Refusal(Code.ENTRIES_CLOSED)
        if state.entrant(player.id):
            self._adopt(state.with_entrant(player.id, name=player.name, left=False))
        else:
            self._adopt(replace(state, entrants=(*state.entrants, Entrant(player.id, player.name))))
        self.tell(member)
        if table and player.id not in table.viewers:
            table.join(member, None)
            member.move_to(table)

    def withdraw(self, member: Member) -> None:
        self._adopt(self.state.without(member.player.id))
        self.tell(member)

    def rename(self, member: Member) -> None:
        renamed = self.state.with_entrant(member.player.id, name=member.player.name)
        if renamed != self.state:
            self._adopt(renamed)

    def begin(self, member: Member) -> None:
        """The first round, or the next without waiting for everyone's `ready`."""
        self._require_host(member)
        state = self.state
        if state.round and not (state.is_round_over and state.round < state.options.rounds):
            raise Refusal(Code.WRONG_PHASE)
        if not state.round and len(state.remaining) < MIN_ENTRANTS:
            raise Refusal(Code.TOO_FEW_ENTRANTS)
        self._next_round()

    def call_last_round(self, member: Member) -> None:
        self._require_host(member)
        state = self.state
        if not state.round:
            raise Refusal(Code.WRONG_PHASE)
        self._adopt(replace(state, options=replace(state.options, rounds=state.round)))
        self.tell(member)

    # What happens by itself

    async def run(self) -> None:
        while self.state.phase != "over":
            self._alarm = trio.Event()
            try:
                wake_at, self._stalled = await self._take_next_step(), None
            except StorageFailed as failure:
                wake_at, self._stalled = trio.current_time() + RETRY_DELAY, failure.stall
            except Exception:
                logger.exception("tournament %s failed", self.state.id)
                wake_at = trio.current_time() + RETRY_DELAY
            self.tell()
            with trio.move_on_at(wake_at):
                await self._alarm.wait()

    async def _take_next_step(self) -> float:
        """Returns when to look again, if nothing happens before."""
        await self._collect_results()
        state, now, is_attended = self.state, trio.current_time(), bool(self._members())
        for table in self._tables:
            table.set_awaited(is_attended)
        self._abandoned_at = (
            math.inf if is_attended else min(self._abandoned_at, now + ABANDONED_AFTER)
        )
        is_done = state.is_round_over and state.round == state.options.rounds
        if is_done or not state.remaining or self._abandoned_at <= now:
            self._finish()
        elif state.is_round_over:
            return min(self._await_readiness(is_attended, now), self._abandoned_at)
        return self._abandoned_at

    async def _collect_results(self) -> None:
        while self.state.round and not self.state.is_round_over:
            deal = self.state.deals_played + 1
            if any(len(table.state.game.scores) < deal for table in self._tables):
                return
            for table in self._tables:
                if table.state.match and table.state.match.disclosed < deal:
                    table.note(play.disclose_deal)
                    await trio.lowlevel.checkpoint()  # that read its log: let others move
            played = rounds.played_deal(self.state.round, deal, [t.state for t in self._tables])
            self._adopt(replace(self.state, played=(*self.state.played, played)))

    def _await_readiness(self, is_attended: bool, now: float) -> float:
        if seconds := self.state.options.clock:
            shown_at = max([now, *(table.timing.shown_at for table in self._tables)])
            clock = self._clock or Clock.starting(shown_at, seconds)
            self._clock = clock.paused(not is_attended, now)
        unready, running = self._unready(), self._clock
        if is_attended and (not unready or (running and running.runs_out_at <= now)):
            self._next_round()
            return now
        if running is None:
            return math.inf
        if running.warns_at <= now and self._warned != running:
            self._warned, warning = running, replies.Warned(round(running.left(now), 1))
            for member in filter(None, map(self._find_member, unready)):
                member.send_frame(codec.encode(warning))
        return running.runs_out_at if self._warned == running else running.warns_at

    def _next_round(self) -> None:
        state, old, dealer = self.state, self._tables, self._all_tables.context.dealer
        members = {member.player.id: member for member in self._members()}
        since = {player: member.connected_since for player, member in members.items()}
        people = rounds.people_for_next_round(state, [table.state for table in old], since)
        if len(people) < 2:
            self._finish()
            return
        companies = spread(list(people), state.companies, dealer.randomness)
        cards = Round(state.id, tuple(dealer.shuffled() for _ in range(state.options.deals)))
        settings = rounds.table_settings(state.options)
        with self._store.transaction():
            drafts = [
                self._all_tables.store_round(settings, rounds.seating_of(company, people), cards)
                for company in companies
            ]
            for table in old:
                self._store.delete_table(table.id)
            ids = tuple(draft.state.id for draft in drafts)
            state = replace(
                state,
                phase="playing",
                round=state.round + 1,
                tables=ids,
                companies=(*state.companies, *companies),
            )
            self._store.save_tournament(state.id, state, is_over=False)
        logger.info("tournament %s: round %d, at %s", state.id, state.round, " ".join(ids))
        self._hold([self._all_tables.open(draft.state) for draft in drafts])
        self.state, self._report, self._clock = state, Report(state), None
        self.tell()
        for table in old:
            for player in members:
                table.viewers.pop(player, None)  # or they would see the lobby on their way
            self._all_tables.close(table)
        for table, draft in zip(self._tables, drafts, strict=True):
            for person in table.state.seating.present.values():
                table.viewers[person.id] = members[person.id]
                members[person.id].move_to(table)
            table.announce(*draft.events)
        self.wake()

    def _finish(self) -> None:
        """Its tables stay for a last look, unless it ends in the middle of a round."""
        state = replace(self.state, phase="over")
        report, broken_off = Report(state), [] if state.is_round_over else self._tables
        with self._store.transaction():
            self._store.save_tournament(state.id, state, is_over=True)
            for player, placing in report.placings(int(time.time())).items():
                self._store.add_placing(player, placing)
            for table in broken_off:
                self._store.delete_table(table.id)
        logger.info("tournament %s: over", state.id)
        self.state, self._report, self._clock = state, report, None
        for table in broken_off:
            self._all_tables.close(table)
        self._hold([])
        self.tell()
        self.wake()

    def _adopt(self, state: TournamentState) -> None:
        self._store.save_tournament(state.id, state, is_over=False)
        self.state, self._report = state, Report(state)
        self.wake()

    def _hold(self, tables: list[Table]) -> None:
        for table in self._tables:
            table.on_update = None
        self._tables = tables
        for table in tables:
            table.on_update = self._table_updated

    def _table_updated(self, table: Table) -> None:
        if not table.state.game.to_move:
            self.wake()

    def _members(self) -> list[Member]:
        return [member for id in self.state.remaining if (member := self._find_member(id))]

    def _host(self) -> str | None:
        """Whoever has been in it longest, of those who are connected: at first its maker."""
        return next(filter(self._find_member, self.state.remaining), None)

    def _require_host(self, member: Member) -> None:
        if member.player.id != self._host():
            raise Refusal(Code.NOT_HOST)

    def _unready(self) -> tuple[str, ...]:
        tables = [table.state for table in self._tables] if self.state.is_round_over else []
        return tuple(each.seating.people[seat].id for each in tables for seat in each.waiting_for)

    def _news(self) -> replies.Tournament:
        return replace(
            self._report.common,
            host=self._host(),
            tables_playing=sum(table.state.is_running for table in self._tables),
            waiting_for=self._unready(),
            stalled=self._stalled,
        )
