"""Going from place to place on one server: to a table, to the lobby, to practise and back."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from donka_client.net.session import Refused, Session
from donka_client.scenes.table_kind import ORDINARY, TableKind
from donka_client.scenes.table_state import is_duel, is_running, other_people
from donka_client.text import commands, duel, menus, tournament
from donka_client.text.phrase import Command
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.page import Action
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.requests import Request
from donka_protocol.views import Listing, View


class Navigation:
    def __init__(
        self,
        ui: Ui,
        session: Session,
        kinds: Mapping[str, TableKind],
        on_arrival: Callable[[], None],
    ) -> None:
        self._ui, self.session, self._kinds = ui, session, kinds
        self._on_arrival = on_arrival
        self._under_way = 0
        self._way_back: tuple[Request, ...] = ()
        self._come_back_to: Scene | None = None
        self._call: replies.CalledBack | None = None

    def kind_of(self, table: View | Listing) -> TableKind:
        return self._kinds.get(table.kind, ORDINARY)

    @property
    def kind(self) -> TableKind:
        """The kind of the table that the player is at."""
        return self.kind_of(self.session.view) if self.session.view else ORDINARY

    @property
    def is_under_way(self) -> bool:
        """Whether the player is between places. Those passed on the way are not shown."""
        return self._under_way > 0

    @property
    def has_game_to_lose(self) -> bool:
        view = self.session.view
        is_playing = view and view.seat is not None and is_running(view) and self.kind.is_game
        return bool(is_playing) or self._is_mid_tournament

    @property
    def _is_mid_tournament(self) -> bool:
        """True between rounds too, when the game at the table is over."""
        entered = self.session.entered
        is_elsewhere = self.session.view and not (entered and self.session.view.tournament)
        return bool(entered and entered.round and not is_elsewhere)

    async def go(self, *onward: Request, keep: bool = True) -> None:
        """Leaves the present table, if any. A seat in a running game is kept unless told not."""
        has_place = self.session.view or (self.session.entered and not keep)
        leave = [requests.Leave(keep and self.has_game_to_lose)] if has_place else []
        with self.moving():
            await self.session.do(*leave, *onward)

    async def join(self, table: str) -> None:
        """Goes to a table from anywhere. If that is refused, the player stays where they are."""
        with self.moving():
            try:  # asking before leaving shows whether that table still exists
                await self.session.do(requests.Join(table))
            except Refused as refusal:
                if refusal.code != Code.ALREADY_AT_TABLE:
                    raise
                await self._change_tables(table)

    async def _change_tables(self, table: str) -> None:
        way_back = self._way_here()
        try:
            await self.go(requests.Join(table))
        except Refused:
            with suppress(Refused):
                await self.session.do(*way_back)
            raise

    def _way_here(self) -> tuple[Request, ...]:
        if (view := self.session.view) is None:
            return ()
        return (requests.Watch(view.table) if view.seat is None else requests.Join(view.table),)

    async def leave_table(self) -> None:
        if (keep := await self.ask_about_seat(commands.LOBBY)) is not None:
            await self.go(keep=keep)

    async def ask_about_seat(self, leaving: Command) -> bool | None:
        """Returns whether to keep the seat, or None to stay. Typing `leaving` again keeps it."""
        if not self.has_game_to_lose:
            return False
        has_company = self.session.has_company
        keep = relabel(leaving, menus.KEEP_SEAT if has_company else menus.KEEP_GAME)
        give = relabel(commands.GIVE_UP, menus.GIVE_SEAT if has_company else menus.DROP_GAME)
        why = menus.MID_GAME
        if self._is_mid_tournament and (entered := self.session.entered) and is_duel(entered):
            give = relabel(give, duel.LEAVE)
        elif self._is_mid_tournament:
            give, why = relabel(give, commands.WITHDRAW.label), tournament.NOT_OVER
        title = leaving.label if leaving == commands.QUIT else commands.LEAVE.label
        stay = relabel(commands.BACK, menus.STAY)
        answer = await choose(self._ui, title, [why], keep, stay, give, danger=give)
        return answer == keep if answer in (keep, give) else None

    async def step_aside(self, request: Request, come_back_to: Scene | None = None) -> None:
        """Goes to the private table that `request` opens, keeping any seat and the way back."""
        if not self.kind.is_game:
            way_back = self._way_back
            await self.go(request)
        elif not await self._may_step_away():
            return
        else:
            way_back = self._way_here()
            with self.moving():
                await self.session.do(request)  # the server keeps the seat, whatever the phase
        self._way_back, self._come_back_to = way_back, come_back_to

    async def _may_step_away(self) -> bool:
        """Asks first if other people at the table would be kept waiting."""
        t, view = self._ui.t, self.session.view
        others = other_people(view).values() if view and view.seat is not None else ()
        names = [each.name for each in others if each.connected]
        if not names or self._ui.is_scripted:
            return True
        go, stay = relabel(commands.OK, menus.STEP_AWAY), relabel(commands.BACK, menus.STAY)
        said = t(menus.OTHERS_WAIT, names=t.listed(names))
        return await choose(self._ui, go.label, [said], stay, go) == go

    async def come_back(self) -> None:
        """Leaves a private table for the table and the page that it was opened from."""
        way_back, scene = self._way_back, self._come_back_to
        self._way_back, self._come_back_to = (), None
        with suppress(Refused):  # the table may have ended meanwhile: the lobby will do
            await self.go(*way_back)
        if scene:
            self._ui.open(scene)

    def hear(self, news: replies.Reply) -> None:
        match news:
            case replies.CalledBack():
                self._call = news
                self._ui.notify(self._ui.t(menus.CALLED_BACK, name=news.name), "bad")
                self._ui.ring()
            case replies.CallEnded(table) if self._call and self._call.table == table:
                self._call = None
            case replies.Welcome():  # the server repeats a call that still holds
                self._call = None

    def offers(self) -> list[Action]:
        """The way back to a table that has called the player to it from another."""
        call, view = self._call, self.session.view
        if call is None or view is None or view.table == call.table:
            return []

        async def answer() -> None:
            self._call = None
            await self.join(call.table)

        label = self._ui.t(tournament.TO_MY_TABLE)  # the table may have a new name by now
        return [self._ui.action(commands.RESUME, answer, label)]

    @contextmanager
    def moving(self) -> Iterator[None]:
        """No place is shown until the block ends."""
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1
            self._on_arrival()
