"""The bots as both sides know them: their names, their eight levels and those levels' ratings."""

from typing import Annotated, TypeAlias

from donka_protocol.rules import Level
from donka_protocol.schema import Between

NAMES = {
    "Boris": "Борис",
    "Mira": "Мира",
    "Ivo": "Иво",
    "Rada": "Рада",
    "Kiril": "Кирил",
    "Neda": "Неда",
    "Stoyan": "Стоян",
    "Yana": "Яна",
}
"""The protocol carries the Latin form, and a client may show the Cyrillic one."""

Rung: TypeAlias = Annotated[int, Between(1, 8)]
"""A level of the ladder, as the field `level` gives it."""

LADDER = range(1, 9)


BotLevels: TypeAlias = tuple[int | None, ...]
"""By seat: the level of the bot there, or None for a person."""
NO_BOTS: BotLevels = (None,) * 4


LEVEL_OF: dict[Level, int] = {"easy": 3, "medium": 5, "hard": 8}
"""The level that each value of the field `bots` stands for."""

RATINGS = {1: 815, 2: 1000, 3: 1182, 4: 1330, 5: 1500, 6: 1665, 7: 1880, 8: 2060}
"""They are fixed, so that a player's rating means the same on every server."""


def bots_for(level: int) -> Level:
    """The value of the field `bots` that goes with a level."""
    return "easy" if level <= 4 else "medium" if level <= 6 else "hard"


def level_for(rating: int) -> int:
    """The level whose rating is nearest."""
    return min(LADDER, key=lambda level: abs(RATINGS[level] - rating))
