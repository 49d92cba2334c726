"""Counts and paces connections by where they come from, so that no address crowds out another."""

from contextlib import suppress
from functools import lru_cache

import trio

from donka_client.web import limits
from donka_process.allowance import Allowance
from donka_process.wire import Wire
from donka_protocol.addresses import is_loopback

UNKNOWN_ADDRESS = ""
"""The address of a guest whose proxy did not say where they are."""

_ADDRESSES_REMEMBERED = 4 * limits.MAX_CONNECTIONS


class Gate:
    """The streams from one address share one allowance of bytes, and are counted by it."""

    def __init__(self) -> None:
        self.streams: set[GatedStream] = set()
        self._allowance_of = lru_cache(_ADDRESSES_REMEMBERED)(lambda address: _new_allowance())

    def admit(self, stream: trio.SocketStream) -> "GatedStream | None":
        gated = GatedStream(stream, self)
        has_room = len(self.streams) < limits.MAX_CONNECTIONS
        # A proxy or a tunnel on this machine brings many guests from one address.
        if has_room and (gated.is_local or gated.count_as(gated.address)):
            self.streams.add(gated)
            return gated
        return None

    def room_for(self, address: str) -> Allowance | None:
        """Returns the address's allowance, unless it has as many streams as it may."""
        allowance = self._allowance_of(address)
        sharing = sum(each.source is allowance for each in self.streams)
        return allowance if sharing < limits.MAX_CONNECTIONS_PER_ADDRESS else None


class GatedStream(Wire):
    def __init__(self, stream: trio.SocketStream, gate: Gate) -> None:
        self._gate, self.source = gate, _new_allowance()
        self.address: str = stream.socket.getpeername()[0]
        self.is_local = _is_this_machine(self.address, stream.socket.getsockname()[0])
        """Whether the other end is on this machine, as a proxy must be to be believed."""
        super().__init__(stream, self.source)

    def count_as(self, address: str) -> bool:
        """Takes its own address, or one that a proxy gave. False if that has no room left."""
        if source := self._gate.room_for(address):
            self.address, self.source, self._reading = address, source, source
        return source is not None

    async def aclose(self) -> None:
        self._gate.streams.discard(self)
        await self._stream.aclose()


class GatedListener(trio.abc.Listener[GatedStream]):
    def __init__(self, listener: trio.SocketListener, gate: Gate) -> None:
        self._listener, self._gate, self.socket = listener, gate, listener.socket

    async def accept(self) -> GatedStream:
        while True:
            stream = await self._listener.accept()
            with suppress(OSError):  # the browser has hung up already
                if gated := self._gate.admit(stream):
                    return gated
            await stream.aclose()

    async def aclose(self) -> None:
        await self._listener.aclose()


def _new_allowance() -> Allowance:
    return Allowance(limits.BYTES_A_SECOND, limits.BYTE_BURST)


def _is_this_machine(address: str, own_address: str) -> bool:
    return is_loopback(address) or address == own_address
