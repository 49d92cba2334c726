"""The rule of thumb that a move follows, which a hint gives as its first, plain reason."""

from donka_protocol.cards import HEARTS, QUEEN_OF_SPADES, SPADES, Card, Cards, of_suit
from donka_protocol.coaching import Reason
from donka_protocol.rules import penalty
from donka_protocol.views import GameView
from donka_server.bots.counting import Count


def rule_of_thumb(view: GameView, move: Cards) -> Reason:
    """Each is true of the position. None claims that the move is better than another."""
    if view.trick is None:
        return _for_pass(view, move)
    count, (card,) = Count(view), move
    if not view.trick.cards:
        return _for_lead(count, card)
    if card.suit == view.trick.cards[0].suit:
        return _for_following(count, card)
    return _for_discard(count, card)


def _for_pass(view: GameView, move: Cards) -> Reason:
    kept = [card for card in view.hand if card not in move]
    emptied = [card for card in move if not of_suit(kept, card.suit)]
    others = [card for card in move if card not in emptied]
    if all(map(_is_high, move)):
        return Reason("pass_high_spade" if any(map(_is_high_spade, move)) else "pass_high")
    if not emptied:
        mostly_high = sum(map(_is_high, move)) > 1
        return Reason("pass_high" if mostly_high else "pass_short")
    lowest = min(emptied, key=lambda card: card.rank)
    return Reason("pass_high_and_last" if any(map(_is_high, others)) else "empty_suit", lowest)


def _for_lead(count: Count, card: Card) -> Reason:
    if count.higher_out(card) and not count.lower_out(card):
        return Reason("lead_lowest", card)
    if card.suit == SPADES and count.queen_is_out and not _is_high_spade(card):
        return Reason("lead_spade", card)
    if count.higher_out(card) >= max(count.lower_out(card), 1):
        return Reason("lead_low", card)
    if _empties(count, card):
        return Reason("empty_suit", card)
    is_followed = all(count.chance_void(seat, card.suit) < 0.2 for seat in count.to_follow)
    if is_followed and not penalty(card):
        return Reason("lead_high_early", card)
    return Reason("lead_beatable" if count.higher_out(card) else "cannot_lose", card)


def _for_following(count: Count, card: Card) -> Reason:
    top, view = count.trick.best_card, count.view
    if card.rank < top.rank:
        if card == QUEEN_OF_SPADES:
            return Reason("give_queen", card)
        is_highest = not any(card.rank < other.rank < top.rank for other in view.legal)
        return Reason("highest_under" if is_highest else "stay_under", top)
    if not view.tricks and not view.rules.first_trick_points:
        return Reason("first_trick", card)
    has_points = any(map(penalty, (*count.trick.cards, card)))
    if not has_points and not count.to_follow:
        return Reason("clean_trick", card)
    if count.to_follow and count.higher_out(card) > count.lower_out(card):
        return Reason("may_be_beaten", card)
    if all(other.rank > top.rank for other in view.legal):
        return Reason("cannot_stay_under", top)
    return Reason("points_now" if has_points else "high_while_clean", card)


def _for_discard(count: Count, card: Card) -> Reason:
    if card == QUEEN_OF_SPADES:
        return Reason("give_queen", card)
    if _is_high_spade(card) and count.queen_is_out:
        return Reason("drop_high_spade", card)
    if card.suit == HEARTS:
        return Reason("give_heart", card)
    if not count.out_in[card.suit]:
        return Reason("dead_suit", card)
    top = count.held_in[card.suit][-1]
    if count.lower_out(top) == count.lower_out(card) > count.higher_out(card):
        return Reason("drop_high", card)
    return Reason("empty_suit" if _empties(count, card) else "shorten_suit", card)


def _is_high(card: Card) -> bool:
    return card.rank >= (8 if card.suit == HEARTS else 10)


def _is_high_spade(card: Card) -> bool:
    return card.suit == SPADES and card.rank >= QUEEN_OF_SPADES.rank


def _empties(count: Count, card: Card) -> bool:
    return len(count.held_in[card.suit]) == 1 and bool(count.out_in[card.suit])
