"""What the games' summaries add up to: each player's results, ratings, and who beats whom.

This lives in memory, under the ids that players have now. After a merge a new one is built.
"""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from donka_protocol.cards import SEATS, Seat
from donka_protocol.ranking import places
from donka_server.history.log import AIDS
from donka_server.history.outcome import Outcome, Result
from donka_server.history.sitters import Who
from donka_server.history.summary import Summary
from donka_server.storage import ratings
from donka_server.storage.games import SummedUp
from donka_server.storage.ratings import Skill
from donka_server.storage.rows import Row


@dataclass(frozen=True)
class FinalScore:
    player: str
    place: int | None
    score: float


class Ending(Row, tag="endings"):
    """A finished tournament. Its places are kept, because the rule for them may change."""

    tournament: str
    tick: int
    time: int
    maker: str
    standings: tuple[FinalScore, ...]


class Appearance(NamedTuple):
    """One player's part in one game."""

    tick: int
    game: str
    time: int
    level: int
    seat: Seat
    deals: int
    points: int
    moons: int
    queens: int
    won: bool | None
    """None unless the game has counted for them."""
    gave_up: bool
    place: int | None
    """None unless they played it to its end."""
    in_company: bool
    is_aided: bool


class Ledger:
    def __init__(self, who: Who) -> None:
        self.lines: dict[str, dict[str, Appearance]] = defaultdict(dict)
        """By player and then by game, the latest last."""
        self.endings: dict[str, dict[str, tuple[Ending, FinalScore]]] = defaultdict(dict)
        """By player and then by tournament, the latest last."""
        self.skills: dict[str, Skill] = {}
        self.rated_games: Counter[str | int] = Counter()
        """By a player's id, or by a level of bots, as `rated_wins` is."""
        self.rated_wins: Counter[str | int] = Counter()
        self.games: Counter[str] = Counter()
        self.met: dict[str, Counter[str]] = defaultdict(Counter)
        self.ahead: Counter[tuple[str, str]] = Counter()
        """How often the first has finished ahead of the second."""
        self._who = who
        self._counted: set[str] = set()
        self._unrated: list[tuple[int, str, int, Outcome]] = []

    def add(self, row: SummedUp) -> set[str]:
        """Takes in a game's latest summary, and returns the players whom it concerns."""
        if (summary := row.summary) is None:
            return set()
        outcome = summary.outcome.as_now(self._who) if summary.outcome else None
        results = {each.player: each for each in outcome.results()} if outcome else {}
        players = {self._who(each.player) for each in summary.hauls}.union(results)
        for player in players:
            self.lines[player].pop(row.game, None)
            self.lines[player][row.game] = self._line(player, row, summary, results.get(player))
        if outcome and row.game not in self._counted:
            self._counted.add(row.game)
            self.games.update(results.keys())
            if "tournament" not in summary.marks:
                self._compare({each.player: each.totals[each.seat] for each in results.values()})
            if outcome.is_rated and results:
                heapq.heappush(self._unrated, (row.counted or 0, row.game, summary.level, outcome))
        return players

    def add_ending(self, ending: Ending) -> set[str]:
        ordered = sorted(ending.standings, key=lambda each: each.place is not None)
        own = {self._who(each.player): each for each in ordered}  # a merge keeps the placed one
        for player, final in own.items():
            self.endings[player][ending.tournament] = ending, final
        self._compare({player: each.place for player, each in own.items() if each.place})
        return set(own)

    def rate_next(self) -> bool:
        """Rates the earliest game that is not rated yet, if there is one."""
        if not self._unrated:
            return False
        _, _, level, outcome = heapq.heappop(self._unrated)
        self.skills |= ratings.rate(outcome, level, self.skills)
        results = outcome.results()
        won: dict[str | int, bool] = {each.player: each.won for each in results}
        if bots := set(SEATS) - {each.seat for each in results}:
            won[level] = not bots.isdisjoint(outcome.winners)
        self.rated_games.update(won.keys())
        self.rated_wins.update(filter(won.get, won))
        return True

    def head_to_head(self, player: str, other: str) -> tuple[int, int, int]:
        """Their games together, and how many of them `player` finished ahead, and behind."""
        return self.met[player][other], self.ahead[player, other], self.ahead[other, player]

    def _compare(self, totals: dict[str, float]) -> None:
        for player, other in permutations(totals, 2):
            self.met[player][other] += 1
            self.ahead[player, other] += totals[player] < totals[other]

    def _line(
        self, player: str, row: SummedUp, summary: Summary, result: Result | None
    ) -> Appearance:
        hauls = [each for each in summary.hauls if self._who(each.player) == player]
        seat = result.seat if result else hauls[-1].seat
        if sum(each.deals for each in hauls) > len(summary.scores):  # merged names sat side by side
            hauls = [each for each in hauls if each.seat == seat]
        place = places(result.totals)[seat] if result else 0
        gave_up = result is not None and result.gave_up
        has_place = result and summary.winners and not gave_up and (result.won or place > 1)
        return Appearance(
            tick=row.tick,
            game=row.game,
            time=row.time,
            level=summary.level,
            seat=seat,
            deals=sum(each.deals for each in hauls),
            points=sum(each.points for each in hauls),
            moons=sum(each.moons for each in hauls),
            queens=sum(each.queens for each in hauls),
            won=result.won if result else None,
            gave_up=gave_up,
            place=place if has_place else None,
            in_company=len({self._who(each) for each in summary.people}) > 1,
            is_aided=not AIDS.isdisjoint(summary.marks),
        )
