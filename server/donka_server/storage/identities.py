"""Merging two players and forgetting one. Both reach into everything that is stored."""

import json
from collections.abc import Callable
from itertools import product

from donka_server.storage.players import Account
from donka_server.storage.record import Record
from donka_server.storage.renaming import with_names
from donka_server.storage.transactions import Transactions

FORGOTTEN = "Anonymous"
"""The name that a forgotten person has in the other players' games."""


class Identities:
    def __init__(self, sql: Transactions, record: Record) -> None:
        self._sql, self._record = sql, record

    def games_of(self, player: str) -> list[str]:
        return self._sql.column("SELECT game FROM sat WHERE player = ?", player)

    def merge(self, old: Account, into: Account) -> None:
        """The two must not both have a seat at one table, or be in one tournament under way."""
        write = self._sql.write

        def as_the_other(text: str) -> str:
            renamed = with_names(json.loads(text), {old.id: into.name})
            return json.dumps(renamed).replace(old.id, into.id)

        with self._sql.transaction():
            self._rewrite_log(old.id, lambda text: text.replace(old.id, into.id))
            self._rewrite("tables", old.id, as_the_other)
            # A tournament that both played in has two results, and keeps them apart.
            self._rewrite(
                "tournaments", old.id, lambda text: text if into.id in text else as_the_other(text)
            )
            write(
                """DELETE FROM placings WHERE player = ?
                   AND json_extract(placing, '$.tournament') IN (
                       SELECT json_extract(placing, '$.tournament') FROM placings WHERE player = ?
                   )""",
                *(old.id, into.id),
            )
            # Of two tries at one thing a finished one stays, and otherwise that of `into`.
            write("UPDATE OR IGNORE attempts SET player = ? WHERE player = ?", into.id, old.id)
            write(
                """DELETE FROM attempts WHERE player = ? AND (result IS NULL OR attempt IN (
                       SELECT attempt FROM attempts WHERE player = ? AND result IS NOT NULL
                   ))""",
                *(old.id, into.id),
            )
            for table in ("devices", "sat", "seats", "placings", "news", "chat", "attempts"):
                write(f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?", into.id, old.id)
            query = "UPDATE chat SET audience = replace(audience, ?1, ?2) WHERE instr(audience, ?1)"
            write(query, old.id, into.id)
            write(
                """UPDATE players SET at_table = (SELECT at_table FROM players WHERE id = ?)
                   WHERE id = ? AND at_table IS NULL""",
                *(old.id, into.id),
            )
            write("DELETE FROM players WHERE id = ?", old.id)
            self._record.merge(old.id, into.id)

    def forget(self, player: Account) -> None:
        """Their id stays in the logs, so that the other players' games and ratings are whole."""

        quoted = json.dumps(player.name), json.dumps(FORGOTTEN)

        def nameless(text: str) -> str:
            stored = with_names(json.loads(text), {player.id: FORGOTTEN})
            # A table or a tournament is named after its maker by default.
            for options in filter(None, map(stored.get, ("settings", "options"))):
                if options["name"] == player.name:
                    options["name"] = FORGOTTEN
            return json.dumps(stored, separators=(",", ":"))

        with self._sql.transaction():
            self._rewrite_log(player.id, nameless)
            for table, text in product(("tables", "tournaments"), (player.id, quoted[0])):
                self._rewrite(table, text, nameless)
            for table in ("devices", "sat", "placings", "news", "chat", "attempts"):
                self._sql.write(f"DELETE FROM {table} WHERE player = ?", player.id)
            for table, column in (("placings", "placing"), ("news", "news")):
                query = f"UPDATE {table} SET {column} = replace({column}, ':' || ?, ':' || ?)"
                self._sql.write(query, *quoted)
            self._sql.write("DELETE FROM players WHERE id = ?", player.id)
            self._record.forget(player.id, FORGOTTEN)

    def _rewrite_log(self, player: str, change: Callable[[str], str]) -> None:
        query = """SELECT game, tick, entry FROM sat JOIN log USING (game)
                   WHERE player = ?1 AND instr(entry, ?1) AND json_valid(entry)"""
        for game, tick, entry in self._sql.rows(query, player):
            query = "UPDATE log SET entry = ? WHERE (game, tick) = (?, ?)"
            self._sql.write(query, change(entry), game, tick)

    def _rewrite(self, table: str, containing: str, change: Callable[[str], str]) -> None:
        query = f"SELECT id, saved FROM {table} WHERE instr(saved, ?) AND json_valid(saved)"
        for id, saved in self._sql.rows(query, containing):
            self._sql.write(f"UPDATE {table} SET saved = ? WHERE id = ?", change(saved), id)
