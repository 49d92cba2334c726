"""How a game moves its players' ratings, by OpenSkill's Plackett-Luce model.

Ratings are worked out again from the log whenever the record is rebuilt. So the rules of an
edition, and the bots' ratings in it, must never change once it is released.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from donka_protocol.bots import RATINGS
from donka_protocol.cards import SEATS, Seat
from donka_server.history import log
from donka_server.history.outcome import Outcome, Result

# Nothing can tell an honest rival from a second name that loses on purpose. So all that a player
# gains in games with other people comes out of an allowance of rating points, which each full game
# tops up a little and each loss pays back into.
FIRST_ALLOWANCE, ALLOWANCE_A_GAME, MOST_ALLOWANCE = 75.0, 4.0, 150.0

_POINTS_A_MU = 25
_LUCK, _DRIFT = 25 / 6, 25 / 300  # OpenSkill's beta and tau, for a full game
_EARLIER_BOTS = {1: {3: 12.3, 5: 25.0, 8: 41.0}, 2: {3: 12.3, 5: 25.0, 8: 47.4}}
"""The mu of each level, in the editions before this one."""


class Skill(NamedTuple):
    mu: float
    sigma: float
    allowance: float = FIRST_ALLOWANCE

    @property
    def points(self) -> float:
        """The estimate less one standard deviation, so that a lucky game does not top the board."""
        return 1500 + _POINTS_A_MU * (self.mu - self.sigma - 24)

    @property
    def rating(self) -> int:
        return round(self.points)

    def towards(self, other: "Skill", fraction: float) -> "Skill":
        return self._replace(
            mu=self.mu + fraction * (other.mu - self.mu),
            sigma=self.sigma + fraction * (other.sigma - self.sigma),
        )


NEWCOMER = Skill(25.0, 25 / 3)


def yardstick(level: int, edition: int = log.EDITION) -> Skill:
    """The fixed skill of a bot."""
    if edition in _EARLIER_BOTS:
        return Skill(_EARLIER_BOTS[edition][level], 1.0)
    return Skill(25 + (RATINGS[level] - 1500) / _POINTS_A_MU, 1.0)


def rate(outcome: Outcome, skills: Mapping[str, Skill]) -> dict[str, Skill]:
    """The new skill of each person for whom the game counts. `skills` has all its people."""
    if outcome.edition in _EARLIER_BOTS:
        return _rate_by_seat_holders(outcome, skills)
    return {each.player: _rate_one(each, outcome, skills) for each in outcome.counted}


def after_game(skills: Sequence[Skill], totals: Sequence[float], length: float = 1) -> list[Skill]:
    """Each player's new skill, by the order of the totals.

    Luck evens out as the square root of a game's `length`, so a short game says less.
    """
    model = PlackettLuce(beta=_LUCK / math.sqrt(length), tau=_DRIFT * math.sqrt(length))
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills]
    places = [float(sorted(totals).index(total)) for total in totals]
    rated = model.rate(teams, ranks=places)
    return [
        skill._replace(mu=new.mu, sigma=new.sigma)
        for skill, (new,) in zip(skills, rated, strict=True)
    ]


def without_gain(before: Skill, after: Skill) -> Skill:
    """Looks at the rating as well as at mu, because a loss that lowers sigma can raise it."""
    return after if after.mu < before.mu and after.rating <= before.rating else before


def _rate_one(result: Result, outcome: Outcome, skills: Mapping[str, Skill]) -> Skill:
    before = skills[result.player]
    others = [seat for seat in SEATS if seat != result.seat]
    table = [before, *(_skill_at(seat, outcome, skills) for seat in others)]
    totals = [_total(result, outcome), *(outcome.totals[seat] for seat in others)]
    if result.may_gain:
        after = after_game(table, totals, outcome.length)[0]
        if after.points > before.points:  # a stand-in's moves earn nothing
            after = before.towards(after, min(sum(result.played), 1))
    else:  # cutting a game short must not make its loss cheaper
        after = without_gain(before, after_game(table, totals, outcome.planned_length)[0])
    is_alone = len(outcome.results) == 1
    return after if is_alone else _within_allowance(before, after, outcome.length)


def _skill_at(seat: Seat, outcome: Outcome, skills: Mapping[str, Skill]) -> Skill:
    """The mean skill of those who made a seat's moves, people and bots, by how many they made."""
    parts = [(each.played[seat], skills[each.player]) for each in outcome.results]
    parts.append((max(1 - sum(part for part, _ in parts), 0), yardstick(outcome.level)))
    whole = sum(part for part, _ in parts)
    return Skill(
        sum(part * skill.mu for part, skill in parts) / whole,
        sum(part * skill.sigma for part, skill in parts) / whole,
    )


def _within_allowance(before: Skill, after: Skill, length: float) -> Skill:
    gain = after.points - before.points
    if gain > before.allowance:
        after, gain = before.towards(after, before.allowance / gain), before.allowance
    left = before.allowance - gain + ALLOWANCE_A_GAME * length
    return after._replace(allowance=min(left, MOST_ALLOWANCE))


def _rate_by_seat_holders(outcome: Outcome, skills: Mapping[str, Skill]) -> dict[str, Skill]:
    """Editions 1 and 2: all who were dealt in are rated together, with the other seats' bots."""
    people, bots = outcome.counted, outcome.bot_seats
    bot = yardstick(outcome.level, outcome.edition)
    rated = after_game(
        [*(skills[each.player] for each in people), *(bot for _ in bots)],
        [*(_total(each, outcome) for each in people), *(outcome.totals[seat] for seat in bots)],
    )
    return {
        each.player: after if each.may_gain else without_gain(skills[each.player], after)
        for each, after in zip(people, rated, strict=False)
    }


def _total(result: Result, outcome: Outcome) -> float:
    return math.inf if result.gave_up else outcome.totals[result.seat]
