"""Limits how fast a client's socket is read. It lies beneath TLS, so every byte counts."""

from collections.abc import Awaitable, Callable

import trio

from donka_protocol.allowance import Allowance

BYTES_PER_SECOND = 64 * 1024
READ_BYTES = 4096


class Wire(trio.abc.Stream):
    def __init__(self, stream: trio.abc.HalfCloseableStream) -> None:
        self.wait_for_turn: Callable[[], Awaitable[None]] | None = None
        """During a TLS handshake, which is costly, this is awaited after each read."""
        self._stream = stream
        self._reading = Allowance(BYTES_PER_SECOND, 2 * BYTES_PER_SECOND, trio.current_time)

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        data = await self._stream.receive_some(max_bytes or READ_BYTES)
        if delay := self._reading.borrow(len(data)):
            await trio.sleep(delay)
        if self.wait_for_turn:
            await self.wait_for_turn()
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        """Closes our half alone. The socket's owner first reads what is left, then closes it."""
        await self._stream.send_eof()
