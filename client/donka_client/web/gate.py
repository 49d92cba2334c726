"""Counts and paces connections by where they come from, so that no address crowds out another."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache

import trio

from donka_client.text import browser
from donka_client.text.trouble import Trouble
from donka_client.web import limits
from donka_protocol.addresses import is_loopback
from donka_protocol.allowance import Allowance

_ADDRESSES_REMEMBERED = 4 * limits.MAX_CONNECTIONS
_READ_SIZE = 2048
"""All that one read brings is parsed before any other guest has a turn."""


@dataclass
class Source:
    """What one address is using."""

    connections: int = 0
    guests: int = 0
    reading: Allowance = field(
        default_factory=lambda: Allowance(
            limits.BYTES_A_SECOND, limits.BYTE_BURST, trio.current_time
        )
    )


@dataclass
class _Guesser:
    turn: trio.Lock = field(default_factory=trio.Lock)
    barred_until: float = -math.inf


class Gate:
    def __init__(self) -> None:
        self._all = Source()
        self._source_of = lru_cache(_ADDRESSES_REMEMBERED)(lambda address: Source())
        self._guesser_at = lru_cache(_ADDRESSES_REMEMBERED)(lambda address: _Guesser())
        self._guessing = trio.Lock()

    def admit(self, stream: trio.SocketStream) -> "GatedStream | None":
        address = stream.socket.getpeername()[0]
        # A proxy or a tunnel on this machine brings many guests from one address.
        source = Source() if is_loopback(address) else self._source_of(address)
        if (
            self._all.connections >= limits.MAX_CONNECTIONS
            or source.connections >= limits.MAX_CONNECTIONS_PER_ADDRESS
        ):
            return None
        gated = GatedStream(stream, self, source, address)
        self.count(source, connections=1)
        return gated

    def count(self, source: Source, *, connections: int = 0, guests: int = 0) -> None:
        for each in (source, self._all):
            each.connections += connections
            each.guests += guests

    def refusal(self, source: Source) -> Trouble | None:
        """Why one more guest cannot come in."""
        if source.guests >= limits.MAX_GUESTS_PER_ADDRESS:
            return Trouble(browser.FULL_FOR_ADDRESS, n=limits.MAX_GUESTS_PER_ADDRESS)
        if self._all.guests >= limits.MAX_GUESTS:
            return Trouble(browser.FULL, n=limits.MAX_GUESTS)
        return None

    @asynccontextmanager
    async def password_turn(self, address: str) -> AsyncIterator[None]:
        """The server brakes guesses by address, and to it all guests have ours. So they take
        turns, in order, and an address waits after any try that did not let it in."""
        guesser = self._guesser_at(address)
        async with guesser.turn:
            await trio.sleep_until(guesser.barred_until)
            async with self._guessing:
                # Barred beforehand, so that hanging up before the answer does not get round it.
                guesser.barred_until = trio.current_time() + limits.PAUSE_AFTER_WRONG_GUESS
                yield
                guesser.barred_until = -math.inf


class GatedStream(trio.abc.HalfCloseableStream):
    def __init__(self, stream: trio.SocketStream, gate: Gate, source: Source, address: str) -> None:
        self._stream, self.gate, self.source, self.address = stream, gate, source, address
        self.own_address: str = stream.socket.getsockname()[0]
        self._is_counted = True

    async def pay(self, size: int) -> None:
        if debt := self.source.reading.borrow(size):
            await trio.sleep(debt)

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        data = await self._stream.receive_some(max_bytes or _READ_SIZE)
        await self.pay(len(data))
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def send_eof(self) -> None:
        await self._stream.send_eof()

    async def aclose(self) -> None:
        if self._is_counted:
            self._is_counted = False
            self.gate.count(self.source, connections=-1)
        await self._stream.aclose()


class GatedListener(trio.abc.Listener[GatedStream]):
    def __init__(self, listener: trio.SocketListener, gate: Gate) -> None:
        self._listener, self._gate, self.socket = listener, gate, listener.socket

    async def accept(self) -> GatedStream:
        while True:
            stream = await self._listener.accept()
            with suppress(OSError):  # it has hung up already
                if gated := self._gate.admit(stream):
                    return gated
            await stream.aclose()

    async def aclose(self) -> None:
        await self._listener.aclose()
