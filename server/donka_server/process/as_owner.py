"""Runs an owner's command from a terminal: in the running server, or else on the data itself."""

import getpass
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import trio
import webencodings

from donka_process.command import CommandError, first_of
from donka_server.net.password import SlowHash
from donka_server.owner import backups, channel, folder, layout, restore
from donka_server.owner.commands import Commands
from donka_server.process.flags import Call, parse_path
from donka_server.process.server import Config, open_server
from donka_server.storage import database

MAX_PASSWORD = 500
_PATIENCE = 60.0
"""How long to wait for a server that is starting or stopping, or for another command."""


def run(call: Call) -> str:
    """Returns what to print. Raises `CommandError`."""
    folder.check_ownership(call.data)
    match call.words:
        case ("password",):
            return _set_password(call.data, _read_password())
        case ("restore", file):
            return _restore(call.data, parse_path(file))
        case ("backup", file):
            return _back_up(call.data, parse_path(file))
    _require_data(call.data)
    name, *arguments = call.words
    if name in ("merge", "forget"):
        _confirm(_ask(call.data, f"plan_{name}", *arguments))
    if name == "merge":
        with _reach(call.data):
            backup = backups.take_own(call.data, "before-merge")
        return f"{_ask(call.data, *call.words)} The data as it was is backed up in {backup}."
    return _ask(call.data, *call.words)


def _ask(data: Path, *words: str) -> str:
    with _reach(data) as is_running:
        return channel.ask(data, *words) if is_running else _perform_here(data, words)


def _confirm(plan: str) -> None:
    if sys.stdin and sys.stdin.isatty():
        answer = ""
        with suppress(EOFError):
            answer = input(f"{plan}\nGo ahead? [y/N] ")
        if answer.strip().casefold() not in ("y", "yes", "д", "да"):
            raise CommandError("nothing was changed")


@contextmanager
def _reach(data: Path) -> Iterator[bool]:
    """Gives whether a server is running on the folder. If none is, this holds the folder."""
    deadline, is_running = time.monotonic() + _PATIENCE, False
    with ExitStack() as stack:
        while not is_running:
            try:
                stack.enter_context(folder.hold(data, patience=0.1))
                break
            except database.InUse:
                if time.monotonic() > deadline:
                    raise CommandError(f"whatever is using {data} does not answer") from None
                is_running = (data / layout.CHANNEL).exists()
        yield is_running


def _perform_here(data: Path, words: tuple[str, ...]) -> str:
    """The server is built as usual, but it listens nowhere and lasts only for this command."""

    async def perform() -> str:
        with closing(folder.open_store(data)) as store:
            async with open_server(Config(), store) as server:
                return await Commands(server.door, server.upkeep).perform(words)

    try:
        return trio.run(perform)
    except ExceptionGroup as errors:
        raise first_of(errors) from None


def _require_data(data: Path) -> None:
    with database.explained(data / layout.DATABASE):
        signs = (layout.DATABASE, f"{layout.REPLACED}*", f"{layout.BACKUPS}/*.zip")
        if not any(any(data.glob(sign)) for sign in signs):
            raise CommandError(f"no server has kept data in {data}: name its folder with --data")


def _back_up(data: Path, file: Path) -> str:
    """This process does the work, since it can write wherever its user may."""
    _require_data(data)
    with backups.explained(file):
        if file.is_dir():
            raise CommandError(f"{file} is a folder: name a file, such as {file / 'donka.zip'}")
        if not file.parent.is_dir():
            raise CommandError(f"there is no folder {file.parent}")
        if file.exists() and file.stat().st_size and not backups.is_backup(file):
            raise CommandError(f"{file} exists and is not a backup: choose another name")
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not an ordinary file")
    with ExitStack() as stack:
        with suppress(database.StoreError):  # a full or read-only folder cannot be locked
            stack.enter_context(_reach(data))
        is_sound = backups.take(data, file.resolve())
    said = f"Backed up to {file}. It holds the server's key, so keep it private."
    if is_sound:
        return said
    with suppress(CommandError):  # no server may be running
        channel.ask(data, "note_damage")
    return (
        f"{said}\nWARNING: some of the data is damaged, so this holds only what could be read."
        " Keep your earlier backups. At its next start the server mends what it can from its own."
    )


def _restore(data: Path, file: Path) -> str:
    in_use = CommandError(f"a server is running on {data}: stop it, and then restore")
    with _reach(data) as is_running:
        if is_running:
            raise in_use
        with suppress(database.StoreError):  # a server of release 1 holds only the database
            try:
                database.format_of(data / layout.DATABASE)
            except database.InUse:
                raise in_use from None
        return restore.restore(file, data)


def _set_password(data: Path, text: str) -> str:
    password = SlowHash.of(text) if text else None
    with _reach(data) as is_running:
        folder.write_password(data, password)
        remark = channel.ask(data, "read_password") if is_running else ""
    has = "a new password" if password else "no password, so only local networks get in"
    return f"The server in {data} has {has}. Whoever is connected stays so. {remark}".strip()


def _read_password() -> str:
    if sys.stdin and sys.stdin.isatty():
        try:
            text = getpass.getpass("The new password, or Enter for none: ")
            if text and getpass.getpass("Once more: ") != text:
                raise CommandError("the two differ, so the password stays as it was")
        except EOFError:
            raise CommandError("the password stays as it was") from None
    elif sys.stdin:
        text = _decode(sys.stdin.buffer.read(8 * MAX_PASSWORD)).rstrip("\r\n")
    else:
        raise CommandError("there is no input to read the password from")
    if len(text) > MAX_PASSWORD or any(each < " " for each in text):
        raise CommandError(f"a password is one line of at most {MAX_PASSWORD} characters")
    if text != text.strip():  # `echo word | ...` in Windows' cmd adds a space
        raise CommandError("the password begins or ends with a space, which nobody would type")
    return text


def _decode(data: bytes) -> str:
    """Windows' PowerShell and Notepad may write UTF-16, or UTF-8 with a byte order mark."""
    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError:
        raise CommandError("the password is not text in UTF-8 or UTF-16") from None
