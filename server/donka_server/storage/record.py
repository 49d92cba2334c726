"""Players' records and the leaderboard: sums that are kept beside the log, for speed.

`note` is their only writer and sees nothing but log entries, so they can always be rebuilt.
"""

import json
import math
import sqlite3

from donka_protocol import replies
from donka_protocol.cards import QUEEN_OF_SPADES
from donka_protocol.errors import Code, Refusal
from donka_protocol.records import PastGame, Standing
from donka_protocol.rules import LEVELS
from donka_server.engine.scoring import moon_shooter
from donka_server.history import log
from donka_server.history.log import Entry, Match
from donka_server.storage.ratings import NEWCOMER, YARDSTICKS, Skill, after_game

GAMES_PER_PAGE = 10
TREND_GAMES = 30
LEADERBOARD_ROWS = 100

_TABLES = {
    "record_games": "game TEXT, time INTEGER, summary TEXT, PRIMARY KEY (game)",
    # `won` stays NULL for a player who was not there at the end.
    "record_results": """player TEXT, game TEXT, tick INTEGER, seat INTEGER, deals INTEGER,
        points INTEGER, moons INTEGER, queens INTEGER, won INTEGER, PRIMARY KEY (player, game)""",
    "record_reviews": """player TEXT, game TEXT, deal INTEGER, lost REAL,
        PRIMARY KEY (player, game, deal)""",
    # A bot level has a row under its own name, which no player's id can equal.
    "record_ratings": """player TEXT, mu REAL, sigma REAL, games INTEGER, wins INTEGER,
        PRIMARY KEY (player)""",
}


class Record:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def exists(self) -> bool:
        return _TABLES.keys() <= {
            name for (name,) in self._db.execute("SELECT name FROM sqlite_master")
        }

    def reset(self) -> None:
        for name, columns in _TABLES.items():
            self._db.execute(f"DROP TABLE IF EXISTS {name}")
            self._db.execute(f"CREATE TABLE {name} ({columns}) WITHOUT ROWID")

    def note(self, entry: Entry, match: Match, tick: int, time: int) -> None:
        """Takes in a log entry, within the transaction that writes it."""
        if match.is_practice:
            return
        if isinstance(entry, log.Reviewed):
            row = (entry.player, match.id, entry.deal, entry.lost)
            self._db.execute("INSERT OR REPLACE INTO record_reviews VALUES (?, ?, ?, ?)", row)
        elif isinstance(entry, log.Moved) and not match.game.to_move:
            self._note_deal(match, tick, time)
            if match.game.winner is not None and not match.marks:
                self._rate(match)

    def is_reviewed(self, player: str, game: str, deal: int) -> bool:
        query = "SELECT 1 FROM record_reviews WHERE player = ? AND game = ? AND deal = ?"
        return self._db.execute(query, (player, game, deal)).fetchone() is not None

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
        games = tuple(
            PastGame(game=game, played=time, seat=seat, **json.loads(summary))
            for game, time, seat, summary in rows
        )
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
        reviewed, lost = self._db.execute(
            "SELECT count(*), total(lost) FROM record_reviews WHERE player = ?", (player,)
        ).fetchone()
        latest = self._db.execute(
            """SELECT round(1.0 * points / deals, 2) FROM record_results
               WHERE player = ? AND won IS NOT NULL ORDER BY tick DESC LIMIT ?""",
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
            lost=round(lost, 2),
            rating=skill.rating if skill else None,
            trend=tuple(average for (average,) in reversed(latest)),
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
            rating = YARDSTICKS[level].rating
            rows.append(Standing(player=None, name=level, rating=rating, games=games, wins=wins))
        return replies.Leaderboard(tuple(sorted(rows, key=lambda row: -row.rating)))

    def _note_deal(self, match: Match, tick: int, time: int) -> None:
        game, deal = match.game, match.game.deal
        assert deal is not None
        summary = {
            "names": [sitter.name for sitter in match.sitters],
            "is_bot": [sitter.player is None for sitter in match.sitters],
            "bots": match.began.bots,
            "deals": len(game.scores),
            "totals": game.totals,
            "winner": game.winner,
            "marks": sorted(match.marks),
        }
        row = (match.id, time, json.dumps(summary))
        self._db.execute("INSERT OR REPLACE INTO record_games VALUES (?, ?, ?)", row)
        shooter = moon_shooter(deal)
        queen = next(trick.winner for trick in deal.tricks if QUEEN_OF_SPADES in trick.cards)
        for seat, sitter in enumerate(match.sitters):
            if sitter.player is None:
                continue
            won = None if game.winner is None else game.winner == seat
            result = (seat, game.scores[-1][seat], shooter == seat, queen == seat, won)
            self._db.execute(
                """INSERT INTO record_results VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?)
                   ON CONFLICT (player, game) DO UPDATE SET
                       tick = excluded.tick, seat = excluded.seat, won = excluded.won,
                       deals = deals + 1, points = points + excluded.points,
                       moons = moons + excluded.moons, queens = queens + excluded.queens""",
                (sitter.player, match.id, tick, *result),
            )

    def _rate(self, match: Match) -> None:
        level = match.began.bots
        skills = [
            (self._skill(sitter.player) or NEWCOMER) if sitter.player else YARDSTICKS[level]
            for sitter in match.sitters
        ]
        for seat, skill in enumerate(after_game(skills, match.game.totals)):
            player = match.sitters[seat].player
            kept = skill if player else YARDSTICKS[level]
            self._db.execute(
                """INSERT INTO record_ratings VALUES (?, ?, ?, 1, ?)
                   ON CONFLICT (player) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
                       games = games + 1, wins = wins + excluded.wins""",
                (player or level, *kept, match.game.winner == seat),
            )

    def _skill(self, player: str) -> Skill | None:
        query = "SELECT mu, sigma FROM record_ratings WHERE player = ?"
        row = self._db.execute(query, (player,)).fetchone()
        return Skill(*row) if row else None
