"""What is written down after a deal, and who has won."""

from donka_protocol.cards import SEATS, Seat
from donka_protocol.rules import MOON_POINTS, Rules, penalty
from donka_protocol.views import Scores
from donka_server.engine.deal import Deal


def moon_shooter(deal: Deal) -> Seat | None:
    """Whoever took every heart and the Q♠ of a finished deal."""
    takers = {trick.winner for trick in deal.tricks if any(map(penalty, trick.cards))}
    return takers.pop() if len(takers) == 1 else None


def deal_scores(deal: Deal, rules: Rules) -> Scores:
    shooter = moon_shooter(deal)
    if shooter is None:
        return deal.points
    # A moon only moves its own 26 points, so the J♦ stays with whoever took it.
    own, others = (0, MOON_POINTS) if rules.moon == "add" else (-MOON_POINTS, 0)
    return tuple(
        deal.points[seat] + (own - MOON_POINTS if seat == shooter else others) for seat in SEATS
    )


def winner(totals: Scores, rules: Rules, last_deal: bool) -> Seat | None:
    """The seat that has won with these totals, or None if another deal must be played."""
    is_won = _is_target_reached(totals, rules, last_deal) and totals.count(min(totals)) == 1
    return totals.index(min(totals)) if is_won else None


def is_tied(totals: Scores, rules: Rules, last_deal: bool) -> bool:
    """Whether these totals would end the game, but that the lead is shared."""
    return _is_target_reached(totals, rules, last_deal) and totals.count(min(totals)) > 1


def _is_target_reached(totals: Scores, rules: Rules, last_deal: bool) -> bool:
    return last_deal or max(totals) >= rules.target
