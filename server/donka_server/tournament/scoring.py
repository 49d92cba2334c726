"""Duplicate scoring: a hand is measured only against the same hand at the other tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from donka_protocol.tournaments import Comparison, Holder, Rank
from donka_server.tournament.state import Entrant, PlayedDeal


def standings(entrants: Iterable[Entrant], played: Sequence[PlayedDeal]) -> tuple[Rank, ...]:
    """The best comes first. Scores are exact fractions until the end, so that a tie is a tie."""
    results: dict[str | None, list[Fraction]] = defaultdict(list)
    for holders in (holders for deal in played for holders in deal.hands):
        mean = _mean(holders)
        for holder in holders:
            results[holder.player].append(holder.points - mean)
    results.pop(None, None)
    scores = {player: sum(own, Fraction()) / len(own) for player, own in results.items()}
    # One lucky deal must not win the day for a latecomer, or for someone who then leaves.
    placed = [player for player, own in results.items() if 2 * len(own) >= len(played)]
    order = sorted(scores[player] for player in placed)
    ranks = (
        Rank(
            player=each.player,
            name=each.name,
            score=float(scores.get(each.player, 0)),
            deals=len(results[each.player]),
            place=order.index(scores[each.player]) + 1 if each.player in placed else None,
            left=each.left,
        )
        for each in entrants
    )
    return tuple(sorted(ranks, key=lambda rank: rank.score))


def latest_comparisons(played: Iterable[PlayedDeal]) -> dict[str, list[Comparison]]:
    """For each player, their hands in the latest round in which they held any."""
    found: dict[str, list[Comparison]] = {}
    for deal in played:
        for seat, holders in enumerate(deal.hands):
            mean = float(_mean(holders))
            ordered = tuple(sorted(holders, key=lambda holder: holder.points))
            for holder in holders:
                if holder.player is None:
                    continue
                own = [each for each in found.get(holder.player, ()) if each.round == deal.round]
                new = Comparison(
                    round=deal.round,
                    deal=deal.deal,
                    seat=seat,
                    holders=ordered,
                    mean=mean,
                    result=holder.points - mean,
                )
                found[holder.player] = [*own, new]
    return found


def _mean(holders: Sequence[Holder]) -> Fraction:
    return Fraction(sum(holder.points for holder in holders), len(holders) or 1)
