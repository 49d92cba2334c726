"""Every game's log, and beside it the summary from which the record is worked out."""

import logging
import time
from collections.abc import Callable, Iterator

from donka_protocol.errors import Refusal
from donka_server.history import log
from donka_server.history.log import Entry, Match
from donka_server.history.summary import Summary, changes_summary
from donka_server.storage.progress import reporting
from donka_server.storage.rows import Row, Rows

logger = logging.getLogger(__name__)

LAPSES_AFTER = 30 * 24 * 60 * 60

UNREADABLE = (ValueError, Refusal)
"""Folding a damaged log raises one of these."""


class Part(Row, tag="log"):
    """A game's beginning, or one deal. The latest part grows with each entry."""

    game: str
    part: int
    tick: int
    time: int
    """The tick and the time are those of its last entry."""
    entries: tuple[Entry, ...]


class SummedUp(Row, tag="summaries"):
    game: str
    tick: int
    time: int
    counted: int | None
    """The tick at which its outcome was settled. Games are rated in that order."""
    is_open: bool
    """Whether it is rated and has yet to count."""
    summary: Summary | None
    """None if its log cannot be read."""


class Games:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.on_summary: Callable[[SummedUp], object] = lambda _: None

    def append(self, entry: Entry, match: Match) -> None:
        """Stores an entry. `match` is the game just after it."""
        rows = self._rows
        part = Part(match.id, match.part, rows.tick(), int(time.time()), match.entries_of_part)
        with rows.transaction():
            rows.put(part)
            if changes_summary(entry, match):
                self._sum_up(match, part)

    def part(self, game: str, number: int) -> Part | None:
        return self._rows.one(Part, "game = ? AND part = ?", game, number)

    def parts(self, game: str) -> Iterator[Part]:
        """No query stays open in between, so others may write meanwhile."""
        numbers = self._rows.select(int, "SELECT part FROM log WHERE game = ? ORDER BY part", game)
        for number in range(len(numbers)):
            if (part := self.part(game, number)) is None:
                raise ValueError("a part of the log is missing")
            yield part

    def entries(self, game: str) -> list[Entry]:
        return [entry for part in self.parts(game) for entry in part.entries]

    def match(self, game: str) -> Match:
        return log.fold(self.entries(game))

    def summed_up(self, game: str) -> SummedUp | None:
        return self._rows.one(SummedUp, "game = ?", game)

    def lapsing(self) -> list[str]:
        """The rated games that have been left for so long that they must count as they stand."""
        query = """SELECT game FROM summaries WHERE is_open
                   AND (SELECT max(time) FROM log WHERE log.game = summaries.game) < ?"""
        return self._rows.select(str, query, time.time() - LAPSES_AFTER)

    def lapse(self, game: str) -> None:
        """For a game whose table is not in memory."""
        try:
            match = log.apply(self.match(game), log.Lapsed())
        except UNREADABLE:
            logger.error("game %s is unreadable", game)
        else:
            self.append(log.Lapsed(), match)

    def sum_up_the_rest(self) -> int:
        """Makes any summaries that are missing. Returns how many of their logs are unreadable."""
        query = "SELECT DISTINCT game FROM log WHERE game NOT IN (SELECT game FROM summaries)"
        unreadable = 0
        for game in reporting("working out the record", self._rows.select(str, query)):
            with self._rows.transaction():
                try:
                    self._sum_up_again(game)
                except UNREADABLE:
                    logger.error("game %s is unreadable, and left out of the record", game)
                    self._rows.put(SummedUp(game, 0, 0, None, False, None))
                    unreadable += 1
        return unreadable

    def _sum_up_again(self, game: str) -> None:
        """Sums it up at the same moments as when it was played."""
        match = None
        for part in self.parts(game):
            for entry in part.entries:
                match = log.apply(match, entry)
                if changes_summary(entry, match):
                    self._sum_up(match, part)
        if match is None:
            raise ValueError("the log is empty")

    def _sum_up(self, match: Match, part: Part) -> None:
        summary, counted = Summary.of(match), None
        if summary.outcome:
            earlier = self.summed_up(match.id)
            counted = earlier.counted if earlier and earlier.counted is not None else part.tick
        is_open = match.is_rated and not (match.outcome or match.is_practice)
        self._rows.put(row := SummedUp(match.id, part.tick, part.time, counted, is_open, summary))
        self._rows.after_commit(self.on_summary, row)
