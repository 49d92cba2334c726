"""One client's stream: frames in, frames out, and a bound on all that it can cost."""

import itertools
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any

import trio

from donka_process.allowance import Allowance
from donka_process.wire import READ_BYTES, Wire
from donka_protocol import codec, replies
from donka_protocol.errors import FATAL, Refusal
from donka_protocol.limits import SILENCE_LIMIT
from donka_server.net.handshakes import Handshakes
from donka_server.storage.disk import Disk

logger = logging.getLogger(__name__)

MAX_CONNECTIONS = 10_000
MAX_UNSENT_BYTES = 256 * 1024
BYTES_PER_SECOND = 64 * 1024

_PARTING_SECONDS = 1.0
_LINK_FAULTS = (trio.BrokenResourceError, trio.ClosedResourceError, trio.EndOfChannel)

_serials = itertools.count()


class Connection:
    def __init__(self, stream: trio.abc.HalfCloseableStream, peer: str, disk: Disk) -> None:
        self.peer = peer
        """The address at the other end of the socket."""
        self.address = peer
        """The address that the log and the limits go by. A browser guest's is not the peer's."""
        self.serial = next(_serials)
        """A connection that was accepted later has a higher number."""
        self._after_sync = disk.after_sync
        self.accepted_at = self._heard_at = trio.current_time()
        reading = Allowance(BYTES_PER_SECOND, 2 * BYTES_PER_SECOND)
        self._socket, self._wire = stream, Wire(stream, reading)
        self._stream: trio.abc.Stream = self._wire
        self._frames = codec.FrameReader.for_requests()
        self._unsent = bytearray()
        self._held_bytes = 0  # of frames that wait for the disk
        self._writer_work, self._all_sent = trio.lowlevel.ParkingLot(), trio.lowlevel.ParkingLot()
        self._is_closing = False
        self._open = trio.CancelScope(deadline=self._heard_at + SILENCE_LIMIT)

    @property
    def silent_since(self) -> float | None:
        """When the client was last heard, if the connection ended because it fell silent."""
        return self._heard_at if trio.current_time() >= self._open.deadline else None

    @property
    def is_encrypted(self) -> bool:
        return self._stream is not self._wire

    def send(self, message: replies.Reply) -> None:
        self.send_frame(codec.encode(message))

    def send_frame(self, frame: bytes) -> None:
        """Never waits, so that a client who does not read cannot hold up a table.

        The frame leaves only when all that has been committed so far is on the disk.
        """
        if self._is_closing:
            return
        if len(self._unsent) + self._held_bytes > MAX_UNSENT_BYTES:
            logger.info("%s dropped: it does not read", self.address)
            self._unsent.clear()
            self.close()
        else:
            self._held_bytes += len(frame)
            self._after_sync(partial(self._release, frame))

    def refuse(self, refusal: Refusal, ref: object = None, may_be_fatal: bool = True) -> None:
        is_fatal = may_be_fatal and refusal.code in FATAL
        self.send(replies.Error(refusal.code, refusal.message, is_fatal, refusal.cause, ref=ref))
        if is_fatal:
            logger.info("%s refused: %s", self.address, refusal.code)
            self.close()

    def close(self) -> None:
        """Ends `while_open`. What has been sent so far still goes out."""
        self._is_closing = True
        self._open.cancel()
        self._writer_work.unpark()

    async def receive(self) -> dict[str, Any]:
        """Returns the next frame. If there will be none, this cancels the body of `while_open`."""
        try:
            if (frame := self._frames.next_frame()) is not None:
                # Others get a turn between frames that came as one.
                await trio.lowlevel.checkpoint()
            while frame is None:
                self._frames.feed(await self._read())
                frame = self._frames.next_frame()
            if not self._is_closing:  # a newer connection may have replaced this one
                return frame
        except codec.BadFrame as refusal:
            self.refuse(refusal)
        except _LINK_FAULTS:
            self.close()
        await trio.sleep_forever()

    async def start_tls(self, handshakes: Handshakes) -> None:
        """Answers the client's `start_tls`, and shakes hands. Raises `BadFrame`."""
        if not self._frames.is_empty:  # those bytes would seem to have come inside TLS
            raise codec.BadFrame("bytes came behind start_tls, before its answer")
        self.send(replies.StartTls())
        await self._all_sent.park()
        self._stream = await handshakes.accept(self._wire, self.address)

    @contextmanager
    def while_open(self) -> Iterator[None]:
        """Runs its body until the connection ends. An exception is logged, and ends it too."""
        with self._open:
            try:
                yield
            except* Exception:
                logger.exception("%s dropped: the server failed", self.address)
        self.close()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Owns the one writer, so that no frame is ever cut short or mixed with another."""
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                yield
                self.close()
                nursery.cancel_scope.relative_deadline = _PARTING_SECONDS
                # Closing with unread input resets the link, which can destroy a parting error.
                with suppress(*_LINK_FAULTS):
                    while await self._wire.receive_some():
                        pass
        finally:
            await trio.aclose_forcefully(self._socket)

    def _release(self, frame: bytes) -> None:
        self._held_bytes -= len(frame)
        self._unsent += frame
        self._writer_work.unpark()

    async def _read(self) -> bytes | bytearray:
        data = await self._stream.receive_some(READ_BYTES)
        if not data:
            raise trio.EndOfChannel
        self._heard_at = trio.current_time()
        self._open.deadline = self._heard_at + SILENCE_LIMIT
        return data

    async def _write(self) -> None:
        with suppress(*_LINK_FAULTS):
            while self._unsent or self._held_bytes or not self._is_closing:
                if self._unsent:
                    data, self._unsent = self._unsent, bytearray()
                    await self._stream.send_all(data)
                    del data  # an idle writer should not keep it in memory
                else:
                    if not self._held_bytes:
                        self._all_sent.unpark()
                    await self._writer_work.park()
            await self._stream.aclose()
        self.close()
