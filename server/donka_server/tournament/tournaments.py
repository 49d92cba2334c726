"""All the tournaments: making them, finding them, and who is in which."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import trio

from donka_protocol import replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import SILENCE_LIMIT
from donka_protocol.options import TournamentOptions
from donka_protocol.tournaments import TournamentListing
from donka_server.live.table import Table, Viewer
from donka_server.live.tables import Tables
from donka_server.tournament.live import StoredTournament, Tournament
from donka_server.tournament.report import TournamentReport
from donka_server.tournament.state import Entrant, TournamentState
from donka_server.tournament.timekeeper import Timekeeper

MAX_TOURNAMENTS = 100


class Tournaments:
    def __init__(self, tables: Tables, nursery: trio.Nursery) -> None:
        self._tables, self._store, self._nursery = tables, tables.context.store, nursery
        self._under_way: dict[str, Tournament] = {}
        tables.context.interruptions.listeners.append(self._interrupted)
        for row in self._store.rows.find(StoredTournament, "NOT is_over"):
            self._add(row.state.as_now(self._store.players.who))

    def __iter__(self) -> Iterator[Tournament]:
        """Those that are not over."""
        return iter(list(self._under_way.values()))

    def listings(self) -> tuple[TournamentListing, ...]:
        return tuple(each.report.listing for each in self if each.host())

    def of_player(self, player: str) -> Tournament | None:
        return next((each for each in self if player in each.state.remaining), None)

    def under_way(self, id: str) -> Tournament | None:
        return self._under_way.get(id.strip().lower())

    def stored(self, id: str) -> TournamentState | None:
        row = self._store.rows.one(StoredTournament, "id = ?", id)
        return row.state.as_now(self._store.players.who) if row else None

    def of_table(self, table: Table) -> Tournament | None:
        """The tournament under way whose round this table plays."""
        return self._under_way.get(table.view.tournament or "")

    def host(
        self, member: Viewer, options: TournamentOptions, name: str | None, invited: tuple[str, ...]
    ) -> None:
        maker = member.player.id
        if self.of_player(maker):
            raise Refusal(Code.ALREADY_ENTERED)
        self._make_room()
        state = TournamentState(
            secrets.token_hex(6), maker, options, (Entrant(maker),), invited=invited
        )
        with self._store.transaction():
            self._store.players.give_title(state.title, name, maker)
            self._store.rows.put(StoredTournament(state.id, False, state))
        self._add(state).tell(member)

    def enter(self, member: Viewer, id: str) -> None:
        tournament = self.under_way(id)
        if tournament is None:
            self.report(id, member.player.id)  # this refuses an id that never existed
            raise Refusal(Code.ENTRIES_CLOSED)
        if self.of_player(member.player.id) not in (None, tournament):
            raise Refusal(Code.ALREADY_ENTERED)
        tournament.enter(member)

    def report(self, id: str, player: str, round: int | None = None) -> replies.Tournament:
        if tournament := self.under_way(id):
            return tournament.report_for(player, round=round)
        if state := self.stored(id.strip().lower()):
            return TournamentReport(state, self._store).for_player(player, round=round)
        raise Refusal(Code.NO_SUCH_TOURNAMENT)

    def arrived(self, member: Viewer, table: Table | None) -> None:
        """Someone has connected, or come back to a table. Tells them of their tournament."""
        if tournament := self.of_player(member.player.id):
            state = tournament.state
            with suppress(Refusal):  # a full disk must not keep them out
                tournament.commit(state.with_entrant(member.player.id, seen_in=state.round))
            tournament.tell(member)
            tournament.note_attendance()
        elif table and table.view.tournament:
            self._show_finished(table, [member])

    def withdraw(self, player: str) -> None:
        """Takes a player out of their tournament, and out of any to which they are challenged."""
        for tournament in self:
            if player in (*tournament.state.remaining, *tournament.state.unanswered):
                tournament.withdraw(player)

    def refresh(self, player: str) -> None:
        """Call this when a player's name, ban or id has changed."""
        who = self._store.players.who
        for tournament in self:
            state = tournament.state
            named = (state.maker, *state.invited, *(each.player for each in state.entrants))
            if who(player) in map(who, named):
                tournament.refresh()
        for table in self._tables.loaded.values():
            if table.viewers and table.view.tournament and not self.of_table(table):
                self._show_finished(table, table.viewers.values())

    def _show_finished(self, table: Table, viewers: Iterable[Viewer]) -> None:
        if state := self.stored(table.view.tournament or ""):
            report = TournamentReport(state, self._store)
            for viewer in viewers:
                viewer.send(replace(report.for_player(viewer.player.id), table=table.id))

    def _make_room(self) -> None:
        """Ends the tournament that has been abandoned longest, if possible one that never began."""
        if len(self._under_way) < MAX_TOURNAMENTS:
            return
        abandoned = [each for each in self if not each.members()]
        if not abandoned:
            message = f"The server is full, at {MAX_TOURNAMENTS} tournaments."
            raise Refusal(Code.TOO_MANY_TABLES, message)
        min(abandoned, key=lambda each: (each.state.round > 0, each.last_attended)).finish()

    def _interrupted(self, seconds: float) -> None:
        for tournament in self:
            tournament.countdown = None
            # By then every client has given its link up, so it is as if the server had restarted.
            tournament.set_on_hold(tournament.is_on_hold or seconds >= SILENCE_LIMIT)

    def _add(self, state: TournamentState) -> Tournament:
        tournament = Tournament(state, self._tables, lambda: self._under_way.pop(state.id, None))
        self._under_way[state.id] = tournament
        self._nursery.start_soon(tournament.deadlines.run, Timekeeper(tournament))
        return tournament
