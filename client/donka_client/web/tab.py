"""One WebSocket from one tab of a browser: sealed JSON messages both ways, within the limits."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import trio
from websockets.exceptions import ConnectionClosed
from websockets.trio.server import ServerConnection

from donka_client.text import browser
from donka_client.text.phrase import Phrase
from donka_client.web import limits, messages
from donka_client.web.gate import GatedStream
from donka_client.web.messages import Data, Hello, Input
from donka_client.web.seal import Seal
from donka_client.web.words import BrowserWords
from donka_process.allowance import Allowance
from donka_process.signals import until_first_ends


class Tab:
    """Only the task in `serve` uses the socket. Others can then be cancelled at any point, and
    never leave a message sealed but unsent, which would put the seal out of step."""

    def __init__(self, socket: ServerConnection, invitation: Callable[[], str]) -> None:
        assert isinstance(socket.stream, GatedStream)
        self._socket, self.stream = socket, socket.stream
        self.invitation = invitation
        """Gives the URL that this guest can pass on to others."""
        self.t = BrowserWords("en")
        self.closed = trio.Event()
        self._last_word: Data = {}
        self._inbox, self.inputs = trio.open_memory_channel[Input](0)
        self._outbox, self._outgoing = trio.open_memory_channel[Data](0)
        self._allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)

    async def send(self, message: Data) -> None:
        with suppress(trio.ClosedResourceError):
            await self._outbox.send(message)

    def close(self, **last_word: str) -> None:
        if not self.closed.is_set():
            self._last_word = last_word
            self.closed.set()
            self._outbox.close()

    def dismiss(self, reason: Phrase, **values: object) -> None:
        self.close(ending=self.t(reason, **values))

    async def ask_to_reload(self) -> None:
        """Tells a page of another version to reload. This holds no secret, so it goes unsealed."""
        with suppress(ConnectionClosed):
            await self._socket.send(json.dumps({"reload": True}))

    async def serve(self, opening: str, admit: Callable[["Tab", Hello], None]) -> None:
        """Seals the socket, gives its hello to `admit`, and carries messages until it closes."""
        try:
            with trio.fail_after(limits.HELLO_WITHIN):
                self._seal = Seal(bytes.fromhex(opening))
                await self._socket.send(self._seal.answer)
                if hello := await self._receive(Hello):
                    self.t = BrowserWords(hello.language)
                    admit(self, hello)
            await until_first_ends(self._keep_reading, self._keep_writing)
        except* (ConnectionClosed, trio.TooSlowError, ValueError):
            self.close()
            await trio.aclose_forcefully(self.stream)
        finally:
            self.close()

    async def _keep_reading(self) -> None:
        while not self.closed.is_set() and (message := await self._receive(Input)):
            await self._inbox.send(message)
        await trio.sleep_forever()  # the writer ends the connection, after the last word

    async def _keep_writing(self) -> None:
        async for message in self._outgoing:
            await self._write(message)
        if self._last_word:
            await self._write(self._last_word)

    async def _write(self, message: Data) -> None:
        text = json.dumps(message, separators=(",", ":"), ensure_ascii=False, default=vars)
        with trio.fail_after(limits.SEND_WITHIN):
            await self._socket.send(self._seal.seal(text.encode()))

    async def _receive(self, shape: Any) -> Any:
        """Returns None if the tab has been dismissed for what it sent."""
        sealed = await self._socket.recv(decode=False)
        if not self._allowance.take():
            self.dismiss(browser.TOO_FAST, n=limits.MESSAGES_A_SECOND)
            return None
        await self.stream.pay(limits.MESSAGE_COST)
        try:
            return messages.read(shape, self._seal.unseal(sealed))
        except ValueError:
            self.dismiss(browser.NOT_UNDERSTOOD)
            return None
