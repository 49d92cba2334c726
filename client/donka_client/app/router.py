"""The client's stay on one server: its session, the hosting if any, and leaving."""

from contextlib import suppress

import trio

from donka_client.app.environment import Arguments, Environment
from donka_client.app.hosting import Hosting
from donka_client.app.trust import exposure, key_actions
from donka_client.net.routes import Child
from donka_client.net.session import Session
from donka_client.net.venue import ALONE, SHARED
from donka_client.scenes.places import Places
from donka_client.text import commands, errors, menus
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import Ui

_FAREWELL_TIMEOUT = 2.0
"""A dead link must not keep anyone from quitting."""


class Router:
    def __init__(
        self, ui: Ui, environment: Environment, *, child: Child | None, solo: bool
    ) -> None:
        self._ui, self._child = ui, child
        self.session = Session(lambda news: self.places.hear(news), ALONE if solo else SHARED)
        self.places: Places = Places(
            ui, self.session, environment.settings, environment.save_files, self._invitation
        )
        self._navigation = self.places.navigation
        self._hosting = None
        if child and not solo:
            self._hosting = Hosting(ui, self.session, child, environment.network)

    @property
    def leaves_a_game(self) -> bool:
        temporary = self._child is not None and self._child.report.temporary
        return self._navigation.has_game_to_lose and not temporary

    async def settle_in(self, arguments: Arguments) -> None:
        """Goes where the command line asked, once the server has said where we are."""
        await self.places.settle_in(
            arguments.table, prepared=bool(arguments.deals), may_ask=not arguments.is_resuming
        )
        if self._child and self._child.report.temporary:
            self._ui.warn(self._ui.t(errors.TEMPORARY))
        if self._hosting:
            await self._hosting.await_guests()

    def actions(self) -> list[Action]:
        if not self.places.is_shown:
            return []
        return [
            *self.places.actions(),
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
        self.places.is_shown = False
        with trio.move_on_after(_FAREWELL_TIMEOUT), suppress(Trouble):
            await self._navigation.go(keep=False)

    def _invitation(self) -> list[Block]:
        if self._hosting:
            return self._hosting.invitation()
        return exposure(self._ui, self.session)
