"""Puts the parts together into a running server."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

import trio

from donka_protocol import replies
from donka_server.bots.hard import weights
from donka_server.clients.door import Door
from donka_server.clients.services import Services
from donka_server.clients.session import Session
from donka_server.deals.dealer import Dealer
from donka_server.live.interruptions import Interruptions
from donka_server.live.table import TableContext
from donka_server.live.tables import Tables
from donka_server.net.admission import Admission
from donka_server.net.connection import MAX_CONNECTIONS, Connection
from donka_server.net.handshakes import Handshakes
from donka_server.net.key import Key
from donka_server.net.password import Password, SlowHash
from donka_server.owner.upkeep import Upkeep
from donka_server.storage.store import Store
from donka_server.thinking.bots import bot_move
from donka_server.thinking.coach import Coach
from donka_server.thinking.workers import open_workers

logger = logging.getLogger(__name__)

DEFAULT_PACE = 0.6
DEFAULT_GRACE = 60.0


@dataclass(frozen=True)
class Config:
    name: str = "Donka"
    password: str | SlowHash | None = field(default=None, repr=False)
    pace: float = DEFAULT_PACE
    grace: float = DEFAULT_GRACE
    dealer: Dealer = field(default_factory=Dealer)
    capacity: int = MAX_CONNECTIONS
    key: Key | None = None
    """A server with no key encrypts nothing."""
    encrypted_only: bool = False
    owner_secret: str | None = field(default=None, repr=False)
    reviews_when_idle: bool = False
    """Whether people's deals are reviewed before they ask. Tests leave it off."""


@dataclass(frozen=True)
class Server:
    services: Services
    door: Door
    admission: Admission
    upkeep: Upkeep

    async def serve_socket(self, stream: trio.SocketStream) -> None:
        try:
            address = stream.socket.getpeername()[0]
        except OSError:  # it has hung up already
            return
        await self.door.serve(Connection(stream, address, self.services.store.disk))


@asynccontextmanager
async def open_server(config: Config, store: Store) -> AsyncIterator[Server]:
    """Starts everything but the listening, so that a test can bring streams of its own."""
    async with open_workers() as pool, trio.open_nursery() as nursery:
        workers = pool if _has_weights() else None
        interruptions = Interruptions(store)
        roster: dict[str, Session] = {}
        context = TableContext(
            store,
            config.dealer,
            partial(bot_move, workers),
            config.pace,
            config.grace,
            interruptions,
            roster,
        )
        tables = Tables(context, nursery)
        services = Services(tables, Coach(workers), roster, nursery)
        interruptions.listeners.append(services.drop_dead_links)
        nursery.start_soon(interruptions.watch, roster)
        nursery.start_soon(store.disk.keep_synced)
        nursery.start_soon(store.record.keep_built)
        nursery.start_soon(services.lobby.keep_fresh)
        nursery.start_soon(tables.tidy)
        if workers and config.reviews_when_idle:
            nursery.start_soon(services.reviews.keep_up)
        handshakes = Handshakes(config.key.context) if config.key else None
        password = Password(config.password)
        admission = Admission(
            password, config.capacity, handshakes, config.encrypted_only, config.owner_secret
        )
        admission.on_first_stranger = lambda address: services.tell_admins(
            replies.Stranger(address)
        )
        with store.changes.watching([], tables.refresh):
            door, upkeep = Door(services, config.name, admission), Upkeep(store, services.report)
            yield Server(services, door, admission, upkeep)
        nursery.cancel_scope.cancel()


def _has_weights() -> bool:
    try:
        weights.check()
    except weights.WeightsError as error:
        logger.error("%s: medium plays for levels 6 to 8, and there is no coach", error)
        return False
    return True
