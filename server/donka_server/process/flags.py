"""The command line. Its flags are public, and keep their meaning from release to release."""

import argparse
import math
import socket
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from donka_process.command import Parser
from donka_protocol.limits import DEFAULT_PORT, MAX_TABLE_NAME
from donka_protocol.text import clean, is_blank
from donka_server.process.server import DEFAULT_GRACE, DEFAULT_PACE


@dataclass(frozen=True)
class Flags:
    host: str | None
    port: int
    name: str
    data: Path
    password: str | None = field(repr=False)
    pace: float
    grace: float
    deals: Path | None
    no_announce: bool
    web: bool
    encrypted_only: bool


def parse(arguments: list[str]) -> Flags:
    """Raises `UsageError`."""
    parser = Parser("donka-server", "Hosts games of Hearts for the players on your network.")
    add = parser.add_argument
    add("--host", metavar="ADDRESS", help="the address to listen on (default: all)")
    add("--port", metavar="N", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    add("--name", metavar="TEXT", type=_name, help="what players see (default: the machine's name)")
    add(
        "--data",
        metavar="DIR",
        type=_path,
        default=default_data_folder(),
        help="where games are kept (default: %(default)s)",
    )
    add("--password", metavar="TEXT", help="what players must give to get in")
    add(
        "--pace",
        metavar="SECONDS",
        type=_seconds,
        default=DEFAULT_PACE,
        help="the least time a bot takes for a move (default: %(default)g)",
    )
    add(
        "--grace",
        metavar="SECONDS",
        type=_seconds,
        default=DEFAULT_GRACE,
        help="how long a dropped player's seat waits before a bot stands in (default: %(default)g)",
    )
    add("--deals", metavar="FILE", type=_path, help="prepared deals, in PBN form")
    add("--no-announce", action="store_true", help="do not announce the server on the network")
    add("--web", action="store_true", help="also let guests play in a browser, unencrypted")
    add("--encrypted-only", action="store_true", help="refuse players who do not encrypt")
    given = vars(parser.parse_args(arguments))
    if given["web"] and given["encrypted_only"]:
        parser.error("--web cannot go with --encrypted-only: the way to a browser is not encrypted")
    machine = clean(socket.gethostname()).removesuffix(".local")[:MAX_TABLE_NAME]
    given["name"] = given["name"] or machine or "Donka"
    return Flags(**given)


def default_data_folder() -> Path:
    return platformdirs.user_data_path("donka", appauthor=False)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, 0 or more")
    return seconds


def _name(text: str) -> str:
    name = clean(text).strip()
    if is_blank(name) or len(name) > MAX_TABLE_NAME:
        raise argparse.ArgumentTypeError(f"a name is 1 to {MAX_TABLE_NAME} characters")
    return name


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:  # "~" before something that is not a user
        return Path(text)
