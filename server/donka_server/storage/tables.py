"""The stored tables, who has a seat at each, and which of them each player was last at."""

import logging
import time
from dataclasses import replace

from donka_server.storage.chat import SaidLine
from donka_server.storage.games import UNREADABLE, Games
from donka_server.storage.players import THEIRS, Players
from donka_server.storage.rows import Row, Rows
from donka_server.table.state import TableState

logger = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
KEEP_PAUSED_GAME = 90 * _DAY
KEEP_OTHER_TABLE = _DAY


class StoredTable(Row, tag="tables"):
    id: str
    game: str | None
    expires: int | None
    """This is set on a table that is not loaded at start."""
    saved: TableState


class HeldSeat(Row, tag="seats"):
    player: str
    table_id: str


class LastPlace(Row, tag="last_places"):
    player: str
    table_id: str


class StoredTables:
    def __init__(self, rows: Rows, games: Games, players: Players) -> None:
        self._rows, self._games, self._players = rows, games, players

    def save(self, before: TableState, state: TableState) -> None:
        with self._rows.transaction():
            self.set_in_use(state, in_use=True)
            if state.seating.expected != before.seating.expected:
                self._rows.delete(HeldSeat, "table_id = ?", state.id)
                for player in state.seating.expected:
                    self._rows.put(HeldSeat(player, state.id))

    def set_in_use(self, state: TableState, in_use: bool) -> None:
        """A finished table is never loaded at start, so that start-up does not grow with them."""
        expires = None
        if not in_use or state.game.phase == "over":
            expires = int(time.time()) + (
                KEEP_PAUSED_GAME if state.is_running else KEEP_OTHER_TABLE
            )
        game = state.match.id if state.match else None
        self._rows.put(StoredTable(state.id, game, expires, _as_saved(state)))

    def load(self, id: str) -> TableState | None:
        """None if there is no such table. One that cannot be read is logged and left as it is."""
        if (row := self._rows.one(StoredTable, "id = ?", id)) is None:
            return None
        if row.game is None:
            return row.saved
        try:
            state, match = row.saved, self._games.match(row.game)
            if not match.part:
                raise ValueError("its first deal is missing")
        except UNREADABLE:
            logger.error("table %s is unreadable", id)
            return None
        # Damage may have put the table and its log out of step, and then the log is right.
        return replace(
            state,
            match=match,
            deals_dealt=match.part if state.kind.is_private else state.deals_dealt,
            attended=(*state.attended, *[()] * match.part)[: match.part],
        )

    def delete(self, id: str) -> None:
        """The table's games stay in the log."""
        with self._rows.transaction():
            self._rows.delete(StoredTable, "id = ?", id)
            self._rows.delete(HeldSeat, "table_id = ?", id)
            self._rows.delete(LastPlace, "table_id = ?", id)
            self._rows.delete(SaidLine, "place = ?", id)

    def has(self, id: str) -> bool:
        return bool(self._ids("id = ?", id))

    def in_use(self) -> list[str]:
        return self._ids("expires IS NULL")

    def expired(self, at_most: int) -> list[str]:
        return self._ids("expires < ? LIMIT ?", time.time(), at_most)

    def of_player(self, player: str) -> list[str]:
        seats = self._rows.find(HeldSeat, THEIRS, self._players.ids_of(player))
        return [each.table_id for each in seats]

    def unfinished_rated(self, player: str) -> list[str]:
        """The tables of the player's unfinished rated games in which they are the only person."""
        where = """id IN (SELECT table_id FROM seats WHERE player = ?)
                   AND EXISTS (SELECT 1 FROM summaries WHERE game = tables.game AND is_open)"""
        found = self._rows.find(StoredTable, where, player)
        return [row.id for row in found if row.saved.seating.seat_by_player.keys() == {player}]

    def last_of(self, player: str) -> str | None:
        where = f"{THEIRS} ORDER BY player != ?"
        place = self._rows.one(LastPlace, where, self._players.ids_of(player), player)
        return place.table_id if place else None

    def note_came(self, player: str, table: str) -> None:
        self._rows.delete(LastPlace, THEIRS, self._players.ids_of(player))
        self._rows.put(LastPlace(player, table))

    def note_went(self, player: str, table: str) -> None:
        where = f"{THEIRS} AND table_id = ?"
        self._rows.delete(LastPlace, where, self._players.ids_of(player), table)

    def _ids(self, where: str, *parameters: object) -> list[str]:
        return self._rows.select(str, f"SELECT id FROM tables WHERE {where}", *parameters)


def differs_when_saved(before: TableState, after: TableState) -> bool:
    if before.is_running != after.is_running:
        return True
    if before.seating is after.seating and before.settings is after.settings:
        return False  # an ordinary move
    return _as_saved(before) != _as_saved(after)


def _as_saved(state: TableState) -> TableState:
    """The match is in the log, and a tournament sets its tables' pauses again when it loads."""
    return replace(state, seating=state.seating.after_restart(), match=None, pauses="when_empty")
