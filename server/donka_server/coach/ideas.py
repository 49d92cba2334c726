"""The ideas that speak for one move rather than another.

An idea is a fact of the cards in sight, true of the better move and not of the other. It is named
only where the play-outs differ in the outcome that it is about, so a fact that is true but beside
the point stays unsaid.
"""

from collections.abc import Iterator, Sequence

from donka_protocol.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    SEATS,
    Card,
    Cards,
    of_suit,
)
from donka_protocol.coaching import FAIR_CHANCE, Difference, Reason
from donka_protocol.rules import MOON_POINTS, penalty
from donka_protocol.views import GameView
from donka_server.bots.counting import Count

from . import thumb
from .plans import stopper
from .thumb import is_low_spade


def against(
    view: GameView, best: Cards, other: Cards, differences: Sequence[Difference]
) -> Iterator[Reason]:
    """The ideas that would explain the first of `differences`, the most telling first."""
    cause = differences[0] if differences else Difference("points", 0, 0)
    if cause.outcome == "own_moon":
        yield from [for_moon(view, best)] if cause.better >= FAIR_CHANCE else ()
    elif cause.outcome == "rival_points":
        yield from _about_rival(view, cause)
    elif view.trick is None:
        yield from _about_pass(view, best, other, cause.outcome)
    elif cause.outcome == "rival_moon":
        yield from set(against_moon(view, best)) - set(against_moon(view, other))
        yield from _keeping_a_stopper(Count(view), best[0], other[0])
    elif cause.outcome == "jack":
        if _wins_jack(other[0]) and JACK_OF_DIAMONDS in (*Count(view).out, *other):
            yield Reason("keeps_for_jack", other[0])
    else:
        count, picks = Count(view), list(thumb.picks(view))
        shared = {each.code for each in picks if each.card in other}
        yield from (each for each in picks if each.card in best and each.code not in shared)
        beats_more = count.lower_out(best[0]) > count.lower_out(other[0])
        if (beats_more or not count.higher_out(best[0])) and count.higher_out(other[0]):
            yield Reason("keeps_exit", other[0])


def for_moon(view: GameView, move: Cards) -> Reason:
    """What a move does for a player who is trying to shoot the moon."""
    if view.trick is not None:
        count, (card,) = Count(view), move
        has_points = any(map(penalty, (*view.trick.cards, card)))
        if count.is_sure_to_win(card):
            return Reason("moon_winner", card)
        if count.higher_out(card) and not has_points:
            return Reason("moon_loser", card)
    return Reason("shoots_moon")


def against_moon(view: GameView, move: Cards) -> Iterator[Reason]:
    """How a card ends the moon of a rival who has every point so far, if it is sure to."""
    count, (card,) = Count(view), move
    if (taker := count.sole_taker()) is None or (shooter := taker[0]) == count.seat:
        return
    down = count.trick.cards
    if count.is_sure_to_win(card) and any(map(penalty, (*down, card))):
        yield Reason("stops_moon", seat=shooter)


def _keeping_a_stopper(count: Count, best: Card, other: Card) -> Iterator[Reason]:
    if other.suit == HEARTS and (heart := stopper(count, best)) == other:
        yield Reason("keeps_stopper", heart)
    elif other.suit == HEARTS != best.suit and heart:
        yield Reason("guards_stopper", heart)
    elif count.lower_out(other) > count.lower_out(best) and other == count.held_in[other.suit][-1]:
        yield Reason("keeps_stopper", other)


def _about_pass(view: GameView, best: Cards, other: Cards, outcome: str) -> Iterator[Reason]:
    kept = [card for card in other if card not in best]
    if outcome == "jack":
        yield from (Reason("keeps_for_jack", card) for card in kept if _wins_jack(card))
    elif outcome == "rival_moon":
        high = [card for card in of_suit(kept, HEARTS) if card.rank > thumb.LOW_RANK]
        yield from (Reason("keeps_stopper", card) for card in high[-1:])
    else:
        if outcome != "hearts" and sum(map(is_low_spade, other)) > sum(map(is_low_spade, best)):
            yield Reason("keeps_guards")
        else:
            yield from (each for each in thumb.for_pass(view, best) if each.card not in other)


def _about_rival(view: GameView, difference: Difference) -> Iterator[Reason]:
    seat, totals = difference.seat, [view.totals[s] + view.points[s] for s in SEATS]
    assert seat is not None and view.seat is not None
    closest = min(totals[s] for s in SEATS if s != view.seat)
    is_near_target = view.totals[seat] + MOON_POINTS >= view.rules.target
    could_end_it = is_near_target and not (view.last_deal or view.rules.deals)
    is_ahead = totals[view.seat] < closest
    if difference.better < difference.worse:
        yield from [Reason("prolongs_game", seat=seat)] if could_end_it and not is_ahead else ()
    elif totals[seat] == closest:
        yield Reason("hits_leader", seat=seat)
    elif could_end_it and is_ahead:
        yield Reason("ends_game", seat=seat)


def _wins_jack(card: Card) -> bool:
    return card.suit == JACK_OF_DIAMONDS.suit and card.rank >= JACK_OF_DIAMONDS.rank
