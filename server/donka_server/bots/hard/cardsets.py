"""Sets of cards as 52-bit integers, many at a time.

A card is numbered `suit * 13 + rank`, with suits in the order ♣ ♦ ♥ ♠ and ranks from 0 (the two)
to 12 (the ace). A *holding* is the 13 bits of one suit.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from donka_protocol.cards import Card

Array = NDArray[Any]

NAMES = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
NUMBERS = {name: number for number, name in enumerate(NAMES)}

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
TWO_OF_CLUBS, JACK, QUEEN = NUMBERS["2C"], NUMBERS["JD"], NUMBERS["QS"]

BIT = 1 << np.arange(52, dtype=np.int64)
WHOLE_HOLDING = (1 << 13) - 1
DECK = (1 << 52) - 1
SUIT_SET = WHOLE_HOLDING << (13 * np.arange(4, dtype=np.int64))
SUIT_OF = np.repeat(np.arange(4), 13)
RANK_OF = np.tile(np.arange(13, dtype=np.uint8), 4)

PENALTY_OF = (SUIT_OF == HEARTS).astype(np.uint8)
PENALTY_OF[QUEEN] = 13
PENALTY_SET = SUIT_SET[HEARTS] | BIT[QUEEN]

# By holding: its highest and lowest rank counted from 1, and 0 if it is empty.
HIGHEST = np.array([h.bit_length() for h in range(1 << 13)], np.uint8)
LOWEST = np.array([(h & -h).bit_length() for h in range(1 << 13)], np.uint8)

_SUIT_SHIFTS = 13 * np.arange(4, dtype=np.int64)[:, None]


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)


def cards_in(cards: int) -> tuple[Card, ...]:
    return tuple(Card(name) for number, name in enumerate(NAMES) if cards >> number & 1)


def size(sets: Array) -> Array:
    counts: Array = np.bitwise_count(sets)
    return counts


def lowest_card(sets: Array) -> Array:
    return size((sets & -sets) - 1).astype(np.intp)


def highest_card(sets: Array) -> Array:
    cards: Array = np.frexp(sets)[1] - 1  # exact, since a float has 53 bits
    return cards


def holdings(sets: Array) -> Array:
    """Splits sets `[..., n]` by suit into holdings `[..., 4, n]`."""
    split: Array = (sets[..., None, :] >> _SUIT_SHIFTS).astype(np.uint16) & WHOLE_HOLDING
    return split


def members(sets: Array) -> tuple[Array, Array]:
    """Every card of every set, in order: which set it is in, and its number."""
    bits = np.unpackbits(sets.astype("<i8").view(np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(np.bool_))
    return found >> 6, found & 63


def _packing_table() -> Array:
    """`table[live << 7 | held]`, for seven ranks: `held` without the ranks that are not `live`."""
    live, held = np.divmod(np.arange(1 << 14), 1 << 7)
    table = np.zeros(1 << 14, np.int64)
    for rank in range(7):
        live_below = size(live & ((1 << rank) - 1)).astype(np.int64)
        table |= ((live & held) >> rank & 1) << live_below
    return table.astype(np.uint16)


_PACKED = _packing_table()


def close_ranks(held: Array, live: Array) -> Array:
    """Holdings with the gaps closed: bit `k` says whether the k-th lowest `live` card is held.

    Once the 2, 3 and 4 are gone the 5 plays like a two, and this makes it look like one.
    """
    low = _PACKED.take((live & 127) << 7 | held & 127)
    high = _PACKED.take((live >> 7) << 7 | held >> 7)
    closed: Array = low | high << size(live & 127)
    return closed
