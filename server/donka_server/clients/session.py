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

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """The parts of the server that requests are addressed to."""

    store: Store
    tables: Tables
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
            case requests.Play():
                table, seat = self._seated()
                table.act(play.play_card, seat, request)
            case requests.Ping():
                self.send(replies.Pong(request.ref))
            case requests.Hello() | requests.StartTls():
                raise Refusal(Code.BAD_REQUEST, "You have said hello already.")
            case requests.Who():
                self._who(request)
            case requests.Create():
                self._create(request)
            case requests.Join(table_id, wanted):
                table = self._table_to_enter(table_id)
                table.join(self, wanted)
                self._settle_at(table)
            case requests.Watch(table_id):
                table = self._table_to_enter(table_id)
                table.watch(self)
                self._settle_at(table)
            case requests.Leave(keep):
                self._at_table().leave(self, keep_seat=keep)
                self.go_to_lobby()
            case requests.Chat(text):
                said = replies.Chat(self.player.name, _valid_chat(text), lobby=self.table is None)
                (self.table or self._services.lobby).tell_all(said)
            case requests.Hint():
                coaching.hint(*self._seated(), request)
            case _:
                self._handle_in_seat(request)

    async def _look_up(self, request: requests.Request, coaching: Coaching) -> None:
        match request:
            case requests.Review():
                await coaching.review(request)
            case requests.Solve():
                await coaching.solve(request)
            case requests.Retry():
                await self._retry(request)
            case _:
                self.send_frame(await self._services.archive.answer(request, self.player.id))

    def _handle_in_seat(self, request: requests.Request) -> None:
        if isinstance(request, requests.Configure):
            request = replace(request, name=_valid_table_name(request.name))
        table, seat = self._seated()
        match request:
            case requests.Configure():
                table.act(play.configure, seat, request)
                self._settle_at(table)
            case requests.ChangeSeat(to, mover):
                table.act(attendance.change_seat, seat, seat if mover is None else mover, to)
            case requests.Start():
                table.act(play.start, seat)
            case requests.Pass():
                table.act(play.pass_cards, seat, request)
            case requests.Undo():
                table.act(attendance.undo, seat)
            case requests.Ready():
                table.act(play.ready, seat, request)
            case requests.LastDeal():
                table.act(play.call_last_deal, seat)
            case requests.Nudge(other):
                table.nudge(seat, other)
            case requests.StandIn(other):
                overdue = table.timing.overdue(table.state, trio.current_time())
                table.act(attendance.ask_for_stand_in, seat, other, other in overdue)
            case requests.Resume():
                table.act(attendance.resume, seat)
            case requests.Remove(other):
                table.remove(seat, other)

    def _at_table(self) -> Table:
        if self.table is None:
            raise Refusal(Code.NOT_SEATED, "You are not at a table.")
        return self.table

    def _seated(self) -> tuple[Table, Seat]:
        if self.table is None or (seat := self.table.seat_of(self)) is None:
            raise Refusal(Code.NOT_SEATED)
        return self.table, seat

    def _table_to_enter(self, table_id: str) -> Table:
        table = self._services.tables.find(table_id)
        if table is None or (table.state.is_practice and table.seat_of(self) is None):
            raise Refusal(Code.NO_SUCH_TABLE)
        if self.table not in (None, table):
            raise Refusal(Code.ALREADY_AT_TABLE)
        return table

    def _create(self, request: requests.Create) -> None:
        name = _valid_table_name(request.name) or self.player.name
        if self.table is not None:
            raise Refusal(Code.ALREADY_AT_TABLE)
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
        if self.table and self.table.state.is_practice:
            self._abandon(self.table)
        elif self.table:
            self.table.drop(self)
        self._settle_at(practice)

    def _abandon(self, table: Table) -> None:
        try:
            table.leave(self, keep_seat=False)
        except Refusal:
            table.drop(self)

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
