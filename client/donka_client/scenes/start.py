"""The start screen: the servers that answer, and the ways to play without one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

import trio

from donka_client.net.address import Address, parse_address
from donka_client.net.discovery import Network, ServerFinder
from donka_client.profile.settings import Settings
from donka_client.scenes.people.names import ask_name, checked_name
from donka_client.scenes.settings_page import language_field
from donka_client.text import commands, connection, menus, people
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import ask_text
from donka_client.ui.page import Action, Logo, Page
from donka_client.ui.stack import Scene, Ui
from donka_protocol.text import name_key

Destination: TypeAlias = Address | Literal["solo", "lessons", "host", "hosted game"]

_FIRST_LOOK = 2.0
"""A script waits this long, which is enough to find the servers that are already up."""
_EXPLAIN_AFTER = 4.0


class StartScene(Scene):
    def __init__(self, ui: Ui, settings: Settings, network: Network, login_name: str) -> None:
        super().__init__(ui)
        self._settings, self._login_name = settings, login_name
        self._finder = ServerFinder(network, ui.display.refresh)
        self._opened = trio.current_time()
        self._search = trio.CancelScope()
        self._choice: Destination = "solo"

    async def choose(self, known: Iterable[Address]) -> Destination:
        """Keeps looking until the player has chosen."""
        self.ui.show(self)
        self.ui.at(self._opened + _EXPLAIN_AFTER, self.ui.display.refresh)
        with self._search:
            await trio.sleep(0.03)  # lets the screen be drawn before the search's slow imports
            await self._finder.run(known)
        return self._choice

    def is_busy(self) -> bool:
        looking = not self._finder.servers and trio.current_time() < self._opened + _FIRST_LOOK
        return self._search.cancel_called or (looking and self.ui.is_scripted)

    def page(self) -> Page:
        t, servers = self.t, self._finder.servers
        patient = trio.current_time() < self._opened + _EXPLAIN_AFTER
        name = self.ui.action(commands.NAME, self._rename, with_text=True)
        return Page(
            title="",
            blocks=[Logo(t(menus.LOGO), t(menus.TAGLINE))],
            options=[
                *self._go_on(),
                *map(self._join, servers),
                self.ui.action(commands.SOLO, partial(self._go, "solo")),
                self.ui.action(commands.HOST, partial(self._go, "host")),
                self.ui.action(commands.LEARN, partial(self._go, "lessons")),
                replace(self.ui.action(commands.ADDRESS, self._ask), take=self._go_typed),
                replace(name, value=self._settings.now.name or self._login_name, takes_text=True),
                language_field(self.ui, self._settings),
            ],
            footnote="" if servers else t(menus.LOOKING if patient else menus.NONE_FOUND),
        )

    def understand(self, line: str) -> bool:
        if looks_like_address := ("." in line or ":" in line) and " " not in line:
            self._go_typed(line)
        return looks_like_address

    def _go_on(self) -> list[Action]:
        label, value = self.t(connection.GO_ON_SAVED), self.t(connection.HOSTS_AGAIN)
        action = self.ui.action(commands.OK, partial(self._go, "hosted game"), label)
        return [replace(action, value=value)] if self._settings.now.hosted_game else []

    def _join(self, address: Address) -> Action:
        greeting = self._finder.answers[address]
        lock = self.t(menus.NEEDS_PASSWORD) if greeting.password else ""
        return Action(
            self.t(commands.CONNECT.label, name=greeting.name),
            partial(self._go, address),
            commands.CONNECT,
            take=self._go_typed,
            value=self.t.joined(str(address), lock),
            subject=greeting.id,
        )

    def _go(self, choice: Destination) -> None:
        self._choice = choice
        self._search.cancel()

    def _go_typed(self, typed: str) -> None:
        found = self._finder.answers.items()
        named = [address for address, said in found if name_key(said.name) == name_key(typed)]
        try:
            self._go(named[0] if named else parse_address(typed))
        except Trouble as trouble:
            self.ui.report(trouble)

    async def _ask(self) -> None:
        question = partial(self.t, connection.ASK_ADDRESS)
        if typed := await ask_text(self.ui, connection.ADDRESS, question):
            self._go_typed(typed)

    async def _rename(self, typed: str = "") -> None:
        now = self._settings.now.name or self._login_name
        if name := typed or await ask_name(self.ui, people.ASK_NAME, default=now):
            self._settings.change(name=checked_name(name))
