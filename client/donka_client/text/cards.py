"""The names of cards: as they are shown, said and typed."""

import re

from donka_client.text.phrase import Phrase
from donka_protocol.cards import DECK, Card, Cards

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {
    "C": Phrase("clubs", "спатия"),
    "D": Phrase("diamonds", "каро"),
    "H": Phrase("hearts", "купа"),
    "S": Phrase("spades", "пика"),
}
RANK_NAMES = {
    "2": Phrase("two", "двойка"),
    "3": Phrase("three", "тройка"),
    "4": Phrase("four", "четворка"),
    "5": Phrase("five", "петица"),
    "6": Phrase("six", "шестица"),
    "7": Phrase("seven", "седмица"),
    "8": Phrase("eight", "осмица"),
    "9": Phrase("nine", "деветка"),
    "T": Phrase("ten", "десетка"),
    "J": Phrase("jack", "вале"),
    "Q": Phrase("queen", "дама"),
    "K": Phrase("king", "поп"),
    "A": Phrase("ace", "асо"),
}
CARD_NAME = Phrase("{rank} of {suit}", "{rank} {suit}")

# Bulgarian suit initials collide, so those take two letters.
_SHORT_RANKS = {"T": "10", "J": "в", "Q": "д", "K": "п", "A": "а ас"}
_SHORT_SUITS = {
    "C": "♣ ♧ club сп спатии",
    "D": "♦ ♢ diamond ка кари",
    "H": "♥ ♡ heart ку купи",
    "S": "♠ ♤ spade пи пики",
}


def _spellings(names: dict[str, Phrase], short: dict[str, str]) -> dict[str, str]:
    return {
        spelling: letter
        for letter, name in names.items()
        for spelling in (letter.lower(), *name, *short.get(letter, "").split())
    }


def _any_of(spellings: dict[str, str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_RANKS = _spellings(RANK_NAMES, _SHORT_RANKS)
_SUITS = _spellings(SUIT_NAMES, _SHORT_SUITS)
_TYPED_CARD = rf"(?:the )?({_any_of(_RANKS)}) ?(?:of )?({_any_of(_SUITS)}) ?(?:and |и )?"


def parse_cards(line: str) -> Cards:
    """Returns the cards that `line` names, or nothing if any part of it is not a card."""
    # U+FE0F follows a suit that was picked from an emoji panel.
    rest = " ".join(re.sub("[,;.„“\ufe0f]", " ", line.casefold()).split())
    cards = []
    while rest:
        if not (match := re.match(_TYPED_CARD, rest)):
            return ()
        cards.append(Card(_RANKS[match[1]] + _SUITS[match[2]]))
        rest = rest[match.end() :]
    return tuple(cards)


def cards_like(line: str) -> Cards:
    """The cards of the one rank or suit that `line` names. A lone letter is too easily a slip."""
    word = line.casefold().removeprefix("the ").strip()
    letter = (_RANKS | _SUITS).get(word) if len(word) > 1 or word.isdecimal() else None
    return tuple(card for card in DECK if letter and letter in card)


def rank_sign(card: Card) -> str:
    return "10" if card.rank == 10 else card[0]


def card_sign(card: Card) -> str:
    return rank_sign(card) + SUIT_SIGNS[card.suit]
