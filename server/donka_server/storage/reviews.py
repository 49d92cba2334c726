"""What the record keeps of reviews: each deal's cost, and each mistake as a puzzle.

The verdicts themselves are only a cache. They are kept for the latest reviews, and any others are
worked out again when they are asked for.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from donka_protocol.coaching import Verdict
from donka_protocol.records import ReviewedDeal, Weakness
from donka_server.coach.skill import cost_of
from donka_server.storage.change_notices import Changes
from donka_server.storage.players import THEIRS, Players
from donka_server.storage.rows import Row, Rows

LATEST_REVIEWS = 30
VERDICTS_KEPT = 5000
FAILED_PUZZLE_RESTS = 60 * 60


class Review(Row, tag="reviews"):
    player: str
    game: str
    deal: int
    tick: int
    choices: int
    """How many free choices the player made in the deal."""
    inaccuracy: float | None
    """None unless those were all of the seat's choices."""
    lost: float
    cost: float | None
    """None for a review from before 2.0.0, which knew only its mistakes."""


class Mistake(Row, tag="mistakes"):
    player: str
    game: str
    deal: int
    trick: int
    kind: str
    lost: float
    is_solved: bool = False
    tried: int = 0
    """The tick of the latest answer to it as a puzzle."""
    tried_at: int = 0


class Kept(Row, tag="verdicts"):
    tick: int
    player: str
    game: str
    deal: int
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Measured:
    game: str
    inaccuracy: float


@dataclass(frozen=True)
class _Totals:
    deals: int
    lost: float


class Reviews:
    def __init__(self, rows: Rows, players: Players, changes: Changes) -> None:
        self._rows, self._ids_of, self._changes = rows, players.ids_of, changes

    def add(
        self,
        player: str,
        game: str,
        deal: int,
        verdicts: Sequence[Verdict],
        inaccuracy: float | None,
    ) -> None:
        """A deal that is reviewed again keeps the answers to the puzzles that it still has."""
        rows, tick, theirs = self._rows, self._rows.tick(), (self._ids_of(player), game, deal)
        before = {each.trick: each for each in rows.find(Mistake, _IN_DEAL, *theirs)}
        mistakes = [
            replace(before[each.trick], kind=each.kind, lost=each.points)
            if each.trick in before
            else Mistake(player, game, deal, each.trick, each.kind, each.points)
            for each in verdicts
            if each.kind
        ]
        lost = round(sum(each.lost for each in mistakes), 2)
        with rows.transaction():
            for shape in (Review, Mistake, Kept):
                rows.delete(shape, _IN_DEAL, *theirs)
            rows.put(
                Review(player, game, deal, tick, len(verdicts), inaccuracy, lost, cost_of(verdicts))
            )
            for row in (*mistakes, Kept(tick, player, game, deal, tuple(verdicts))):
                rows.put(row)
            too_old = "SELECT tick FROM verdicts ORDER BY tick DESC LIMIT 1 OFFSET ?"
            rows.delete(Kept, f"tick <= ({too_old})", VERDICTS_KEPT)
            rows.after_commit(self._changes.note, player)

    def verdicts(self, player: str, game: str, deal: int) -> tuple[Verdict, ...] | None:
        kept = self._rows.one(Kept, _IN_DEAL, self._ids_of(player), game, deal)
        return kept.verdicts if kept else None

    def in_game(self, player: str, game: str) -> list[Review]:
        where = f"{THEIRS} AND game = ? ORDER BY deal"
        return self._rows.find(Review, where, self._ids_of(player), game)

    def costs(self, player: str, game: str) -> dict[int, float]:
        """By deal, where it is known."""
        return {r.deal: r.cost for r in self.in_game(player, game) if r.cost is not None}

    def latest(self, player: str) -> tuple[ReviewedDeal, ...]:
        query = f"SELECT game, deal, lost {_REVIEWS} ORDER BY tick DESC LIMIT {LATEST_REVIEWS}"
        return tuple(reversed(self._rows.select(ReviewedDeal, query, self._ids_of(player))))

    def measured(self, player: str, at_most: int) -> list[Measured]:
        """The latest deals in which the player made all of their seat's choices."""
        query = f"""SELECT game, inaccuracy {_REVIEWS} AND inaccuracy NOTNULL
                    ORDER BY tick DESC LIMIT ?"""
        return self._rows.select(Measured, query, self._ids_of(player), at_most)

    def totals(self, player: str) -> _Totals:
        query = f"SELECT count(*), round(total(lost), 2) {_REVIEWS}"
        return next(iter(self._rows.select(_Totals, query, self._ids_of(player))), _Totals(0, 0))

    def weaknesses(self, player: str) -> tuple[Weakness, ...]:
        query = f"""SELECT kind, count(*), round(total(lost), 2) FROM mistakes WHERE {THEIRS}
                    GROUP BY kind ORDER BY total(lost) DESC"""
        return tuple(self._rows.select(Weakness, query, self._ids_of(player)))

    def mistake(self, player: str, game: str, deal: int, trick: int) -> Mistake | None:
        where = f"{_IN_DEAL} AND trick = ?"
        return self._rows.one(Mistake, where, self._ids_of(player), game, deal, trick)

    def note_answer(self, player: str, mistake: Mistake, is_solved: bool) -> None:
        rows, now = self._rows, int(time.time())
        rows.put(replace(mistake, is_solved=is_solved, tried=rows.tick(), tried_at=now))
        rows.after_commit(self._changes.note, player)

    def unsolved(self, player: str) -> int:
        query = f"SELECT count(*) FROM mistakes WHERE {THEIRS} AND NOT is_solved"
        return sum(self._rows.select(int, query, self._ids_of(player)))

    def puzzles(self, player: str) -> list[Mistake]:
        """The next ones: the costliest first, and any that has just been failed last."""
        where = f"{THEIRS} AND NOT is_solved ORDER BY tried * (tried_at > ?), lost DESC LIMIT 50"
        rested_since = time.time() - FAILED_PUZZLE_RESTS
        return self._rows.find(Mistake, where, self._ids_of(player), rested_since)


_IN_DEAL = f"{THEIRS} AND game = ? AND deal = ?"
_REVIEWS = f"FROM reviews WHERE {THEIRS} AND choices"
