"""The record's tables. They hold only what the log implies, so they can always be thrown away."""

import logging
import sqlite3

logger = logging.getLogger(__name__)

_COLUMNS = {
    # `summary` is a `record.Summary` as JSON. `people` counts those who were dealt in, and
    # `unaided` is 0 if the game had a hint, an undo, prepared deals or a substitute.
    "record_games": """game TEXT, time INTEGER, level INTEGER, people INTEGER, unaided INTEGER,
        summary TEXT, PRIMARY KEY (game)""",
    # `won` is NULL until the game has counted for the player. `place` is from 1 to 4, and NULL
    # unless they played it to its end.
    "record_results": """player TEXT, game TEXT, tick INTEGER, seat INTEGER, deals INTEGER,
        points INTEGER, moons INTEGER, queens INTEGER, won INTEGER, place INTEGER,
        PRIMARY KEY (player, game)""",
    # The `Outcome` of each rated game, from which the ratings can be worked out without the log.
    "record_outcomes": "game TEXT, tick INTEGER, outcome TEXT, PRIMARY KEY (game)",
    # A bot level has a row too, with its number as `player`.
    "record_ratings": """player TEXT, mu REAL, sigma REAL, allowance REAL, games INTEGER,
        wins INTEGER, PRIMARY KEY (player)""",
    "record_reviews": """player TEXT, game TEXT, deal INTEGER, tick INTEGER, lost REAL,
        PRIMARY KEY (player, game, deal)""",
    # `tried` and `tried_at` are the tick and the time of the latest answer, or 0.
    "record_mistakes": """player TEXT, game TEXT, deal INTEGER, trick INTEGER, kind TEXT, lost REAL,
        solved INTEGER, tried INTEGER, tried_at INTEGER, PRIMARY KEY (player, game, deal, trick)""",
}
_DEFINITIONS = {f"CREATE TABLE {name} ({each}) WITHOUT ROWID" for name, each in _COLUMNS.items()}
_OURS = "tbl_name GLOB 'record_*'"


def are_sound(db: sqlite3.Connection) -> bool:
    """Whether every table is there, as this version defines it, and can be read."""
    if _DEFINITIONS - {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}:
        return False
    for name in _COLUMNS:
        if not _is_readable(db, name):
            logger.error("%s is damaged: rebuilding the record from the log", name)
            return False
    return True


def discard(db: sqlite3.Connection) -> None:
    """It may have to vacuum the file, so it cannot be called within a transaction."""
    found = [name for (name,) in db.execute(f"SELECT name FROM sqlite_master WHERE {_OURS}")]
    if all(_is_readable(db, name) for name in found):
        for name in found:
            db.execute(f"DROP TABLE {name}")
        return
    # DROP would have to read the damaged pages. VACUUM drops any that the schema omits.
    db.execute("PRAGMA writable_schema = ON")
    db.execute(f"DELETE FROM sqlite_master WHERE {_OURS}")
    db.execute("PRAGMA writable_schema = RESET")
    db.execute("VACUUM")


def create(db: sqlite3.Connection) -> None:
    for definition in sorted(_DEFINITIONS):
        db.execute(definition)


def _is_readable(db: sqlite3.Connection, table: str) -> bool:
    try:
        return db.execute(f"PRAGMA quick_check({table})").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            return False
        raise
