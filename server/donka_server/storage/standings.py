"""Where players stand: their ratings, the leaderboards, and their place on the ladder of bots."""

import sqlite3
from datetime import datetime

from donka_protocol.bots import LADDER, LEVEL_OF, RATINGS
from donka_protocol.records import Period, Standing
from donka_server.history.outcome import Outcome
from donka_server.storage import forms, ratings
from donka_server.storage.ratings import NEWCOMER, Skill

LEADERBOARD_ROWS = 100

_BOT_NAMES = {level: word for word, level in LEVEL_OF.items()}
_GAMES_WEIGHED = 4
_GAMES_ALONE = """record_results JOIN record_games USING (game)
    WHERE player = ? AND people = 1 AND place NOTNULL"""


class Standings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def note_rated(self, game: str, tick: int, outcome: Outcome) -> None:
        row = (game, tick, forms.write(outcome))
        self._db.execute("INSERT OR REPLACE INTO record_outcomes VALUES (?, ?, ?)", row)
        self._rate(outcome)

    def rate_again(self) -> None:
        """Works out every rating from the start, in the order in which the games ended."""
        self._db.execute("DELETE FROM record_ratings")
        query = "SELECT outcome FROM record_outcomes ORDER BY tick"
        for (text,) in self._db.execute(query).fetchall():
            self._rate(forms.read(Outcome, text))

    def skill(self, player: str) -> Skill | None:
        query = "SELECT mu, sigma, allowance FROM record_ratings WHERE player = ?"
        row = self._db.execute(query, (player,)).fetchone()
        return Skill(*row) if row else None

    def by_rating(self) -> list[Standing]:
        """The best people, and the bot levels that have played a rated game."""
        people = self._db.execute(
            """SELECT id, name, mu, sigma, games, wins FROM record_ratings JOIN players
               ON id = player ORDER BY mu - sigma DESC LIMIT ?""",
            (LEADERBOARD_ROWS,),
        )
        rows = [
            Standing(player=id, name=name, rating=Skill(mu, sigma).rating, games=games, wins=wins)
            for id, name, mu, sigma, games, wins in people
        ]
        query = "SELECT games, wins FROM record_ratings WHERE player = ?"
        rows += [
            Standing(
                player=None,
                name=_BOT_NAMES.get(level, f"level {level}"),
                level=level,
                rating=RATINGS[level],
                games=games,
                wins=wins,
            )
            for level in LADDER
            for games, wins in self._db.execute(query, (str(level),))
        ]
        return sorted(rows, key=lambda row: -row.rating)

    def by_wins(self, period: Period, now: float) -> list[Standing]:
        """People only, casual games included. Wins with another person at the table rank first."""
        rows = self._db.execute(
            """SELECT id, name, count(*) AS games, sum(won) AS wins,
                   sum(won AND people > 1) AS in_company
               FROM record_results JOIN record_games USING (game) JOIN players ON id = player
               WHERE won NOTNULL AND time >= ? GROUP BY id
               ORDER BY in_company DESC, wins DESC, games, name LIMIT ?""",
            (_start_of(period, now), LEADERBOARD_ROWS),
        ).fetchall()
        return [
            Standing(
                player=id,
                name=name,
                rating=(self.skill(id) or NEWCOMER).rating,
                games=games,
                wins=wins,
                wins_in_company=in_company,
            )
            for id, name, games, wins, in_company in rows
        ]

    def best_level(self, player: str) -> int | None:
        """The highest level whose three bots the player has beaten without help."""
        query = f"SELECT max(level) FROM {_GAMES_ALONE} AND won AND unaided"
        best: int | None = self._db.execute(query, (player,)).fetchone()[0]
        return best

    def next_level(self, player: str) -> int | None:
        """The level to offer, by the player's latest games against three bots."""
        query = f"SELECT level, place FROM {_GAMES_ALONE} ORDER BY tick DESC LIMIT ?"
        latest = self._db.execute(query, (player, _GAMES_WEIGHED)).fetchall()
        if not latest:
            return None
        level, places = latest[0][0], []
        for played, place in latest:
            if played != level:
                break
            places.append(place)
        return min(max(level + step_for(places), LADDER[0]), LADDER[-1])

    def _rate(self, outcome: Outcome) -> None:
        skills = {each.player: self.skill(each.player) or NEWCOMER for each in outcome.results}
        rated = ratings.rate(outcome, skills)
        rows = [(each.player, *rated[each.player], each.won) for each in outcome.counted]
        if bots := outcome.bot_seats:
            rows.append((str(outcome.level), 0, 0, 0, outcome.winner in bots))
        self._db.executemany(
            """INSERT INTO record_ratings VALUES (?, ?, ?, ?, 1, ?)
               ON CONFLICT (player) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
                   allowance = excluded.allowance, games = games + 1,
                   wins = wins + excluded.wins""",
            rows,
        )


def step_for(places: list[int]) -> int:
    """One level up, down or neither, for the places in a run of games at a level, latest first.

    The first game at a level is enough, so that a new player finds theirs quickly. After that it
    takes two wins in three games to go up, and two last places running or four games without a
    win to go down.
    """
    if places[0] == 1 and (len(places) == 1 or 1 in places[1:3]):
        return 1
    if set(places[:2]) == {4} or (len(places) >= _GAMES_WEIGHED and 1 not in places):
        return -1
    return 0


def _start_of(period: Period, now: float) -> float:
    """Days and months begin by the server's own clock."""
    if period == "all":
        return 0
    midnight = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
    return (midnight.replace(day=1) if period == "month" else midnight).timestamp()
