"""A tournament in memory: it stores each change, opens each round's tables, and tells its entrants.

As at a table, no change has an `await` in it.
"""

import logging
from collections.abc import Callable
from dataclasses import replace

import trio

from donka_protocol import replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import Stall
from donka_server.live import visits
from donka_server.live.deadlines import Deadlines
from donka_server.live.table import LISTINGS, Table, Viewer
from donka_server.live.tables import Tables
from donka_server.storage.rows import Row
from donka_server.table import attendance
from donka_server.table.clock import Countdown
from donka_server.table.kinds import Round
from donka_server.table.lookups import Note
from donka_server.table.state import Pauses
from donka_server.tournament import rounds
from donka_server.tournament.report import TournamentReport
from donka_server.tournament.seating import spread
from donka_server.tournament.state import Entrant, TournamentState

logger = logging.getLogger(__name__)


class StoredTournament(Row, tag="tournaments"):
    id: str
    is_over: bool
    state: TournamentState


class Tournament:
    def __init__(self, state: TournamentState, tables: Tables, on_end: Callable[[], object]):
        """`on_end` is called once it is over."""
        self.store, self._roster = tables.context.store, tables.context.roster
        self.state, self.report = state, TournamentReport(state, self.store)
        self.countdown: Countdown | None = None
        """The time that is left for saying `ready` between rounds."""
        self.stalled: Stall | None = None
        self.last_attended = trio.current_time()
        self.deadlines = Deadlines(f"tournament {state.id}", tables.context.interruptions)
        self.is_on_hold = state.phase == "playing"
        """Whether it waits for most of its entrants to come back, as it does after a restart."""
        self.tables: list[Table] = []
        self._all_tables, self._on_end = tables, on_end
        self._told: replies.Tournament | None = None
        self._follow([table for id in state.tables if (table := tables.find(id))])

    def members(self) -> list[Viewer]:
        """The entrants who are connected and have not left, the earliest to enter first."""
        return [member for id in self.state.remaining if (member := self._roster.get(id))]

    def host(self) -> str | None:
        return next((player for player in self.state.remaining if player in self._roster), None)

    def unready(self) -> tuple[str, ...]:
        tables = [table.state for table in self.tables] if self.state.is_round_over else []
        return tuple(each.seating.people[seat].id for each in tables for seat in each.waiting_for)

    def table_of(self, player: str) -> Table | None:
        return next((t for t in self.tables if player in t.state.seating.seat_by_player), None)

    def report_for(
        self, player: str, news: replies.Tournament | None = None, round: int | None = None
    ) -> replies.Tournament:
        table, countdown = self.table_of(player), self.countdown
        return replace(
            self.report.for_player(player, news or self._news(), round),
            table=table.id if table else None,
            time_left=countdown.shown(trio.current_time()) if countdown else None,
        )

    def has_news(self) -> bool:
        return self._news() != self._told

    def tell(self, asker: Viewer | None = None) -> None:
        """Tells everyone if there is news, and `asker` in any case."""
        news, told = self._news(), {asker} if asker else set()
        if news != self._told:
            told.update(self.members())
            self.store.changes.note(self.state.id, LISTINGS)
        for member in told:
            member.send(self.report_for(member.player.id, news))
        self._told = news

    def note_attendance(self) -> None:
        """Call this when an entrant has connected or gone."""
        self.last_attended = trio.current_time()
        self.deadlines.wake()

    def commit(self, state: TournamentState) -> None:
        if state != self.state:
            self._save(state)
            self._adopt(state)

    def enter(self, member: Viewer) -> None:
        """Someone who had left goes back to their seat, if they have one."""
        state, player = self.state, member.player
        table = self.table_of(player.id)
        if not (state.is_open or table or player.id in (*state.remaining, *state.unanswered)):
            raise Refusal(Code.ENTRIES_CLOSED)
        if state.entrant(player.id):
            state = state.with_entrant(player.id, left=False)
        else:
            state = replace(state, entrants=(*state.entrants, Entrant(player.id)))
        self.commit(state.with_entrant(player.id, seen_in=state.round))
        self.tell(member)
        if table and player.id not in table.viewers:
            visits.join(table, member, None)

    def withdraw(self, player: str) -> None:
        self.commit(self.state.without(player))
        self.note_attendance()
        self.tell(self._roster.get(player))

    def refresh(self) -> None:
        """Call this when a name, a ban or an id has changed."""
        self._adopt(self.state.as_now(self.store.players.who))
        self.tell()

    def set_on_hold(self, is_on_hold: bool) -> None:
        self.is_on_hold = is_on_hold and self.state.phase == "playing"
        self.deadlines.wake()
        self.tell()

    def set_pauses(self, pauses: Pauses) -> None:
        for table in self.tables:
            if table.state.pauses != pauses:
                table.act(attendance.set_pauses, pauses)

    def begin_next_round(self) -> None:
        state, old, dealer = self.state, self.tables, self._all_tables.context.dealer
        members = {member.player.id: member for member in self.members()}
        since = {player: member.connected_since for player, member in members.items()}
        people = rounds.people_for_next_round(state, [table.state for table in old], since)
        if len(people) < 2:
            self.finish()
            return
        companies = spread(list(people), state.companies, dealer.randomness)
        kind = Round(state.id, tuple(dealer.shuffled() for _ in range(state.options.deals)))
        settings = rounds.table_settings(state.options)
        names = [self.store.players.name_of(each.player) for each in state.entrants]
        seatings = [rounds.seating_of(each, people, state.maker) for each in companies]
        with self.store.transaction():
            laid = [self._all_tables.lay(settings, kind, s.fill_with_bots(names)) for s in seatings]
            for table in old:
                self.store.tables.delete(table.id)
            state = state.in_next_round([draft.state.id for draft in laid], companies)
            self._save(state)
        logger.info("tournament %s: round %d, at %s", state.id, state.round, " ".join(state.tables))
        self._follow([self._all_tables.open(draft.state) for draft in laid])
        self.countdown = None
        self._adopt(state)
        self.tell()
        for table in old:
            self._all_tables.close(table, moving_on=members)
        for table, draft in zip(self.tables, laid, strict=True):
            for person in table.state.seating.present.values():
                table.viewers[person.id] = members[person.id]
                members[person.id].move_to(table)
            table.tell(draft.events)

    def finish(self) -> None:
        """The tables stay open for a last look, unless it ends in the middle of a round."""
        state = replace(self.state, phase="over")
        broken_off = [] if state.is_round_over else self.tables
        with self.store.transaction():
            self._save(state)
            if (ending := TournamentReport(state, self.store).ending()).standings:
                self.store.record.add_ending(ending)
            for each in ending.standings:
                self.store.devices.add_news(each.player, Note("tournament_ended", state.title))
            for table in broken_off:
                self.store.tables.delete(table.id)
        logger.info("tournament %s: over", state.id)
        self.countdown, self.is_on_hold = None, False
        self._adopt(state)
        self._on_end()
        for table in broken_off:
            self._all_tables.close(table)
        if not broken_off:
            self.set_pauses("when_empty")
        self._follow([])
        self.tell()
        self.deadlines.stop()

    def _save(self, state: TournamentState) -> None:
        self.store.rows.put(StoredTournament(state.id, state.phase == "over", state))

    def _adopt(self, state: TournamentState) -> None:
        self.state, self.report, self.stalled = state, TournamentReport(state, self.store), None
        self.deadlines.wake()

    def _follow(self, tables: list[Table]) -> None:
        for table in self.tables:
            table.follower = None
        self.tables = tables
        for table in tables:
            table.follower = self._table_updated

    def _table_updated(self, table: Table) -> None:
        if not table.state.game.to_move:
            self.deadlines.wake()

    def _news(self) -> replies.Tournament:
        common, is_over = self.report.common, self.state.phase == "over"
        ranks = (replace(rank, connected=rank.player in self._roster) for rank in common.standings)
        return replace(
            common,
            standings=common.standings if is_over else tuple(ranks),
            on_hold=self.is_on_hold,
            host=None if is_over else self.host(),
            tables_playing=sum(table.state.is_running for table in self.tables),
            waiting_for=self.unready(),
            stalled=self.stalled,
        )
