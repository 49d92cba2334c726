"""The two shapes that the catalogues are made of."""

from typing import Literal, NamedTuple, TypeAlias

Language: TypeAlias = Literal["en", "bg"]
LANGUAGES: tuple[Language, ...] = ("en", "bg")


class Phrase(NamedTuple):
    """A `str.format` template in each language, with two additions.

    `{n:point|points}` is the number with its noun, and `{QS}` names that card.
    """

    en: str
    bg: str


class Command(NamedTuple):
    """Something that a player can do."""

    words: Phrase
    """What to type for it. The first word is the one shown; both languages always work."""
    label: Phrase

    def answers_to(self, word: str) -> bool:
        return any(word.casefold() in words.split() for words in self.words)


def command(en_words: str, en_label: str, bg_words: str, bg_label: str) -> Command:
    return Command(Phrase(en_words, bg_words), Phrase(en_label, bg_label))
