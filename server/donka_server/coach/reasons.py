"""Why a move is best: what differs in the play-outs, and the idea that the position shows."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from donka_protocol.cards import Cards
from donka_protocol.coaching import Difference, Reason
from donka_protocol.views import GameView
from donka_server.bots.hard import stakes

from .comparison import SMALLEST_MISTAKE, Comparison, Gap
from .ideas import ideas


class Why(NamedTuple):
    reason: Reason | None
    rather_than: Cards = ()
    differences: tuple[Difference, ...] = ()


def explain(view: GameView, compared: Comparison, best: Cards, worse: Sequence[Cards]) -> Why:
    """Explains `best` against whichever of the clearly `worse` moves gives most to say."""
    whys = [_against(view, compared, best, other, worse) for other in worse]
    return max(whys, key=lambda why: (bool(why.differences), bool(why.reason)))


def no_clear_choice(view: GameView, gaps: Sequence[Gap]) -> Reason:
    """Moves are called equal only if even a standard error more would be no large mistake."""
    smallest = SMALLEST_MISTAKE[stakes.measure(view)]
    are_equal = all(gap.cost < smallest and gap.cost + gap.error < 2 * smallest for gap in gaps)
    return Reason("about_equal" if are_equal else "unclear")


def goes_for_moon(compared: Comparison, move: Cards) -> bool:
    return compared.mean(move, "own_moon") > 0.5


def _against(
    view: GameView, compared: Comparison, best: Cards, other: Cards, worse: Sequence[Cards]
) -> Why:
    differences = compared.differences(best, other)
    for difference in differences:
        # An idea that is also true of a poor move is no reason for the best one.
        shared = {
            idea.code
            for poor in worse
            if poor != other and difference.outcome != "rival_points"
            for idea in ideas(view, poor, other, difference)
        }
        # Only the first idea is tried, because a lesser one would be beside the point.
        for idea in islice(ideas(view, best, other, difference), 1):
            if idea.code not in shared:
                return Why(idea, other, differences)
    if goes_for_moon(compared, best) and not any(goes_for_moon(compared, each) for each in worse):
        return Why(Reason("shoots_moon"), other, differences)
    return Why(None, other, differences)
