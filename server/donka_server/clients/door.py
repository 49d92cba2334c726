"""From a new connection to a known player: the greeting, TLS, `hello`, and who is online."""

import logging

import trio

from donka_protocol import VERSION, codec, replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_NAME, PROTOCOL
from donka_protocol.text import tidy_name
from donka_server.clients import routes
from donka_server.clients.session import Services, Session
from donka_server.net.admission import Admission
from donka_server.net.connection import Connection
from donka_server.net.quota import NEW_PLAYERS, Quota
from donka_server.storage.store import Identity

logger = logging.getLogger(__name__)

HELLO_WITHIN = 30.0


class Door:
    def __init__(self, services: Services, name: str, grace: float, admission: Admission) -> None:
        self._services, self._grace, self._admission = services, grace, admission
        self._store, self._roster = services.store, services.roster
        self._greeting = replies.Greeting(
            PROTOCOL,
            services.store.server_id,
            name,
            password=admission.password.is_needed,
            tls=admission.handshakes is not None,
            version=VERSION,
        )
        self._new_players = Quota("new players", NEW_PLAYERS)
        self._connections: set[Connection] = set()
        self._is_closed = False

    async def serve(self, connection: Connection) -> None:
        """The whole life of one connection."""
        self._connections.add(connection)
        try:
            async with connection.running():
                session = None
                with connection.while_open():
                    async with trio.open_nursery() as nursery:
                        player = await self._admit(connection)
                        session = Session(self._services, connection, player, nursery)
                        session.arrive()
                        await routes.serve(session)
                # Not in a `finally`: when the server stops, nobody has dropped out.
                if session and not self._is_closed:
                    session.end()
        except Exception:
            logger.exception("%s: the server failed to part with it", connection.address)
        finally:
            self._connections.remove(connection)

    def close(self, last_word: replies.Stopping | None) -> None:
        """Ends every connection, as the server stops."""
        self._is_closed = True
        if last_word:
            for session in self._roster:
                session.connection.send(last_word)
        for connection in self._connections:
            connection.close()

    async def _admit(self, connection: Connection) -> Identity:
        connection.send(self._greeting)
        if self._is_closed:
            connection.close()
        elif len(self._connections) > self._admission.capacity:
            full = f"The server is full, at {self._admission.capacity} connections."
            connection.refuse(Refusal(Code.SERVER_FULL, full))
        with trio.move_on_after(HELLO_WITHIN):
            while True:
                frame = await connection.receive()
                try:
                    match codec.decode_request(frame):
                        case requests.Hello() as hello:
                            return await self._welcome(connection, hello)
                        case requests.StartTls():
                            await self._start_tls(connection)
                        case requests.Ping(ref=ref):
                            connection.send(replies.Pong(ref))
                        case _:
                            raise Refusal(Code.BAD_REQUEST, "Say hello first.")
                except Refusal as refusal:
                    connection.refuse(refusal, frame.get("ref"))
        connection.refuse(codec.BadFrame(f"no hello was accepted within {HELLO_WITHIN:g} s"))
        await trio.sleep_forever()

    async def _start_tls(self, connection: Connection) -> None:
        if self._admission.handshakes is None:
            raise Refusal(Code.BAD_REQUEST, "This server has no key.")
        if connection.is_encrypted:
            raise Refusal(Code.BAD_REQUEST, "This connection is encrypted already.")
        await connection.start_tls(self._admission.handshakes)
        connection.send(self._greeting)  # anyone on the way could have altered the first

    async def _welcome(self, connection: Connection, hello: requests.Hello) -> Identity:
        if hello.name is None and not hello.token:
            raise Refusal(Code.BAD_REQUEST, "Bad request: name is missing.")
        if not 1 <= hello.protocol <= PROTOCOL:
            message = f"This server speaks protocol {PROTOCOL}: upgrade whichever side is older."
            raise Refusal(Code.UNSUPPORTED_PROTOCOL, message)
        known = self._store.find_player(hello.token) if hello.token else None
        await self._admission.check(connection, hello, known.id if known else None)

        earlier = self._roster.get(known.id) if known else None
        if earlier and earlier.connection.serial > connection.serial:
            raise Refusal(Code.REPLACED)  # this hello came late, on a link that was given up
        if (name := tidy_name(hello.name or "")) is None:
            raise Refusal(Code.BAD_NAME, f"A name is 1 to {MAX_NAME} characters, not all blank.")
        if self._is_taken(name, by_other_than=known.id if known else None):
            raise Refusal(Code.NAME_TAKEN)

        if known and hello.token:
            player, token = Identity(known.id, name), hello.token
            if player != known:
                self._store.rename_player(player)
        else:
            self._new_players.charge(connection.address)
            player, token = self._store.add_player(name)
        if earlier:
            earlier.give_way()
        logger.info("%s is %r (player %s)", connection.address, name, player.id)
        connection.send(replies.Welcome(player.id, name, token, self._grace, replies.FEATURES))
        return player

    def _is_taken(self, name: str, by_other_than: str | None) -> bool:
        online = self._roster.named(name)
        if online and online.player.id != by_other_than:
            return True
        tables = self._services.tables.loaded
        return any(
            table in tables and tables[table].state.seating.present
            for owner, table in self._store.seats_under_name(name)
            if owner != by_other_than
        )
