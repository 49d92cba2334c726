"""What a running server does for its data: it takes backups, and tells of what is wrong."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import trio
import trio_parallel  # type: ignore[import-untyped]

from donka_process.command import CommandError
from donka_protocol.people import Problem
from donka_server.owner import backups, layout
from donka_server.storage.attempts import today
from donka_server.storage.store import Store

logger = logging.getLogger(__name__)

CHECK_INTERVAL = 10.0
PLAY_HAS_ENDED_AFTER = 5 * 60.0
_RETRY_AFTER = 3600.0

_DAMAGE_MET = (
    "Some of the stored data is damaged, and play goes on without it."
    " Restart the server, which then mends what it can from its backups."
)


class Upkeep:
    def __init__(self, store: Store, report: Callable[[list[Problem]], object]) -> None:
        self._store, self.folder, self._report = store, store.path.parent, report
        self._failure = _text_of(self.folder / layout.BACKUP_FAILURE)
        self._noted, self._has_changes = store.disk.changes, False
        store.rows.on_damage = self._damage_met
        report(self.problems())

    def problems(self) -> list[Problem]:
        reports = sorted(self.folder.glob(layout.DAMAGE_REPORTS))
        found = [
            Problem("damaged", f"{_text_of(path)} To end this notice, delete {path}.")
            for path in reports
        ]
        found += [Problem("damaged", _DAMAGE_MET)] if self._store.rows.has_met_damage else []
        return found + ([Problem("backup_failed", self._failure)] if self._failure else [])

    async def keep_backed_up(self) -> None:
        """Takes a backup at each day's first change, and again whenever play has ended."""
        for problem in self.problems():
            logger.warning("%s", problem.message)
        changed_at = retry_at = trio.current_time()
        try:
            while True:
                now = trio.current_time()
                changed_at = now if self._note_changes() else changed_at
                has_todays = any((self.folder / layout.BACKUPS).glob(f"*-{today()}.zip"))
                is_time = not has_todays or now >= changed_at + PLAY_HAS_ENDED_AFTER
                if is_time and now >= retry_at and self._is_due:
                    await self._back_up_beside_play()
                    retry_at = now + _RETRY_AFTER if self._failure else now
                self._report(self.problems())
                await trio.sleep(CHECK_INTERVAL)
        finally:
            self._note_changes()

    def back_up_at_stop(self) -> None:
        if self._note_changes() or self._is_due:
            try:
                self._taken(backups.take_own(self.folder, "daily"))
            except CommandError as error:
                self._failed(error)

    async def _back_up_beside_play(self) -> None:
        """Another process does the work, so that no move waits for it."""
        try:
            async with trio_parallel.open_worker_context(idle_timeout=0) as worker:
                job = backups.take_own, self.folder, "daily"
                self._taken(await worker.run_sync(*job, kill_on_cancel=True))
        except (CommandError, trio_parallel.BrokenWorkerError, OSError) as error:
            self._failed(error)

    def _taken(self, backup: Path) -> None:
        logger.info("backed up to %s", backup)
        self._failure = ""
        with suppress(OSError):
            for name in (layout.BACKUP_IS_DUE, layout.BACKUP_FAILURE):
                (self.folder / name).unlink(missing_ok=True)
            self._has_changes = False
            if not backups.was_sound(backup):
                self._store.rows.note_damage()

    def _failed(self, error: Exception) -> None:
        self._failure = f"The backup of {today()} failed: {error}."
        logger.error("%s", self._failure)
        with suppress(OSError):
            (self.folder / layout.BACKUP_FAILURE).write_text(self._failure, "utf-8")

    def _damage_met(self) -> None:
        logger.error("%s", _DAMAGE_MET)
        self._report(self.problems())

    @property
    def _is_due(self) -> bool:
        return self._has_changes or (self.folder / layout.BACKUP_IS_DUE).exists()

    def _note_changes(self) -> bool:
        if self._store.disk.changes == self._noted:
            return False
        self._noted, self._has_changes = self._store.disk.changes, True
        backups.note_change(self.folder)
        return True


def _text_of(path: Path) -> str:
    with suppress(OSError):
        return path.read_text("utf-8", errors="replace").strip()
    return ""
