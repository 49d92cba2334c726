"""Limits how fast a socket is read. It lies beneath any encryption, so every byte counts."""

from collections.abc import Awaitable, Callable

import trio

from donka_process.allowance import Allowance

READ_BYTES = 2048
"""Reads are small, because all of one read is parsed before anyone else has a turn."""


class Wire(trio.abc.HalfCloseableStream):
    def __init__(self, stream: trio.abc.HalfCloseableStream, reading: Allowance) -> None:
        self._stream, self._reading = stream, reading
        self.wait_for_turn: Callable[[], Awaitable[None]] | None = None
        """During a TLS handshake, which is costly, this is awaited after each read."""

    async def pay(self, size: int) -> None:
        if debt := self._reading.borrow(size):
            await trio.sleep(debt)

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        data = await self._stream.receive_some(max_bytes or READ_BYTES)
        await self.pay(len(data))
        if self.wait_for_turn:
            await self.wait_for_turn()
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def send_eof(self) -> None:
        await self._stream.send_eof()

    async def aclose(self) -> None:
        """Closes our half alone. The socket's owner may read what is left, and then closes it."""
        await self.send_eof()
