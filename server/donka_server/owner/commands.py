"""The owner's commands, each written once for a running and a stopped server.

A command returns the text to print. The methods here are named as the commands are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import trio
from wcwidth import wcswidth

from donka_process.errors import CommandError
from donka_protocol import VERSION, tls
from donka_protocol.errors import Refusal
from donka_protocol.people import KnownPlayer
from donka_server.clients.administration import Administration
from donka_server.net.admission import Admission
from donka_server.net.key import open_key
from donka_server.owner import backups, folder, layout

COPY_DATABASE = "copy-database"
READ_PASSWORD = "read-password"
"""These two are the server's part of `backup` and `password`."""

_FLAG_RETURNS = "It was started with --password: leave that out next time, or it takes over again."

Row = Sequence[str]


@dataclass(frozen=True)
class Commands:
    administration: Administration
    admission: Admission
    ways_in: Sequence[Row] = ()
    """The rows of `status` that say how the server is reached. A stopped server has none."""
    has_password_flag: bool = False

    async def perform(self, words: tuple[str, ...]) -> str:
        """Returns when any change is on the disk. Raises `CommandError`."""
        (name, *arguments), disk = words, self.administration.services.store.disk
        if name == COPY_DATABASE:
            check = trio.from_thread.check_cancelled
            copy = await trio.to_thread.run_sync(
                backups.copy_database, disk.db, self._folder, check
            )
            return copy.name
        if name == READ_PASSWORD:
            self.admission.password.change(folder.read_password(self._folder))
            return _FLAG_RETURNS if self.has_password_flag else ""
        before = disk.changes
        try:
            said: str = getattr(self, name)(*arguments)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        if disk.changes != before:
            backups.note_change(self._folder)
        await disk.wait_for_sync()
        return said

    def status(self) -> str:
        players, backup = self.administration.players(), backups.newest(self._folder)
        connected = [player.name for player in players if player.connected]
        size = sum(path.stat().st_size for path in self._folder.glob(f"{layout.DATABASE}*"))
        has_password = (self._folder / layout.PASSWORD).exists()
        if self.ways_in:
            has_password = self.admission.password.is_needed
        rows = [
            *self.ways_in,
            *([("Connected", ", ".join(connected) or "nobody")] if self.ways_in else []),
            ("Players", str(len(players))),
            ("Password", "needed" if has_password else "none, so only local networks get in"),
            ("Data", f"{self._folder} ({size / 1e6:.1f} MB)"),
            ("Newest backup", f"{backup} ({_when(backup.stat().st_mtime)})" if backup else "none"),
        ]
        if (self._folder / layout.KEY).exists():
            rows.append(("Key", tls.shortened(open_key(self._folder).fingerprint)))
        return f"Donka {VERSION} is {'running' if self.ways_in else 'stopped'}.\n{_columns(rows)}"

    def players(self) -> str:
        rows = [_row_of(player) for player in self.administration.players()]
        return _columns([("NAME", "SEEN", "DEVICES", ""), *rows]) if rows else "No players yet."

    def allow(self, code: str) -> str:
        if not self.ways_in:
            raise CommandError("the server is stopped, so no device is waiting to be let in")
        name = self.administration.allow(code.replace("-", ""))
        return f"That device now plays as {name}."

    def admin(self, name: str) -> str:
        name = self.administration.set_admin(name, True)
        return f"{name} is an admin: they can let devices in, and rename, merge and ban players."

    def unadmin(self, name: str) -> str:
        return f"{self.administration.set_admin(name, False)} is not an admin."

    def rename(self, old: str, new: str) -> str:
        return f"{old} is now called {self.administration.rename(old, new)}."

    def merge(self, name: str, into: str) -> str:
        into = self.administration.merge(name, into)
        return f"{into} now has the devices, games and puzzles of {name}, and the ratings to match."

    def forget(self, name: str) -> str:
        return (
            f"The name and devices of {self.administration.forget(name)} are gone."
            " The others keep their games. Earlier backups still hold the name."
        )

    def ban(self, name: str) -> str:
        return (
            f"{self.administration.ban(name)} is banned: their seats are free, and their devices"
            " are shut out.\nThey can come back under a new name, unless the server has a password"
            f" that they do not know. To set one: {folder.command_line(self._folder, 'password')}"
        )

    def unban(self, name: str) -> str:
        return f"{self.administration.unban(name)} can come in again."

    @property
    def _folder(self) -> Path:
        return self.administration.services.store.path.parent


def _row_of(player: KnownPlayer) -> Row:
    notes = {"admin": player.admin, "banned": player.banned, f"at {player.table}": player.table}
    seen = "connected" if player.connected else _when(player.seen)
    return player.name, seen, str(player.devices), ", ".join(filter(notes.get, notes))


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}" if moment else "unknown"


def _columns(rows: Sequence[Row]) -> str:
    widths = [max(map(wcswidth, column)) + 2 for column in zip(*rows, strict=True)]

    def line(row: Row) -> str:
        cells = zip(row, widths, strict=True)
        return "".join(cell + " " * (width - wcswidth(cell)) for cell, width in cells).rstrip()

    return "\n".join(map(line, rows))
