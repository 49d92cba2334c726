"""From a new connection to a known player: the greeting, `hello`, and who is online."""

import logging

import trio

from donka_protocol import codec, replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_NAME, PROTOCOL
from donka_protocol.text import tidy_name
from donka_server.clients.session import Services, Session
from donka_server.net.connection import Connection
from donka_server.net.password import Password
from donka_server.storage.store import Identity

logger = logging.getLogger(__name__)

HELLO_WITHIN = 30.0


class Door:
    def __init__(
        self, services: Services, name: str, password: Password, grace: float, capacity: int
    ) -> None:
        self._services, self._password, self._grace = services, password, grace
        self._store, self._roster = services.store, services.roster
        self._greeting = replies.Greeting(
            PROTOCOL, services.store.server_id, name, password.is_needed
        )
        self._capacity, self._connections = capacity, 0

    async def serve(self, connection: Connection) -> None:
        """The whole life of one connection."""
        self._connections += 1
        try:
            async with connection.running():
                session = None
                with connection.while_open():
                    session = await self._admit(connection)
                    await session.run()
                # Not in a `finally`: when the server stops, nobody has dropped out.
                if session:
                    session.end()
        except Exception:
            logger.exception("%s: the server failed to part with it", connection.address)
        finally:
            self._connections -= 1

    async def _admit(self, connection: Connection) -> Session:
        connection.send(self._greeting)
        if self._connections > self._capacity:
            full = f"The server is full, at {self._capacity} connections."
            connection.refuse(Refusal(Code.SERVER_FULL, full))
        with trio.move_on_after(HELLO_WITHIN):
            while True:
                frame = await connection.receive()
                try:
                    match codec.decode_request(frame):
                        case requests.Hello() as hello:
                            return await self._welcome(connection, hello)
                        case requests.Ping(ref=ref):
                            connection.send(replies.Pong(ref))
                        case _:
                            raise Refusal(Code.BAD_REQUEST, "Say hello first.")
                except Refusal as refusal:
                    connection.refuse(refusal, frame.get("ref"))
        connection.refuse(codec.BadFrame(f"no hello was accepted within {HELLO_WITHIN:g} s"))
        await trio.sleep_forever()

    async def _welcome(self, connection: Connection, hello: requests.Hello) -> Session:
        if not 1 <= hello.protocol <= PROTOCOL:
            message = f"This server speaks protocol {PROTOCOL}: upgrade whichever side is older."
            raise Refusal(Code.UNSUPPORTED_PROTOCOL, message)
        known = self._store.find_player(hello.token) if hello.token else None
        await self._password.check(hello.password, connection.address, known is not None)

        earlier = self._roster.get(known.id) if known else None
        if earlier and earlier.connection.serial > connection.serial:
            raise Refusal(Code.REPLACED)  # this hello came late, on a link that was given up
        if (name := tidy_name(hello.name)) is None:
            raise Refusal(Code.BAD_NAME, f"A name is 1 to {MAX_NAME} characters, not all blank.")
        if self._is_taken(name, by_other_than=known.id if known else None):
            raise Refusal(Code.NAME_TAKEN)

        if known and hello.token:
            player, token = Identity(known.id, name), hello.token
            if player != known:
                self._store.rename_player(player)
        else:
            player, token = self._store.add_player(name)
        if earlier:
            earlier.give_way()
        logger.info("%s is %r (player %s)", connection.address, name, player.id)
        connection.send(replies.Welcome(player.id, name, token, self._grace, replies.FEATURES))
        return Session(self._services, connection, player)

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
