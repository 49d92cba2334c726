"""What the bot plays for: points while the end of the game is far off, and then the game itself."""

import numpy as np

from donka_protocol.coaching import Measure
from donka_protocol.rules import MOON_POINTS
from donka_protocol.views import GameView

from .cardsets import Array
from .worlds import seat_of

# The two numbers of `winning_chances`, fitted to simulated games of the network against itself.
POINTS_A_DEAL = 9.0  # how fast the highest total climbs
LEAD_A_DEAL = 6.0  # the lead that makes a win e times as likely, with one deal to go

# Points count for a little, so that the bot keeps trying when the game is already decided.
CHANCE_A_POINT = 0.05


def measure(view: GameView) -> Measure:
    """Costs are in points, or in the chance of winning once this deal could be the last."""
    could_end = view.last_deal or max(view.totals) + MOON_POINTS >= view.rules.target
    return "chance" if could_end else "points"


def points_behind(view: GameView, scores: Array) -> Array:
    """For scores `[..., seat]`: the viewer's, less the table's mean.

    Without a moon the mean is always the same, so a difference in this is one in points taken.
    """
    own = scores[..., seat_of(view)]
    behind: Array = own - scores.mean(axis=-1)
    return behind


def costs(view: GameView, scores: Array) -> Array:
    """For this deal's scores `[..., seat]`: how bad they are for the viewer, in `measure`."""
    points = points_behind(view, scores)
    if measure(view) == "points":
        return points
    chances = winning_chances(scores + view.totals, view.rules.target, view.last_deal)
    result: Array = CHANCE_A_POINT * points - 100 * chances[..., seat_of(view)]
    return result


def winning_chances(totals: Array, target: int, last_deal: bool = False) -> Array:
    """For totals `[..., seat]` after a deal: each seat's chance of winning, among equals.

    A finished game is certain. In any other a lead is worth less the more deals are left, by the
    square root of their number, as in a random walk.
    """
    to_go = np.maximum(target - totals.max(axis=-1, keepdims=True), 0) * (not last_deal)
    behind = totals - totals.min(axis=-1, keepdims=True)
    leads = behind == 0
    over = (to_go == 0) & (leads.sum(axis=-1, keepdims=True) == 1)
    odds = np.exp(-behind / (LEAD_A_DEAL * np.sqrt(1 + to_go / POINTS_A_DEAL)))
    chances: Array = np.where(over, leads, odds / odds.sum(axis=-1, keepdims=True))
    return chances
