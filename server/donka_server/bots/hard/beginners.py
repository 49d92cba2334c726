"""Levels 1 to 3 on the simulator, so that the coach can play a deal out against them.

These are the rules of `bots.easy` and `bots.novice` again, for many deals at once. A test holds
the two to each other.
"""

from collections.abc import Iterable

import numpy as np

from .cardsets import BIT, DECK, PENALTY_SET, QUEEN, RANK_OF, SUIT_OF, SUIT_SET, Array, size
from .simulator import Deals

# Easy orders cards by rank, and breaks a tie by their place in a hand: ♣ ♦ ♠ ♥.
_PLACE = np.array([0, 1, 3, 2])[SUIT_OF]
_RANK = 4 * RANK_OF.astype(np.intp)
_QUEEN_LAST = 100 * (np.arange(52) == QUEEN)
_TO_PASS = _RANK + _PLACE
_TO_DISCARD = _RANK - _PLACE + _QUEEN_LAST
_TO_PLAY = -(_RANK + _PLACE + _QUEEN_LAST)
_DRAWS_THE_QUEEN = BIT[QUEEN:].sum()
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_SLIP = 0.01  # keeps a world possible even if no such bot would have played so in it


def moves(deals: Deals, attention: float | Array) -> Array:
    """The card that the seat on turn passes or plays in each deal."""
    # Like the real bot, it takes its luck from its hand, so two moves are tried with the same luck.
    luck = deals.hand_on_turn().astype(np.uint64) * _SCRAMBLE
    attends = (luck >> np.uint64(48)) < attention * 2**16
    careless = plausible(deals)
    pick = ((luck >> np.uint64(32)) % size(careless)).astype(np.intp)
    at_random = ((careless[:, None] & BIT != 0).cumsum(axis=1) > pick[:, None]).argmax(axis=1)
    return np.where(attends, easy_card(deals), at_random)


def chances(deals: Deals, card: int, attention: float) -> Array:
    """By deal: the chance that the seat on turn plays that card."""
    careless = plausible(deals)
    by_rule = attention * (easy_card(deals) == card)
    by_rule += (1 - attention) * (careless & BIT[card] != 0) / size(careless)
    chance: Array = (1 - _SLIP) * by_rule + _SLIP / size(deals.legal())
    return chance


def holding_odds(turns: Iterable[tuple[Deals, int]], attention: float) -> Array:
    """By card: roughly how much less likely a seat is to hold it, given what it played in `turns`.

    A bot that was paying attention held no card that it would rather have played.
    """
    times = np.zeros(52)
    for turn, card in turns:
        # To see what would have been legal, it is given every card but those of a suit it lacked.
        led = SUIT_SET[SUIT_OF[turn.winning_card[0]]]
        discarded = turn.cards_down > 0 and not BIT[card] & led
        turn.hands[:] = DECK & ~led if discarded else DECK
        order = _order(turn)[0]
        times += (order > order[card]) & (turn.legal() & BIT != 0)
    odds: Array = np.maximum((1 - attention) ** times, _SLIP)
    return odds


def easy_card(deals: Deals) -> Array:
    order = _TO_PASS if deals.passing else _order(deals)
    card: Array = np.where(deals.legal()[:, None] & BIT != 0, order, -1000).argmax(axis=1)
    return card


def plausible(deals: Deals) -> Array:
    """The cards among which a novice chooses when it is not paying attention."""
    legal = deals.legal()
    if deals.passing:
        return legal
    tops = np.where(deals.trick == 0, DECK, -BIT[deals.winning_card])
    trouble = tops & np.where(deals.trick & PENALTY_SET != 0, DECK, _DRAWS_THE_QUEEN)
    points = np.where(legal & PENALTY_SET != 0, legal & PENALTY_SET, legal)
    cards = np.where(_discards(deals, legal), points, legal & ~trouble)
    drops_queen = _is_above_queen(deals) & (legal & BIT[QUEEN] != 0)
    return np.where((cards == 0) | drops_queen, BIT[easy_card(deals)], cards)


def _order(deals: Deals) -> Array:
    """`[deal, card]`: easy plays the legal card that stands highest in this."""
    order: Array = np.where(_discards(deals, deals.legal())[:, None], _TO_DISCARD, _TO_PLAY)
    order[_is_above_queen(deals), QUEEN] = _TO_DISCARD[QUEEN]
    return order


def _is_above_queen(deals: Deals) -> Array:
    """Whether the K♠ or the A♠, the last two of the deck, is taking the trick."""
    is_above: Array = (deals.trick != 0) & (deals.winning_card > QUEEN)
    return is_above


def _discards(deals: Deals, legal: Array) -> Array:
    discards: Array = (deals.trick != 0) & (legal & SUIT_SET[SUIT_OF[deals.winning_card]] == 0)
    return discards
