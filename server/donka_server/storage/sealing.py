"""The form of a stored row: nested values as compressed msgpack, and a checksum at its end."""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

import msgpack

from donka_protocol import schema


def sealed(values: Iterable[object]) -> tuple[object, ...]:
    """The values as SQLite will give them back, and their checksum."""
    stored = [_packed(each) for each in values]
    return (*stored, zlib.crc32(msgpack.packb(stored)))


def unpacked(stored: object) -> Any:
    """Raises `ValueError`, `TypeError` or `zlib.error`."""
    return msgpack.unpackb(zlib.decompress(stored)) if isinstance(stored, bytes) else stored


def is_intact(stored: Sequence[object]) -> bool:
    return zlib.crc32(msgpack.packb(stored[:-1])) == stored[-1]


def insert(db: sqlite3.Connection, table: str, stored: Sequence[object], on_conflict: str) -> None:
    marks = ", ".join("?" * len(stored))
    db.execute(f"INSERT OR {on_conflict} INTO {table} VALUES ({marks})", stored)


def _packed(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, str | int | float | None):
        return value
    return zlib.compress(msgpack.packb(value, default=schema.as_map))
