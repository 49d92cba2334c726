"""What was said at each table, so that whoever comes back can read it again."""

from collections.abc import Iterable

from donka_protocol.people import ChatLine
from donka_server.storage.players import Identity
from donka_server.storage.transactions import Transactions

LINES_KEPT = 100


class Chat:
    def __init__(self, sql: Transactions) -> None:
        self._sql = sql

    def add(self, table: str, speaker: Identity, text: str, audience: Iterable[str]) -> None:
        """Only the `audience` gets the line again, so a later arrival learns nothing private."""
        row = (table, self._sql.tick(), speaker.id, speaker.name, text, " ".join(audience))
        with self._sql.transaction():
            self._sql.write("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?)", *row)
            self._sql.write(
                """DELETE FROM chat WHERE table_id = ?1 AND tick <= (
                       SELECT tick FROM chat WHERE table_id = ?1
                       ORDER BY tick DESC LIMIT 1 OFFSET ?2
                   )""",
                *(table, LINES_KEPT),
            )

    def said_to(self, player: str, table: str) -> tuple[ChatLine, ...]:
        query = (
            "SELECT name, text FROM chat WHERE table_id = ? AND instr(audience, ?) ORDER BY tick"
        )
        return tuple(ChatLine(*row) for row in self._sql.rows(query, table, player))
