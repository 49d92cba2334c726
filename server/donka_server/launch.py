"""Runs a server as a process does: on a port, announced, until it is told to stop."""

import gc
import logging
import os
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio

from donka_protocol import replies
from donka_protocol.addresses import is_loopback, reachable_addresses
from donka_server import pbn
from donka_server.dealer import Dealer
from donka_server.flags import Flags, UsageError, default_data_folder
from donka_server.net import key, listening
from donka_server.net.announce import announce
from donka_server.net.web import WebReport, keep_web_running
from donka_server.server import Config, open_server
from donka_server.storage import database
from donka_server.storage.store import Store

logger = logging.getLogger(__name__)

CANNOT_START = (
    UsageError,
    pbn.DealsError,
    listening.ListenError,
    database.StoreError,
    key.KeyFileError,
)
"""Each of these has a message of one line, for whoever started the server."""


@dataclass(frozen=True)
class WaysIn:
    port: int
    addresses: list[str]
    """The likeliest first. There are none on a machine that is on no network."""
    private_port: int
    """On 127.0.0.1, for the hosting client and `donka-web`; 0 if there is neither."""
    web: WebReport


def prepare_process() -> None:
    os.umask(0o077)  # whatever it writes can hold live hands, and any folder that it makes too
    os.environ["PYTHONSAFEPATH"] = "1"  # or its workers would import from the working folder
    # With thousands of connections any collection stops every table for a tenth of a second, and
    # play makes almost no reference cycles. So collect only when the heap has really grown.
    gc.set_threshold(100_000, 2, 2)


def configure(flags: Flags) -> Config:
    return Config(
        name=flags.name,
        password=flags.password,
        pace=flags.pace,
        grace=flags.grace,
        dealer=Dealer(pbn.read_file(flags.deals) if flags.deals else ()),
        capacity=listening.make_room_for_connections(),
        encrypted_only=flags.encrypted_only,
    )


def make_private(folder: Path) -> None:
    """For data that was stored or copied less carefully. A folder of the user's own stays as is."""
    files = [*folder.glob(f"{database.FILE_NAME}*"), folder / key.FILE_NAME]
    default = default_data_folder()
    for path in [*files, default] if folder.is_relative_to(default) else files:
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


async def serve(
    flags: Flags,
    config: Config,
    store: Store,
    listeners: list[trio.SocketListener],
    while_serving: Callable[[WaysIn], Awaitable[None]],
    hosted_by: str | None = None,
    is_temporary: bool = False,
) -> None:
    """Ends on a signal, or when `while_serving` returns."""
    port, bound = listening.port_of(listeners), listening.bound_addresses(listeners)
    # macOS and Windows let another program hold 127.0.0.1 on a port where we have all addresses.
    private = await listening.open_listeners("127.0.0.1", 0) if hosted_by or flags.web else []
    private_port = listening.port_of(private) if private else 0

    async def run_until_told(helpers: trio.Nursery) -> None:
        if not flags.no_announce:
            helpers.start_soon(announce, store.server_id, config.name, port, bound)
        web = WebReport()
        if flags.web:
            web = await helpers.start(keep_web_running, private_port, flags.host)
        await while_serving(WaysIn(port, _addresses_to_offer(bound), private_port, web))

    with trio.open_signal_receiver(*_stop_signals()) as signals:
        async with open_server(config, store) as server, trio.open_nursery() as helpers:
            async with trio.open_nursery() as connections:
                accept = partial(trio.serve_listeners, handler_nursery=connections)
                async with trio.open_nursery() as running:

                    async def stop_after(task: Callable[[], Awaitable[object]]) -> None:
                        await task()
                        running.cancel_scope.cancel()

                    await running.start(accept, server.serve_socket, [*listeners, *private])
                    running.start_soon(stop_after, signals.__anext__)
                    running.start_soon(stop_after, partial(run_until_told, helpers))
                # `stopping` promises that the games are saved.
                server.door.close(None if is_temporary else replies.Stopping(hosted_by))
            helpers.cancel_scope.cancel()
    logger.info("stopped; every game is saved")


def _addresses_to_offer(bound: list[str]) -> list[str]:
    return [each for each in reachable_addresses(bound) if each in bound or not is_loopback(each)]


def _stop_signals() -> list[int]:
    stop = [signal.SIGINT, signal.SIGTERM]
    hang_up = getattr(signal, "SIGHUP", None)  # Windows has none, and `nohup` asks to ignore it
    return [*stop, hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else [*stop]
