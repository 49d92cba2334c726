"""Rules of thumb, which give most hints their reason.

Each rule picks the cards of which its words are true, so a player who applies it next time does as
the hint did.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from donka_protocol.cards import HEARTS, QUEEN_OF_SPADES, SPADES, TWO_OF_CLUBS, Card, Cards, of_suit
from donka_protocol.coaching import Reason, ReasonCode
from donka_protocol.rules import penalty
from donka_protocol.views import GameView
from donka_server.bots.counting import Count

Picks: TypeAlias = Iterator[tuple[ReasonCode, Card]]

LOW_RANK, _TEN = 7, 10
_FEW = 2
_LIKELY_VOID = 0.2


def picks(view: GameView) -> Iterator[Reason]:
    """The rules that apply to a card to play, each with its card, the most usual first."""
    count = Count(view)
    if not count.trick.cards:
        rules = _for_lead(count)
    elif view.legal[0].suit == count.trick.cards[0].suit:
        rules = _for_following(count)
    else:
        rules = _for_discard(count)
    return (Reason(code, card) for code, card in rules)


def for_pass(view: GameView, passed: Cards) -> tuple[Reason, ...]:
    """A reason for each of the three cards."""

    def code(card: Card) -> ReasonCode:
        kept = [each for each in of_suit(view.hand, card.suit) if each not in passed]
        if is_high_spade(card):
            return "pass_spade"
        if not kept:
            return "pass_last"
        if card == TWO_OF_CLUBS:
            return "pass_two"
        is_high = card.rank > min(max(kept[-1].rank, LOW_RANK), _TEN)
        return "pass_high" if is_high else "pass_short"

    return tuple(Reason(code(card), card) for card in passed)


def is_high_spade(card: Card) -> bool:
    return card.suit == SPADES and card.rank >= QUEEN_OF_SPADES.rank


def is_low_spade(card: Card) -> bool:
    return card.suit == SPADES and not is_high_spade(card)


def _for_lead(count: Count) -> Picks:
    legal = count.view.legal
    yield from (("lead_lowest", card) for card in legal if count.is_sure_to_lose(card))
    safe = [card for card in legal if not is_high_spade(card)]
    if count.queen_is_out:
        yield from (("lead_spade", card) for card in reversed(of_suit(safe, SPADES)))
    beatable = sorted(filter(count.higher_out, safe), key=count.lower_out)
    for card in beatable:
        is_low = count.lower_out(card) <= min(_FEW, count.higher_out(card))
        if is_low and not count.void_in(card.suit):
            yield "lead_small", card
    yield from (("empty_suit", card) for card in safe if _empties(count, card))
    for card in _tops(count, safe):
        voids = (count.chance_void(seat, card.suit) for seat in count.to_follow)
        if card.suit != HEARTS and card.rank > LOW_RANK and max(voids) < _LIKELY_VOID:
            yield "lead_high_early", card
    yield from (("lead_bottom", card) for card in beatable if card == count.held_in[card.suit][0])


def _for_following(count: Count) -> Picks:
    view = count.view
    under = [card for card in view.legal if not count.tops(card)]
    if QUEEN_OF_SPADES in under:
        yield "give_queen", QUEEN_OF_SPADES
    highest = [card for card in view.legal if card != QUEEN_OF_SPADES][-1]
    is_clean = not any(map(penalty, (*count.trick.cards, highest)))
    is_catcher = is_high_spade(highest) and count.queen_is_out and highest not in under
    if not view.tricks and not view.rules.first_trick_points:
        yield "first_trick", highest
    if is_catcher and is_clean and not count.to_follow:
        yield "clean_trick", highest
    if under:
        yield "highest_under", under[-1]
    if highest in under:
        return
    if is_clean and not count.to_follow:
        yield "clean_trick", highest
    lowest = view.legal[0]
    if not under and not count.is_sure_to_win(lowest):
        yield "lowest_over", lowest
    elif not under and highest != lowest:
        yield "must_win", highest
    low_spades = [card for card in view.legal if is_low_spade(card)]
    if low_spades and count.queen_is_out:
        yield "safe_spade", low_spades[-1]
    if is_clean and not is_catcher and highest != lowest:
        yield "high_while_clean", highest


def _for_discard(count: Count) -> Picks:
    legal = count.view.legal
    if QUEEN_OF_SPADES in legal:
        yield "give_queen", QUEEN_OF_SPADES
    if count.queen_is_out:
        yield from (("drop_high_spade", card) for card in reversed(legal) if is_high_spade(card))
    if hearts := of_suit(legal, HEARTS):
        yield "give_heart", hearts[-1]
    winners = [card for card in _tops(count, legal) if count.lower_out(card)]
    yield from (("drop_high", card) for card in winners if card.rank > LOW_RANK)
    yield from (("empty_suit", card) for card in legal if _empties(count, card))
    yield from (("drop_high", card) for card in winners if card.rank <= LOW_RANK)
    if not any(map(count.lower_out, count.view.hand)):
        yield from (("all_safe", card) for card in _tops(count, legal))


def _tops(count: Count, cards: Iterable[Card]) -> list[Card]:
    """Those of `cards` that are the highest held of their suit, from the highest rank down."""
    tops = [card for card in cards if card == count.held_in[card.suit][-1]]
    return sorted(tops, key=lambda card: -card.rank)


def _empties(count: Count, card: Card) -> bool:
    return len(count.held_in[card.suit]) == 1 and bool(count.out_in[card.suit])
