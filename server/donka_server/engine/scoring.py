"""What is written down after a deal, and who has won."""

from dataclasses import dataclass, replace
from typing import Self

from donka_protocol.cards import SEATS, Seat
from donka_protocol.rules import DEFAULT_RULES, MOON_POINTS, Rules
from donka_protocol.views import Ruling, Scores, scorers
from donka_server.engine.deal import Deal


def moon_shooter(deal: Deal) -> Seat | None:
    """Whoever took every heart and the Q♠ of a finished deal."""
    takers = scorers(deal.tricks)
    return takers.pop() if len(takers) == 1 else None


@dataclass(frozen=True)
class Sheet:
    """A game's score sheet."""

    rules: Rules = DEFAULT_RULES
    scores: tuple[Scores, ...] = ()
    totals: Scores = (0, 0, 0, 0)
    rulings: tuple[Ruling, ...] = ()
    shooters: tuple[Seat | None, ...] = ()
    """For each row of `scores`, who shot the moon."""
    last_deal: bool = False
    stops_after: int | None = None
    """A round, a day or a retry has only so many deals, so a tie then is shared."""
    winners: tuple[Seat, ...] = ()

    @property
    def winner(self) -> Seat | None:
        return self.winners[0] if self.winners else None

    @property
    def is_tied(self) -> bool:
        """Whether the game would be over, but that the lead is shared."""
        return self._is_end_reached and len(self._leaders) > 1

    def scored(self, deal: Deal) -> Self:
        """The sheet with a finished deal written on it, which may end the game."""
        rules, shooter = self.rules, moon_shooter(deal)
        sheet = self._with_row(deal_scores(deal, rules))
        is_moon_spared = rules.has_safe_moon and sheet._is_won
        if is_moon_spared and shooter is not None and shooter not in sheet._leaders:
            ruling = Ruling(deal.number, "safe_moon", shooter, -MOON_POINTS)
            row = deal_scores(deal, replace(rules, moon="subtract"))
            sheet = replace(self, rulings=(*self.rulings, ruling))._with_row(row)
        is_over = sheet._is_won or len(sheet.scores) == self.stops_after
        winners = sheet._leaders if is_over else ()
        return replace(sheet, winners=winners, shooters=(*self.shooters, shooter))

    def _with_row(self, row: Scores) -> Self:
        rules, written, rulings = self.rules, list(row), list(self.rulings)
        for seat in SEATS if rules.has_halves else ():
            if self.totals[seat] + row[seat] == rules.target:
                fall = rules.half - rules.target
                written[seat] += fall
                rulings.append(Ruling(len(self.scores) + 1, "exact_halves", seat, fall))
        totals = tuple(self.totals[seat] + written[seat] for seat in SEATS)
        scores = (*self.scores, tuple(written))
        return replace(self, scores=scores, totals=totals, rulings=tuple(rulings))

    @property
    def _leaders(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if self.totals[seat] == min(self.totals))

    @property
    def _is_won(self) -> bool:
        return self._is_end_reached and len(self._leaders) == 1

    @property
    def _is_end_reached(self) -> bool:
        if self.rules.deals:
            return self.last_deal or len(self.scores) >= self.rules.deals
        return self.last_deal or max(self.totals) >= self.rules.target


def deal_scores(deal: Deal, rules: Rules) -> Scores:
    shooter = moon_shooter(deal)
    if shooter is None:
        return deal.points
    # A moon only moves its own 26 points, so the J♦ stays with whoever took it.
    own, others = (0, MOON_POINTS) if rules.moon == "add" else (-MOON_POINTS, 0)
    return tuple(
        deal.points[seat] + (own - MOON_POINTS if seat == shooter else others) for seat in SEATS
    )
