"""A player who has been let in: where they are, and what each of their requests does."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

import trio

from donka_protocol import codec, replies, requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_CHAT, MAX_TABLE_NAME
from donka_protocol.options import options_of
from donka_protocol.text import clean, clean_chat, is_blank
from donka_protocol.tournaments import TournamentOptions
from donka_server.clients import in_seat
from donka_server.clients.archive import Archive
from donka_server.clients.coaching import Coaching
from donka_server.clients.rate_limits import LOOK_UPS, RateLimits
from donka_server.clients.roster import Roster
from donka_server.lobby import MAX_LISTED, Lobby
from donka_server.net.connection import Connection
from donka_server.net.quota import NEW_TABLES, Quota
from donka_server.storage.store import Identity, Store
from donka_server.table import attendance, play
from donka_server.table.live import Table
from donka_server.table.state import Settings
from donka_server.tables import Tables
from donka_server.thinking.coach import Coach
from donka_server.tournament.live import Tournament
from donka_server.tournament.tournaments import Tournaments

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """The parts of the server that requests are addressed to."""

    store: Store
    tables: Tables
    tournaments: Tournaments
    lobby: Lobby
    coach: Coach
    roster: Roster["Session"]
    new_tables: Quota = field(default_factory=lambda: Quota("new tables", NEW_TABLES))

    @cached_property
    def archive(self) -> Archive:
        return Archive(self.store)


class Session:
    def __init__(self, services: Services, connection: Connection, player: Identity) -> None:
        self.connection, self.player = connection, player
        self.connected_since = connection.accepted_at
        self.table: Table | None = None
        """None in the lobby."""
        self._services = services
        self._rate_limits = RateLimits()

    def send(self, message: replies.Reply) -> None:
        self.connection.send(message)

    def send_frame(self, frame: bytes) -> None:
        self.connection.send_frame(frame)

    def go_to_lobby(self) -> None:
        self.table = None
        self._services.lobby.enter(self)

    def move_to(self, table: Table) -> None:
        """They are among its viewers already. Their seat elsewhere is kept, but for practice."""
        old = self.table
        if old and old is not table and old.state.is_practice:
            with suppress(Refusal):
                old.leave(self, keep_seat=False)
        if old and old is not table and self.player.id in old.viewers:
            old.drop(self)
        self._settle_at(table)

    async def run(self) -> None:
        self._arrive()
        async with trio.open_nursery() as nursery:
            coaching = Coaching(
                self, self.connection, self._services.archive, self._services.coach, nursery
            )
            while True:
                frame = await self.connection.receive()
                try:
                    request = codec.decode_request(frame)
                    if not self._is_awaited(request, coaching):
                        self._rate_limits.charge(request)
                    if isinstance(request, LOOK_UPS):
                        await self._look_up(request, coaching)
                    else:
                        self._handle(request, coaching)
                except Refusal as refusal:
                    self.connection.refuse(refusal, frame.get("ref"))

    def give_way(self) -> None:
        """The same player has connected again. The new session takes over their place."""
        self._sign_out()
        self.connection.refuse(Refusal(Code.REPLACED))

    def end(self) -> None:
        if self._services.roster.get(self.player.id) is not self:
            return  # it has given way
        logger.info("%r has gone", self.player.name)
        table = self.table
        self._sign_out()
        if table:
            table.drop(self, self.connection.silent_since)
        self._services.tournaments.departed(self.player.id)

    def _sign_out(self) -> None:
        self._services.roster.remove(self)
        self._services.lobby.exit(self)
        self.table = None

    def _arrive(self) -> None:
        self._services.roster.add(self)
        for table in self._services.tables.of_player(self.player.id):
            seat = table.seat_of(self)
            if seat is not None and table.state.seating.people[seat].name != self.player.name:
                with suppress(Refusal):  # on a full disk the old name stays a while longer
                    table.act(attendance.rename, seat, self.player.name)
        last = self._services.store.last_table_of(self.player.id)
        if last and (last_table := self._services.tables.find(last)):
            last_table.reconnect(self)
            self._settle_at(last_table)
        else:
            self.go_to_lobby()
        self._services.tournaments.arrived(self, self.table)

    def _settle_at(self, table: Table) -> None:
        self._services.lobby.exit(self)
        self.table = table
        if table.state.settings.hints or table.state.settings.bots == "hard":
            self._services.coach.get_ready()

    def _is_awaited(self, request: requests.Request, coaching: Coaching) -> bool:
        """Whether the table is waiting for this, in which case it is never too fast."""
        if self.table is None or (seat := self.table.seat_of(self)) is None:
            return False
        view = self.table.view
        match request:
            case requests.Play() | requests.Pass():
                return seat in view.waiting_for
            case requests.Ready():
                is_first = not self.table.state.seating.people[seat].ready
                return is_first and view.phase in ("scored", "over")
            case requests.Hint():
                return coaching.is_new_position(self.table, seat)
        return False

    def _handle(self, request: requests.Request, coaching: Coaching) -> None:
        match request:
            case requests.Play():  # first, since it is by far the commonest
                in_seat.handle(*self._seated(), request)
            case requests.Ping():
                self.send(replies.Pong(request.ref))
            case requests.Hello() | requests.StartTls():
                raise Refusal(Code.BAD_REQUEST, "You have said hello already.")
            case requests.Who():
                self._who(request)
            case requests.Create():
                self._create(request)
            case requests.Configure():
                valid = replace(request, name=_valid_table_name(request.name))
                table, seat = self._seated()
                table.act(play.configure, seat, valid)
                self._settle_at(table)
            case requests.Join(table_id, wanted):
                self._join(self._table_to_enter(table_id), wanted)
            case requests.Watch(table_id):
                table = self._table_to_enter(table_id)
                table.watch(self)
                self._settle_at(table)
            case requests.Leave(keep):
                self._leave(keep)
            case requests.Chat(text):
                said = replies.Chat(self.player.name, _valid_chat(text), lobby=self.table is None)
                (self.table or self._services.lobby).tell_all(said)
            case requests.Hint():
                coaching.hint(*self._seated(), request)
            case requests.HostTournament():
                self._host_tournament(request)
            case requests.Enter(id):
                self._require_lobby()
                self._services.tournaments.enter(self, id)
            case requests.Begin():
                self._in_tournament().begin(self)
            case requests.LastRound():
                self._in_tournament().call_last_round(self)
            case requests.Ready() if self.table is None:  # a latecomer, whom nobody waits for
                self._in_tournament().tell(self)
            case _:
                in_seat.handle(*self._seated(), request)

    async def _look_up(self, request: requests.Request, coaching: Coaching) -> None:
        match request:
            case requests.Review():
                await coaching.review(request)
            case requests.Solve():
                await coaching.solve(request)
            case requests.Standings(id):
                report = self._services.tournaments.report(id, self.player.id)
                self.send(replace(report, ref=request.ref))
            case requests.Retry():
                await self._retry(request)
            case _:
                self.send_frame(await self._services.archive.answer(request, self.player.id))

    def _in_tournament(self) -> Tournament:
        if tournament := self._services.tournaments.of_player(self.player.id):
            return tournament
        raise Refusal(Code.NOT_SEATED, "You are not in a tournament.")

    def _require_lobby(self) -> None:
        if self.table is not None:
            raise Refusal(Code.ALREADY_AT_TABLE)

    def _seated(self) -> tuple[Table, Seat]:
        if self.table is None or (seat := self.table.seat_of(self)) is None:
            raise Refusal(Code.NOT_SEATED)
        return self.table, seat

    def _table_to_enter(self, table_id: str) -> Table:
        table = self._services.tables.find(table_id)
        if table is None or (table.state.is_private and table.seat_of(self) is None):
            raise Refusal(Code.NO_SUCH_TABLE)
        if self.table not in (None, table):
            raise Refusal(Code.ALREADY_AT_TABLE)
        return table

    def _join(self, table: Table, wanted: Seat | None) -> None:
        tournaments = self._services.tournaments
        if (tournament := tournaments.of_table(table)) and self.table is None:
            tournaments.enter(self, tournament.state.id)  # they may have left it
            return
        table.join(self, wanted)
        self._settle_at(table)
        if table.state.round:
            tournaments.arrived(self, table)

    def _leave(self, keep: bool) -> None:
        tournaments = self._services.tournaments
        if self.table is None:
            self._in_tournament().withdraw(self)
        elif tournament := tournaments.of_table(self.table):
            if not keep:
                tournament.withdraw(self)
            self.table.leave(self, keep_seat=True)  # nobody else may have its cards
        else:
            self.table.leave(self, keep_seat=keep)
        self.go_to_lobby()

    def _host_tournament(self, request: requests.HostTournament) -> None:
        options = TournamentOptions(
            name=_valid_table_name(request.name) or self.player.name,
            rounds=request.rounds,
            deals=request.deals,
            rules=request.rules,
            bots=request.bots,
            clock=None if request.no_clock else request.clock,
        )
        self._require_lobby()
        self._services.new_tables.charge(self.connection.address)
        self._services.tournaments.host(self, options)

    def _create(self, request: requests.Create) -> None:
        name = _valid_table_name(request.name) or self.player.name
        self._require_lobby()
        settings = Settings(name=name, **options_of(request))
        self._services.new_tables.charge(self.connection.address)
        self._settle_at(self._services.tables.create(self, settings, request.seat))

    async def _retry(self, request: requests.Retry) -> None:
        game = await self._services.archive.open_game(request.game, self.player.id)
        finished = game.deal(request.deal)
        seat, began = finished.seat_for(self.player.id, request.seat), finished.end.began
        settings = Settings(
            name=self.player.name, rules=began.rules, bots=began.bots, hints=True, latecomers=False
        )
        self._services.new_tables.charge(self.connection.address)
        practice = self._services.tables.create(
            self,
            settings,
            seat,
            then=lambda draft: play.start_practice(draft, finished, seat, request.trick),
        )
        self.move_to(practice)

    def _who(self, request: requests.Who) -> None:
        playing: list[str] = []
        others: list[str] = []
        for other in islice(self._services.roster, MAX_LISTED):
            if other is not self:
                table = other.table
                is_playing = table and table.state.is_running and table.seat_of(other) is not None
                (playing if is_playing else others).append(other.player.name)
        self.send(replies.Who(tuple(playing), tuple(others), request.ref))


def _valid_chat(given: str) -> str:
    text = clean_chat(given)
    if not text.strip() or len(text) > MAX_CHAT:
        raise Refusal(Code.BAD_REQUEST, f"Chat is 1 to {MAX_CHAT} characters.")
    return text


def _valid_table_name(given: str | None) -> str | None:
    name = clean(given or "").strip()
    if len(name) > MAX_TABLE_NAME:
        raise Refusal(Code.BAD_REQUEST, f"A table's name is at most {MAX_TABLE_NAME} characters.")
    return None if is_blank(name) else name
