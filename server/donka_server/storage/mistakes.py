"""The part of the record that comes from reviews: each mistake, and how it fares as a puzzle."""

import sqlite3

from donka_protocol.records import ReviewedDeal, Weakness
from donka_server.history import log

LATEST_REVIEWS = 30
FAILED_PUZZLE_RESTS = 60 * 60


class Mistakes:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def note_review(self, entry: log.Reviewed, game: str, tick: int) -> None:
        deal = (entry.player, game, entry.deal)
        query = "INSERT OR REPLACE INTO record_reviews VALUES (?, ?, ?, ?, ?)"
        self._db.execute(query, (*deal, tick, entry.lost))
        # A review from before verdicts were kept can be made again, and may find other mistakes.
        self._db.execute(
            """DELETE FROM record_mistakes WHERE (player, game, deal) = (?, ?, ?)
               AND trick NOT IN (SELECT value FROM json_each(?))""",
            (*deal, str([each.trick for each in entry.mistakes])),
        )
        self._db.executemany(
            """INSERT INTO record_mistakes VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0)
               ON CONFLICT (player, game, deal, trick)
               DO UPDATE SET kind = excluded.kind, lost = excluded.lost""",
            [(*deal, each.trick, each.kind, each.lost) for each in entry.mistakes],
        )

    def note_answer(self, entry: log.PuzzleTried, game: str, tick: int, time: int) -> None:
        self._db.execute(
            """UPDATE record_mistakes SET solved = ?, tried = ?, tried_at = ?
               WHERE (player, game, deal, trick) = (?, ?, ?, ?)""",
            (entry.solved, tick, time, entry.player, game, entry.deal, entry.trick),
        )

    def loss(self, player: str, game: str, deal: int, trick: int) -> float | None:
        """None if that decision was no mistake."""
        query = "SELECT lost FROM record_mistakes WHERE (player, game, deal, trick) = (?, ?, ?, ?)"
        return next(
            (lost for (lost,) in self._db.execute(query, (player, game, deal, trick))), None
        )

    def unreviewed(self, since: float) -> list[tuple[str, str, int]]:
        """The latest games with deals to review, as (player, game, how many deals they played)."""
        return self._db.execute(
            """SELECT player, game, deals FROM record_results AS result
               JOIN record_games USING (game) JOIN players ON id = player
               WHERE time >= ? AND deals > (
                   SELECT count(*) FROM record_reviews
                   WHERE player = result.player AND game = result.game
               ) ORDER BY tick DESC LIMIT 200""",
            (since,),
        ).fetchall()

    def unsolved(self, player: str) -> int:
        query = "SELECT count(*) FROM record_mistakes WHERE player = ? AND NOT solved"
        return int(self._db.execute(query, (player,)).fetchone()[0])

    def due(self, player: str, now: int) -> list[tuple[str, int, int]]:
        """The next puzzles as (game, deal, trick): costliest first, and any just failed last."""
        return self._db.execute(
            """SELECT game, deal, trick FROM record_mistakes WHERE player = ? AND NOT solved
               ORDER BY tried * (tried_at > ?), lost DESC LIMIT 50""",
            (player, now - FAILED_PUZZLE_RESTS),
        ).fetchall()

    def totals(self, player: str) -> tuple[int, float]:
        """How many deals are reviewed, and the points lost in them."""
        query = "SELECT count(*), round(total(lost), 2) FROM record_reviews WHERE player = ?"
        reviewed, lost = self._db.execute(query, (player,)).fetchone()
        return reviewed, lost

    def in_game(self, player: str, game: str) -> tuple[ReviewedDeal, ...]:
        query = "SELECT game, deal, lost FROM record_reviews WHERE player = ? AND game = ?"
        return tuple(ReviewedDeal(*row) for row in self._db.execute(query, (player, game)))

    def latest(self, player: str) -> tuple[ReviewedDeal, ...]:
        rows = self._db.execute(
            """SELECT game, deal, lost FROM record_reviews WHERE player = ?
               ORDER BY tick DESC LIMIT ?""",
            (player, LATEST_REVIEWS),
        ).fetchall()
        return tuple(ReviewedDeal(*row) for row in reversed(rows))

    def weaknesses(self, player: str) -> tuple[Weakness, ...]:
        rows = self._db.execute(
            """SELECT kind, count(*), round(total(lost), 2) FROM record_mistakes WHERE player = ?
               GROUP BY kind ORDER BY total(lost) DESC""",
            (player,),
        )
        return tuple(Weakness(*row) for row in rows)
