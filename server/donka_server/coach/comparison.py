"""Moves side by side in the same play-outs: how much worse one is than another, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

import numpy as np

from donka_protocol.bots import NO_BOTS, BotLevels
from donka_protocol.cards import PASS_SIZE, SEATS, Card, Cards, Seat, in_order
from donka_protocol.coaching import Difference, Outcome
from donka_protocol.rules import MOON_POINTS
from donka_protocol.views import GameView
from donka_server.bots import medium
from donka_server.bots.hard import stakes
from donka_server.bots.hard.cardsets import JACK, QUEEN, Array
from donka_server.bots.hard.search import Search
from donka_server.bots.hard.worlds import seat_of

from . import thumb
from .study import SMALLEST_MISTAKE, Gap, Study

# The number is fixed, so that a pass costs the same whichever other passes are tried beside it.
WORLDS_FOR_A_PASS = 256
# A card counts as being as good as the search's if it costs at most this share of a mistake.
AS_GOOD = 1 / 3
# A loss is a mistake if it is still big enough to learn from after this many standard errors are
# taken off it. Fresh play-outs then agree, as `tests.benchmarks.verdicts` shows.
CERTAINTY = 1.7

# What each outcome adds to the viewer's score less the table's mean. A rival's moon moves that
# from 6.5 under the mean to 6.5 over.
POINTS_FOR: dict[Outcome, int] = {"queen": 13, "hearts": 1, "jack": -10, "rival_moon": 13}

# A difference is stated if it is this many standard errors from nothing, and large enough to see.
SURE_ENOUGH = 1.7
SMALLEST_DIFFERENCE: dict[Outcome, float] = {
    "queen": 0.02,
    "hearts": 0.2,
    "points": 0.3,
    "jack": 0.02,
    "own_moon": 0.02,
    "rival_moon": 0.02,
    "rival_points": 0.3,
    "game_lost": 0.02,
}
# As shares of the gap: what the stated causes must make up, and what a second one must add.
MOST, WORTH_ADDING = 0.5, 0.25

_TAKEN, _WANTED = ("queen", "hearts", "points"), ("jack", "own_moon")
_Share: TypeAlias = tuple[float, Outcome, Seat | None]


def study(view: GameView, bots: BotLevels = NO_BOTS, own_pass: Cards = ()) -> Study:
    """Plays out every legal card, or a few passes with `own_pass` among them."""
    search, measure = Search(view, bots=bots), stakes.measure(view)
    cards: list[Cards] = [(card,) for card in view.legal]
    best = view.legal if len(cards) == 1 else search.move
    if len(cards) == 1 or view.decided:
        return Study(best, measure, dict.fromkeys(cards, Gap()))
    if cards:
        compared = Comparison(view, search, cards)
        best = _by_rule_if_as_good(view, compared, best)
    else:
        passes = dict.fromkeys(filter(None, [best, *_usual_passes(view, best), own_pass]))
        compared = Comparison(view, search, [*passes], WORLDS_FOR_A_PASS)
    gaps = {move: compared.gap(best, move) for move in compared.moves}
    for move, gap in gaps.items():
        if gap.is_clear:
            gaps[move] = replace(gap, differences=compared.differences(best, move))
    threat = max(compared.mean(move, "rival_moon") for move in gaps)
    return Study(best, measure, gaps, compared.mean(best, "own_moon"), threat)


def _by_rule_if_as_good(view: GameView, compared: "Comparison", best: Cards) -> Cards:
    """The card of the most usual rule of thumb that does as well, which is the easier to learn.

    A card that follows no rule has more to prove: the rule's must cost as much as a mistake.
    """
    by_rule = [(each.card,) for each in thumb.picks(view) if each.card]
    tolerance = SMALLEST_MISTAKE[stakes.measure(view)] * (AS_GOOD if best in by_rule else 1)
    return next((card for card in by_rule if compared.gap(best, card).cost < tolerance), best)


def _usual_passes(view: GameView, best: Cards) -> list[Cards]:
    """The passes that people would make: the highest cards, medium's, and the next highest."""

    def highest(cards: list[Card]) -> Cards:
        return in_order(sorted(cards, key=lambda card: card.rank)[-PASS_SIZE:])

    rest = [card for card in view.hand if card not in best]
    return [highest(list(view.hand)), in_order(medium.choose(view)), highest(rest)]


class Comparison:
    def __init__(
        self, view: GameView, search: Search, moves: Sequence[Cards], worlds: int | None = None
    ) -> None:
        self.moves = list(moves)
        self._view, self._seat, self._belief = view, seat_of(view), search.belief
        self._ends = search.endings(moves, worlds)
        self._costs = stakes.costs(view, self._ends.scores)
        self._points = stakes.points_behind(view, self._ends.scores)
        self._values = cache(self._count)

    def gap(self, best: Cards, other: Cards) -> Gap:
        both = np.stack([self._change(each, best, other) for each in (self._costs, self._points)])
        means, errors = self._belief.average(both)
        cost, points = (round(max(0.0, float(mean)), 2) for mean in means)
        error = round(float(errors[0]), 2)
        least = SMALLEST_MISTAKE[stakes.measure(self._view)] + CERTAINTY * error
        return Gap(cost, error, points if cost else 0.0, cost >= least)

    def mean(self, move: Cards, outcome: Outcome, seat: Seat | None = None) -> float:
        return self._mean(self._values(outcome, seat)[self.moves.index(move)])

    def differences(self, best: Cards, other: Cards) -> tuple[Difference, ...]:
        """The one or two outcomes that make most of the gap, if they are clear of the noise."""
        gap = self.gap(best, other).cost
        shares = list(self._shares(best, other))
        # The Q♠ and the hearts may be too noisy each, and still be sure together.
        together: _Share = sum(share for share, each, _ in shares if each in _TAKEN), "points", None
        untaken = [each for each in shares if each[1] not in _TAKEN]
        stated = self._causes(best, other, shares) or self._causes(
            best, other, [together, *untaken]
        )
        # This has no share of its own: it is why the points matter.
        lost = self._difference(best, other, "game_lost", None)
        if lost and 100 * (lost.worse - lost.better) >= MOST * gap:
            stated.append(lost)
        return tuple(stated[:2])

    def _causes(self, best: Cards, other: Cards, shares: list[_Share]) -> list[Difference]:
        gap = self.gap(best, other).cost
        causes = [
            (share, difference)
            for share, outcome, seat in sorted(shares, key=lambda each: -each[0])
            if share >= WORTH_ADDING * gap
            and (difference := self._difference(best, other, outcome, seat))
        ][:2]
        is_most = sum(share for share, _ in causes) >= MOST * gap
        return [difference for _, difference in causes if is_most]

    def _shares(self, best: Cards, other: Cards) -> Iterator[_Share]:
        """How much of the gap each outcome makes.

        In points that is exact. In chances, a point is worth what it was worth in these play-outs,
        and the rest is put down to whom the other points went to.
        """
        cost, points = (self._change(each, best, other) for each in (self._costs, self._points))
        a_point = max(self._slope(cost, points), 0.0)
        # Where only one of the moves ends in the viewer's moon, that moon is all the difference.
        by_moon = self._change(self._values("own_moon"), best, other) != 0
        yield self._mean(cost * by_moon), "own_moon", None
        for outcome, weight in POINTS_FOR.items():
            change = self._change(self._values(outcome), best, other) * ~by_moon
            yield a_point * weight * self._mean(change), outcome, None
        if stakes.measure(self._view) == "chance":
            rest = (cost - a_point * points) * ~by_moon
            rivals = [seat for seat in SEATS if seat != self._seat]
            scores = (self._values("rival_points", seat) for seat in rivals)
            changes = [self._change(each, best, other) * ~by_moon for each in scores]
            shares = [self._slope(rest, change) * self._mean(change) for change in changes]
            yield max(shares), "rival_points", rivals[int(np.argmax(shares))]

    def _difference(
        self, best: Cards, other: Cards, outcome: Outcome, seat: Seat | None
    ) -> Difference | None:
        change = self._change(self._values(outcome, seat), best, other)
        (size,), (error,) = self._belief.average(change[None])
        harm = abs(size) if outcome == "rival_points" else -size if outcome in _WANTED else size
        if harm < max(SURE_ENOUGH * error, SMALLEST_DIFFERENCE[outcome]):
            return None
        better, worse = (round(self.mean(move, outcome, seat), 2) for move in (best, other))
        return Difference(outcome, better, worse, seat)

    def _count(self, outcome: Outcome, seat: Seat | None = None) -> Array:
        """`[move, world]`: a count, or 1 where the thing happens."""
        view, ends, me = self._view, self._ends, self._seat
        mine, moons = ends.winners == me, ends.penalties == MOON_POINTS

        def takes(card: int) -> Array:
            taken: Array = ((ends.cards == card).any(-1) & mine).any(-1)
            return taken

        match outcome:
            case "queen":
                values = takes(QUEEN)
            case "hearts":
                values = ends.penalties[..., me] - 13 * takes(QUEEN)
            case "points":
                values = ends.penalties[..., me]
            case "jack":
                values = takes(JACK) & view.rules.jack_of_diamonds
            case "own_moon":
                values = moons[..., me]
            case "rival_moon":
                values = moons.any(-1) & ~moons[..., me]
            case "rival_points":
                values = ends.scores[..., seat]
            case "game_lost":
                won = stakes.winners(view, stakes.totals_after(view, ends.scores))
                values = won.any(-1) & ~won[..., me]
        return values.astype(float)

    def _change(self, values: Array, best: Cards, other: Cards) -> Array:
        change: Array = values[self.moves.index(other)] - values[self.moves.index(best)]
        return change

    def _mean(self, by_world: Array) -> float:
        return float(self._belief.average(by_world[None])[0][0])

    def _slope(self, effect: Array, cause: Array) -> float:
        """Fits `effect` to `cause` by least squares."""
        return self._mean(effect * cause) / (self._mean(cause * cause) or 1.0)
