"""Skill ratings, by OpenSkill's Plackett-Luce model.

The bots' ratings are fixed, so that a number means the same on every server. docs/coach.md
says how they were measured.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from donka_protocol.rules import Level
from donka_protocol.views import Scores


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        """Cautious by one standard deviation, so that one lucky game does not top the board."""
        return round(1500 + 25 * (self.mu - self.sigma - 24))


NEWCOMER = Skill(25.0, 25 / 3)
YARDSTICKS: dict[Level, Skill] = {
    "easy": Skill(12.3, 1.0),
    "medium": Skill(25.0, 1.0),
    "hard": Skill(41.0, 1.0),
}

_model = PlackettLuce()


def after_game(skills: Sequence[Skill], totals: Scores) -> list[Skill]:
    """Each seat's new skill, by the order of the totals."""
    teams = [[_model.rating(*skill)] for skill in skills]
    places = [float(sorted(totals).index(total)) for total in totals]
    return [Skill(rated.mu, rated.sigma) for (rated,) in _model.rate(teams, ranks=places)]
