"""The `donka-web` command, which a server can also run as its child."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from typing import NamedTuple
from urllib.parse import urlsplit

import trio

from donka_client.net.address import Address, parse_address
from donka_client.text.trouble import Trouble
from donka_client.ui.glyphs import can_encode
from donka_client.web.guest import GameServer
from donka_client.web.host_names import OwnNames
from donka_client.web.limits import DEFAULT_PORT, MAX_CONNECTIONS, MAX_GUESTS
from donka_client.web.site import Site
from donka_process.children import run_as_child, serve_parent
from donka_process.command import Parser, UsageError, run_command, say
from donka_process.garbage import collect_seldom
from donka_process.invitation import MOVED, moves, page_urls, qr_code
from donka_process.listeners import allow_open_files, bound_addresses, open_listeners, port_of
from donka_process.signals import stop_signals, until_first_ends
from donka_process.urls import PublicUrl, parse_url
from donka_protocol.addresses import reachable_addresses

_SPARE_FILES = 64
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Flags(NamedTuple):
    server: Address
    host: str | None
    port: int | None
    url: PublicUrl | None = None


def parse(words: Sequence[str]) -> Flags:
    about = "Lets guests play on a Donka server from a phone or a browser, with nothing installed."
    parser = Parser("donka-web", about)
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
    parser.add_argument(
        "--url", help="where guests open the page, if that is behind a proxy or under your own name"
    )
    parser.add_argument("--version", action="version", version=f"donka-web {version('donka')}")
    given = parser.parse_args(words)
    try:
        server = parse_address(given.server)
    except Trouble:
        raise UsageError(f"{given.server!r} is not HOST or HOST:PORT") from None
    url = None if given.url is None else parse_url(given.url)
    return Flags(server, *_place_to_listen(given.listen.strip()), url)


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


def main() -> int:
    return run_command("donka-web", lambda: trio.run(_serve, parse(sys.argv[1:]), False))


async def _serve(flags: Flags, is_child: bool) -> None:
    """Runs until a signal. The server's child also ends with its parent, and prints nothing."""
    allow_open_files(MAX_CONNECTIONS + MAX_GUESTS + _SPARE_FILES)
    wanted = DEFAULT_PORT if flags.port is None else flags.port
    may_move = is_child and flags.port is None
    listeners = await open_listeners(flags.host, wanted, or_any_port=may_move)
    port, bound = port_of(listeners), bound_addresses(listeners)
    names = OwnNames(lambda: page_urls(reachable_addresses(bound), port)[0], flags.host, flags.url)
    site = partial(Site(GameServer(flags.server), names).serve, listeners)

    async def keep_inviting() -> None:
        say(_invitation(flags, at_first := reachable_addresses(bound), port))
        async for reachable in moves(bound, at_first):
            again = f"\n{MOVED}\n{_invitation(flags, reachable, port)}"
            await trio.to_thread.run_sync(say, again, abandon_on_cancel=True)

    collect_seldom(_OBJECTS_BETWEEN_COLLECTIONS)
    with stop_signals() as signalled:
        beside = partial(serve_parent, port=port) if is_child else keep_inviting
        await until_first_ends(signalled, site, beside)


def _invitation(flags: Flags, addresses: list[str], port: int) -> str:
    best, *others = page_urls(addresses, port, flags.url)
    lines = [f"To play on the server at {flags.server}, guests open:", "", f"    {best}", ""]
    code = qr_code(best)
    if sys.stdout.isatty() and can_encode(code, sys.stdout.encoding):
        lines += [code, ""]
    if others:
        lines.append(f"If that does not reach it, try: {', '.join(others)}")
    return "\n".join([*lines, "Ctrl-C stops this."])


if __name__ == "__main__":  # as `donka-server --web` runs it
    sys.exit(run_as_child(lambda: trio.run(_serve, parse(sys.argv[1:]), True)))
