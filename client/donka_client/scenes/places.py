"""Shows the lobby or the table where the server says that the player is, and passes news on."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import trio

from donka_client.net.session import Refused, Session
from donka_client.profile.exports import SaveFiles
from donka_client.profile.settings import Settings
from donka_client.scenes.chat import Chat
from donka_client.scenes.coach.records import Records
from donka_client.scenes.describe import SeatNames, is_running, other_people, seats_player
from donka_client.scenes.kinds import SCENES
from donka_client.scenes.kinds.daily import daily_action
from donka_client.scenes.kinds.lesson import learn_action, open_lessons
from donka_client.scenes.lobby import LobbyScene
from donka_client.scenes.meanwhile import meanwhile
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.puzzle import puzzle_actions
from donka_client.scenes.table import facts
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_form import TableForms
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.scenes.visit import Visit
from donka_client.text import commands, company, lessons, menus
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import News, Ui
from donka_protocol import replies
from donka_protocol.views import Listing, View

_ONE_EVENING = 8 * 3600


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
        self._forms = forms = TableForms(ui, self.navigation, settings)
        self._chat = chat = Chat(ui, session, settings)
        self._visit = Visit(
            ui, session, settings, self.navigation, forms, chat, self._tournament, invitation
        )
        self._records = Records(ui, self.navigation, save_files, self._tournament.in_history)
        self._table: TableScene | None = None
        self._offer = trio.CancelScope()
        self._placed = trio.Event()
        self._held: list[replies.Reply] = []
        """News that came on the way to a place, and is told once that place is shown."""
        self.is_shown = False
        """False on the way in and on the way out, when the places passed are not worth showing."""

    async def settle_in(
        self, table: str | None, *, prepared: bool, may_ask: bool, to_learn: bool
    ) -> None:
        """Goes to `table`, or alone to a game, once the server has said where the player is."""
        await self._placed.wait()
        ui, is_alone = self._ui, not self._session.venue.has_company
        resumed, problem = False, None
        try:
            if is_alone and not to_learn:
                resumed = await self._open_solo(prepared)
            elif table is not None:
                await self._open_table(table)
            elif may_ask and ui.display.is_watched and self._is_left_over():
                await self.navigation.go()
        except Trouble as trouble:
            problem = trouble
        self.is_shown = True
        self._show()
        if to_learn:
            ui.spawn(partial(open_lessons, self._visit))
        elif resumed:
            ui.tell(ui.t(menus.RESUMED_SOLO))
        elif is_alone and self._forms.usual_level is None and ui.display.is_watched:
            ui.tell(ui.t(lessons.NEW_HERE), "deal")
        if problem:
            ui.report(problem)
        # A script is not asked, because its lines are meant for the game.
        if ui.display.is_watched:
            self._forms.reopen()
            if may_ask and table is None and not is_alone:
                ui.spawn(self._offer_another_game)

    def actions(self) -> list[Action]:
        """What can be done anywhere on this server."""
        ui, session = self._ui, self._session
        new_game = ui.task_action(commands.NEW_GAME, self._forms.new_game)
        return [
            *([] if session.venue.has_company else [new_game]),
            replace(daily_action(self._visit), listed=self.navigation.kind.is_game),
            learn_action(self._visit),
            *self._records.actions(),
            *puzzle_actions(ui, session),
        ]

    def hear(self, news: replies.Reply) -> None:
        ui = self._ui
        if isinstance(news, replies.Welcome):
            self._tournament.forget()
            self._held.append(news)  # the table or the lobby follows it
        match news:
            case replies.Table():
                self._placed.set()
                self._show(news)
            case replies.Lobby():
                self._placed.set()
                self._explain_closing()
                self._show()
            case replies.Tournament():
                self._tournament.hear(news)
            case replies.Chat() | replies.EarlierChat() | replies.Removed():
                self._held.append(news)
                self._tell_held()
            case replies.CalledBack():
                self.navigation.hear_call(news)
                if self._settings.now.bell:
                    ui.display.ring()
            case replies.Pong():
                return
            case _ if self._table:
                self._table.hear(news)
            case replies.Error():
                ui.report(Refused(news))
        ui.display.refresh()

    @property
    def _has_arrived(self) -> bool:
        return self.is_shown and not self.navigation.is_under_way

    def _show(self, update: replies.Table | None = None) -> None:
        if not self._has_arrived:
            return
        if view := self._session.view:
            self._show_table(update or replies.Table(view, ()))
        elif not isinstance(self._ui.scenes[0], LobbyScene):
            self._table = None
            self._ui.feed.clear()
            self._ui.show(LobbyScene(self._visit))
        self._tell_held()

    def _show_table(self, update: replies.Table) -> None:
        ui, view = self._ui, update.view
        if self._table is None or self._table.view.table != view.table:
            ui.feed.clear()
            self._table = SCENES[self.navigation.kind.name](self._visit, view)
            ui.show(self._table)
            if view.trick and view.trick.cards:
                ui.tell(facts.trick(ui.t, view), "narration")
        if _has_company(view):
            self._offer.cancel()
        self._table.update(update)

    def _tell_held(self) -> None:
        ui, view = self._ui, self._session.view
        while self._has_arrived and self._held:
            match news := self._held.pop(0):
                case replies.Chat() if news.lobby == (view is None):
                    self._chat.hear(news)
                case replies.EarlierChat(table, lines) if view and view.table == table:
                    self._chat.catch_up(lines)
                case replies.Welcome() if said := meanwhile(ui.t, news.meanwhile):
                    ui.feed.append(News(said))  # the notice goes with the next trick
                    ui.notify(said, "strong")
                case replies.Removed(_, name):
                    ui.notify(ui.t(company.REMOVED, name=name), "bad")

    def _explain_closing(self) -> None:
        """A spectator is sent to the lobby, unasked, when the last player leaves the table."""
        view = self._table.view if self._table else None
        if view and view.seat is None and self._has_arrived:
            self._ui.notify(self._ui.t(company.TABLE_CLOSED, name=view.name))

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
        await self._forms.deal_at_once()
        return False

    async def _open_table(self, table: str) -> None:
        view = self._session.view
        if view is None or view.seat is None or view.table.casefold() != table.casefold():
            await self.navigation.join(table)

    def _is_left_over(self) -> bool:
        """Whether the player is alone at a game that ended on an earlier evening. The lobby is of
        more use to them, since tonight's table is there."""
        view = self._session.view
        if view is None or view.phase != "over" or self.navigation.has_game_to_lose:
            return False
        return not _has_company(view) and time.time() - (view.began or 0) > _ONE_EVENING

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
    return any(player.connected for player in other_people(view).values())
