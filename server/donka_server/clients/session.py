"""A player who has been let in, and where they are: in the lobby or at a table."""

import logging

import trio

from donka_protocol import replies
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import SILENCE_LIMIT
from donka_protocol.options import TableOptions
from donka_protocol.people import Problem
from donka_server.bots.levels import NETWORK_LEVELS
from donka_server.clients.accounts.claims import Claims
from donka_server.clients.following import Following
from donka_server.clients.play.lobby import Lobby
from donka_server.clients.rate_limits import RateLimits
from donka_server.clients.study.coaching import Coaching
from donka_server.clients.study.game_loader import GameLoader
from donka_server.history.log import Match
from donka_server.live import visits
from donka_server.live.table import Table
from donka_server.live.tables import Tables
from donka_server.net.connection import Connection
from donka_server.net.quota import NEW_TABLES, Quota
from donka_server.storage.change_notices import PEOPLE
from donka_server.storage.chat import LOBBY
from donka_server.storage.players import Player
from donka_server.table.kinds import TableKind
from donka_server.thinking.coach import Coach
from donka_server.tournament.live import Tournament
from donka_server.tournament.tournaments import Tournaments

logger = logging.getLogger(__name__)


class SessionContext:
    """What every session on a server has in common."""

    def __init__(
        self, tables: Tables, coach: Coach, roster: dict[str, "Session"], nursery: trio.Nursery
    ) -> None:
        """`nursery` is for work that must outlast the connection that asked for it."""
        self.tables, self.coach, self.roster, self.nursery = tables, coach, roster, nursery
        self.store = tables.context.store
        self.tournaments = Tournaments(tables, nursery)
        self.lobby = Lobby(tables, self.tournaments)
        self.loader = GameLoader(self.store)
        self.claims = Claims(roster.get)
        self.new_tables = Quota("new tables", NEW_TABLES)
        self.problems: list[Problem] = []

    def tell_admins(self, message: replies.Reply) -> None:
        for session in self.roster.values():
            if session.is_admin:
                session.send(message)

    def report(self, problems: list[Problem]) -> None:
        """Says all that is now wrong with the stored data."""
        if problems != self.problems:
            self.problems[:] = problems
            self.tell_admins(replies.Problems(tuple(problems)))

    def drop_dead_links(self, seconds_gone: float) -> None:
        """After a long sleep the server still holds links that their clients have given up."""
        for session in list(self.roster.values()) if seconds_gone >= SILENCE_LIMIT else ():
            session.disconnect()


class Session:
    def __init__(
        self,
        context: SessionContext,
        connection: Connection,
        player: str,
        device: str,
        nursery: trio.Nursery,
    ) -> None:
        """`nursery` runs what is answered later, and is cancelled when the connection ends."""
        self._context, self.connection, self._player = context, connection, player
        self.device, self.limits, self.nursery = device, RateLimits(), nursery
        self.send, self.send_frame = connection.send, connection.send_frame
        self.is_owner = False
        """Whether this is the client that started the server."""
        self.connected_since = connection.accepted_at
        self.table: Table | None = None
        """None in the lobby."""
        self.coaching = Coaching(self, connection, context.coach, nursery)
        self.following = Following(connection, context.store.changes, nursery)

    @property
    def player(self) -> Player:
        return self._context.store.players.get(self._player)

    @property
    def is_admin(self) -> bool:
        return self.is_owner or self.player.is_admin

    @property
    def place(self) -> str:
        """Where what they say is heard."""
        return self.table.id if self.table else LOBBY

    @property
    def seat(self) -> Seat | None:
        return self.table.seat_of(self) if self.table else None

    @property
    def is_playing(self) -> bool:
        return self.table is not None and self.table.state.is_running and self.seat is not None

    def seated(self) -> tuple[Table, Seat]:
        if self.table is None or (seat := self.table.seat_of(self)) is None:
            raise Refusal(Code.NOT_SEATED)
        return self.table, seat

    def entered(self) -> Tournament:
        if tournament := self._context.tournaments.of_player(self._player):
            return tournament
        raise Refusal(Code.NOT_SEATED, "You are not in a tournament.")

    def require_lobby(self) -> None:
        if self.table is not None:
            raise Refusal(Code.ALREADY_AT_TABLE)

    def go_to_lobby(self) -> None:
        self.table = None
        self._context.lobby.enter(self)
        self._note_place()

    def send_earlier_chat(self, even_if_none: bool = False) -> None:
        if (lines := self._context.store.chat.said_to(self.player.id, self.place)) or even_if_none:
            self.send(replies.EarlierChat(self.place, lines, lobby=self.table is None))

    def send_problems(self) -> None:
        if self.is_admin and self._context.problems:
            self.send(replies.Problems(tuple(self._context.problems)))

    def move_to(self, table: Table) -> None:
        """Call this once the table has taken them in as a viewer."""
        if self.table and self.table is not table:
            visits.let_go(self.table, self)
        self._context.lobby.exit(self)
        self.table = table
        self.warm_up_workers()
        self._note_place()

    def open_table(
        self,
        settings: TableOptions,
        kind: TableKind,
        seat: Seat,
        match: Match | None = None,
        name: str | None = None,
    ) -> None:
        """Seats them at a new table, as often as their address may."""
        self._context.new_tables.charge(self.connection.address)
        self._context.tables.create(self, settings, kind, seat, match, name)

    def warm_up_workers(self) -> None:
        settings = self.table.state.settings if self.table else None
        if settings and (settings.hints or settings.level in NETWORK_LEVELS):
            self._context.coach.get_ready()

    def arrive(self) -> None:
        """Puts the player back where they last were."""
        self._context.roster[self.player.id] = self
        self._context.tables.context.interruptions.someone_came()
        if last_table := self._context.tables.last_of(self.player.id):
            visits.reconnect(last_table, self)
            self.move_to(last_table)
        else:
            self.go_to_lobby()
        self._context.tournaments.arrived(self, self.table)
        self._context.claims.note_change(self.player.id)
        for table in self._context.tables.of_player(self.player.id):
            table.call_back(has_forgotten=self.player.id)
        self.send_problems()

    def disconnect(self, why: Refusal | None = None) -> None:
        """Without a reason, the client takes it for a dropped link and connects again."""
        self.end()
        if why:
            self.connection.refuse(why)
        self.connection.close()

    def give_way(self) -> None:
        """The same player has connected again, and the new session takes over their place."""
        self._strike_from_lists()
        self.connection.refuse(Refusal(Code.REPLACED))

    def end(self) -> None:
        if self._context.roster.get(self.player.id) is not self:
            return  # it has given way, or been disconnected
        logger.info("%r has gone", self.player.name)
        self._context.store.players.note_seen(self.player.id)
        table = self.table
        self._strike_from_lists()
        if table:
            visits.drop(table, self, self.connection.silent_since)
        if tournament := self._context.tournaments.of_player(self.player.id):
            tournament.note_attendance()
        self._context.claims.note_change(self.player.id)

    def _note_place(self) -> None:
        self._context.store.changes.note(PEOPLE)
        self.send_earlier_chat()

    def _strike_from_lists(self) -> None:
        self._context.store.changes.note(PEOPLE)
        del self._context.roster[self.player.id]
        self._context.lobby.exit(self)
        self.table = None
