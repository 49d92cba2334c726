"""How a game counts for each of its players, and their ratings by OpenSkill's Plackett-Luce model.

The bots' ratings are fixed, so that a number means the same on every server. docs/coach.md
says how they were measured.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from donka_protocol.cards import HAND_SIZE, Seat
from donka_protocol.rules import Level
from donka_server.history import log
from donka_server.history.log import Match


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        """Cautious by one standard deviation, so that one lucky game does not top the board."""
        return round(1500 + 25 * (self.mu - self.sigma - 24))


class Result(NamedTuple):
    player: str | None
    """None for a bot."""
    seat: Seat
    total: float
    """Infinite for someone who gave up."""
    won: bool
    may_gain: bool = True


NEWCOMER = Skill(25.0, 25 / 3)

# By `log.EDITION`. A record is rebuilt from the log, so an edition must never change.
_YARDSTICKS: dict[int, dict[Level, float]] = {
    1: {"easy": 12.3, "medium": 25.0, "hard": 41.0},
    2: {"easy": 12.3, "medium": 25.0, "hard": 47.4},
    3: {"easy": 12.3, "medium": 25.0, "hard": 47.4},
}

_model = PlackettLuce()


def yardstick(level: Level, edition: int = log.EDITION) -> Skill:
    return Skill(_YARDSTICKS[edition][level], 1.0)


def is_abandoned(match: Match) -> bool:
    """Whether all its people have left it, after one of them had made a move."""
    return (
        match.began.edition > 1
        and not any(sitter.player for sitter in match.sitters)
        and any(share.own_moves for share in match.shares)
    )


def results(match: Match) -> list[Result]:
    """For each person who was dealt in, and for the bots in the other seats."""
    game = match.game
    if match.began.edition == 1:  # it counts for those who have a seat at the end
        return [
            Result(sitter.player, seat, game.totals[seat], game.winner == seat)
            for seat, sitter in enumerate(match.sitters)
        ]
    deals = len(game.scores)
    moves = deals * HAND_SIZE + (deals - deals // 4) * game.rules.passing
    found = []
    for share in match.shares:
        if share.dealt_in:
            total = math.inf if share.gave_up else game.totals[share.seat]
            may_gain = 2 * share.own_moves >= moves and not share.gave_up
            won = may_gain and game.winner == share.seat
            found.append(Result(share.player, share.seat, total, won, may_gain))
    held = {result.seat for result in found}
    bots = [
        Result(None, seat, total, game.winner == seat)
        for seat, total in enumerate(game.totals)
        if seat not in held
    ]
    return sorted([*found, *bots], key=lambda result: result.seat)


def after_game(skills: Sequence[Skill], totals: Sequence[float]) -> list[Skill]:
    """Each player's new skill, by the order of the totals."""
    teams = [[_model.rating(*skill)] for skill in skills]
    places = [float(sorted(totals).index(total)) for total in totals]
    return [Skill(rated.mu, rated.sigma) for (rated,) in _model.rate(teams, ranks=places)]


def without_gain(before: Skill, after: Skill) -> Skill:
    """A rating can rise with a loss too, as the estimate firms up."""
    return after if after.mu < before.mu and after.rating <= before.rating else before
