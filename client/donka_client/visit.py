"""A stay at one server: shows the place that the server says we are in, and sees to leaving."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import trio

from donka_client.hosting import Hosting
from donka_client.net.discovery import Browse
from donka_client.net.routes import Child
from donka_client.page import Action, Block
from donka_client.scenes.lobby import LobbyScene, new_solo_game
from donka_client.scenes.questions import choose, relabel
from donka_client.scenes.records import Records
from donka_client.session import Refused, Session
from donka_client.settings import Settings
from donka_client.table import facts
from donka_client.table.roster import Roster, is_running
from donka_client.table.scene import TableScene
from donka_client.table.sitting import Sitting
from donka_client.text import commands, errors, places, play
from donka_client.text.phrase import Command
from donka_client.travel import Travel
from donka_client.ui import Trouble, Ui
from donka_protocol import replies, requests
from donka_protocol.views import Listing, View

_FAREWELL_TIMEOUT = 2.0
"""A dead link must not keep anyone from quitting."""


class Visit:
    def __init__(
        self,
        ui: Ui,
        settings: Settings,
        export_folders: list[Path],
        browse: Browse,
        *,
        child: Child | None,
        solo: bool,
    ) -> None:
        self._ui, self._settings, self._child = ui, settings, child
        self.session = Session()
        self.session.on_news = self._on_news
        self._travel = Travel(ui, self.session, solo=solo)
        self._travel.on_arrival = self._show_place
        self._records = Records(ui, self._travel, export_folders)
        self._table: Sitting | None = None
        settings.on_change = lambda: self._table.advance() if self._table else None
        self._hosting = Hosting(ui, self.session, child, browse) if child and not solo else None
        self._offer = trio.CancelScope()
        self._placed = trio.Event()
        self._settled_in = False

    @property
    def leaves_a_game(self) -> bool:
        temporary = self._child is not None and self._child.report.temporary
        return self._travel.has_game_to_lose and not temporary

    async def settle_in(self, table: str | None, prepared: bool) -> None:
        """Goes where the command line asked, once the server has said where we are."""
        await self._placed.wait()
        resumed, problem = False, ""
        try:
            if self._travel.solo:
                resumed = await self._open_solo(prepared)
            elif table is not None:
                await self._open_table(table)
        except Trouble as trouble:
            problem = trouble.explain(self._ui.t)
        self._settled_in = True
        self._show_place()
        if resumed:
            self._ui.tell(self._ui.t(places.RESUMED_SOLO))
        if problem:
            self._ui.notify(problem, "bad")
        if self._child and self._child.report.temporary:
            self._ui.warn(self._ui.t(errors.TEMPORARY))
        if table is None and not self._travel.solo:
            self._ui.run(self._offer_another_game)
        if self._hosting:
            await self._hosting.await_visitors()

    def actions(self) -> list[Action]:
        if not self._settled_in:
            return []
        new_game = partial(new_solo_game, self._ui, self._travel, self._settings)
        solo = [self._ui.errand(commands.NEW_GAME, new_game)]
        return [*(solo if self._travel.solo else []), *self._records.actions()]

    async def may_leave(self, leaving: Command) -> bool:
        """Asks what has to be asked, and gives up a seat that is not to be kept."""
        if not self.session.is_online or self._ui.alert:
            return True
        keep: bool | None = self._travel.has_game_to_lose
        if self._hosting and (guests := await self._hosting.guests()):
            t, stop = self._ui.t, relabel(leaving, places.STOP_HOSTING)
            said, stay = [guests, t(places.HOST_QUITS)], relabel(commands.BACK, places.STAY)
            if await choose(self._ui, t(leaving.label), said, stay, stop) != stop:
                return False
        elif not self._travel.solo:
            keep = await self._travel.ask_about_seat(leaving)
        if keep is False:
            await self._give_up_seat()
        return keep is not None

    async def leave_finished_table(self) -> None:
        if self.session.view and self.session.view.phase == "over":
            await self._give_up_seat()

    async def _give_up_seat(self) -> None:
        self._settled_in = False  # so that the lobby is not shown on the way out
        with trio.move_on_after(_FAREWELL_TIMEOUT), suppress(Trouble):
            await self._travel.go(keep=False)

    def _on_news(self, news: replies.Reply) -> None:
        ui, table = self._ui, self._table
        match news:
            case replies.Table() | replies.Lobby():
                self._placed.set()
                self._show_place(news if isinstance(news, replies.Table) else None)
            case replies.Welcome() if table:
                table.reconnected()
            case replies.Chat(name, text):
                ui.tell(f"{name}: {text}", "chat")
            case replies.Hinted(seat) if table:
                ui.tell(ui.t(play.HINTED, name=Roster(ui.t, table.view).name(seat)), "deal")
            case replies.Error() if table:
                table.hand.refused(news)
            case replies.Error():
                ui.notify(Refused(news).explain(ui.t), "bad")
            case _:
                return
        ui.display.refresh()

    def _show_place(self, update: replies.Table | None = None) -> None:
        ui, view = self._ui, self.session.view
        if self._travel.is_under_way or not self._settled_in:
            return
        if view is None:
            if not isinstance(ui.scenes[0], LobbyScene):
                self._table = None
                ui.show(LobbyScene(ui, self._travel, self._settings, self._invitation))
            return
        if self._table is None or self._table.view.table != view.table:
            ui.feed.clear()
            self._table = Sitting(ui, self.session, self._settings, view)
            ui.show(TableScene(ui, self._travel, self._table, self._invitation))
            if view.trick and view.trick.cards:
                ui.tell(facts.trick(ui.t, view), "spoken")
        if _has_company(view):
            self._offer.cancel()
        self._table.update(update or replies.Table(view, ()))

    async def _open_solo(self, prepared: bool) -> bool:
        """True if an unfinished game goes on. With `--deals`, only a prepared one will do."""
        view = self.session.view
        if view and (view.retry or not is_running(view)):
            await self._travel.go()
        tables: list[View | Listing] = [*self.session.lobby.tables]
        for table in [self.session.view] if self.session.view else tables:
            mine = any(player and player.id == self.session.me.id for player in table.players)
            if mine and is_running(table) and (table.prepared or not prepared):
                await self._open_table(table.table)
                return True
        await self._travel.start_solo(self._settings.now.solo)
        return False

    async def _open_table(self, table: str) -> None:
        view = self.session.view
        if view is None or view.seat is None or view.table.casefold() != table.casefold():
            await self._travel.go(requests.Join(table))

    async def _offer_another_game(self) -> None:
        """For a game that nobody else is at: yesterday's, most likely."""
        t, view = self._ui.t, self.session.view
        if view is None or not self._travel.has_game_to_lose or _has_company(view):
            return
        roster = Roster(t, view)
        said = t(places.UNFINISHED, deal=view.deal, names=roster.names(roster.clockwise[1:]))
        go_on, another = (
            relabel(commands.OK, places.GO_ON),
            relabel(commands.NEW_GAME, places.ANOTHER),
        )
        answer = None
        with self._offer:
            answer = await choose(self._ui, view.name, [said], go_on, another, binding=False)
        if answer == another:
            await self._travel.go()

    def _invitation(self) -> list[Block]:
        return self._hosting.invitation() if self._hosting else []


def _has_company(view: View) -> bool:
    others = (player for seat, player in enumerate(view.players) if seat != view.seat)
    return any(player and player.connected and not player.bot for player in others)
