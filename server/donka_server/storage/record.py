"""Players' records and the leaderboard: sums that are kept beside the log, for speed.

`note` is their only writer and sees nothing but log entries, so they can always be rebuilt.
"""

import json
import logging
import math
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from donka_protocol import replies
from donka_protocol.cards import QUEEN_OF_SPADES
from donka_protocol.errors import Code, Refusal
from donka_protocol.records import PastGame, Standing
from donka_protocol.rules import LEVELS
from donka_server.engine.scoring import moon_shooter
from donka_server.history import log
from donka_server.history.log import Entry, Match
from donka_server.storage import mistakes, ratings
from donka_server.storage.ratings import NEWCOMER, Result, Skill, yardstick

logger = logging.getLogger(__name__)

GAMES_PER_PAGE = 10
TREND_GAMES = 30
LEADERBOARD_ROWS = 100

_TABLES = {
    "record_games": "game TEXT, time INTEGER, summary TEXT, PRIMARY KEY (game)",
    # `won` stays NULL until the game has counted for the player.
    "record_results": """player TEXT, game TEXT, tick INTEGER, seat INTEGER, deals INTEGER,
        points INTEGER, moons INTEGER, queens INTEGER, won INTEGER, PRIMARY KEY (player, game)""",
    # A bot level has a row under its own name, which no player's id can equal.
    "record_ratings": """player TEXT, mu REAL, sigma REAL, games INTEGER, wins INTEGER,
        PRIMARY KEY (player)""",
    **mistakes.TABLES,
}
_DEFINITIONS = {
    f"CREATE TABLE {name} ({columns}) WITHOUT ROWID" for name, columns in _TABLES.items()
}
_OURS = "tbl_name GLOB 'record_*'"


class Record:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.mistakes = mistakes.Mistakes(db)

    def is_sound(self) -> bool:
        """Whether every table is there, as this version defines it, and can be read."""
        if _DEFINITIONS - {sql for (sql,) in self._db.execute("SELECT sql FROM sqlite_master")}:
            return False
        for name in _TABLES:
            if not self._is_readable(name):
                logger.error("%s is damaged: rebuilding the record from the log", name)
                return False
        return True

    def discard(self) -> None:
        """Not within a transaction."""
        found = [
            name for (name,) in self._db.execute(f"SELECT name FROM sqlite_master WHERE {_OURS}")
        ]
        if all(map(self._is_readable, found)):
            for name in found:
                self._db.execute(f"DROP TABLE {name}")
            return
        # DROP would have to walk the damaged pages. Unlisted, they are left behind by VACUUM.
        self._db.execute("PRAGMA writable_schema = ON")
        self._db.execute(f"DELETE FROM sqlite_master WHERE {_OURS}")
        self._db.execute("PRAGMA writable_schema = RESET")
        self._db.execute("VACUUM")

    def create(self) -> None:
        for definition in sorted(_DEFINITIONS):
            self._db.execute(definition)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Logs a fault of the file, and turns it into a refusal."""
        try:
            yield
        except sqlite3.Error as error:
            logger.error("cannot read the record (%s): a restart will rebuild it", error)
            raise Refusal(Code.STORAGE_FAILED, "The server cannot read its record.") from error

    def note(self, entry: Entry, match: Match, tick: int, time: int) -> None:
        """Takes in a log entry, within the transaction that writes it."""
        if not match.counts:
            return
        if isinstance(entry, log.Moved) and not match.game.to_move:
            self._note_game(match, time)
            self._note_deal(match, tick)
            if match.game.winner is not None:
                self._note_results(match, tick)
        elif isinstance(entry, log.SeatChanged) and ratings.is_abandoned(match):
            self._note_game(match, time)
            self._note_results(match, tick)
        elif isinstance(entry, log.Reviewed):
            self.mistakes.note_review(entry, match.id, tick)
        elif isinstance(entry, log.PuzzleTried):
            self.mistakes.note_answer(entry, match.id, tick, time)

    def history(self, player: str, page: int) -> replies.History:
        query = "SELECT count(*) FROM record_results WHERE player = ?"
        (count,) = self._db.execute(query, (player,)).fetchone()
        rows = self._db.execute(
            """SELECT game, time, seat, summary FROM record_games JOIN (
                   SELECT game, seat, tick FROM record_results WHERE player = ?
                   ORDER BY tick DESC LIMIT ? OFFSET ?
               ) USING (game) ORDER BY tick DESC""",
            (player, GAMES_PER_PAGE, (page - 1) * GAMES_PER_PAGE),
        )
        games = tuple(self._past_game(player, *row) for row in rows)
        return replies.History(games=games, page=page, pages=math.ceil(count / GAMES_PER_PAGE) or 1)

    def of_player(self, player: str) -> replies.Record:
        found = self._db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
        if found is None:
            raise Refusal(Code.NO_SUCH_PLAYER)
        games, wins, deals, points, moons, queens = map(
            int,
            self._db.execute(
                """SELECT count(won), total(won), total(deals), total(points), total(moons),
                   total(queens) FROM record_results WHERE player = ?""",
                (player,),
            ).fetchone(),
        )
        reviewed, lost = self.mistakes.totals(player)
        latest = self._db.execute(
            """SELECT round(1.0 * points / deals, 2) FROM record_results
               WHERE player = ? AND won IS NOT NULL AND deals ORDER BY tick DESC LIMIT ?""",
            (player, TREND_GAMES),
        ).fetchall()
        skill = self._skill(player)
        return replies.Record(
            player=player,
            name=found[0],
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
        )

    def leaderboard(self) -> replies.Leaderboard:
        people = self._db.execute(
            """SELECT id, name, mu, sigma, games, wins FROM record_ratings JOIN players
               ON id = player ORDER BY mu - sigma DESC LIMIT ?""",
            (LEADERBOARD_ROWS,),
        )
        rows = [
            Standing(player=id, name=name, rating=Skill(mu, sigma).rating, games=games, wins=wins)
            for id, name, mu, sigma, games, wins in people
        ]
        for level in LEVELS:
            query = "SELECT games, wins FROM record_ratings WHERE player = ?"
            games, wins = self._db.execute(query, (level,)).fetchone() or (0, 0)
            rating = yardstick(level).rating
            rows.append(Standing(player=None, name=level, rating=rating, games=games, wins=wins))
        return replies.Leaderboard(tuple(sorted(rows, key=lambda row: -row.rating)))

    def _is_readable(self, table: str) -> bool:
        try:
            return self._db.execute(f"PRAGMA quick_check({table})").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                return False
            raise

    def _past_game(self, player: str, game: str, time: int, seat: int, summary: str) -> PastGame:
        facts = json.loads(summary)
        facts["gave_up"] = player in facts.get("gave_up", ())
        reviews = self.mistakes.in_game(player, game)
        return PastGame(game=game, played=time, seat=seat, reviews=reviews, **facts)

    def _note_game(self, match: Match, time: int) -> None:
        game = match.game
        summary = {
            "names": [sitter.name for sitter in match.sitters],
            "is_bot": [sitter.player is None for sitter in match.sitters],
            "bots": match.began.bots,
            "deals": len(game.scores),
            "totals": game.totals,
            "winner": game.winner,
            "marks": sorted(match.marks),
            "gave_up": [
                share.player for share in match.shares if share.gave_up and match.began.edition > 1
            ],
        }
        row = (match.id, time, json.dumps(summary))
        self._db.execute("INSERT OR REPLACE INTO record_games VALUES (?, ?, ?)", row)

    def _note_deal(self, match: Match, tick: int) -> None:
        game, deal = match.game, match.game.deal
        assert deal is not None
        shooter = moon_shooter(deal)
        queen = next(trick.winner for trick in deal.tricks if QUEEN_OF_SPADES in trick.cards)
        for seat, sitter in enumerate(match.sitters):
            if sitter.player is None:
                continue
            result = (seat, game.scores[-1][seat], shooter == seat, queen == seat)
            self._db.execute(
                """INSERT INTO record_results VALUES (?, ?, ?, ?, 1, ?, ?, ?, NULL)
                   ON CONFLICT (player, game) DO UPDATE SET
                       tick = excluded.tick, seat = excluded.seat,
                       deals = deals + 1, points = points + excluded.points,
                       moons = moons + excluded.moons, queens = queens + excluded.queens""",
                (sitter.player, match.id, tick, *result),
            )

    def _note_results(self, match: Match, tick: int) -> None:
        results = ratings.results(match)
        people = [result for result in results if result.player]
        query = "SELECT 1 FROM record_results WHERE player = ? AND game = ? AND won IS NOT NULL"
        if any(self._db.execute(query, (each.player, match.id)).fetchone() for each in people):
            return  # it counted when it was abandoned, and its bots have played on
        self._db.executemany(
            """INSERT INTO record_results VALUES (?, ?, ?, ?, 0, 0, 0, 0, ?)
               ON CONFLICT (player, game) DO UPDATE SET
                   tick = excluded.tick, seat = excluded.seat, won = excluded.won""",
            [(each.player, match.id, tick, each.seat, each.won) for each in people],
        )
        if match.is_rated:
            self._rate(match, results)

    def _rate(self, match: Match, results: list[Result]) -> None:
        level = match.began.bots
        bot = yardstick(level, match.began.edition)
        skills = [
            (self._skill(each.player) or NEWCOMER) if each.player else bot for each in results
        ]
        rated = ratings.after_game(skills, [each.total for each in results])
        for result, before, after in zip(results, skills, rated, strict=True):
            kept = after if result.may_gain else ratings.without_gain(before, after)
            self._db.execute(
                """INSERT INTO record_ratings VALUES (?, ?, ?, 1, ?)
                   ON CONFLICT (player) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
                       games = games + 1, wins = wins + excluded.wins""",
                (result.player or level, *(kept if result.player else bot), result.won),
            )

    def _skill(self, player: str) -> Skill | None:
        query = "SELECT mu, sigma FROM record_ratings WHERE player = ?"
        row = self._db.execute(query, (player,)).fetchone()
        return Skill(*row) if row else None
