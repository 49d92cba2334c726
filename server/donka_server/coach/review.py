"""Judges one decision of a finished deal on what its maker could know."""

import numpy as np

from donka_protocol.cards import Cards, in_order
from donka_protocol.coaching import Measure, Verdict
from donka_protocol.views import GameView
from donka_server.bots.hard import player, stakes
from donka_server.bots.hard.belief import Belief
from donka_server.bots.hard.instinct import as_option
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.playouts import try_moves
from donka_server.bots.hard.worlds import Worlds

from .reasons import reason_for

DRAWS, WORLDS = 2048, 512

# A loss is a mistake if it is this many standard errors from nothing, and big enough to learn from.
CERTAINTY = 2.5
SMALLEST_MISTAKE: dict[Measure, float] = {"points": 0.75, "chance": 1.5}


def judge(view: GameView, chosen: Cards) -> Verdict:
    """The move `chosen` in `view`, against the hard bot's."""
    chosen, best, measure = in_order(chosen), player.choose(view), stakes.measure(view)
    lost, error, points = _loss(view, chosen, best)
    if lost <= 0:
        best, lost, points = chosen, 0.0, 0.0
    return Verdict(
        trick=0 if view.phase == "passing" else len(view.tricks) + 1,
        chosen=chosen,
        best=best,
        lost=lost,
        error=error,
        measure=measure,
        points=points,
        mistake=lost >= max(CERTAINTY * error, SMALLEST_MISTAKE[measure]),
        reason=reason_for(view, best, rather_than=chosen) if best != chosen else None,
    )


def _loss(view: GameView, chosen: Cards, best: Cards) -> tuple[float, float, float]:
    """How much more `chosen` costs than `best`, the standard error of that, and the same in points.

    These are other worlds than those in which `best` came out on top, where it may have been lucky.
    """
    if chosen == best or view.decided:
        return 0.0, 0.0, 0.0
    worlds = Worlds(view, shipped(), stream=1)
    moves = np.array([as_option(worlds.known, cards) for cards in (best, chosen)])
    if moves[0] == moves[1]:
        return 0.0, 0.0, 0.0
    belief = Belief(worlds, DRAWS)
    scores = try_moves(belief.worlds(WORLDS), moves, shipped())
    both_ways = np.stack([stakes.costs(view, scores), stakes.points_behind(view, scores)])
    (lost, points), (error, _) = belief.average(both_ways[:, 1] - both_ways[:, 0])
    return round(float(lost), 2), round(float(error), 2), round(max(0.0, float(points)), 2)
