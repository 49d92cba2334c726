"""Reads and writes the rows of the open data file. A row is a dataclass of its table's columns.

A change is stored whole or not at all, and a failure becomes a refusal. Reading never fails: a
damaged row or page is reported and left out, so that it costs its caller only what it held.
"""

import itertools
import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from donka_protocol import schema
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import Stall
from donka_server.storage import database
from donka_server.storage.sealing import insert, is_intact, sealed, unpacked

logger = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R", bound="Row")

TICKS_PER_RUN = 2**36


class Row(schema.Tagged, tag=""):
    """The tag is the name of the table, and the fields are its columns in their order."""


class StorageFailed(Refusal):
    def __init__(self, path: Path, error: sqlite3.Error) -> None:
        message = f"The server could not save that ({error}), so it did not happen."
        super().__init__(Code.STORAGE_FAILED, message)
        self.stall: Stall = "disk_full" if database.is_disk_full(path, error) else "storage_failed"


class Rows:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db, self.path = db, path
        self.on_damage: Callable[[], object] = lambda: None
        self.has_met_damage = False
        self._is_failing = False
        self._after_commit: list[Callable[[], object]] = []
        self._ticks = itertools.count()

    def begin_run(self, run: int) -> None:
        self._ticks = itertools.count(run * TICKS_PER_RUN)

    def tick(self) -> int:
        """A number above all that this file has given before, in this run or an earlier one."""
        return next(self._ticks)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written within it is stored, or nothing is. Raises `StorageFailed`."""
        if self.db.in_transaction:
            yield
            return
        actions = self._after_commit = list[Callable[[], object]]()
        try:
            try:
                self.db.execute("BEGIN")
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")
        except sqlite3.Error as error:
            logger.error("cannot write to %s: %s", self.path, error)
            self._is_failing = True
            if database.is_damage(error):
                self.note_damage()
            raise StorageFailed(self.path, error) from error
        for action in actions:
            action()

    def after_commit(self, action: Callable[..., object], *arguments: object) -> None:
        """For what memory must learn only when the writes before it are stored."""
        if self.db.in_transaction:
            self._after_commit.append(partial(action, *arguments))
        else:
            action(*arguments)

    def has_recovered(self) -> bool:
        """True once after each spell of failed writes, as soon as a trial write works."""
        if not self._is_failing:
            return False
        try:
            self.db.execute("REPLACE INTO server SELECT * FROM server")
        except sqlite3.Error:
            return False
        self._is_failing = False
        return True

    def put(self, row: Row) -> None:
        """Adds the row, in place of any that has its key."""
        with self.transaction():
            insert(self.db, row.tag, sealed(vars(row).values()), "REPLACE")

    def delete(self, shape: type[Row], where: str, *parameters: object) -> None:
        with self.transaction():
            self.db.execute(f"DELETE FROM {shape.tag} WHERE {where}", parameters)

    def find(self, shape: type[R], where: str = "TRUE", *parameters: object) -> list[R]:
        return self.select(shape, f"SELECT * FROM {shape.tag} WHERE {where}", *parameters)

    def one(self, shape: type[R], where: str, *parameters: object) -> R | None:
        return next(iter(self.find(shape, where, *parameters)), None)

    def select(self, shape: type[T], query: str, *parameters: object) -> list[T]:
        """`shape` is a row, some other dataclass for a sum or a join, or one column's type."""
        found = []
        try:
            for stored in self.db.execute(query, parameters):
                try:
                    found.append(_read(shape, stored))
                except (ValueError, TypeError, zlib.error):
                    self._report(shape, "a damaged row")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            self._report(shape, getattr(error, "sqlite_errorname", "an error"))
        return found

    def note_damage(self) -> None:
        if not self.has_met_damage:
            self.has_met_damage = True
            self.on_damage()

    def _report(self, shape: type, cause: str) -> None:
        logger.error("cannot read all of %s: %s (%s)", self.path, cause, shape.__name__)
        self.note_damage()


def _read(shape: Any, stored: Sequence[object]) -> Any:
    if shape in (str, int, float):
        return schema.reader(shape)(stored[0])
    if issubclass(shape, Row) and not is_intact(stored):
        raise ValueError("its checksum is wrong")
    values = {
        field.name: bool(value) if field.type is bool else unpacked(value)
        for field, value in zip(fields(shape), stored, strict=False)
    }
    return schema.reader(shape)(values)
