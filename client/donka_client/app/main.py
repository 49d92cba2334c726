"""The client from start to end, on any display: choose a server, stay there, choose again."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import trio

from donka_client.app.environment import Arguments, Environment, GaveUp
from donka_client.scenes.menu import MenuScene
from donka_client.scenes.people.names import ask_name
from donka_client.scenes.settings_page import language_field, open_settings, typed_settings
from donka_client.scenes.start import Destination, StartScene
from donka_client.text import commands, menus, people
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import WaitScene, show_info
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Display, Ui
from donka_protocol.rules import DEFAULT_RULES

if TYPE_CHECKING:
    from donka_client.app.on_server import OnServer


class Ending(NamedTuple):
    """What to tell the player once the display has closed."""

    words: str = ""
    failed: bool = False
    is_final: bool = False
    """Whether the server turned the player away, so that trying again is of no use."""


@asynccontextmanager
async def open_client(
    display: Display, t: Words, arguments: Arguments, environment: Environment
) -> AsyncIterator["Client"]:
    """Every task that the client starts is cancelled when the block ends."""
    async with trio.open_nursery() as nursery:
        yield Client(display, t, arguments, environment, nursery)
        nursery.cancel_scope.cancel()


class Client:
    def __init__(
        self,
        display: Display,
        t: Words,
        arguments: Arguments,
        environment: Environment,
        nursery: trio.Nursery,
    ) -> None:
        self.ui = Ui(t, display, nursery, self._actions, lambda: environment.settings.now.bell)
        self._arguments, self._environment = arguments, environment
        self._settings = environment.settings
        self._server: OnServer | None = None
        self._whole = trio.CancelScope()
        self._ending = Ending()
        self._leaving: Command | None = None
        self.ui.show(WaitScene(self.ui, ""))
        nursery.start_soon(self._attend)
        nursery.start_soon(self._warn_of_storage)

    async def run(self) -> Ending:
        if self._arguments.name:
            self._settings.change(name=self._arguments.name)
        with self._whole:
            while True:
                asked_for = self._arguments.destination
                destination = asked_for or await self._start_screen()
                try:
                    await self._go_to(destination)
                except Trouble as trouble:
                    if asked_for:
                        return Ending(trouble.explain(self.ui.t), True, trouble.is_final)
                    self.ui.report(trouble)
                except GaveUp as choice:
                    if asked_for or choice.quits:
                        break
                else:
                    self._arguments = Arguments()
        return self._ending

    def stop(self) -> None:
        """Ends at once, asking nothing and keeping any seat."""
        if self._server and self._server.place.leaves_a_game:
            self._ending = Ending(self.ui.t(menus.SAVED))
        self._whole.cancel()

    async def _attend(self) -> None:
        """The end of input ends the client, without a question."""
        await self.ui.display.attend(self.ui)
        if self._server:
            await self._server.place.leave_finished_table()
        self.stop()

    async def _warn_of_storage(self) -> None:
        async for trouble in self._environment.storage_troubles:
            self.ui.warn(trouble.explain(self.ui.t))

    async def _start_screen(self) -> Destination:
        start = StartScene(
            self.ui, self._settings, self._environment.network, self._environment.login_name
        )
        return await start.choose(self._environment.keyring.addresses())

    async def _go_to(self, destination: Destination) -> None:
        # The start screen needs none of this, and is drawn sooner without it.
        from donka_client.app.on_server import OnServer

        arguments = self._arguments
        if destination == "lessons":
            destination, arguments = "solo", replace(arguments, to_learn=True)
        elif destination == "hosted game":
            destination, arguments = "host", replace(arguments, is_resuming=True)
        name = await self._name(quietly=destination == "solo" or arguments.table is not None)
        self._server = OnServer(self.ui, self._environment, arguments, destination, name)
        try:
            await self._server.run()
        finally:
            self._server = None

    async def _name(self, quietly: bool) -> str:
        ui, login_name = self.ui, self._environment.login_name
        if name := self._settings.now.name or (login_name if quietly else None):
            return name
        name = await ask_name(
            ui,
            people.ASK_NAME,
            default=login_name,
            extras=lambda _: [language_field(ui, self._settings)],
        )
        if name is None:
            raise GaveUp
        self._settings.change(name=name)
        return name

    def _actions(self) -> list[Action]:
        ui, settings, server = self.ui, self._settings, self._server
        may_go_home = not self._environment.is_confined

        def leave(command: Command, go: Callable[[], None]) -> Action:
            return ui.action(command, partial(self._leave, command, go))

        return [
            *(server.actions() if server else []),
            ui.action(commands.SETTINGS, partial(open_settings, ui, settings)),
            *typed_settings(ui, settings),
            ui.action(commands.HELP, partial(show_info, ui, self._help)),
            ui.action(commands.MENU, lambda: ui.open(MenuScene(ui)), listed=False),
            ui.action(commands.LOOK, lambda: ui.display.recite(ui.page()), listed=False),
            *([leave(commands.SERVERS, server.end)] if server and may_go_home else []),
            leave(commands.QUIT, self.stop),
        ]

    def _help(self) -> Page:
        # These bring in the protocol's views, which would slow the first screen.
        from donka_client.scenes.help import help_page
        from donka_client.scenes.table_kind import ORDINARY

        view = self._server.place.session.view if self._server else None
        kind = self._server.place.navigation.kind if self._server else ORDINARY
        return help_page(self.ui.t, view.rules if view else DEFAULT_RULES, kind)

    async def _leave(self, command: Command, go: Callable[[], None]) -> None:
        asked_twice, self._leaving = self._leaving == command, command
        try:
            if asked_twice or self._server is None or await self._server.place.may_leave(command):
                go()
        finally:
            self._leaving = None
