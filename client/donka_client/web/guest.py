"""One guest, for as long as one WebSocket lasts: a whole client, confined to one server."""

import json
import logging
from contextlib import suppress
from functools import partial
from typing import Any

import trio
from websockets.exceptions import ConnectionClosed
from websockets.trio.server import ServerConnection

from donka_client.app.environment import Arguments, Environment
from donka_client.app.main import open_client
from donka_client.net.address import Address
from donka_client.net.discovery import Network
from donka_client.profile.keyring import Keyring
from donka_client.text import browser
from donka_client.text.trouble import Trouble
from donka_client.web import limits, messages
from donka_client.web.display import BrowserDisplay
from donka_client.web.frame import Data
from donka_client.web.gate import GatedStream
from donka_client.web.words import BrowserWords
from donka_protocol.allowance import Allowance
from donka_protocol.limits import MAX_TABLE_NAME

logger = logging.getLogger(__name__)


class _Dismissed(Exception):
    """Not a `Trouble`, which the client would report and carry on."""

    def __init__(self, reason: Trouble) -> None:
        super().__init__(reason)
        self.reason = reason


class Guest:
    def __init__(self, socket: ServerConnection, server: Address, version: str) -> None:
        assert isinstance(socket.stream, GatedStream)
        self._socket, self._stream = socket, socket.stream
        self._server, self._version = server, version
        self._t = BrowserWords("en")
        self._allowance = Allowance(
            limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST, trio.current_time
        )

    async def serve(self) -> None:
        """Whatever goes wrong ends this guest alone, with a last word if they can still hear it."""
        last: Data = {}
        try:
            last = await self._play()
        except* (ConnectionClosed, trio.TooSlowError):
            await trio.aclose_forcefully(self._stream)
        except* _Dismissed as group:
            last = {"ending": _first(group).reason.explain(self._t)}
        except* Exception:
            logger.exception("a guest's client failed")
            last = {"ending": self._t(browser.FAULT)}
        if last:
            with suppress(ConnectionClosed, trio.TooSlowError):
                await self._send(last)

    async def _play(self) -> Data:
        with trio.fail_after(limits.HELLO_WITHIN):
            hello: messages.Hello = await self._receive(messages.Hello)
        if hello.version != self._version:
            return {"reload": True}
        assert self._socket.request
        url = f"{self._socket.request.headers['Origin']}/"  # which `Site` has checked
        display = BrowserDisplay(hello, url, self._send, partial(self._receive, messages.Input))
        t = self._t = display.t
        table = hello.table[:MAX_TABLE_NAME] if hello.table else None
        arguments = Arguments(self._server, table, is_resuming=hello.resuming)
        gate, source = self._stream.gate, self._stream.source
        if refusal := gate.refusal(source):
            raise _Dismissed(refusal)
        gate.count(source, guests=1)
        try:
            environment = self._environment(display, hello)
            async with open_client(display, t, arguments, environment) as client:
                ending = await client.run()
        finally:
            gate.count(source, guests=-1)
        if ending.failed:
            return {"retry": ending.words}
        return {"ending": ending.words or t(browser.GOODBYE)}

    def _environment(self, display: BrowserDisplay, hello: messages.Hello) -> Environment:
        async def dial(host: str, port: int) -> trio.abc.Stream:
            """The one server, whatever is asked for."""
            return await trio.open_tcp_stream(*self._server)

        _, no_troubles = trio.open_memory_channel[Trouble](0)
        return Environment(
            display.settings,
            Keyring(display.storage("keyring", hello.keyring)),
            no_troubles,
            display.download,
            Network(
                dial,
                browse=lambda _: trio.sleep_forever(),
                encrypts_loopback=False,
                password_turn=partial(self._stream.gate.password_turn, self._stream.address),
            ),
            is_confined=True,
        )

    async def _send(self, message: Data) -> None:
        text = json.dumps(message, separators=(",", ":"), ensure_ascii=False, default=vars)
        with trio.fail_after(limits.SEND_WITHIN):
            await self._socket.send(text)

    async def _receive(self, shape: Any) -> Any:
        data = await self._socket.recv()
        if not self._allowance.take():
            raise _Dismissed(Trouble(browser.TOO_FAST, n=limits.MESSAGES_A_SECOND))
        await self._stream.pay(limits.MESSAGE_COST)
        try:
            return messages.read(shape, data)
        except ValueError:
            raise _Dismissed(Trouble(browser.NOT_UNDERSTOOD)) from None


def _first(group: BaseExceptionGroup[_Dismissed]) -> _Dismissed:
    first = group.exceptions[0]
    return _first(first) if isinstance(first, BaseExceptionGroup) else first
