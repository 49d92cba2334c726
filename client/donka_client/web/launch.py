"""From a command line to a running site, for `donka-web` and for the server's child alike."""

import argparse
import errno
import io
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple, NoReturn
from urllib.parse import urlsplit

import segno
import trio

from donka_client.net.address import Address, parse_address
from donka_client.text.trouble import Trouble
from donka_client.web.limits import DEFAULT_PORT, MAX_CONNECTIONS, MAX_GUESTS
from donka_client.web.site import Site
from donka_protocol.addresses import reachable_addresses


class CannotStart(Exception):
    """The message is one line, for whoever ran the command."""


class Flags(NamedTuple):
    server: Address
    host: str | None
    port: int | None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


class UsageError(CannotStart):
    pass


def parse(words: Sequence[str]) -> Flags:
    about = "Lets guests play on a Donka server from a phone or a browser, with nothing installed."
    parser = _Parser("donka-web", description=about, allow_abbrev=False)
    parser.add_argument(
        "server",
        nargs="?",
        default="127.0.0.1",
        metavar="HOST[:PORT]",
        help="the server that guests play on (default: the one on this machine)",
    )
    parser.add_argument(
        "--listen",
        default="",
        metavar="ADDRESS[:PORT]",
        help=f"where browsers connect (default: all addresses, port {DEFAULT_PORT})",
    )
    parser.add_argument("--version", action="version", version=f"donka-web {version('donka')}")
    given = parser.parse_args(words)
    try:
        server = parse_address(given.server)
    except Trouble:
        raise UsageError(f"{given.server!r} is not HOST or HOST:PORT") from None
    return Flags(server, *_place_to_listen(given.listen.strip()))


def _place_to_listen(typed: str) -> tuple[str | None, int | None]:
    if typed.count(":") > 1 and "[" not in typed:
        return typed, None
    try:
        place = urlsplit(f"//{typed}")
        if place.netloc != typed or typed.isdecimal():
            raise ValueError
        return place.hostname, place.port
    except ValueError:
        raise UsageError(f"--listen {typed!r} is not ADDRESS, ADDRESS:PORT or :PORT") from None


async def listen(host: str | None, port: int) -> list[trio.SocketListener]:
    try:
        listeners = await trio.open_tcp_listeners(port, host=host)
        if port == 0 and len(listeners) > 1:  # IPv4 and IPv6 each got a port, and must share one
            port = listeners[0].socket.getsockname()[1]
            for listener in listeners:
                await listener.aclose()
            return await listen(host, port)
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"cannot find an address for {host!r}") from None
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise CannotStart(
            f"cannot listen on {host or 'any address'}, port {port}: {reason}"
        ) from None
    return listeners


async def serve(
    given: Flags,
    listeners: list[trio.SocketListener],
    while_serving: Callable[[list[str]], Awaitable[None]],
) -> None:
    """Ends on a signal, or when `while_serving`, given the site's addresses, returns."""
    _allow_enough_files()
    bound = [listener.socket.getsockname() for listener in listeners]
    hosts, port = reachable_addresses([each[0] for each in bound]), bound[0][1]
    urls = [
        f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/" for host in hosts
    ]
    site = Site(given.server, given.host)
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:

            async def end_after(task: Callable[[], Awaitable[object]]) -> None:
                await task()
                nursery.cancel_scope.cancel()

            nursery.start_soon(site.serve, listeners)
            nursery.start_soon(end_after, signals.__anext__)
            await end_after(lambda: while_serving(urls))


def qr_code(url: str) -> str:
    """For a terminal. A camera needs dark on light, whatever the terminal's own colours."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in drawing.getvalue().splitlines())


def _allow_enough_files() -> None:
    """macOS starts a process with 256, and each guest takes two."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS + MAX_GUESTS + 64
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
