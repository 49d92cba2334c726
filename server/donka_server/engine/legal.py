"""Which cards may be played. One list of rules yields both the legal cards and the refusals."""

from collections.abc import Iterator

from donka_protocol.cards import HEARTS, TWO_OF_CLUBS, Card, Cards, Seat, of_suit
from donka_protocol.errors import Code
from donka_protocol.rules import Rules, penalty
from donka_server.engine.deal import Deal


def legal_cards(deal: Deal, rules: Rules, seat: Seat) -> Cards:
    """What `seat` may play now: nothing, unless it is their turn."""
    if deal.trick is None or deal.trick.turn != seat:
        return ()
    _, allowed = _restriction(deal, rules, seat)
    return allowed


def why_not(deal: Deal, rules: Rules, seat: Seat, card: Card) -> Code | None:
    """The rule that forbids `seat` to play `card` now, if one does."""
    if deal.trick is None:
        return Code.WRONG_PHASE
    if deal.trick.turn != seat:
        return Code.NOT_YOUR_TURN
    if card not in deal.hands[seat]:
        return Code.NOT_IN_HAND
    rule, allowed = _restriction(deal, rules, seat)
    return None if card in allowed else rule


def _restriction(deal: Deal, rules: Rules, seat: Seat) -> tuple[Code | None, Cards]:
    """The first rule that the hand can obey binds it. A hand that can obey none is free."""
    hand = deal.hands[seat]
    for rule, allowed in _rules_in_force(deal, rules, hand):
        if allowed:
            return rule, allowed
    return None, hand


def _rules_in_force(deal: Deal, rules: Rules, hand: Cards) -> Iterator[tuple[Code, Cards]]:
    """Each rule that applies to the next card, with the cards of `hand` that obey it."""
    is_first_trick = not deal.tricks
    if deal.trick and deal.trick.cards:
        yield Code.MUST_FOLLOW_SUIT, of_suit(hand, deal.trick.cards[0].suit)
        if is_first_trick and not rules.first_trick_points:
            yield Code.NO_POINTS_ON_FIRST_TRICK, tuple(card for card in hand if not penalty(card))
    elif is_first_trick:
        yield Code.MUST_LEAD_TWO_OF_CLUBS, (TWO_OF_CLUBS,)
    elif not deal.hearts_broken:
        yield Code.HEARTS_NOT_BROKEN, tuple(card for card in hand if card.suit != HEARTS)
