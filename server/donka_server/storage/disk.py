"""Puts commits on the disk before anyone is told of them.

A commit only hands its pages to the system. One sync, in a thread, then covers all the commits
since the last, and whatever waited for them goes on in the order in which it came.
"""

import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import trio

from donka_process.command import CommandError
from donka_server.storage import files

_FRAMES_OF_ONE_MOVE = 6
_BUSY_INTERVAL = 0.008
"""When moves come from several tables at once, syncs start no closer together than this.
Each then covers more moves, which saves CPU. A lone table never waits for it."""


class Disk:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        """All that `db` has committed so far must be on the disk."""
        self.write_ahead_log = path.with_name(f"{path.name}-wal")
        self.db = db
        self._synced = self.changes
        self._waiting: deque[tuple[int, Callable[[], object]]] = deque()
        """Each action, after the number of changes that it waits for."""
        self._work = trio.lowlevel.ParkingLot()

    @property
    def changes(self) -> int:
        """A number that grows with each commit."""
        return self.db.total_changes

    def wipe_write_ahead_log(self) -> None:
        """It holds old copies of pages."""
        with suppress(sqlite3.Error):  # on a full disk it has to stay
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def after_sync(self, action: Callable[[], object]) -> None:
        """Calls `action` when every commit made so far is on the disk, at once if it is already."""
        if self.changes == self._synced:
            action()
        else:
            self._waiting.append((self.changes, action))
            self._work.unpark()

    async def wait_for_sync(self) -> None:
        synced = trio.Event()
        self.after_sync(synced.set)
        await synced.wait()

    async def keep_synced(self) -> None:
        """Runs as long as the server. If a sync fails, this raises and nobody is told anything.

        The system may have thrown the unwritten pages away, so a later sync would prove nothing.
        """
        try:
            # SQLite keeps no lock on its log, so closing this second descriptor drops none.
            with self.write_ahead_log.open("r+b", buffering=0) as log:
                while True:
                    await self._sync_for_those_waiting(log.fileno())
        except OSError as error:
            cause = f"cannot write to {self.write_ahead_log}: {error.strerror}"
            raise CommandError(f"{cause}. Check the disk, and start the server again") from None

    async def sync(self, descriptor: int) -> None:
        await trio.to_thread.run_sync(files.sync, descriptor)

    async def _sync_for_those_waiting(self, descriptor: int) -> None:
        if not self._waiting:
            await self._work.park()
        began, covered, crowd = trio.current_time(), self.changes, len(self._waiting)
        await self.sync(descriptor)
        self._synced = covered
        while self._waiting and self._waiting[0][0] <= covered:
            _, action = self._waiting.popleft()
            action()
        if crowd > _FRAMES_OF_ONE_MOVE:
            await trio.sleep_until(began + _BUSY_INTERVAL)
