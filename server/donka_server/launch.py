"""Runs a server as a process does: on a port, announced, until it is told to stop."""

import gc
import logging
import signal
from collections.abc import Awaitable, Callable

import trio

from donka_protocol.addresses import reachable_addresses
from donka_server import pbn
from donka_server.dealer import Dealer
from donka_server.flags import Flags, UsageError
from donka_server.net import listening
from donka_server.net.announce import announce
from donka_server.server import Config, open_server
from donka_server.storage.database import StoreError
from donka_server.storage.store import Store

logger = logging.getLogger(__name__)

CANNOT_START = (UsageError, pbn.DealsError, listening.ListenError, StoreError)
"""Each of these has a message of one line, for whoever started the server."""


def configure(flags: Flags) -> Config:
    return Config(
        name=flags.name,
        password=flags.password,
        pace=flags.pace,
        grace=flags.grace,
        dealer=Dealer(pbn.read_file(flags.deals) if flags.deals else ()),
        capacity=listening.make_room_for_connections(),
    )


async def serve(
    config: Config,
    store: Store,
    listeners: list[trio.SocketListener],
    is_announced: bool,
    while_serving: Callable[[int, list[str]], Awaitable[None]],
) -> None:
    """Ends on a signal, or when `while_serving`, given the port and the addresses, returns."""
    # With thousands of connections any collection stops every table for a tenth of a second, and
    # play makes almost no reference cycles. So collect only when the heap has really grown.
    gc.set_threshold(100_000, 2, 2)
    port, bound = listening.port_of(listeners), listening.bound_addresses(listeners)
    with trio.open_signal_receiver(*_stop_signals()) as signals:
        async with open_server(config, store) as server, trio.open_nursery() as nursery:

            async def stop_on_signal() -> None:
                await anext(signals)
                nursery.cancel_scope.cancel()

            nursery.start_soon(stop_on_signal)
            await nursery.start(trio.serve_listeners, server.serve_socket, listeners)
            if is_announced:
                nursery.start_soon(announce, store.server_id, config.name, port, bound)
            await while_serving(port, reachable_addresses(bound))
            nursery.cancel_scope.cancel()
    logger.info("stopped; every game is saved")


def _stop_signals() -> list[int]:
    stop = [signal.SIGINT, signal.SIGTERM]
    hang_up = getattr(signal, "SIGHUP", None)  # Windows has none, and `nohup` asks to ignore it
    return [*stop, hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else [*stop]
