"""The medium bot's pass: give away the three cards that leave the safest hand."""

from functools import cache
from itertools import combinations
from math import sqrt

from donka_protocol.cards import (
    DIAMONDS,
    HEARTS,
    JACK_OF_DIAMONDS,
    PASS_SIZE,
    QUEEN_OF_SPADES,
    SPADES,
    SUITS,
    Cards,
    of_suit,
)
from donka_protocol.rules import Rules

# What the Q♠, or an ace or king above it, is likely to cost with so many low spades as guards.
_QUEEN_RISK = (9.0, 8.6, 7.2, 4.8, 2.0, 0.5)
_HIGH_SPADE_RISK = (4.0, 3.5, 2.5, 1.2, 0.4, 0.0)


def choose_pass(hand: Cards, rules: Rules) -> Cards:
    @cache  # most of the 286 passes leave a suit just as some other pass does
    def suit_risk(suit: str, passed: Cards) -> float:
        kept = [card for card in hand if card not in passed]
        return _suit_risk(suit, of_suit(kept, suit), rules)

    def risk_after(passed: Cards) -> float:
        return sum(suit_risk(suit, of_suit(passed, suit)) for suit in SUITS)

    return min(combinations(hand, PASS_SIZE), key=risk_after)


def _suit_risk(suit: str, cards: Cards, rules: Rules) -> float:
    """Roughly the points that this holding will attract."""
    if suit == SPADES:
        return _spade_risk(cards)
    ranks = sorted(card.rank for card in cards)
    # The lowest cards go to the first rounds, so each one shelters those above it.
    exposure = sum(max(0.0, rank - 4 - 2.2 * place) for place, rank in enumerate(ranks))
    if suit == HEARTS:
        return 0.22 * exposure
    early_discards = max(0, 3 - len(cards))
    risk = 0.17 * exposure - 0.45 * early_discards
    if suit == DIAMONDS and rules.jack_of_diamonds:
        risk -= sum(2.0 for rank in ranks if rank >= JACK_OF_DIAMONDS.rank)
    return risk


def _spade_risk(spades: Cards) -> float:
    guards = min(sum(card.rank < QUEEN_OF_SPADES.rank for card in spades), 5)
    above_queen = sum(card.rank > QUEEN_OF_SPADES.rank for card in spades)
    if QUEEN_OF_SPADES in spades:
        risk = _QUEEN_RISK[min(guards + above_queen, 5)] + 0.3 * above_queen
    else:
        risk = _HIGH_SPADE_RISK[guards] * sqrt(above_queen)
    # Low spades are worth keeping in any case: the Q♠ may arrive with the pass.
    return risk - 0.6 * guards
