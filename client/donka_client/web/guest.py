"""One guest: a whole client, confined to one server, that outlasts its tab's WebSockets.

When the tab goes, by a reload or a locked phone, the client stays as it is and only its link to
the server is cut. It dials again when the tab is back. So the server knows who is really there,
and a guest finds the same form, puzzle or page, just as a terminal does after a dropped link.
"""

import logging
import math
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from donka_client.app.environment import Arguments, Environment
from donka_client.app.main import open_client
from donka_client.net.address import Address
from donka_client.net.discovery import Network
from donka_client.net.session import Refused
from donka_client.profile.keyring import Keyring
from donka_client.text import browser, errors
from donka_client.text.trouble import Trouble
from donka_client.web import limits
from donka_client.web.display import BrowserDisplay
from donka_client.web.messages import Hello
from donka_client.web.tab import Tab
from donka_process.brake import Brake
from donka_process.signals import until_first_ends
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_TABLE_NAME

logger = logging.getLogger(__name__)


class GameServer:
    """The one server that guests play on."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._brake, self._one_at_a_time = Brake(limits.PAUSE_AFTER_WRONG_GUESS), trio.Lock()

    @asynccontextmanager
    async def password_turn(self, address: str) -> AsyncIterator[None]:
        """A server on another machine brakes all its guests as one address. So each
        address is braked here first, and one guesser cannot fill the server's queue."""
        async with self._brake.turn(address), self._one_at_a_time:
            try:
                yield
                return
            except Refused as refusal:
                if refusal.code == Code.WRONG_PASSWORD:
                    raise
                other_refusal = refusal
        raise other_refusal  # outside the brake, since the password was not at fault


class Guest:
    def __init__(self, server: GameServer, tab: Tab, hello: Hello) -> None:
        self.ticket, self.tab = secrets.token_urlsafe(), tab
        self.left_at = math.inf
        """When the tab last went away."""
        self._server = server
        self._display = BrowserDisplay(hello, self.ticket, self._next_tab)
        table = hello.table[:MAX_TABLE_NAME] if hello.table else None
        self._arguments = Arguments(server.address, table, is_resuming=hello.resuming)
        self._link: trio.SocketStream | None = None
        self._came_back, self._scope = trio.Event(), trio.CancelScope()
        tab.t = self._display.t

    def take(self, tab: Tab, hello: Hello) -> None:
        """Moves to the new WebSocket of the same tab, or of a copy of it."""
        self.tab.dismiss(errors.PLAYING_ELSEWHERE)
        self.tab, tab.t = tab, self._display.t
        self._display.compare_storage(hello)
        self._came_back.set()
        self._came_back = trio.Event()

    def end(self) -> None:
        self.tab.dismiss(errors.PLAYING_ELSEWHERE)
        self._scope.cancel()

    async def run(self) -> None:
        """A fault ends this guest alone, with a last word if they can still hear it."""
        display = self._display
        try:
            with self._scope:
                environment = self._environment()
                async with open_client(display, display.t, self._arguments, environment) as client:
                    ending = await client.run()
                if ending.failed and not ending.is_final:
                    self.tab.close(retry=ending.words)
                else:
                    self.tab.close(ending=ending.words or display.t(browser.GOODBYE))
        except* Exception:
            logger.exception("a guest's client failed")
            self.tab.dismiss(browser.FAULT)

    def _environment(self) -> Environment:
        _, no_troubles = trio.open_memory_channel[Trouble](0)
        network = Network(
            self._dial,
            browse=lambda _: trio.sleep_forever(),
            trusts_loopback=True,
            password_turn=lambda: self._server.password_turn(self.tab.stream.address),
            pause=self._pause,
            guest=lambda: self.tab.stream.address,
        )
        return Environment(
            self._display.settings,
            Keyring(self._display.keyring),
            no_troubles,
            self._display.download,
            network,
            is_confined=True,
            page_url=lambda: self.tab.invitation(),
        )

    async def _dial(self, host: str, port: int) -> trio.abc.Stream:
        """Reaches the one server, whatever address is asked for."""
        self._link = await trio.open_tcp_stream(*self._server.address)
        return self._link

    async def _pause(self, seconds: float) -> None:
        """Waits before the client dials again: for the tab if it is away, and no longer."""
        if not self.tab.closed.is_set():
            with trio.move_on_after(seconds):
                await self._came_back.wait()
        await self._until_present()

    async def _until_present(self) -> None:
        while self.tab.closed.is_set():
            await self._came_back.wait()

    async def _next_tab(self) -> Tab | None:
        """Returns the open tab, waiting for one if need be. None means that none came in time."""
        if self.tab.closed.is_set():
            self.left_at = trio.current_time()
            with trio.move_on_after(limits.CLIENT_KEPT_FOR):
                await until_first_ends(self._until_present, self._stay_offline)
        return None if self.tab.closed.is_set() else self.tab

    async def _stay_offline(self) -> None:
        """The link is cut only once the guest is in, so that a claim outlasts a reload."""
        while True:
            if self._link and self._display.has_arrived and self.tab.closed.is_set():
                with suppress(OSError):
                    self._link.socket.shutdown(socket.SHUT_RDWR)
            await self._display.next_change()
