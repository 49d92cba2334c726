"""The stored tables, tournaments and log. Nobody is told of a change until it is committed."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from donka_protocol.errors import Refusal
from donka_protocol.tournaments import Placing
from donka_server.history import log
from donka_server.history.log import Entry, Match
from donka_server.storage import database, forms, record_tables
from donka_server.storage.attempts import Attempts
from donka_server.storage.chat import Chat
from donka_server.storage.disk import Disk
from donka_server.storage.forms import SavedTable
from donka_server.storage.identities import Identities
from donka_server.storage.players import Players
from donka_server.storage.record import Record
from donka_server.storage.transactions import Transactions
from donka_server.table.state import Draft, TableState

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_PLACINGS = 100

_DAY = 24 * 60 * 60
KEEP_PAUSED_GAME = 90 * _DAY
KEEP_OTHER_TABLE = _DAY


UNREADABLE = (ValueError, TypeError, Refusal, sqlite3.Error)
"""Reading a damaged game can raise any of these."""


class Store:
    def __init__(self, folder: Path) -> None:
        """Raises `StoreError`."""
        self.path = folder / database.FILE_NAME
        self._db = database.open_database(folder)
        self.record = Record(self._db)
        try:
            self._sql = Transactions(self._db, self.path)
            self.tick, self.transaction = self._sql.tick, self._sql.transaction
            self.has_recovered = self._sql.has_recovered
            self.server_id = str(self._sql.column("SELECT id FROM server")[0])
            self.players, self.chat = Players(self._sql), Chat(self._sql)
            self.attempts = Attempts(self._sql)
            self.identities = Identities(self._sql, self.record)
            self.tables_in_use()  # the server could not start without these
            if not record_tables.are_sound(self._db):
                if self._sql.rows("SELECT 1 FROM log LIMIT 1"):
                    logger.info("working the record out from the log, which can take a while")
                self.rebuild_record()
            self._db.execute("PRAGMA wal_checkpoint")  # so that `runs` outlives a power cut too
        except (sqlite3.Error, Refusal) as error:
            self._db.close()
            cause = error.__cause__ if isinstance(error.__cause__, Exception) else error
            raise database.explain(self.path, cause) from None
        self.disk = Disk(self._db, self.path)

    def close(self) -> None:
        self._db.close()

    # Tables

    def commit(self, before: TableState, draft: Draft) -> None:
        """Stores all of a change or none of it. Raises a `Refusal` if the write fails."""
        after = draft.state
        table_changed = _differs_when_saved(before, after)
        if not (draft.entries or table_changed or draft.came or draft.went):
            return  # who is connected can change even when the disk is full
        with self.transaction():
            for entry, match in draft.entries:
                self._append(entry, match)
            if draft.entries and after.match and (attempt := after.kind.attempt):
                result = after.kind.result(after.match)
                self.attempts.note(attempt, after.seating.maker, after.match.id, result)
            for player in draft.came:
                query = "UPDATE players SET at_table = ? WHERE id = ?"
                self._db.execute(query, (after.id, player))
            for player in draft.went:
                query = "UPDATE players SET at_table = NULL WHERE id = ? AND at_table = ?"
                self._db.execute(query, (player, after.id))
            for player, news in draft.news:
                self.players.add_news(player, news)
            if not after.seating.people:
                self._delete_table(after.id)
            elif table_changed:
                self._save_table(before, after)

    def tables_of(self, player: str) -> list[str]:
        return self._sql.column("SELECT table_id FROM seats WHERE player = ?", player)

    def has_table(self, table: str) -> bool:
        return bool(self._sql.column("SELECT id FROM tables WHERE id = ?", table))

    def tables_in_use(self) -> list[str]:
        return self._sql.column("SELECT id FROM tables WHERE expires IS NULL")

    def load_table(self, table: str) -> TableState | None:
        """None if there is no such table. One that cannot be read is logged and left as it is."""
        try:
            for text in self._sql.column("SELECT saved FROM tables WHERE id = ?", table):
                saved = forms.read(SavedTable, text)
                if saved.game is None:
                    return saved.restore(None)
                query = "SELECT time FROM log WHERE game = ? ORDER BY tick LIMIT 1"
                ((began_at,),) = self._sql.rows(query, saved.game)
                return replace(saved.restore(self.match(saved.game)), began_at=began_at)
        except UNREADABLE as error:
            logger.error("table %s is unreadable (%s)", table, type(error).__name__)
        return None

    def set_in_use(self, state: TableState, in_use: bool) -> None:
        with self.transaction():
            query = "UPDATE tables SET expires = ? WHERE id = ?"
            self._db.execute(query, (_expiry(state, in_use), state.id))

    def expired_tables(self, at_most: int) -> list[str]:
        return self._sql.column(
            "SELECT id FROM tables WHERE expires < ? LIMIT ?", time.time(), at_most
        )

    def delete_table(self, table: str) -> None:
        """The table's games stay in the log."""
        with self.transaction():
            self._delete_table(table)

    # Tournaments

    def save_tournament(self, id: str, state: object, is_over: bool) -> None:
        with self.transaction():
            row = (id, is_over, forms.write(state))
            self._db.execute("INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?)", row)

    def tournaments_under_way(self) -> list[str]:
        return self._sql.column("SELECT id FROM tournaments WHERE NOT is_over")

    def load_tournament(self, id: str, shape: type[T]) -> T | None:
        """None if there is no such tournament. An unreadable one is logged and left as it is."""
        try:
            for text in self._sql.column("SELECT saved FROM tournaments WHERE id = ?", id):
                return forms.read(shape, text)
        except UNREADABLE as error:
            logger.error("tournament %r is unreadable (%s)", id, type(error).__name__)
        return None

    def add_placing(self, player: str, placing: Placing) -> None:
        with self.transaction():
            row = (player, self.tick(), forms.write(placing))
            self._db.execute("INSERT INTO placings VALUES (?, ?, ?)", row)

    def placings_of(self, player: str) -> tuple[Placing, ...]:
        query = "SELECT placing FROM placings WHERE player = ? ORDER BY tick DESC LIMIT ?"
        return tuple(
            forms.read(Placing, text) for text in self._sql.column(query, player, MAX_PLACINGS)
        )

    # The log

    def entries(self, game: str) -> list[Entry]:
        texts = self._sql.column("SELECT entry FROM log WHERE game = ? ORDER BY tick", game)
        return [forms.read_entry(text) for text in texts]

    def match(self, game: str) -> Match:
        return log.fold(self.entries(game))

    def entries_in_parts(self, game: str, size: int) -> Iterator[list[Entry]]:
        """Yields a log in parts. No query stays open in between, so others may write meanwhile."""
        query = "SELECT tick, entry FROM log WHERE game = ? AND tick > ? ORDER BY tick LIMIT ?"
        after = -1
        while rows := self._db.execute(query, (game, after, size)).fetchall():
            after = rows[-1][0]
            yield [forms.read_entry(text) for _, text in rows]

    def append(self, entry: Entry, match: Match) -> None:
        """Stores an entry that changes no table, such as a review."""
        with self.transaction():
            self._append(entry, match)

    def rebuild_record(self) -> None:
        record_tables.discard(self._db)
        with self.transaction():
            self.record.rebuild()

    def _append(self, entry: Entry, match: Match) -> None:
        tick, now = self.tick(), int(time.time())
        row = (match.id, tick, now, forms.write(entry))
        self._db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", row)
        if isinstance(entry, log.Began | log.SeatChanged):
            rows = [(each.player, match.id) for each in match.sitters if each.player]
            self._db.executemany("INSERT OR IGNORE INTO sat VALUES (?, ?)", rows)
        self.record.note(entry, match, tick, now)

    def _save_table(self, before: TableState, state: TableState) -> None:
        row = (state.id, forms.write(SavedTable.of(state)), _expiry(state, in_use=True))
        self._db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
        seated = state.seating.expected
        if seated != before.seating.expected:
            self._db.execute("DELETE FROM seats WHERE table_id = ?", (state.id,))
            rows = [(player, state.id) for player in seated]
            self._db.executemany("INSERT INTO seats VALUES (?, ?)", rows)

    def _delete_table(self, table: str) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", (table,))
        self._db.execute("DELETE FROM seats WHERE table_id = ?", (table,))
        self._db.execute("DELETE FROM chat WHERE table_id = ?", (table,))
        self._db.execute("UPDATE players SET at_table = NULL WHERE at_table = ?", (table,))


def _differs_when_saved(before: TableState, after: TableState) -> bool:
    if before.is_running != after.is_running:
        return True
    if (
        before.seating is after.seating
        and before.settings is after.settings
        and before.tally is after.tally
    ):
        return False  # an ordinary move
    return SavedTable.of(before) != SavedTable.of(after)


def _expiry(state: TableState, in_use: bool) -> int | None:
    """A finished table is never loaded at start, so that start-up does not grow with them."""
    if in_use and state.game.phase != "over":
        return None
    return int(time.time()) + (KEEP_PAUSED_GAME if state.is_running else KEEP_OTHER_TABLE)
