"""The client from start to end, in either mode: choose a server, stay there, choose again."""

import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

import trio

from donka_client.connector import Connector, GaveUp, Login
from donka_client.keyring import Keyring
from donka_client.net.address import Address
from donka_client.net.discovery import Browse, browse_network
from donka_client.net.routes import Child, Remote, Route
from donka_client.page import Action
from donka_client.scenes.menu import MenuScene, help_page
from donka_client.scenes.preferences import SettingsScene, ask_name, language_field, typed_settings
from donka_client.scenes.questions import Interlude, Leaflet
from donka_client.scenes.start import Destination, StartScene
from donka_client.settings import Settings, login_name
from donka_client.text import commands, places
from donka_client.text.phrase import Command
from donka_client.text.words import Words
from donka_client.ui import Display, Trouble, Ui
from donka_client.visit import Visit


@dataclass(frozen=True)
class Wishes:
    """What the command line asked for."""

    destination: Destination | None = None
    table: str | None = None
    password: str | None = None
    deals: Path | None = None
    name: str | None = None


@dataclass(frozen=True)
class Surroundings:
    """The client's ways into the machine and its network."""

    settings: Settings
    keyring: Keyring
    export_folders: list[Path]
    browse: Browse = browse_network
    server_flags: Sequence[str] = ()


class Ending(NamedTuple):
    """What to print once the terminal is itself again."""

    words: str = ""
    failed: bool = False


class Mode(Display, Protocol):
    """The full screen or the plain mode."""

    async def attend(self, ui: Ui) -> None:
        """Shows `ui` and feeds it what the player does, until there is no more input."""


async def play(mode: Mode, t: Words, wishes: Wishes, surroundings: Surroundings) -> Ending:
    async with trio.open_nursery() as nursery:
        ui = Ui(t, mode, nursery)
        journey = Journey(ui, wishes, surroundings)

        async def attend() -> None:
            await mode.attend(ui)
            await journey.finish()

        nursery.start_soon(journey.heed_signals)
        nursery.start_soon(attend)
        ending = await journey.run()
        nursery.cancel_scope.cancel()
    return ending


class Journey:
    def __init__(self, ui: Ui, wishes: Wishes, surroundings: Surroundings) -> None:
        self._ui, self._wishes, self._around = ui, wishes, surroundings
        self._settings = surroundings.settings
        self._visit: Visit | None = None
        self._whole, self._stay = trio.CancelScope(), trio.CancelScope()
        self._ending = Ending()
        self._leaving: Command | None = None
        ui.everywhere = self._actions
        ui.show(Interlude(ui, "", ""))
        for file in (self._settings.file, surroundings.keyring.file):
            file.report_to(lambda trouble: ui.warn(trouble.explain(ui.t)))

    async def run(self) -> Ending:
        if self._wishes.name:
            self._settings.change(name=self._wishes.name)
        with self._whole:
            while True:
                asked_for = self._wishes.destination
                destination = asked_for or await self._start_screen()
                try:
                    await self._go_to(destination)
                except Trouble as trouble:
                    if asked_for:
                        return Ending(trouble.explain(self._ui.t), failed=True)
                    self._ui.notify(trouble.explain(self._ui.t), "bad")
                except GaveUp as choice:
                    if asked_for or choice.quits:
                        break
                else:
                    self._wishes = Wishes()
        return self._ending

    def stop(self) -> None:
        """Ends at once, asking nothing and keeping any seat."""
        if self._visit and self._visit.leaves_a_game:
            self._ending = Ending(self._ui.t(places.SAVED))
        self._whole.cancel()

    async def finish(self) -> None:
        """Ends without a question, as when input ends."""
        if self._visit:
            await self._visit.leave_finished_table()
        self.stop()

    async def heed_signals(self) -> None:
        fatal = [signal.SIGTERM]
        if sys.platform != "win32":
            fatal += [signal.SIGHUP, signal.SIGQUIT]
        with trio.open_signal_receiver(signal.SIGINT, *fatal) as received:
            async for number in received:
                if number == signal.SIGINT and self._ui.t.spoken and self._ui.display.is_watched:
                    self._ui.perform(commands.QUIT)  # in plain mode, this is the Ctrl-C key
                else:
                    self.stop()

    async def _start_screen(self) -> Destination:
        start = StartScene(self._ui, self._settings, self._around.browse)
        return await start.choose(self._around.keyring.addresses())

    async def _go_to(self, destination: Destination) -> None:
        ui, wishes, solo = self._ui, self._wishes, destination == "solo"
        waiting = places.SHUFFLING if solo else places.OPENING
        if isinstance(destination, Address):
            waiting = places.CONNECTING
        name = await self._name(quietly=solo or wishes.table is not None)
        ui.show(Interlude(ui, "", ui.t(waiting, address=str(destination))))
        route = self._route(destination, name)
        child = route if isinstance(route, Child) else None
        visit = Visit(
            ui,
            self._settings,
            self._around.export_folders,
            self._around.browse,
            child=child,
            solo=solo,
        )
        login = Login(name, wishes.password, is_provisional=solo and not self._settings.now.name)
        connector = Connector(ui, visit.session, route, self._around.keyring, login)
        self._visit, self._stay = visit, trio.CancelScope()
        try:
            with self._stay:
                await _together(
                    connector.run, partial(visit.settle_in, wishes.table, wishes.deals is not None)
                )
        finally:
            self._visit, self._settings.on_change = None, lambda: None
            await route.close()

    async def _name(self, quietly: bool) -> str:
        if self._settings.now.name or quietly:
            return self._settings.now.name or login_name()
        ui = self._ui
        question = partial(ui.t, places.ASK_NAME)
        name = await ask_name(
            ui, question, login_name(), lambda: [language_field(ui, self._settings)]
        )
        if name is None:
            raise GaveUp
        self._settings.change(name=name)
        return name

    def _route(self, destination: Destination, name: str) -> Route:
        wishes = self._wishes
        if isinstance(destination, Address):
            return Remote(destination, self._around.browse)
        if destination == "solo":
            # The display sets the pace, so the bots need not.
            return Child(
                ["--solo", "--pace=0", *([f"--deals={wishes.deals}"] if wishes.deals else [])]
            )
        password = [f"--password={wishes.password}"] if wishes.password else []
        return Child([f"--name={name}", *password, *self._around.server_flags])

    def _actions(self) -> list[Action]:
        ui, settings = self._ui, self._settings

        def leave(command: Command, go: Callable[[], None]) -> Action:
            return ui.errand(command, partial(self._leave, command, go))

        return [
            *(self._visit.actions() if self._visit else []),
            ui.action(commands.SETTINGS, lambda: ui.open(SettingsScene(ui, settings))),
            *typed_settings(ui, settings),
            ui.action(commands.HELP, Leaflet(ui, partial(help_page, ui.t)).show),
            ui.action(commands.MENU, lambda: ui.open(MenuScene(ui)), listed=False),
            ui.action(commands.LOOK, lambda: ui.display.recite(ui.top.page()), listed=False),
            *([leave(commands.SERVERS, self._stay.cancel)] if self._visit else []),
            leave(commands.QUIT, self.stop),
        ]

    async def _leave(self, command: Command, go: Callable[[], None]) -> None:
        asked_twice, self._leaving = self._leaving == command, command
        try:
            if asked_twice or self._visit is None or await self._visit.may_leave(command):
                go()
        finally:
            self._leaving = None


async def _together(
    main: Callable[[], Awaitable[None]], side: Callable[[], Awaitable[None]]
) -> None:
    """Runs both, and raises what `main` raises as it is, rather than in a group."""
    async with trio.open_nursery() as nursery:
        nursery.start_soon(side)
        try:
            await main()
            return
        except (Trouble, GaveUp) as error:
            failure = error
        finally:
            nursery.cancel_scope.cancel()
    raise failure
