"""The owner's commands, each written once for a running and a stopped server.

A command returns the text to print. The methods here are named as the commands are.
"""

import inspect
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import trio
from wcwidth import wcswidth

from donka_process.command import CommandError
from donka_protocol import VERSION, tls
from donka_protocol.errors import Refusal
from donka_protocol.people import KnownPlayer
from donka_server.clients.door import Door
from donka_server.net.key import open_key
from donka_server.owner import backups, folder, layout
from donka_server.owner.upkeep import Upkeep
from donka_server.storage.players import FORGOTTEN

_LOG_IS_WRITTEN_WITHIN = 0.5
"""A thread writes the log, and the lines about their going must be in it before it is emptied."""
_FLAG_RETURNS = "It was started with --password: leave that out next time, or it takes over again."

Row = Sequence[str]


class Commands:
    def __init__(self, door: Door, upkeep: Upkeep, has_password_flag: bool = False) -> None:
        self.services, self.admission, self.upkeep = door.services, door.admission, upkeep
        self._administration, self._folder = self.services.administration, upkeep.folder
        self.has_password_flag = has_password_flag
        self.ways_in: Sequence[Row] = ()
        """The rows of `status` that say how the server is reached. A stopped server has none."""

    async def perform(self, words: Sequence[str]) -> str:
        """Returns when any change is on the disk. Raises `CommandError`."""
        (name, *arguments), disk = words, self.services.store.disk
        before = disk.changes
        try:
            answer = getattr(self, name)(*arguments)
            said: str = await answer if inspect.isawaitable(answer) else answer
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        if disk.changes != before:
            backups.note_change(self._folder)
        await disk.wait_for_sync()
        return said

    async def status(self) -> str:
        players = await self._administration.players()
        backup = next(iter(backups.newest_first(self._folder)), None)
        connected = [player.name for player in players if player.connected]
        size = sum(path.stat().st_size for path in self._folder.glob(f"{layout.DATABASE}*"))
        is_running = bool(self.ways_in)
        password = self.admission.password
        has_password = password.is_needed if is_running else folder.read_password(self._folder)
        rows = [
            *self.ways_in,
            *([("Connected", ", ".join(connected) or "nobody")] if is_running else []),
            ("Players", str(len(players))),
            ("Password", "needed" if has_password else "none, so only local networks get in"),
            ("Data", f"{self._folder} ({size / 1e6:.1f} MB)"),
            ("Newest backup", f"{backup} ({_when(backup.stat().st_mtime)})" if backup else "none"),
        ]
        if (self._folder / layout.KEY).exists():
            rows.append(("Key", tls.shortened(open_key(self._folder).fingerprint)))
        heading = f"Donka {VERSION} is {'running' if is_running else 'stopped'}."
        problems = [f"\nWARNING: {each.message}" for each in self.upkeep.problems()]
        return "\n".join([heading, _columns(rows), *problems])

    async def players(self) -> str:
        rows = [_row_of(player) for player in await self._administration.players()]
        heading = ("NAME", "LAST HERE", "GAMES", "DEVICES", "")
        return _columns([heading, *rows]) if rows else "No players yet."

    def allow(self, *code: str) -> str:
        if not self.ways_in:
            raise CommandError("the server is stopped, so no device is waiting to be let in")
        name = self.services.claims.allow("".join(code), by=None).name
        return f"That device now plays as {name}."

    def admin(self, name: str) -> str:
        name = self._administration.set_admin(name, True)
        return f"{name} is an admin: they can let devices in, and rename, merge and ban players."

    def unadmin(self, name: str) -> str:
        return f"{self._administration.set_admin(name, False)} is not an admin."

    def rename(self, old: str, new: str) -> str:
        name = self._administration.rename(self._administration.named(old), new)
        return f"{old} is now called {name}."

    async def merge(self, name: str, into_name: str) -> str:
        old, into = map(self._administration.named, (name, into_name))
        await self._administration.merge(old, into)
        return f"{into.name} now has the devices, games and puzzles of {old.name}."

    async def forget(self, name: str) -> str:
        self._administration.forget(player := self._administration.named(name))
        if (log := self._folder / layout.LOG).exists():
            await trio.sleep(_LOG_IS_WRITTEN_WITHIN)
            with suppress(OSError):
                os.truncate(log, 0)
        return (
            f"The name and devices of {player.name} are gone."
            " The others keep their games. Their chat and earlier backups may still hold the name."
        )

    def ban(self, name: str) -> str:
        self._administration.ban(player := self._administration.named(name))
        return (
            f"{player.name} is banned: their seats are free, their devices are shut out, and they"
            " are off the boards.\nThey can come back under a new name, unless the server has a"
            " password that they do not know. To set one: "
            + folder.command_line(self._folder, "password")
        )

    def unban(self, name: str) -> str:
        self._administration.unban(player := self._administration.named(name))
        return f"{player.name} can come in again."

    # The rest are the server's part of a command that does more in its own process.

    async def plan_merge(self, name: str, into_name: str) -> str:
        old, into = map(self._administration.named, (name, into_name))
        await self._administration.check_merge(old, into)
        said = (
            f"This gives {into.name} the devices, games and puzzles of {old.name}, whose name goes."
        )
        if old.is_admin != into.is_admin:
            admin, other = (old, into) if old.is_admin else (into, old)
            said += f" {admin.name} is an admin, so the devices of {other.name} become an admin's."
        return said

    def plan_forget(self, name: str) -> str:
        player = self._administration.named(name)
        return (
            f"This removes the name, devices and chat of {player.name} for good, and any names that"
            f" they gave to tables. In the others' games they will be called {FORGOTTEN}."
        )

    def read_password(self) -> str:
        self.admission.password.change(folder.read_password(self._folder))
        return _FLAG_RETURNS if self.has_password_flag else ""

    def note_damage(self) -> str:
        self.services.store.rows.note_damage()
        return ""


def _row_of(player: KnownPlayer) -> Row:
    notes = {"admin": player.admin, "banned": player.banned, f"at {player.table}": player.table}
    seen = "connected" if player.connected else _when(player.seen)
    remarks = ", ".join(filter(notes.get, notes))
    return player.name, seen, str(player.games), str(player.devices), remarks


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}" if moment else "unknown"


def _columns(rows: Sequence[Row]) -> str:
    widths = [max(map(wcswidth, column)) + 2 for column in zip(*rows, strict=True)]

    def line(row: Row) -> str:
        cells = zip(row, widths, strict=True)
        return "".join(cell + " " * (width - wcswidth(cell)) for cell, width in cells).rstrip()

    return "\n".join(map(line, rows))
