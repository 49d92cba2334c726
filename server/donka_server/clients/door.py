"""Every connection comes through the door, which greets it and serves it until it ends."""

import logging
from dataclasses import dataclass, field

import trio

from donka_protocol import VERSION, codec, replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import PROTOCOL
from donka_server.clients import routes
from donka_server.clients.accounts.sign_in import SignIn
from donka_server.clients.rate_limits import PINGS, REQUESTS, RateLimits
from donka_server.clients.services import Services
from donka_server.net.admission import Admission
from donka_server.net.connection import Connection

logger = logging.getLogger(__name__)


@dataclass
class Door:
    services: Services
    name: str
    admission: Admission
    _connections: set[Connection] = field(default_factory=set)
    _is_closed: bool = False

    async def serve(self, connection: Connection) -> None:
        self._connections.add(connection)
        sign_in = SignIn(self.services, self.admission, connection)
        try:
            async with connection.running():
                with connection.while_open():
                    async with trio.open_nursery() as nursery:
                        await nursery.start(sign_in.keep_time, nursery)
                        await self._converse(connection, sign_in)
                # This is not in a `finally`, because nobody has dropped out when the server stops.
                if not self._is_closed:
                    sign_in.end()
        except Exception:
            logger.exception("%s: the server failed to part with it", connection.address)
        finally:
            self._connections.remove(connection)

    def close(self, last_word: replies.Stopping | None) -> None:
        """Ends every connection, as the server stops."""
        self._is_closed = True
        if last_word:
            for session in self.services.roster.values():
                session.send(last_word)
        for connection in self._connections:
            connection.close()

    async def _converse(self, connection: Connection, sign_in: SignIn) -> None:
        """Answers requests in order, until the connection ends and cancels this."""
        self._greet(connection)
        if self._is_closed:
            connection.close()
        elif len(self._connections) > self.admission.capacity:
            full = f"The server is full, at {self.admission.capacity} connections."
            connection.refuse(Refusal(Code.SERVER_FULL, full))
        at_the_door = RateLimits()
        while True:
            frame = await connection.receive()
            limits = sign_in.session.limits if sign_in.session else at_the_door
            try:
                with limits.one_request():
                    request = codec.decode_request(frame)
                    if sign_in.session is None:
                        limits.charge(PINGS if isinstance(request, requests.Ping) else REQUESTS)
                        await self._before_welcome(connection, sign_in, request)
                    elif under_way := routes.handle(self.services, sign_in.session, request):
                        await under_way
            except Refusal as refusal:
                # No request is fatal once a player is in, not even one for a taken name.
                connection.refuse(refusal, frame.get("ref"), may_be_fatal=sign_in.session is None)

    async def _before_welcome(
        self, connection: Connection, sign_in: SignIn, request: requests.Request
    ) -> None:
        match request:
            case requests.Hello():
                await sign_in.hello(request)
            case requests.Claim():
                await sign_in.claim(request)
            case requests.StartTls():
                await self._start_tls(connection)
            case requests.Ping(ref=ref):
                connection.send(replies.Pong(ref=ref))
            case _:
                raise Refusal(Code.BAD_REQUEST, "Say hello first.")

    async def _start_tls(self, connection: Connection) -> None:
        if self.admission.handshakes is None:
            raise Refusal(Code.BAD_REQUEST, "This server has no key.")
        if connection.is_encrypted:
            raise Refusal(Code.BAD_REQUEST, "This connection is encrypted already.")
        await connection.start_tls(self.admission.handshakes)
        self._greet(connection)  # anyone on the way could have altered the first greeting

    def _greet(self, connection: Connection) -> None:
        greeting = replies.Greeting(
            PROTOCOL,
            self.services.store.server_id,
            self.name,
            password=self.admission.password.is_needed,
            tls=self.admission.handshakes is not None,
            version=VERSION,
        )
        connection.send(greeting)
