"""Shows the lobby or the table where the server says that the player is, and passes news on."""

from collections.abc import Callable
from functools import partial

import trio

from donka_client.net.session import Refused, Session
from donka_client.profile.exports import SaveFiles
from donka_client.profile.settings import Settings
from donka_client.scenes.coach.records import Records
from donka_client.scenes.describe import SeatNames, is_running, seats_player
from donka_client.scenes.kinds import SCENES
from donka_client.scenes.lobby import LobbyScene
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.puzzle import puzzle_actions
from donka_client.scenes.table import facts
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_form import new_solo_game
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.scenes.visit import Visit
from donka_client.text import commands, menus
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.views import Listing, View


class Places:
    def __init__(
        self,
        ui: Ui,
        session: Session,
        settings: Settings,
        save_files: SaveFiles,
        invitation: Callable[[], list[Block]],
    ) -> None:
        self._ui, self._session, self._settings = ui, session, settings
        kinds = {name: scene.kind for name, scene in SCENES.items()}
        self.navigation = Navigation(ui, session, kinds, self._show)
        self._tournament = TournamentController(ui, session)
        self._visit = Visit(ui, session, settings, self.navigation, self._tournament, invitation)
        self._records = Records(ui, self.navigation, save_files, self._tournament.in_history)
        self._table: TableScene | None = None
        self._offer = trio.CancelScope()
        self._placed = trio.Event()
        self.is_shown = False
        """False on the way in and on the way out, when the places passed are not worth showing."""

    async def settle_in(self, table: str | None, *, prepared: bool, may_ask: bool) -> None:
        """Goes to `table`, or alone to a game, once the server has said where the player is."""
        await self._placed.wait()
        ui, is_alone = self._ui, not self._session.venue.has_company
        resumed, problem = False, None
        try:
            if is_alone:
                resumed = await self._open_solo(prepared)
            elif table is not None:
                await self._open_table(table)
        except Trouble as trouble:
            problem = trouble
        self.is_shown = True
        self._show()
        if resumed:
            ui.tell(ui.t(menus.RESUMED_SOLO))
        if problem:
            ui.report(problem)
        # A script is not asked, because its lines are meant for the game.
        if may_ask and table is None and not is_alone and ui.display.is_watched:
            ui.spawn(self._offer_another_game)

    def actions(self) -> list[Action]:
        """What can be done anywhere on this server."""
        ui, session = self._ui, self._session
        new_game = partial(new_solo_game, ui, self.navigation, self._settings)
        return [
            *([] if session.venue.has_company else [ui.task_action(commands.NEW_GAME, new_game)]),
            *self._records.actions(),
            *puzzle_actions(ui, session),
        ]

    def hear(self, news: replies.Reply) -> None:
        ui = self._ui
        if isinstance(news, replies.Welcome):
            self._tournament.forget()
        match news:
            case replies.Table() | replies.Lobby():
                self._placed.set()
                self._show(news if isinstance(news, replies.Table) else None)
            case replies.Tournament():
                self._tournament.hear(news)
            case replies.Chat(name, text):
                ui.tell(f"{name}: {text}", "chat", name)
            case replies.Removed(_, name):
                ui.notify(ui.t(menus.REMOVED, name=name), "bad")
            case replies.Pong():
                return
            case _ if self._table:
                self._table.controller.hear(news)
            case replies.Error():
                ui.report(Refused(news))
        ui.display.refresh()

    def _show(self, update: replies.Table | None = None) -> None:
        ui, view = self._ui, self._session.view
        if self.navigation.is_under_way or not self.is_shown:
            return
        if view is None:
            if not isinstance(ui.scenes[0], LobbyScene):
                self._table = None
                ui.feed.clear()
                ui.show(LobbyScene(self._visit))
            return
        if self._table is None or self._table.view.table != view.table:
            ui.feed.clear()
            self._table = SCENES[self.navigation.kind.name](self._visit, view)
            ui.show(self._table)
            if view.trick and view.trick.cards:
                ui.tell(facts.trick(ui.t, view), "narration")
        if _has_company(view):
            self._offer.cancel()
        self._table.controller.update(update or replies.Table(view, ()))

    async def _open_solo(self, prepared: bool) -> bool:
        """Returns whether a saved game goes on. With `--deals` it must be a prepared one."""
        session = self._session
        if session.view and not self.navigation.has_game_to_lose:
            await self.navigation.go()
        tables: list[View | Listing] = [*session.lobby.tables]
        for table in [session.view] if session.view else tables:
            is_mine = seats_player(table, session.me.id)
            if is_mine and is_running(table) and (table.prepared or not prepared):
                await self._open_table(table.table)
                return True
        await self.navigation.start_solo(self._settings.now.solo)
        return False

    async def _open_table(self, table: str) -> None:
        view = self._session.view
        if view is None or view.seat is None or view.table.casefold() != table.casefold():
            await self.navigation.go(requests.Join(table))

    async def _offer_another_game(self) -> None:
        """Asks before going on with a game that nobody else is at, which is likely yesterday's."""
        t, view, navigation = self._ui.t, self._session.view, self.navigation
        is_ordinary = navigation.has_game_to_lose and navigation.kind.is_hosted
        if view is None or not is_ordinary or _has_company(view):
            return
        seats = SeatNames(t, view)
        said = t(menus.UNFINISHED, deal=view.deal, names=seats.names(seats.clockwise[1:]))
        go_on = relabel(commands.OK, menus.GO_ON)
        another = relabel(commands.NEW_GAME, menus.ANOTHER)
        answer = None
        with self._offer:
            answer = await choose(self._ui, view.name, [said], go_on, another, binding=False)
        if answer == another:
            await navigation.go()


def _has_company(view: View) -> bool:
    others = (player for seat, player in enumerate(view.players) if seat != view.seat)
    return any(player and player.connected and not player.bot for player in others)
