"""Cards and seats."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self, TypeAlias

from donka_protocol.schema import Between

Seat: TypeAlias = Annotated[int, Between(0, 3)]
"""Seats run clockwise: seat `(s + 1) % 4` plays after seat `s` and sits on its left."""

SEATS = range(4)
HAND_SIZE = 13
PASS_SIZE = 3

RANKS = "23456789TJQKA"
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = "C", "D", "H", "S"


class Card(str):
    """A card is its own name on the wire, such as "QS". Compare `rank`s, never the strings."""

    rank: int
    """From 2 to 14, the ace."""
    suit: str

    _known: ClassVar[dict[str, "Card"]] = {}

    def __new__(cls, name: str) -> "Card":
        if name not in cls._known:
            if len(name) != 2 or name[0] not in RANKS or name[1] not in SUITS:
                raise ValueError('must be a card, such as "QS" or "TH"')
            card = cls._known[name] = super().__new__(cls, name)
            card.rank, card.suit = RANKS.index(name[0]) + 2, name[1]
        return cls._known[name]

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


Cards: TypeAlias = tuple[Card, ...]

DECK = tuple(Card(rank + suit) for suit in (CLUBS, DIAMONDS, SPADES, HEARTS) for rank in RANKS)
"""In the order that a player holds them, with the two suits that score at the end."""

TWO_OF_CLUBS = Card("2C")
JACK_OF_DIAMONDS = Card("JD")
QUEEN_OF_SPADES = Card("QS")

_PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE_IN_DECK.__getitem__))


def of_suit(cards: Iterable[Card], suit: str) -> Cards:
    return tuple([card for card in cards if card.suit == suit])
