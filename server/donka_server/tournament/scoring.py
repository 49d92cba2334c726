"""Duplicate scoring: a hand is measured only against the same hand at the other tables."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from fractions import Fraction

from donka_protocol.ranking import places
from donka_protocol.tournaments import Parting
from donka_server.tournament.state import Hand, PlayedDeal


def results(played: Sequence[PlayedDeal]) -> dict[str, list[Fraction]]:
    """Each person's result in each of their deals. They are exact, so that a tie is a tie."""
    found: dict[str, list[Fraction]] = defaultdict(list)
    for hands in (hands for deal in played for hands in deal.hands):
        par = mean(hands)
        for hand in hands:
            if hand.player:
                found[hand.player].append(hand.points - par)
    return found


def score(own: Sequence[Fraction]) -> Fraction:
    return sum(own, Fraction()) / (len(own) or 1)


def placed(
    results: dict[str, list[Fraction]],
    deals: int,
    may_place: Callable[[str], bool],
    last: Container[str] = (),
) -> dict[str, int]:
    """One lucky deal must not win the day for a latecomer, or for someone who then leaves."""
    players = [each for each, own in results.items() if 2 * len(own) > deals and may_place(each)]
    return dict(
        zip(players, places((each in last, score(results[each])) for each in players), strict=True)
    )


def mean(hands: Sequence[Hand]) -> Fraction:
    return Fraction(sum(hand.points for hand in hands), len(hands) or 1)


def parting(own: Hand, other: Hand) -> Parting | None:
    first_trick = 0 if own.moves and len(own.moves[0]) > 1 else 1
    for trick, (mine, theirs) in enumerate(zip(own.moves, other.moves, strict=False), first_trick):
        if mine != theirs:
            return Parting(trick, mine, theirs)
    return None
