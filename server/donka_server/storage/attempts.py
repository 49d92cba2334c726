"""Each player's first try at a lesson or at a day's deals, its result, and each day's deals."""

import time
from dataclasses import replace
from datetime import date, timedelta

from donka_server.storage.change_notices import DAYS, Changes
from donka_server.storage.players import THEIRS, Players
from donka_server.storage.rows import Row, Rows
from donka_server.table.kinds.daily import Daily, attempt_on

BEST_BOT = ""
"""The player under whom the best bot's try at a day's deals is stored."""


class Attempt(Row, tag="attempts"):
    attempt: str
    player: str
    tick: int
    game: str
    is_finished: bool
    scores: tuple[int, ...]


class Day(Row, tag="days"):
    day: str
    daily: Daily


def today(days_later: int = 0) -> str:
    """The day is the server's own, wherever its players are."""
    return (date.fromtimestamp(time.time()) + timedelta(days_later)).isoformat()


class Attempts:
    def __init__(self, rows: Rows, players: Players, changes: Changes) -> None:
        self._rows, self._players, self._changes = rows, players, changes

    def note(self, attempt: str, player: str, game: str, result: tuple[int, ...] | None) -> None:
        """The first game and the first result stand."""
        rows, tried, is_finished = self._rows, self.find(attempt, player), result is not None
        if tried is None or (is_finished and not tried.is_finished):
            rows.put(Attempt(attempt, player, rows.tick(), game, is_finished, result or ()))
            rows.after_commit(self._changes.note, DAYS, player)

    def find(self, attempt: str, player: str) -> Attempt | None:
        ids = self._players.ids_of(player)
        return next(iter(self._first(f"attempt = ? AND {THEIRS}", attempt, ids)), None)

    def finished(self, attempt: str) -> list[Attempt]:
        return self._first("attempt = ? AND is_finished", attempt)

    def finished_by(self, player: str) -> dict[str, Attempt]:
        found = self._first(f"{THEIRS} AND is_finished", self._players.ids_of(player))
        return {each.attempt: each for each in found}

    def daily(self, day: str) -> Daily | None:
        found = self._rows.one(Day, "day = ?", day)
        return found.daily if found else None

    def add_daily(self, daily: Daily) -> None:
        self._rows.put(Day(daily.day, daily))

    def days_played(self) -> list[str]:
        """The days whose deals some person has finished, the earliest first."""
        query = """SELECT day FROM days WHERE EXISTS (
                       SELECT 1 FROM attempts
                       WHERE attempt = ? || day AND is_finished AND player != ?
                   ) ORDER BY day"""
        return self._rows.select(str, query, attempt_on(""), BEST_BOT)

    def can_play(self, day: str, player: str) -> bool:
        """A try that was begun stays open for the next day, and for as long as its table does."""
        tried = self.find(attempt_on(day), player)
        if tried is None or tried.is_finished:
            return tried is None and day >= today()
        query = "SELECT id FROM tables WHERE game = ?"
        return day >= today(-1) or bool(self._rows.select(str, query, tried.game))

    def streak(self, player: str) -> int:
        """Days in a row. It is not broken by a day that the player can still play."""
        finished, ago, streak = self.finished_by(player), 0, 0
        while (done := attempt_on(today(-ago)) in finished) or self.can_play(today(-ago), player):
            ago, streak = ago + 1, streak + done
        return streak

    def _first(self, where: str, *parameters: str) -> list[Attempt]:
        """Of the tries of two merged players, the first that was finished stands."""
        first: dict[tuple[str, str], Attempt] = {}
        ordered = f"{where} ORDER BY is_finished DESC, tick"
        for each in self._rows.find(Attempt, ordered, *parameters):
            player = self._players.who(each.player)
            first.setdefault((each.attempt, player), replace(each, player=player))
        return list(first.values())
