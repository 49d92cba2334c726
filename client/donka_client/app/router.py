"""On one server: shows the lobby or table where the server says we are, and sees to leaving."""

from contextlib import suppress
from functools import partial

import trio

from donka_client.app.environment import Arguments, Environment
from donka_client.app.hosting import Hosting
from donka_client.app.trust import exposure, key_actions
from donka_client.net.routes import Child
from donka_client.net.session import Refused, Session
from donka_client.net.venue import ALONE, SHARED
from donka_client.scenes.coach.records import Records
from donka_client.scenes.describe import SeatNames, is_running
from donka_client.scenes.lobby import LobbyScene
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.puzzle import puzzle_actions
from donka_client.scenes.table import facts
from donka_client.scenes.table.controller import TableController
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_form import new_solo_game
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.scenes.tournament.lobby import TournamentLobby
from donka_client.scenes.tournament.table import RoundScene
from donka_client.text import commands, errors, menus
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.views import Listing, View

_FAREWELL_TIMEOUT = 2.0
"""A dead link must not keep anyone from quitting."""


class Router:
    def __init__(
        self, ui: Ui, environment: Environment, *, child: Child | None, solo: bool
    ) -> None:
        self._ui, self._settings, self._child = ui, environment.settings, child
        self.session = Session(self._on_news, ALONE if solo else SHARED)
        self._navigation = Navigation(ui, self.session, self._show_place, solo=solo)
        self._tournament = TournamentController(ui, self.session)
        self._records = Records(
            ui, self._navigation, environment.save_files, self._tournament.in_history
        )
        self._table: TableController | None = None
        self._hosting = None
        if child and not solo:
            self._hosting = Hosting(ui, self.session, child, environment.network)
        self._offer = trio.CancelScope()
        self._placed = trio.Event()
        self._settled_in = False

    @property
    def leaves_a_game(self) -> bool:
        temporary = self._child is not None and self._child.report.temporary
        return self._navigation.has_game_to_lose and not temporary

    async def settle_in(self, arguments: Arguments) -> None:
        """Goes where the command line asked, once the server has said where we are."""
        await self._placed.wait()
        table, resumed, problem = arguments.table, False, None
        try:
            if self.session.venue is ALONE:
                resumed = await self._open_solo(prepared=bool(arguments.deals))
            elif table is not None:
                await self._open_table(table)
        except Trouble as trouble:
            problem = trouble
        self._settled_in = True
        self._show_place()
        if resumed:
            self._ui.tell(self._ui.t(menus.RESUMED_SOLO))
        if problem:
            self._ui.report(problem)
        if self._child and self._child.report.temporary:
            self._ui.warn(self._ui.t(errors.TEMPORARY))
        has_chosen = table is not None or self.session.venue is ALONE or arguments.is_resuming
        if self._ui.display.is_watched and not has_chosen:  # a script's lines are for the game
            self._ui.spawn(self._offer_another_game)
        if self._hosting:
            await self._hosting.await_guests()

    def actions(self) -> list[Action]:
        if not self._settled_in:
            return []
        new_game = partial(new_solo_game, self._ui, self._navigation, self._settings)
        solo = [self._ui.task_action(commands.NEW_GAME, new_game)]
        return [
            *(solo if self.session.venue is ALONE else []),
            *self._records.actions(),
            *puzzle_actions(self._ui, self.session),
            *key_actions(self._ui, self.session, is_host=self._hosting is not None),
        ]

    async def may_leave(self, leaving: Command) -> bool:
        """Asks what has to be asked, and gives up a seat that is not to be kept."""
        if not self.session.is_online or self._ui.alert:
            return True
        keep: bool | None = self._navigation.has_game_to_lose
        if self._hosting and (guests := await self._hosting.guests()):
            t, stop = self._ui.t, relabel(leaving, menus.STOP_HOSTING)
            said, stay = [guests, t(menus.HOST_QUITS)], relabel(commands.BACK, menus.STAY)
            if await choose(self._ui, t(leaving.label), said, stay, stop) != stop:
                return False
        elif self.session.venue.has_company:
            keep = await self._navigation.ask_about_seat(leaving)
        if keep is False:
            await self._give_up_seat()
        return keep is not None

    async def leave_finished_table(self) -> None:
        view = self.session.view
        if view and view.phase == "over" and not self._navigation.has_game_to_lose:
            await self._give_up_seat()

    async def _give_up_seat(self) -> None:
        self._settled_in = False  # so that the lobby is not shown on the way out
        with trio.move_on_after(_FAREWELL_TIMEOUT), suppress(Trouble):
            await self._navigation.go(keep=False)

    def _on_news(self, news: replies.Reply) -> None:
        ui, table = self._ui, self._table
        if isinstance(news, replies.Welcome):
            self._tournament.forget()
        match news:
            case replies.Table() | replies.Lobby():
                self._placed.set()
                self._show_place(news if isinstance(news, replies.Table) else None)
            case replies.Tournament():
                self._tournament.hear(news)
            case replies.Chat(name, text):
                ui.tell(f"{name}: {text}", "chat")
            case replies.Removed(_, name):
                ui.notify(ui.t(menus.REMOVED, name=name), "bad")
            case replies.Pong():
                return
            case _ if table:
                table.hear(news)
            case replies.Error():
                ui.report(Refused(news))
        ui.display.refresh()

    def _show_place(self, update: replies.Table | None = None) -> None:
        ui, view = self._ui, self.session.view
        if self._navigation.is_under_way or not self._settled_in:
            return
        if view is None:
            if not isinstance(ui.scenes[0], LobbyScene):
                self._table = None
                ui.feed.clear()
                ui.show(
                    TournamentLobby(
                        ui, self._navigation, self._settings, self._invitation, self._tournament
                    )
                )
            return
        if self._table is None or self._table.view.table != view.table:
            ui.feed.clear()
            self._table = TableController(ui, self.session, self._settings, view)
            if view.tournament:
                ui.show(RoundScene(ui, self._navigation, self._table, self._tournament))
            else:
                ui.show(TableScene(ui, self._navigation, self._table, self._invitation))
            if view.trick and view.trick.cards:
                ui.tell(facts.trick(ui.t, view), "narration")
        if _has_company(view):
            self._offer.cancel()
        self._table.update(update or replies.Table(view, ()))

    async def _open_solo(self, prepared: bool) -> bool:
        """True if an unfinished game goes on. With `--deals`, only a prepared one will do."""
        view = self.session.view
        if view and (view.retry or not is_running(view)):
            await self._navigation.go()
        tables: list[View | Listing] = [*self.session.lobby.tables]
        for table in [self.session.view] if self.session.view else tables:
            mine = any(player and player.id == self.session.me.id for player in table.players)
            if mine and is_running(table) and (table.prepared or not prepared):
                await self._open_table(table.table)
                return True
        await self._navigation.start_solo(self._settings.now.solo)
        return False

    async def _open_table(self, table: str) -> None:
        view = self.session.view
        if view is None or view.seat is None or view.table.casefold() != table.casefold():
            await self._navigation.go(requests.Join(table))

    async def _offer_another_game(self) -> None:
        """For a game that nobody else is at: yesterday's, most likely."""
        t, view = self._ui.t, self.session.view
        if view is None or not self._navigation.has_game_to_lose or _has_company(view):
            return
        seats = SeatNames(t, view)
        said = t(menus.UNFINISHED, deal=view.deal, names=seats.names(seats.clockwise[1:]))
        go_on, another = (
            relabel(commands.OK, menus.GO_ON),
            relabel(commands.NEW_GAME, menus.ANOTHER),
        )
        answer = None
        with self._offer:
            answer = await choose(self._ui, view.name, [said], go_on, another, binding=False)
        if answer == another:
            await self._navigation.go()

    def _invitation(self) -> list[Block]:
        if self._hosting:
            return self._hosting.invitation()
        return exposure(self._ui, self.session)


def _has_company(view: View) -> bool:
    others = (player for seat, player in enumerate(view.players) if seat != view.seat)
    is_here = (player and player.connected and not player.bot for player in others)
    return view.tournament is not None or any(is_here)
