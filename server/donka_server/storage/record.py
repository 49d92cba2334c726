"""The record: statistics, ratings and mistakes, kept beside the log so that they are quick to read.

It is written from log entries alone, so it can always be rebuilt.
"""

import logging
import math
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from donka_protocol import replies
from donka_protocol.bots import bots_for
from donka_protocol.cards import QUEEN_OF_SPADES, Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.records import PastGame
from donka_protocol.views import Scores
from donka_server.engine.deal import with_item
from donka_server.engine.scoring import moon_shooter
from donka_server.history import log
from donka_server.history.log import Entry, Match, Sitter, Sitters
from donka_server.history.outcome import Result, is_abandoned, outcome_of
from donka_server.storage import forms, record_tables
from donka_server.storage.mistakes import Mistakes
from donka_server.storage.standings import Standings

logger = logging.getLogger(__name__)

GAMES_PER_PAGE = 10
TREND_GAMES = 30

_AIDS = {"prepared", "hint", "undo", "substitute"}


@dataclass(frozen=True)
class Summary:
    """What the history shows of a game."""

    sitters: Sitters
    deals: int
    totals: Scores
    winner: Seat | None
    marks: tuple[str, ...]
    rated: bool
    gave_up: tuple[str, ...]


class Record:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.mistakes, self.standings = Mistakes(db), Standings(db)

    # Writing. The caller holds a transaction.

    def note(self, entry: Entry, match: Match, tick: int, time: int) -> None:
        """Takes in an entry that has just been written to the log."""
        if not match.counts:
            return
        if isinstance(entry, log.Moved):
            # A tournament's deal is noted only once every table has played it.
            if not (match.game.to_move or match.began.tournament):
                self._note_deal(match, tick, time)
        elif isinstance(entry, log.Disclosed):
            states = (state for _, state, _, _ in self._read_log(match.id))
            deal_end = next(each for each in states if len(each.game.scores) == match.disclosed)
            self._note_deal(deal_end, tick, time)
        elif isinstance(entry, log.SeatChanged) and is_abandoned(match):
            self._note_game(match, time)
            self._note_results(match, tick)
        elif isinstance(entry, log.Reviewed):
            self.mistakes.note_review(entry, match.id, tick)
        elif isinstance(entry, log.PuzzleTried):
            self.mistakes.note_answer(entry, match.id, tick, time)

    def rebuild(self) -> None:
        """Fills the record from the whole log, after `record_tables.discard`."""
        record_tables.create(self._db)
        for (game,) in self._db.execute("SELECT DISTINCT game FROM log").fetchall():
            self._note_again(game)
        self.standings.rate_again()

    def merge(self, source: str, into: str) -> None:
        """Gives `into` all that `source` has. The log must name `into` in their place already."""
        shared = set(self._games_of(source)) & set(self._games_of(into))
        for table in ("record_results", "record_reviews", "record_mistakes"):
            query = f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?"
            self._db.execute(query, (into, source))
        for table, column in (("record_games", "summary"), ("record_outcomes", "outcome")):
            query = (
                f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)"
            )
            self._db.execute(query, (forms.write(source), forms.write(into)))
        for game in shared:
            for table in ("results", "outcomes", "reviews", "mistakes"):
                self._db.execute(f"DELETE FROM record_{table} WHERE game = ?", (game,))
            self._note_again(game)
        self.standings.rate_again()

    def forget(self, player: str, name: str) -> None:
        """Shows `name` in their place. Their results stay, since others' ratings rest on them."""
        query = "SELECT game, summary FROM record_games WHERE instr(summary, ?)"
        for game, text in self._db.execute(query, (forms.write(player),)).fetchall():
            summary = forms.read(Summary, text)
            sitters = tuple(
                replace(each, name=name) if each.player == player else each
                for each in summary.sitters
            )
            row = (forms.write(replace(summary, sitters=sitters)), game)
            self._db.execute("UPDATE record_games SET summary = ? WHERE game = ?", row)

    # Reading

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Logs a fault of the file, and turns it into a refusal."""
        try:
            yield
        except sqlite3.Error as error:
            logger.error("cannot read the record (%s): a restart will rebuild it", error)
            raise Refusal(Code.STORAGE_FAILED, "The server cannot read its record.") from error

    def _games_of(self, player: str) -> list[str]:
        """Those in which the player has finished a deal or has a result."""
        query = "SELECT game FROM record_results WHERE player = ?"
        return [game for (game,) in self._db.execute(query, (player,))]

    def history(self, player: str, page: int) -> replies.History:
        query = "SELECT count(*) FROM record_results WHERE player = ?"
        (count,) = self._db.execute(query, (player,)).fetchone()
        rows = self._db.execute(
            """SELECT game, time, level, seat, won, summary FROM record_games JOIN (
                   SELECT game, seat, won, tick FROM record_results WHERE player = ?
                   ORDER BY tick DESC LIMIT ? OFFSET ?
               ) USING (game) ORDER BY tick DESC""",
            (player, GAMES_PER_PAGE, (page - 1) * GAMES_PER_PAGE),
        )
        games = tuple(self._past_game(player, *row) for row in rows.fetchall())
        return replies.History(games=games, page=page, pages=math.ceil(count / GAMES_PER_PAGE) or 1)

    def of_player(self, player: str) -> replies.Record:
        name = self._name_of(player)
        sums = self._db.execute(
            """SELECT count(won), total(won), total(deals), total(points), total(moons),
               total(queens) FROM record_results WHERE player = ?""",
            (player,),
        ).fetchone()
        games, wins, deals, points, moons, queens = map(int, sums)
        reviewed, lost = self.mistakes.totals(player)
        latest = self._db.execute(
            """SELECT round(1.0 * points / deals, 2) FROM record_results
               WHERE player = ? AND won IS NOT NULL AND deals ORDER BY tick DESC LIMIT ?""",
            (player, TREND_GAMES),
        ).fetchall()
        skill = self.standings.skill(player)
        return replies.Record(
            player=player,
            name=name,
            games=games,
            wins=wins,
            deals=deals,
            points=points,
            moons=moons,
            queens=queens,
            reviewed=reviewed,
            lost=lost,
            rating=skill.rating if skill else None,
            trend=tuple(average for (average,) in reversed(latest)),
            reviews=self.mistakes.latest(player),
            weaknesses=self.mistakes.weaknesses(player),
            puzzles=self.mistakes.unsolved(player),
            best_level=self.standings.best_level(player),
            next_level=self.standings.next_level(player),
        )

    def _name_of(self, player: str) -> str:
        for (name,) in self._db.execute("SELECT name FROM players WHERE id = ?", (player,)):
            return str(name)
        raise Refusal(Code.NO_SUCH_PLAYER)

    def _past_game(
        self, player: str, game: str, time: int, level: int, seat: int, won: int | None, text: str
    ) -> PastGame:
        summary = forms.read(Summary, text)
        sitters, gave_up = summary.sitters, player in summary.gave_up
        if gave_up:  # a bot or a latecomer has their seat, but the game is theirs in their history
            sitters = with_item(sitters, seat, Sitter(self._name_of(player), player))
        return PastGame(
            game=game,
            played=time,
            seat=seat,
            names=tuple(each.name for each in sitters),
            is_bot=tuple(each.player is None for each in sitters),
            bots=bots_for(level),
            level=level,
            deals=summary.deals,
            totals=summary.totals,
            winner=summary.winner,
            marks=summary.marks,
            rated=summary.rated,
            won=None if won is None else bool(won),
            gave_up=gave_up,
            reviews=self.mistakes.in_game(player, game),
        )

    def _read_log(self, game: str) -> list[tuple[Entry, Match, int, int]]:
        """Each entry, with the match just after it, its tick and its time."""
        query = "SELECT entry, tick, time FROM log WHERE game = ? ORDER BY tick"
        rows = self._db.execute(query, (game,)).fetchall()
        steps = log.unfold(forms.read_entry(text) for text, _, _ in rows)
        return [(*step, tick, time) for step, (_, tick, time) in zip(steps, rows, strict=True)]

    def _note_again(self, game: str) -> None:
        try:
            steps = self._read_log(game)
        except (ValueError, TypeError, Refusal, sqlite3.Error):
            logger.error("game %s is unreadable, and left out of the record", game)
            return
        for step in steps:
            self.note(*step)

    def _note_game(self, match: Match, time: int) -> None:
        game, shares = match.game, match.shares
        gave_up = tuple(each.player for each in shares if each.gave_up and match.began.edition > 1)
        marks = tuple(sorted(match.marks))
        summary = Summary(
            match.sitters,
            len(game.scores),
            game.totals,
            game.winner,
            marks,
            match.is_rated,
            gave_up,
        )
        people, unaided = sum(each.dealt_in for each in shares), _AIDS.isdisjoint(marks)
        row = (match.id, time, match.level, people, unaided, forms.write(summary))
        self._db.execute("INSERT OR REPLACE INTO record_games VALUES (?, ?, ?, ?, ?, ?)", row)

    def _note_deal(self, match: Match, tick: int, time: int) -> None:
        self._note_game(match, time)
        game, deal = match.game, match.game.deal
        assert deal is not None
        shooter = moon_shooter(deal)
        queen = next(trick.winner for trick in deal.tricks if QUEEN_OF_SPADES in trick.cards)
        for player, seat in match.seats_of_people.items():
            result = (seat, game.scores[-1][seat], shooter == seat, queen == seat)
            self._db.execute(
                """INSERT INTO record_results VALUES (?, ?, ?, ?, 1, ?, ?, ?, NULL, NULL)
                   ON CONFLICT (player, game) DO UPDATE SET
                       tick = excluded.tick, seat = excluded.seat,
                       deals = deals + 1, points = points + excluded.points,
                       moons = moons + excluded.moons, queens = queens + excluded.queens""",
                (player, match.id, tick, *result),
            )
        if game.winner is not None:
            self._note_results(match, tick)

    def _note_results(self, match: Match, tick: int) -> None:
        outcome = outcome_of(match)
        query = "SELECT 1 FROM record_results WHERE player = ? AND game = ? AND won IS NOT NULL"
        if any(self._db.execute(query, (r.player, match.id)).fetchone() for r in outcome.counted):
            return  # it counted when it was abandoned, and its bots have played on

        def place(result: Result) -> int | None:
            lower = sum(total < outcome.totals[result.seat] for total in outcome.totals)
            return 1 + lower if result.won or (lower and not result.gave_up) else None

        self._db.executemany(
            """INSERT INTO record_results VALUES (?, ?, ?, ?, 0, 0, 0, 0, ?, ?)
               ON CONFLICT (player, game) DO UPDATE SET tick = excluded.tick,
                   seat = excluded.seat, won = excluded.won, place = excluded.place""",
            [(r.player, match.id, tick, r.seat, r.won, place(r)) for r in outcome.counted],
        )
        if match.is_rated and outcome.counted:
            self.standings.note_rated(match.id, tick, outcome)
