"""The command line. Its flags and commands are public, and keep their meaning in every release."""

import argparse
import socket
from dataclasses import dataclass, field
from pathlib import Path

from donka_process.command import Parser, number
from donka_process.urls import parse_url
from donka_protocol import VERSION
from donka_protocol.limits import DEFAULT_PORT, MAX_TABLE_NAME
from donka_protocol.text import clean, is_blank
from donka_server.owner.folder import default_folder
from donka_server.process.server import DEFAULT_GRACE, DEFAULT_PACE

COMMANDS = {
    "status": "say whether and where the server runs",
    "players": "list the players, and who is connected",
    "allow CODE": "let in the device that shows this code",
    "admin NAME": "let a player allow, rename, merge and ban",
    "unadmin NAME": "take that right away",
    "rename OLD NEW": "change a player's name",
    "merge FROM INTO": "give one player the devices and games of another",
    "forget NAME": "remove a player's name and devices",
    "ban NAME": "free a player's seats, and shut out their devices",
    "unban NAME": "let them in again",
    "password": "set the password; an empty one removes it",
    "backup FILE": "write the data and the key to one file",
    "restore FILE": "put a backup back; the server must be stopped",
}


@dataclass(frozen=True)
class Flags:
    """How to run the server."""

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
    url: str | None
    encrypted_only: bool


@dataclass(frozen=True)
class Call:
    """One of the owner's commands."""

    words: tuple[str, ...]
    data: Path


def parse(words: list[str]) -> Flags | Call:
    """Raises `UsageError`."""
    parser = Parser("donka-server", "Hosts games of Hearts for the players on your network.")
    parser.usage = "%(prog)s [FLAGS]\n       %(prog)s COMMAND [--data DIR]"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "commands, for a running or a stopped server:\n" + "\n".join(
        f"  {usage:<22}{purpose}" for usage, purpose in COMMANDS.items()
    )
    _add_flags(parser)
    _add_commands(parser)
    given = vars(parser.parse_args(words))
    if command := given.pop("command"):
        return Call((command, *given.get("arguments", ())), given["data"].absolute())
    if given["url"] and not given["web"]:
        parser.error("--url is the address of the page for browsers, so it needs --web")
    machine = clean(socket.gethostname()).removesuffix(".local")[:MAX_TABLE_NAME]
    given["name"] = given["name"] or machine or "Donka"
    return Flags(**given)


def _add_commands(parser: Parser) -> None:
    commands = parser.add_subparsers(
        prog=parser.prog, dest="command", metavar="COMMAND", help=argparse.SUPPRESS
    )
    for usage, purpose in COMMANDS.items():
        name, *arguments = usage.split()
        command = commands.add_parser(name, description=purpose)
        for argument in arguments:
            words = "+" if argument == "CODE" else 1  # a code is shown with a space in it
            command.add_argument("arguments", metavar=argument, action="extend", nargs=words)
        _add_data(command, argparse.SUPPRESS)  # or it would undo a --data before the command


def _add_data(parser: argparse.ArgumentParser, default: object) -> None:
    purpose = f"where games are kept (default: {default_folder()})".replace("%", "%%")
    parser.add_argument("--data", metavar="DIR", type=parse_path, default=default, help=purpose)


def _add_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--host", metavar="ADDRESS", help="the address to listen on (default: all)")
    port, seconds = number(int, 0, 65535), number(float, 0)
    add("--port", metavar="N", type=port, default=DEFAULT_PORT, help="default: %(default)s")
    add("--name", metavar="TEXT", type=_name, help="what players see (default: the machine's name)")
    _add_data(parser, default_folder())
    add("--password", metavar="TEXT", help="for this run, in place of the stored password")
    add(
        "--pace",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_PACE,
        help="the least time a bot takes for a move (default: %(default)g)",
    )
    add(
        "--grace",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_GRACE,
        help="how long a dropped player's seat waits before a bot stands in (default: %(default)g)",
    )
    add("--deals", metavar="FILE", type=parse_path, help="prepared deals, in PBN form")
    add("--no-announce", action="store_true", help="do not announce the server on the network")
    add("--web", action="store_true", help="also let guests play in a browser")
    add("--url", type=lambda text: str(parse_url(text)), help="the page's address behind a proxy")
    add("--encrypted-only", action="store_true", help="refuse players who do not encrypt")
    add("--version", action="version", version=f"%(prog)s {VERSION}")


def _name(text: str) -> str:
    name = clean(text).strip()
    if is_blank(name) or len(name) > MAX_TABLE_NAME:
        raise argparse.ArgumentTypeError(f"a name is 1 to {MAX_TABLE_NAME} characters")
    return name


def parse_path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:  # "~" before something that is not a user
        return Path(text)
