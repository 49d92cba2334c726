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
    could_end = _is_last(view) or (
        not view.rules.deals and max(view.totals) + MOON_POINTS >= view.rules.target
    )
    return "chance" if could_end else "points"


def points_behind(view: GameView, scores: Array) -> Array:
    """For scores `[..., seat]`: the viewer's, less the table's mean.

    Without a moon the mean is always the same, so this changes by exactly the points taken.
    """
    own = scores[..., seat_of(view)]
    behind: Array = own - scores.mean(axis=-1)
    return behind


def costs(view: GameView, scores: Array) -> Array:
    """For this deal's scores `[..., seat]`: how bad they are for the viewer, in `measure`."""
    points = points_behind(view, scores)
    if measure(view) == "points":
        return points
    chances = winning_chances(view, totals_after(view, scores))
    result: Array = CHANCE_A_POINT * points - 100 * chances[..., seat_of(view)]
    return result


def totals_after(view: GameView, scores: Array) -> Array:
    """For this deal's scores `[..., seat]`: the totals, with the house rules of the score sheet."""
    rules = view.rules

    def written(row: Array) -> Array:
        totals = row + view.totals
        falls = (totals == rules.target) & rules.has_halves
        return np.where(falls, rules.half, totals)

    totals = written(scores)
    if not rules.has_safe_moon:
        return totals
    # Only a moon that adds makes a deal come to more than 26, and its shooter scores the least.
    is_moon = scores.sum(axis=-1, keepdims=True) > MOON_POINTS
    is_anothers = (winners(view, totals) & (scores > 0)).any(axis=-1, keepdims=True)
    return np.where(is_moon & is_anothers, written(scores - MOON_POINTS), totals)


def winners(view: GameView, totals: Array) -> Array:
    """For totals `[..., seat]` after this deal: whether each seat has won the game."""
    leads = totals == totals.min(axis=-1, keepdims=True)
    won: Array = leads & (_to_go(view, totals) == 0) & (leads.sum(axis=-1, keepdims=True) == 1)
    return won


def winning_chances(view: GameView, totals: Array) -> Array:
    """For totals `[..., seat]` after this deal: each seat's chance of winning, among equals.

    A finished game is certain. In any other a lead is worth less the more deals are left, by the
    square root of their number, as in a random walk.
    """
    won, behind = winners(view, totals), totals - totals.min(axis=-1, keepdims=True)
    odds = np.exp(-behind / (LEAD_A_DEAL * np.sqrt(1 + _to_go(view, totals) / POINTS_A_DEAL)))
    return np.where(won.any(axis=-1, keepdims=True), won, odds / odds.sum(axis=-1, keepdims=True))


def _to_go(view: GameView, totals: Array) -> Array:
    """How far the highest total has yet to climb before the game can end."""
    highest = totals.max(axis=-1, keepdims=True)
    if view.rules.deals and not _is_last(view):
        return np.full(highest.shape, POINTS_A_DEAL * (view.rules.deals - view.deal))
    to_go: Array = np.maximum(view.rules.target - highest, 0) * (not _is_last(view))
    return to_go


def _is_last(view: GameView) -> bool:
    """Whether the game ends with this deal whatever it scores, unless the lead is shared."""
    return view.last_deal or (view.rules.deals is not None and view.deal >= view.rules.deals)
