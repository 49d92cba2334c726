"""The one place where values become stored rows, and stored rows become values again.

A table's row is a dataclass, whose fields are its columns. Reading never fails: a damaged row or
page is reported and left out, so that it costs its caller only what it held.
"""

import logging
import sqlite3
import zlib
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeVar

from donka_protocol import schema
from donka_server.storage.sealing import insert, is_intact, sealed, unpacked
from donka_server.storage.transactions import Transactions

logger = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R", bound="Row")


class Row(schema.Message, tag=""):
    """The tag is the name of the table, and the fields are its columns in their order."""


class Rows(Transactions):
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
