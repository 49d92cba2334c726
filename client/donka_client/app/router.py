"""One player's session on a server: passes its news to the scenes, and sees to leaving."""

from contextlib import suppress

import trio

from donka_client.app.environment import Arguments, Environment
from donka_client.app.hosting import Hosting
from donka_client.app.trust import key_actions
from donka_client.net.routes import Child, Route
from donka_client.net.session import Session
from donka_client.net.venue import Venue
from donka_client.scenes.invitation import Invitation, WaysIn
from donka_client.scenes.people.admin import Admin
from donka_client.scenes.people.claims import Claims
from donka_client.scenes.people.me import Me
from donka_client.scenes.places import Places
from donka_client.text import commands, connection, errors, menus
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import Ui
from donka_protocol.replies import Reply
from donka_protocol.text import clean

_FAREWELL_TIMEOUT = 2.0
"""A dead link must not keep anyone from quitting."""


class Router:
    def __init__(self, ui: Ui, environment: Environment, route: Route, venue: Venue) -> None:
        self._ui, self._environment, self._route = ui, environment, route
        session = self.session = Session(self._hear, venue)
        self.places = Places(
            ui, session, environment.settings, environment.save_files, self._notice
        )
        self._navigation = self.places.navigation
        self._welcomed = trio.Event()
        self._hosting = None
        if isinstance(route, Child) and venue.has_company:
            self._hosting = Hosting(ui, session, route, environment.settings)
        self._invitation = Invitation(ui, session, self._ways_in)
        self._me, self._admin = Me(ui, session), Admin(ui, session)
        self.claims = Claims(ui, session)

    @property
    def leaves_a_game(self) -> bool:
        return self._navigation.has_game_to_lose and self._route.is_lasting

    async def settle_in(self, arguments: Arguments) -> None:
        """Goes where the command line asked, once the server has said where the player is."""
        await self._welcomed.wait()
        has_chosen = arguments.is_resuming or self.session.was_claimed
        await self.places.settle_in(
            arguments.table,
            prepared=bool(arguments.deals),
            may_ask=not has_chosen,
            to_learn=arguments.to_learn,
        )
        if isinstance(self._route, Child) and not self._route.is_lasting:
            cause = clean(self._route.report.notice or "")
            self._ui.warn(self._ui.t(errors.TEMPORARY, cause=cause))
        if self._hosting:
            if self._hosting.misses_guests and self._ui.display.is_watched:
                self._invitation.show()
            await self._hosting.await_guests()

    def actions(self) -> list[Action]:
        if not self.places.is_shown:
            return []
        if not self.session.venue.has_company:
            return self.places.actions()
        return [
            self._invitation.action(),
            *self.places.actions(),
            *self._me.actions(),
            *self._admin.actions(),
            *self.claims.actions(),
            *key_actions(self._ui, self.session, is_host=self._hosting is not None),
        ]

    async def may_leave(self, leaving: Command) -> bool:
        """Asks about the guests or the seat, and gives the seat up if told to. False means stay."""
        if not self.session.is_online or self._ui.alert:
            return True
        keep: bool | None = self._navigation.has_game_to_lose
        if self._hosting and (guests := await self._hosting.guests()):
            t, stop = self._ui.t, relabel(leaving, connection.STOP_HOSTING)
            said, stay = [guests, t(connection.HOST_QUITS)], relabel(commands.BACK, menus.STAY)
            if await choose(self._ui, t(leaving.label), said, stay, stop, danger=stop) != stop:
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
        self.places.is_shown = False
        with trio.move_on_after(_FAREWELL_TIMEOUT), suppress(Trouble):
            await self._navigation.go(keep=False)

    def _hear(self, news: Reply) -> None:
        self._welcomed.set()
        if self._hosting:
            self._hosting.hear(news)
        self._me.hear(news)
        self._admin.hear(news)
        self.claims.hear(news)
        self.places.hear(news)

    def _notice(self) -> list[Block]:
        return self._hosting.notice(self._invitation) if self._hosting else []

    def _ways_in(self) -> WaysIn:
        if self._hosting:
            return self._hosting.ways_in()
        if self._environment.page_url:
            return WaysIn([self._environment.page_url])
        address = self._route.address
        assert address, "only the client's own server has none"
        # The address that works for this player is the likeliest to work for a friend.
        urls = sorted(self.session.me.urls, key=lambda url: f"//{address.host}:" not in url)
        return WaysIn(urls, [address])
