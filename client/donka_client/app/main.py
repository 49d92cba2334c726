"""The client from start to end, on any display: choose a server, stay there, choose again."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import trio

from donka_client.app.environment import Arguments, Environment
from donka_client.app.sign_in import Connector, GaveUp, Login
from donka_client.net.address import Address
from donka_client.net.routes import Child, Remote, Route
from donka_client.scenes.kind import ORDINARY
from donka_client.scenes.menu import MenuScene, help_page
from donka_client.scenes.settings_page import (
    SettingsScene,
    ask_name,
    language_field,
    typed_settings,
)
from donka_client.scenes.start import Destination, StartScene
from donka_client.text import commands, menus
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import WaitScene, show_info
from donka_client.ui.page import Action
from donka_client.ui.stack import Display, Ui
from donka_protocol.rules import DEFAULT_RULES

if TYPE_CHECKING:
    from donka_client.app.router import Router


class Ending(NamedTuple):
    """What to print once the terminal is itself again."""

    words: str = ""
    failed: bool = False


@asynccontextmanager
async def open_client(
    display: Display, t: Words, arguments: Arguments, environment: Environment
) -> AsyncIterator["Client"]:
    """All that the client starts ends with the block."""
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
        self.ui = Ui(t, display, nursery, self._actions)
        self._arguments, self._environment = arguments, environment
        self._settings = environment.settings
        self._router: Router | None = None
        self._whole, self._on_server = trio.CancelScope(), trio.CancelScope()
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
                        return Ending(trouble.explain(self.ui.t), failed=True)
                    self.ui.report(trouble)
                except GaveUp as choice:
                    if asked_for or choice.quits:
                        break
                else:
                    self._arguments = Arguments()
        return self._ending

    def stop(self) -> None:
        """Ends at once, asking nothing and keeping any seat."""
        if self._router and self._router.leaves_a_game:
            self._ending = Ending(self.ui.t(menus.SAVED))
        self._whole.cancel()

    async def _attend(self) -> None:
        """The end of input ends the client, without a question."""
        await self.ui.display.attend(self.ui)
        if self._router:
            await self._router.leave_finished_table()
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
        from donka_client.app.router import Router  # the start screen needs none of its scenes

        ui, arguments, solo = self.ui, self._arguments, destination == "solo"
        waiting = menus.SHUFFLING if solo else menus.OPENING
        if isinstance(destination, Address):
            waiting = menus.CONNECTING
        name = await self._name(quietly=solo or arguments.table is not None)
        ui.show(WaitScene(ui, ui.t(waiting, address=str(destination))))
        route = self._route(destination, name)
        child = route if isinstance(route, Child) else None
        router = Router(ui, self._environment, child=child, solo=solo)
        login = Login(name, arguments.password, is_provisional=solo and not self._settings.now.name)
        connector = Connector(ui, router.session, route, self._environment.keyring, login)
        self._router, self._on_server = router, trio.CancelScope()
        failure = None
        try:
            with self._on_server:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(router.settle_in, arguments)
                    await connector.run()
        except* (Trouble, GaveUp) as ended:
            failure = ended.exceptions[0]  # raised in here, Python 3.11.3 would group it again
        finally:
            self._router = None
            await route.close()
        if failure:
            raise failure

    async def _name(self, quietly: bool) -> str:
        if name := self._settings.now.name or (self._environment.login_name if quietly else None):
            return name
        ui = self.ui
        question = partial(ui.t, menus.ASK_NAME)
        name = await ask_name(
            ui, question, self._environment.login_name, lambda: [language_field(ui, self._settings)]
        )
        if name is None:
            raise GaveUp
        self._settings.change(name=name)
        return name

    def _route(self, destination: Destination, name: str) -> Route:
        arguments, network = self._arguments, self._environment.network
        if isinstance(destination, Address):
            return Remote(destination, network)
        if destination == "solo":
            # The display sets the pace, so the bots need not.
            deals = [f"--deals={arguments.deals}"] if arguments.deals else []
            return Child(["--solo", "--pace=0", *deals], network)
        password = [f"--password={arguments.password}"] if arguments.password else []
        flags = [f"--name={name}", "--web", *password, *self._environment.server_flags]
        return Child(flags, network)

    def _actions(self) -> list[Action]:
        ui, settings = self.ui, self._settings
        view = self._router.session.view if self._router else None
        kind = self._router.places.navigation.kind if self._router else ORDINARY
        help_ = partial(help_page, ui.t, view.rules if view else DEFAULT_RULES, kind)
        may_go_home = self._router is not None and not self._environment.is_confined

        def leave(command: Command, go: Callable[[], None]) -> Action:
            return ui.task_action(command, partial(self._leave, command, go))

        return [
            *(self._router.actions() if self._router else []),
            ui.action(commands.SETTINGS, lambda: ui.open(SettingsScene(ui, settings))),
            *typed_settings(ui, settings),
            ui.action(commands.HELP, partial(show_info, ui, help_)),
            ui.action(commands.MENU, lambda: ui.open(MenuScene(ui)), listed=False),
            ui.action(commands.LOOK, lambda: ui.display.recite(ui.page()), listed=False),
            *([leave(commands.SERVERS, self._on_server.cancel)] if may_go_home else []),
            leave(commands.QUIT, self.stop),
        ]

    async def _leave(self, command: Command, go: Callable[[], None]) -> None:
        asked_twice, self._leaving = self._leaving == command, command
        try:
            if asked_twice or self._router is None or await self._router.may_leave(command):
                go()
        finally:
            self._leaving = None
