"""Going from place to place on one server: to a table, to the lobby, to a practice and back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from donka_client.net.session import Refused, Session
from donka_client.profile.settings import Setup
from donka_client.scenes.describe import is_running
from donka_client.text import commands, menus, tournament
from donka_client.text.phrase import Command
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.stack import Scene, Ui
from donka_protocol import requests
from donka_protocol.requests import Request


@dataclass(frozen=True)
class _Practice:
    request: requests.Retry
    way_back: tuple[Request, ...]
    review: Scene


class Navigation:
    def __init__(
        self, ui: Ui, session: Session, on_arrival: Callable[[], None], *, solo: bool
    ) -> None:
        self._ui, self.session, self.solo = ui, session, solo
        self._on_arrival = on_arrival
        self._under_way = 0
        self._practice: _Practice | None = None

    @property
    def is_under_way(self) -> bool:
        """Going by several requests passes through places that need not be shown."""
        return self._under_way > 0

    @property
    def has_game_to_lose(self) -> bool:
        view = self.session.view
        is_playing = view and view.seat is not None and is_running(view) and not view.retry
        return bool(is_playing) or self._is_mid_tournament

    @property
    def _is_mid_tournament(self) -> bool:
        """Between its rounds too, when the game at the table is over."""
        view, entered = self.session.view, self.session.entered
        return bool(entered and entered.round and (view is None or view.tournament))

    async def go(self, *onward: Request, keep: bool = True) -> None:
        """Leaves the present table, if any. A seat in a running game is kept unless told not."""
        has_place = self.session.view or (self.session.entered and not keep)
        leave = [requests.Leave(keep and self.has_game_to_lose)] if has_place else []
        with self._moving():
            await self.session.do(*leave, *onward)

    async def start_solo(self, setup: Setup) -> None:
        create = replace(requests.Create(**vars(setup)), name=None)
        await self.go(create, requests.Start())

    async def leave_table(self) -> None:
        view = self.session.view
        if view and view.retry:
            await self._end_practice()
        elif (keep := await self.ask_about_seat(commands.LOBBY)) is not None:
            await self.go(keep=keep)

    async def ask_about_seat(self, leaving: Command) -> bool | None:
        """Whether to keep the seat, or None to stay. Giving `leaving` again means keep."""
        if not self.has_game_to_lose:
            return False
        t = self._ui.t
        keep = relabel(leaving, menus.KEEP_GAME if self.solo else menus.KEEP_SEAT)
        give = relabel(commands.GIVE_UP, menus.DROP_GAME if self.solo else menus.GIVE_SEAT)
        why = menus.MID_GAME
        if self._is_mid_tournament:
            give, why = relabel(give, commands.WITHDRAW.label), tournament.NOT_OVER
        title = t(leaving.label if leaving == commands.QUIT else commands.LEAVE.label)
        stay = relabel(commands.BACK, menus.STAY)
        answer = await choose(self._ui, title, [t(why)], keep, give, stay)
        return answer == keep if answer in (keep, give) else None

    async def retry(self, request: requests.Retry, come_back_to: Scene) -> None:
        view = self.session.view
        way_back: tuple[Request, ...] = ()
        if view and view.retry:
            way_back = self._practice.way_back if self._practice else ()
            await self.go(request)
        else:
            if view:
                way_in = requests.Watch if view.seat is None else requests.Join
                way_back = (way_in(view.table),)
            with self._moving():
                await self.session.do(request)  # which keeps the seat, whatever the phase
        self._practice = _Practice(request, way_back, come_back_to)

    async def retry_again(self) -> None:
        view = self.session.view
        if self._practice:
            await self.go(self._practice.request)
        elif view and view.retry:  # the client was restarted in the middle of it
            await self.go(requests.Retry(view.retry.game, view.retry.deal, seat=view.seat))

    async def _end_practice(self) -> None:
        practice, self._practice = self._practice, None
        with suppress(Refused):  # the table may have ended meanwhile: the lobby will do
            await self.go(*(practice.way_back if practice else ()))
        if practice:
            self._ui.open(practice.review)

    @contextmanager
    def _moving(self) -> Iterator[None]:
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1
            self._on_arrival()
