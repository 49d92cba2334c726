"""The one owner of where the player is on a server. It shows the lobby or the table that the server
says, passes the server's news on, and sees to leaving."""

from contextlib import suppress
from dataclasses import replace

import trio

from donka_client.app.arrival import Arrival
from donka_client.app.environment import Arguments, Environment
from donka_client.app.hosting import Hosting
from donka_client.app.trust import key_action
from donka_client.net.address import Address
from donka_client.net.routes import Child, Route
from donka_client.net.session import Refused, Session
from donka_client.scenes.context import Context
from donka_client.scenes.invitation import Invitation, WaysIn
from donka_client.scenes.kinds import SCENES
from donka_client.scenes.kinds.daily import daily_action
from donka_client.scenes.kinds.lesson import learn_action
from donka_client.scenes.lobby import LobbyScene
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.people.admin import Admin
from donka_client.scenes.people.allow_device import Claims
from donka_client.scenes.people.my_account import MyAccount
from donka_client.scenes.puzzle import puzzle_action
from donka_client.scenes.record.history import Records
from donka_client.scenes.table import facts
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.while_away import while_away
from donka_client.text import commands, company, errors
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import News, Ui
from donka_protocol import replies
from donka_protocol.addresses import is_loopback
from donka_protocol.text import clean

_FAREWELL_TIMEOUT = 2.0
"""A dead link must not keep anyone from quitting."""


class CurrentPlace(Context):
    def __init__(self, ui: Ui, environment: Environment, route: Route, has_company: bool) -> None:
        self._environment, self._route = environment, route
        session = Session(self._hear, has_company)
        kinds = {name: scene.kind for name, scene in SCENES.items()}
        navigation = Navigation(ui, session, kinds, self._show)
        super().__init__(ui, environment.settings, navigation)
        self._records = Records(ui, navigation, environment.save_files, self.tournament.in_history)
        self._invitation = Invitation(ui, session, self._ways_in)
        self._account, self._admin = MyAccount(ui, session), Admin(ui, session)
        self._claims, self._arrival = Claims(ui, session), Arrival(self)
        self._hosting = Hosting(self, route) if isinstance(route, Child) and has_company else None
        self._table: TableScene | None = None
        self._placed = trio.Event()
        self._held: list[replies.Reply] = []
        """News that came on the way to a place, and is told once that place is shown."""
        self.is_shown = False
        """False on the way in and on the way out, when the places passed are not worth showing."""
        ui.session, ui.chat, ui.offers = session, self.chat, self._claims.offers

    @property
    def leaves_a_game(self) -> bool:
        return self.navigation.has_game_to_lose and self._route.is_lasting

    async def settle_in(self, arguments: Arguments) -> None:
        """Goes where the command line asked, once the server has said where the player is."""
        await self._placed.wait()
        await self._arrival.run(arguments, self._reveal)
        if isinstance(self._route, Child) and not self._route.is_lasting:
            cause = clean(self._route.report.notice or "")
            self.ui.warn(self.ui.t(errors.TEMPORARY, cause=cause))
        if self._hosting:
            if self._hosting.misses_guests and not self.ui.is_scripted:
                self._invitation.show()
            await self._hosting.await_guests()

    def actions(self) -> list[Action]:
        """What can be done anywhere on this server."""
        if not self.is_shown:
            return []
        ui, session = self.ui, self.session
        study = [
            replace(daily_action(self), listed=self.navigation.kind.is_game),
            learn_action(self),
            *self._records.actions(),
            puzzle_action(ui, session),
        ]
        if not session.has_company:
            return [ui.action(commands.NEW_GAME, self.forms.new_game), *study]
        return [
            ui.action(commands.INVITE, self._invitation.show),
            *study,
            *self._account.actions(),
            *self._admin.actions(),
            *self._claims.actions(),
            *([key_action(ui, session.key)] if session.key else []),
        ]

    async def may_leave(self, leaving: Command) -> bool:
        """Asks about the guests or the seat, and gives the seat up if told to. False means stay."""
        if not self.session.is_online or self.ui.alert:
            return True
        keep: bool | None = self.navigation.has_game_to_lose
        if self._hosting and (guests := await self._hosting.guests()):
            if not await self._hosting.may_stop(leaving, guests):
                return False
        elif self.session.has_company:
            keep = await self.navigation.ask_about_seat(leaving)
        if keep is False:
            await self._give_up_seat()
        return keep is not None

    async def leave_finished_table(self) -> None:
        view = self.session.view
        if view and view.phase == "over" and not self.navigation.has_game_to_lose:
            await self._give_up_seat()

    async def _give_up_seat(self) -> None:
        self.is_shown = False
        with trio.move_on_after(_FAREWELL_TIMEOUT), suppress(Trouble):
            await self.navigation.go(keep=False)

    def _hear(self, news: replies.Reply) -> None:
        for part in (self._hosting, self._account, self._admin, self._claims, self.navigation):
            if part:
                part.hear(news)
        match news:
            case replies.Pong():
                return
            case replies.Table():
                self._placed.set()
                self._show(news)
            case replies.Lobby():
                self._placed.set()
                self.tournament.hear(news)
                self._explain_closing()
                self._show()
            case replies.Welcome():
                self._held.append(news)  # the table or the lobby follows it
                if self._table:
                    self._table.hear(news)
            case replies.Chat() | replies.EarlierChat() | replies.NameChanged() | replies.Removed():
                self._held.append(news)
                self._tell_held()
            case replies.Tournament():
                self.tournament.hear(news)
            case _ if self._table:
                self._table.hear(news)
            case replies.Error():
                self.ui.report(Refused(news))
        self.ui.display.refresh()

    @property
    def _has_arrived(self) -> bool:
        return self.is_shown and not self.navigation.is_under_way

    def _reveal(self) -> None:
        self.is_shown = True
        self._show()

    def _show(self, update: replies.Table | None = None) -> None:
        if not self._has_arrived:
            return
        ui, view = self.ui, self.session.view
        if view is None:
            if not isinstance(ui.scenes[0], LobbyScene):
                self._table = None
                self.chat.move_to("")
                ui.show(LobbyScene(self))
        else:
            if self._table is None or self._table.view.table != view.table:
                self._table = SCENES[self.navigation.kind.name](self, view)
                self.chat.move_to(view.table)
                ui.show(self._table)
                if view.trick and view.trick.cards:
                    ui.tell(facts.trick(ui.t, view), "narration")
            self._arrival.notice_company(view)
            self._table.update(update or replies.Table(view, ()))
        self._tell_held()

    def _tell_held(self) -> None:
        ui = self.ui
        while self._has_arrived and self._held:
            self.chat.hear(news := self._held.pop(0))
            if isinstance(news, replies.Welcome) and (said := while_away(ui.t, news.meanwhile)):
                ui.feed.append(News(said))  # the notice goes with the next trick
                ui.notify(said, "strong")
            elif isinstance(news, replies.Removed):
                ui.notify(ui.t(company.REMOVED, name=news.name), "bad")

    def _explain_closing(self) -> None:
        """A spectator is sent to the lobby, unasked, when the last player leaves the table."""
        view = self._table.view if self._table else None
        if view and view.seat is None and self._has_arrived:
            self.ui.notify(self.ui.t(company.TABLE_CLOSED, name=view.name))

    def notices(self) -> list[Block]:
        invitation = self._hosting.notice(self._invitation) if self._hosting else []
        return [*self._admin.problems(), *invitation]

    def _ways_in(self) -> WaysIn:
        me, route = self.session.me, self._route
        if isinstance(route, Child):
            return WaysIn(me.urls, [Address(host, route.report.port) for host in me.addresses])
        if url := self._environment.page_url():
            return WaysIn([url])
        address = route.address
        # The address that works for this player is the likeliest to work for a friend.
        urls = sorted(me.urls, key=lambda url: f"//{address.host}:" not in url)
        hosts = me.addresses if is_loopback(address.host) else ()
        return WaysIn(urls, [Address(host, address.port) for host in hosts] or [address])
