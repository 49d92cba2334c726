"""One connection to a server."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import trio

from donka_client.net.address import Address, Dial
from donka_client.net.session import Refused
from donka_client.text import connection, errors
from donka_client.text.trouble import Trouble
from donka_protocol import VERSION, codec, replies, requests, tls
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_CHAT, PING_INTERVAL, PROTOCOL, SILENCE_LIMIT
from donka_protocol.text import clean, clean_chat

CONNECT_TIMEOUT = 6.0
_HANDSHAKE_TIMEOUT = 12.0
_OUTBOX_SIZE = 256

R = TypeVar("R", bound=replies.Reply)


class Link:
    """Every method raises `Trouble` once the connection is of no more use."""

    def __init__(self, stream: trio.abc.Stream, address: Address) -> None:
        self.address = address
        self.greeting = replies.Greeting(PROTOCOL, "", "", False)
        self.key: str | None = None
        """The fingerprint of the server's key, once the link is encrypted."""
        self._stream = stream
        self._frames = codec.FrameReader.for_replies()
        self._outbox, self._outgoing = trio.open_memory_channel[requests.Request](_OUTBOX_SIZE)
        self._writing = trio.Lock()
        self._next_ping = trio.current_time() + PING_INTERVAL

    async def aclose(self) -> None:
        await trio.aclose_forcefully(self._stream)

    async def await_greeting(self) -> None:
        self.greeting = await self._expect(replies.Greeting)
        if self.greeting.protocol < PROTOCOL:
            raise Trouble(errors.REFUSALS[Code.UNSUPPORTED_PROTOCOL])

    async def encrypt(self) -> None:
        """The caller must judge `key`. The server greets again, and only that greeting counts."""
        failure = Trouble(connection.CANNOT_ENCRYPT, address=str(self.address))
        if not self.greeting.tls:
            raise failure
        with trio.move_on_after(_HANDSHAKE_TIMEOUT), suppress(trio.BrokenResourceError):
            await self._write(requests.StartTls())
            await self._expect(replies.StartTls)
            # Bytes left over would be taken to have come inside TLS.
            if self._frames.is_empty:
                self._stream = stream = trio.SSLStream(self._stream, tls.client_context())
                await stream.do_handshake()
                self.key = tls.fingerprint(stream.getpeercert(binary_form=True))
                return await self.await_greeting()
        raise failure

    async def sign_in(self, request: requests.Request) -> replies.Welcome | replies.Claim:
        """Sends a hello or a claim, and returns the answer."""
        with trio.move_on_after(SILENCE_LIMIT):
            await self._write(request)
            answer = await self._expect(replies.Reply)
            if not isinstance(answer, replies.Welcome | replies.Claim):
                raise Trouble(errors.NOT_DONKA, address=str(self.address))
            return answer
        raise self._lost()

    async def receive(self, on_quiet: Callable[[], None] = lambda: None) -> replies.Reply:
        """Keeps the link alive while it waits. It calls `on_quiet` if a ping goes unanswered."""
        has_pinged = False
        with trio.move_on_after(SILENCE_LIMIT):
            while True:
                with trio.move_on_at(self._next_ping):
                    return await self._read()
                if has_pinged:
                    on_quiet()
                has_pinged, self._next_ping = True, trio.current_time() + PING_INTERVAL
                with suppress(Trouble):  # the next read will find out too, and may get the reason
                    await self._write(requests.Ping())
        raise self._lost()

    def send(self, request: requests.Request) -> None:
        # A full outbox means a server that has stopped reading, and its silence will end the link.
        with suppress(trio.WouldBlock):
            self._outbox.send_nowait(request)

    async def keep_writing(self) -> None:
        """Writes what `send` is given."""
        with suppress(Trouble):  # the reader will find out too, and may first get the reason
            async for request in self._outgoing:
                await self._write(request)

    async def _write(self, request: requests.Request) -> None:
        try:
            async with self._writing:
                await self._stream.send_all(codec.encode(request))
        except trio.BrokenResourceError:
            raise self._lost() from None

    async def _expect(self, kind: type[R]) -> R:
        reply = await self._read()
        if isinstance(reply, replies.Error):
            raise Refused(reply)
        if not isinstance(reply, kind):
            raise Trouble(errors.NOT_DONKA, address=str(self.address))
        return reply

    async def _read(self) -> replies.Reply:
        try:
            while True:
                await trio.lowlevel.checkpoint()  # a flood must not freeze the keyboard
                if (frame := self._frames.next_frame()) is None:
                    if not (data := await self._stream.receive_some()):
                        raise self._lost()
                    self._frames.feed(data)
                elif reply := codec.decode_reply(_made_safe(frame)):
                    if isinstance(reply, replies.Error) and reply.fatal:
                        raise Refused(reply)
                    return reply
        except codec.BadFrame:
            raise Trouble(errors.NOT_DONKA, address=str(self.address)) from None
        except trio.BrokenResourceError:
            raise self._lost() from None

    def _lost(self) -> Trouble:
        return Trouble(errors.UNREACHABLE, address=str(self.address))


async def open_link(dial: Dial, address: Address, timeout: float = CONNECT_TIMEOUT) -> Link:
    """Dials, and waits for a Donka server's greeting, which comes in clear."""
    problem = errors.UNREACHABLE
    with trio.move_on_after(timeout):
        try:
            link = Link(await dial(address.host, address.port), address)
        except (socket.gaierror, UnicodeError):
            problem = errors.UNKNOWN_HOST
        except OSError:
            pass
        else:
            problem = errors.NOT_DONKA  # a web server would accept and keep silent
            try:
                await link.await_greeting()
            except BaseException:
                await link.aclose()
                raise
            return link
    raise Trouble(problem, address=str(address))


async def open_for_play(
    dial: Dial, address: Address, timeout: float = CONNECT_TIMEOUT, *, in_clear: bool = False
) -> Link:
    """Opens a link, and encrypts it unless told otherwise. Raises if the server is too old."""
    link = await open_link(dial, address, timeout)
    try:
        if not link.greeting.version:
            raise Trouble(connection.OLD_SERVER, name=link.greeting.name, version=VERSION)
        if not in_clear:
            await link.encrypt()
    except BaseException:
        await link.aclose()
        raise
    return link


def _made_safe(frame: dict[str, Any]) -> dict[str, Any]:
    """Cleans all of a frame's text here, once, so that no screen can forget to."""
    # An export's two texts go to files and never to the terminal.
    kept = ("json", "deals") if frame.get("type") == replies.Export.tag else ()
    return {key: value if key in kept else _cleaned(value, key) for key, value in frame.items()}


def _cleaned(value: Any, key: str = "") -> Any:
    if type(value) is str:
        return (clean_chat if key == "text" else clean)(value[:MAX_CHAT])
    if type(value) is list:
        return [_cleaned(item) for item in value]
    if type(value) is dict:
        return {name: _cleaned(item, name) for name, item in value.items()}
    return value
