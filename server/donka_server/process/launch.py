"""Runs a server on its ports, with all that goes on beside it, until it is told to stop."""

import logging
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio

from donka_process.command import CommandError
from donka_process.garbage import collect_seldom
from donka_process.invitation import moves, page_urls
from donka_process.listeners import allow_open_files, bound_addresses, open_listeners, port_of
from donka_process.signals import stop_signals, until_first_ends
from donka_protocol import replies
from donka_protocol.addresses import is_loopback, reachable_addresses, with_port
from donka_protocol.limits import DEFAULT_PORT
from donka_server.deals import pbn
from donka_server.deals.dealer import Dealer
from donka_server.net.announce import announce
from donka_server.net.connection import MAX_CONNECTIONS
from donka_server.net.web_child import WebReport, keep_web_running
from donka_server.owner import channel, folder
from donka_server.owner.commands import Commands
from donka_server.process import memory
from donka_server.process.awake import stay_awake_during_play
from donka_server.process.flags import Flags
from donka_server.process.server import Config, Server, open_server
from donka_server.storage.store import Store

logger = logging.getLogger(__name__)

_SPARE_FILES = 64
"""Open files kept for the store, the workers, and telling late arrivals that the server is full."""


@dataclass(frozen=True)
class WaysIn:
    port: int
    addresses: list[str]
    """The likeliest comes first. A machine that is on no network has none."""
    private_port: int
    """A port on 127.0.0.1 for the hosting client and `donka-web`, or 0 if there is neither."""
    urls: list[str]
    web_error: str | None
    needs_password: bool

    def as_typed(self) -> list[str]:
        """Each address as it is typed after `donka-client`."""
        hosts = self.addresses or ["localhost"]
        if self.port == DEFAULT_PORT:
            return hosts
        typed = [with_port(each, self.port) for each in hosts]
        return [f'"{each}"' if "[" in each else each for each in typed]

    def as_rows(self) -> list[tuple[str, str]]:
        """What `status` says of them."""
        terminals = f"donka-client {self.as_typed()[0]}"
        return [
            ("Terminals", terminals if self.addresses else f"{terminals} (on no network)"),
            ("Browsers", next(iter(self.urls), self.web_error or "not served: see --web")),
        ]


def prepare_process() -> None:
    os.umask(0o077)  # the server's files hold live hands
    os.environ["PYTHONSAFEPATH"] = "1"  # workers must not import from the working folder
    collect_seldom(memory.OBJECTS_BETWEEN_COLLECTIONS)


def configure(flags: Flags) -> Config:
    try:
        deals = pbn.read_file(flags.deals) if flags.deals else ()
    except pbn.DealsError as error:
        raise CommandError(str(error)) from None
    return Config(
        name=flags.name,
        pace=flags.pace,
        grace=flags.grace,
        dealer=Dealer(deals),
        capacity=make_room_for_connections(),
        encrypted_only=flags.encrypted_only,
        reviews_when_idle=True,
    )


@contextmanager
def open_data(data: Path) -> Iterator[Store]:
    # One of the owner's commands may be holding the folder for a moment.
    with folder.hold(data, patience=1), closing(folder.open_store(data)) as store:
        yield store


async def serve(
    flags: Flags,
    config: Config,
    store: Store,
    listeners: list[trio.SocketListener],
    while_serving: Callable[[WaysIn], Awaitable[None]],
    hosted_by: str | None = None,
    is_temporary: bool = False,
    on_move: Callable[[WaysIn], object] = lambda ways: None,
) -> None:
    """Ends on a signal, or when `while_serving` returns. `on_move` is called in a thread."""
    port, bound, data = port_of(listeners), bound_addresses(listeners), store.path.parent
    # macOS and Windows let another program hold 127.0.0.1 on a port where we have all addresses.
    private = await open_listeners("127.0.0.1", 0) if hosted_by or flags.web else []
    private_port = port_of(private) if private else 0

    async def run_until_told(server: Server, helpers: trio.Nursery) -> None:
        if not flags.no_announce:
            helpers.start_soon(announce, store.server_id, config.name, port, bound)
        if config.key:  # only a server for company has a key, and a game alone may sleep
            helpers.start_soon(stay_awake_during_play, store.disk)
        helpers.start_soon(server.upkeep.keep_backed_up)
        web = WebReport()
        if flags.web:
            web = await helpers.start(keep_web_running, private_port, flags.host, flags.url)
        services = server.services
        commands = Commands(server.door, server.upkeep, bool(flags.password))

        def publish(reachable: list[str]) -> WaysIn:
            addresses = [each for each in reachable if each in bound or not is_loopback(each)]
            urls = page_urls(reachable, web.port, flags.url) if web.port else []
            needs_password = server.admission.password.is_needed
            ways = WaysIn(port, addresses, private_port, urls, web.error, needs_password)
            commands.ways_in = [("Name", config.name), *ways.as_rows()]
            services.page_urls, services.addresses = urls, addresses
            for session in services.roster.values():
                session.send(replies.Moved(tuple(urls), tuple(addresses)))
            return ways

        async def follow_the_machine() -> None:
            async for reachable in moves(bound, at_first):
                # A terminal that has been paused must not hold up the games.
                await trio.to_thread.run_sync(on_move, publish(reachable), abandon_on_cancel=True)

        ways = publish(at_first := reachable_addresses(bound))
        helpers.start_soon(follow_the_machine)
        await helpers.start(channel.serve, data, commands.perform)
        await while_serving(ways)

    with stop_signals() as signalled:
        async with open_server(config, store) as server, trio.open_nursery() as helpers:
            async with trio.open_nursery() as connections:
                accept = partial(
                    trio.serve_listeners,
                    memory.giving_memory_back(server.serve_socket),
                    [*listeners, *private],
                    handler_nursery=connections,
                )
                await until_first_ends(accept, signalled, partial(run_until_told, server, helpers))
                for player in server.services.roster:
                    store.players.note_seen(player)
                # `stopping` promises that the games are saved.
                server.door.close(None if is_temporary else replies.Stopping(hosted_by))
            helpers.cancel_scope.cancel()
        server.upkeep.back_up_at_stop()
    logger.info("stopped; every game is saved")


def make_room_for_connections() -> int:
    """Raises the limit on open files, and returns how many connections then fit."""
    files = allow_open_files(MAX_CONNECTIONS + _SPARE_FILES)
    return max(files - _SPARE_FILES, files // 2)
