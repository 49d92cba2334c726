"""Keeps the ledger up to date. At the start, and after a merge, it is built as play goes on."""

import time
from collections.abc import Iterator

import trio

from donka_server.storage.change_notices import EVERYTHING, RESULTS, Changes
from donka_server.storage.games import Games, SummedUp
from donka_server.storage.ledger import Ending, Ledger
from donka_server.storage.players import Players
from donka_server.storage.rows import Rows

_ROWS_A_STEP = 10
_SECONDS_A_TURN = 0.002


class Record:
    def __init__(self, rows: Rows, games: Games, players: Players, changes: Changes) -> None:
        self.ledger = Ledger(players.who)
        """It may be out of date. Whoever can wait should use `settled`."""
        self._rows, self._players, self._changes = rows, players, changes
        self._steps: Iterator[None] | None = self._build()
        self._building, self._work = trio.Lock(), trio.lowlevel.ParkingLot()
        games.on_summary = self._add

    async def settled(self) -> Ledger:
        """Gives the ledger, once any building is done. That takes turns with all other work."""
        async with self._building:
            turn_ends = time.perf_counter() + _SECONDS_A_TURN
            while self._steps:
                next(self._steps, None)
                if time.perf_counter() > turn_ends:
                    await trio.lowlevel.checkpoint()
                    turn_ends = time.perf_counter() + _SECONDS_A_TURN
            return self.ledger

    async def keep_built(self) -> None:
        """Runs as long as the server, so that the ledger is built even if nobody waits for it."""
        while True:
            await self.settled()
            await self._work.park()

    def build_again(self) -> None:
        self._steps = self._build()
        self._work.unpark()

    def add_ending(self, ending: Ending) -> None:
        self._rows.put(ending)
        self._rows.after_commit(self._add, ending)

    def ending(self, tournament: str) -> Ending | None:
        return self._rows.one(Ending, "tournament = ?", tournament)

    def _add(self, row: SummedUp | Ending) -> None:
        if self._steps:
            return  # the ledger that is being built will come to this row
        players = self.ledger.add_ending(row) if isinstance(row, Ending) else self.ledger.add(row)
        self.ledger.rate_next()
        if players:
            self._changes.note(RESULTS, *players)

    def _build(self) -> Iterator[None]:
        """Reads by tick, so that it also finds what is stored while it works."""
        ledger, games_read, endings_read = Ledger(self._players.who), -1, -1
        while True:
            if games_read < (until := self._step("summaries", games_read)):
                for row in self._rows.find(SummedUp, _BETWEEN, games_read, until):
                    ledger.add(row)
                games_read = until
            elif endings_read < (until := self._step("endings", endings_read)):
                for ending in self._rows.find(Ending, _BETWEEN, endings_read, until):
                    ledger.add_ending(ending)
                endings_read = until
            elif not ledger.rate_next():
                break
            yield
        self.ledger, self._steps = ledger, None
        self._changes.note(EVERYTHING)

    def _step(self, table: str, after: int) -> int:
        query = f"SELECT tick FROM {table} WHERE tick > ? ORDER BY tick LIMIT {_ROWS_A_STEP}"
        return max(self._rows.select(int, query, after), default=after)


_BETWEEN = "tick > ? AND tick <= ? ORDER BY tick"
