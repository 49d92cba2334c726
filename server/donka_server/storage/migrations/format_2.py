"""Format 2: a table has a kind."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

SCHEMA = """
-- The earliest files of format 1 were written before there were tournaments.
CREATE TABLE IF NOT EXISTS tournaments (
    id TEXT PRIMARY KEY,
    is_over INTEGER NOT NULL,
    saved TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS tournaments_under_way ON tournaments (id) WHERE NOT is_over;
CREATE TABLE IF NOT EXISTS placings (
    player TEXT,
    tick INTEGER,
    placing TEXT NOT NULL,
    PRIMARY KEY (player, tick)
) WITHOUT ROWID;
"""

_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, sqlite3.DataError)
"""A damaged row is left as it is. The server logs it when it is asked to load it."""


def convert(db: sqlite3.Connection) -> None:
    for id, text in db.execute("SELECT id, saved FROM tables").fetchall():
        with suppress(*_UNREADABLE):
            table = json.loads(text)
            _give_kind(db, table)
            db.execute("UPDATE tables SET saved = ? WHERE id = ?", (json.dumps(table), id))


def _give_kind(db: sqlite3.Connection, table: dict[str, Any]) -> None:
    if round := table.pop("round", None):
        table["attended"] = round.pop("attended")
        table["kind"] = {"type": "round", **round}
    elif table["game"]:
        query = "SELECT entry FROM log WHERE game = ? ORDER BY tick LIMIT 1"
        (began,) = db.execute(query, (table["game"],)).fetchone()
        if original := json.loads(began).get("original"):
            table["kind"] = {"type": "practice", "original": original}
