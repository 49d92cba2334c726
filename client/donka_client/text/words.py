"""Puts phrases into the player's language."""

import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from donka_client.text.cards import (
    CARD_NAME,
    RANK_NAMES,
    SUIT_NAMES,
    SUIT_SIGNS,
    card_sign,
    rank_sign,
)
from donka_client.text.phrase import Command, Language, Phrase
from donka_protocol.bots import NAMES as BOT_NAMES
from donka_protocol.cards import DECK, Card, Cards, in_order, of_suit

_CARD_FIRST = ("{QS}", "{JD}", "{chosen}")
_NONE = Phrase("none", "няма")
_AND = Phrase(" and ", " и ")


class Words(string.Formatter):
    """Call it with a phrase and its values. Where `spoken`, cards are words rather than signs."""

    def __init__(self, language: Language, *, spoken: bool = False) -> None:
        self.language, self.spoken = language, spoken

    def __call__(self, phrase: Phrase, /, **values: object) -> str:
        template = phrase.en if self.language == "en" else phrase.bg
        text = self.vformat(template, (), values) if "{" in template else template
        return text[0].upper() + text[1:] if template.startswith(_CARD_FIRST) else text

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return Card(str(key)) if key in DECK else kwargs[str(key)]

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, tuple):
            return self.cards(value)
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value} {one if abs(value) == 1 else many}"
        if isinstance(value, float):
            return self.decimal(value)
        return format(value, format_spec)

    def decimal(self, number: float) -> str:
        return f"{number:.1f}".replace(".", "," if self.language == "bg" else ".")

    def word(self, command: Command) -> str:
        return self(command.words).split()[0]

    def card(self, card: Card) -> str:
        if not self.spoken:
            return card_sign(card)
        return self(CARD_NAME, rank=self(RANK_NAMES[card[0]]), suit=self(SUIT_NAMES[card.suit]))

    def cards(self, cards: Cards) -> str:
        names = [self.card(card) for card in cards]
        return self.listed(names) if self.spoken else " ".join(names)

    def by_suit(self, cards: Iterable[Card]) -> dict[str, str]:
        """Each suit's name or sign, with the ranks of it that are among `cards`."""
        ordered = in_order(cards)
        suits = {}
        for suit in "CDSH":
            held = of_suit(ordered, suit)
            if self.spoken:
                suits[self(SUIT_NAMES[suit])] = ", ".join(self(RANK_NAMES[c[0]]) for c in held)
            else:
                suits[SUIT_SIGNS[suit]] = " ".join(map(rank_sign, held))
        return suits

    def or_none(self, text: str) -> str:
        return text or (self(_NONE) if self.spoken else "-")

    def hand(self, cards: Iterable[Card]) -> str:
        return "; ".join(f"{suit}: {ranks}" for suit, ranks in self.by_suit(cards).items() if ranks)

    def listed(self, items: Iterable[str]) -> str:
        """A, B and C."""
        *first, last = list(items) or [""]
        return ", ".join(first) + self(_AND) + last if first else last

    def joined(self, *parts: str) -> str:
        """Short facts on one line."""
        return (", " if self.spoken else " · ").join(part for part in parts if part)

    def name(self, name: str, is_bot: bool) -> str:
        return BOT_NAMES.get(name, name) if is_bot and self.language == "bg" else name


def system_language(variables: Mapping[str, str]) -> Language:
    """The language of the user's locale, looked up in the order that gettext uses."""
    names = map(variables.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "").lower()
    return "bg" if name.startswith(("bg", "bulgarian")) else "en"
