"""Rules of thumb, which give a hint its first, plain reason.

Each rule picks a card. A hint names a rule only for the card that the rule picks, so a player who
applies it next time does as the hint did.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from donka_protocol.cards import HEARTS, QUEEN_OF_SPADES, SPADES, Card, Cards, of_suit
from donka_protocol.coaching import Reason, RuleCode
from donka_protocol.rules import penalty
from donka_protocol.views import GameView, Trick
from donka_server.bots.counting import Count

Picks: TypeAlias = Iterator[tuple[RuleCode, Card]]

_LIKELY_VOID = 0.2


def picks(view: GameView) -> Picks:
    """The rules that apply to a card to play, each with its card, the most usual first."""
    count = Count(view)
    if not count.trick.cards:
        return _for_lead(count)
    if view.legal[0].suit == count.trick.cards[0].suit:
        return _for_following(count)
    return _for_discard(count)


def for_pass(view: GameView, passed: Cards) -> tuple[Reason, ...]:
    """A reason for each of the three cards."""

    def code(card: Card) -> RuleCode:
        kept = [each for each in of_suit(view.hand, card.suit) if each not in passed]
        if _is_high_spade(card):
            return "pass_spade"
        if not kept:
            return "pass_last"
        return "pass_high" if card.rank > _highest(kept).rank and card.rank > 7 else "pass_short"

    return tuple(Reason(code(card), card) for card in passed)


def for_moon(view: GameView, move: Cards) -> Reason:
    """What a move does for a player who is trying to shoot the moon."""
    if view.trick is None:
        return Reason("moon_pass")
    count, (card,), down = Count(view), move, view.trick.cards
    tops = Trick(view.trick.leader, (*down, card)).best_card == card
    if tops and not (count.to_follow and count.higher_out(card)):
        return Reason("moon_winner", card)
    return Reason("moon_try" if any(map(penalty, (*down, card))) else "moon_loser", card)


def _for_lead(count: Count) -> Picks:
    safe = [card for card in count.view.legal if not _is_high_spade(card)]
    beatable = [card for card in safe if count.higher_out(card)]
    yield from (("lead_lowest", card) for card in beatable if not count.lower_out(card))
    if count.queen_is_out and (spades := of_suit(safe, SPADES)):
        yield "lead_spade", _highest(spades)
    if beatable:
        yield "lead_low", min(beatable, key=lambda card: (count.lower_out(card), card.rank))
    yield from (("empty_suit", card) for card in safe if _empties(count, card))
    for card in _tops(count, safe):
        voids = (count.chance_void(seat, card.suit) for seat in count.to_follow)
        if card.suit != HEARTS and max(voids) < _LIKELY_VOID:
            yield "lead_high_early", card
    for card in beatable:
        if card == count.held_in[card.suit][0]:
            yield "lead_bottom", card


def _for_following(count: Count) -> Picks:
    view, top = count.view, count.trick.best_card
    under = [card for card in view.legal if card.rank < top.rank]
    if QUEEN_OF_SPADES in under:
        yield "give_queen", QUEEN_OF_SPADES
    highest = _highest([card for card in view.legal if card != QUEEN_OF_SPADES] or view.legal)
    is_clean = not any(map(penalty, (*count.trick.cards, highest)))
    if not view.tricks and not view.rules.first_trick_points:
        yield "first_trick", highest
    queen_may_come = any(count.chance_holds(seat, QUEEN_OF_SPADES) for seat in count.to_follow)
    is_catcher = _is_high_spade(highest) and count.queen_is_out and highest not in under
    if is_catcher and is_clean and not queen_may_come:
        yield "shed_high_spade" if count.to_follow else "clean_trick", highest
    if under:
        yield "highest_under", _highest(under)
    if highest in under:
        return
    if not count.to_follow and is_clean:
        yield "clean_trick", highest
    if not under:
        lowest = view.legal[0]
        can_be_beaten = count.to_follow and count.higher_out(lowest)
        yield ("lowest_over", lowest) if can_be_beaten else ("must_win", highest)
    low_spades = [card for card in of_suit(view.legal, SPADES) if not _is_high_spade(card)]
    if low_spades and (count.queen_is_out or QUEEN_OF_SPADES in view.hand):
        yield "safe_spade", _highest(low_spades)
    if is_clean and not (_is_high_spade(highest) and count.queen_is_out):
        yield "high_while_clean", highest


def _for_discard(count: Count) -> Picks:
    legal = count.view.legal
    live = [card for card in legal if count.out_in[card.suit]]
    if QUEEN_OF_SPADES in legal:
        yield "give_queen", QUEEN_OF_SPADES
    if count.queen_is_out and (catchers := [card for card in legal if _is_high_spade(card)]):
        yield "drop_high_spade", _highest(catchers)
    if hearts := of_suit(legal, HEARTS):
        yield "give_heart", _highest(hearts)
    if not live:
        yield "dead_suits", _highest(legal)
    yield from (("drop_high", card) for card in _tops(count, live) if card.rank > 7)
    yield from (("empty_suit", card) for card in live if _empties(count, card))
    yield from (("drop_top", card) for card in _tops(count, live))


def _tops(count: Count, cards: Iterable[Card]) -> list[Card]:
    """Those of `cards` that are the highest held of their suit, from the highest rank down."""
    tops = [card for card in cards if card == count.held_in[card.suit][-1]]
    return sorted(tops, key=lambda card: -card.rank)


def _highest(cards: Iterable[Card]) -> Card:
    return max(cards, key=lambda card: card.rank)


def _is_high_spade(card: Card) -> bool:
    return card.suit == SPADES and card.rank >= QUEEN_OF_SPADES.rank


def _empties(count: Count, card: Card) -> bool:
    return len(count.held_in[card.suit]) == 1 and bool(count.out_in[card.suit])
