"""Each player's first try at a lesson or at a day's deals, its result, and today's deals."""

import json
import time
from datetime import date
from typing import NamedTuple

from donka_protocol.errors import Code, Refusal
from donka_server.storage import forms
from donka_server.storage.transactions import Transactions
from donka_server.table.kinds.daily import Daily, attempt_on

BEST_BOT = ""
"""The player under whom the best bot's try at a day's deals is stored."""


class Attempt(NamedTuple):
    player: str
    name: str | None
    """None for the best bot."""
    game: str
    result: tuple[int, ...] | None


def today() -> date:
    """The day is the server's own, wherever its players are."""
    return date.fromtimestamp(time.time())


class Attempts:
    def __init__(self, sql: Transactions) -> None:
        self._sql = sql

    def note(self, attempt: str, player: str, game: str, result: tuple[int, ...] | None) -> None:
        """The first game and the first result stand."""
        self._sql.write(
            """INSERT INTO attempts VALUES (?, ?, ?, ?) ON CONFLICT (attempt, player) DO UPDATE
               SET game = excluded.game, result = excluded.result
               WHERE result IS NULL AND excluded.result IS NOT NULL""",
            *(attempt, player, game, None if result is None else json.dumps(result)),
        )

    def find(self, attempt: str, player: str) -> Attempt | None:
        return next(iter(self._attempts("attempt = ? AND player = ?", attempt, player)), None)

    def finished(self, attempt: str) -> list[Attempt]:
        return self._attempts("attempt = ? AND result IS NOT NULL", attempt)

    def finished_by(self, player: str) -> set[str]:
        query = "SELECT attempt FROM attempts WHERE player = ? AND result IS NOT NULL"
        return set(self._sql.column(query, player))

    def daily(self, day: str) -> Daily | None:
        texts = self._sql.column("SELECT deals FROM days WHERE day = ?", day)
        return forms.read(Daily, texts[0]) if texts else None

    def add_daily(self, daily: Daily) -> None:
        self._sql.write("INSERT INTO days VALUES (?, ?)", daily.day, forms.write(daily))

    def refuse_if_secret(self, game: str, player: str) -> None:
        """Today's deals, and any retry of them, are shown only to those who have finished them."""
        attempt = attempt_on(today().isoformat())
        is_todays = self._sql.rows(
            """WITH RECURSIVE origins (game) AS (
                   VALUES (?) UNION SELECT (
                       SELECT json_extract(entry, '$.original.game') FROM log
                       WHERE log.game = origins.game ORDER BY tick LIMIT 1
                   ) FROM origins
               ) SELECT 1 FROM origins JOIN attempts USING (game) WHERE attempt = ?""",
            *(game, attempt),
        )
        if is_todays and attempt not in self.finished_by(player):
            raise Refusal(Code.GAME_UNFINISHED, "Finish today's deals before you look into them.")

    def _attempts(self, condition: str, *parameters: str) -> list[Attempt]:
        query = "SELECT player, name, game, result FROM attempts LEFT JOIN players ON id = player"
        return [
            Attempt(player, name, game, None if result is None else tuple(json.loads(result)))
            for player, name, game, result in self._sql.rows(
                f"{query} WHERE {condition}", *parameters
            )
        ]
