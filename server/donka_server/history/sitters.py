"""Who holds a seat, as it is stored, and the names by which they are shown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Annotated, TypeAlias

from donka_protocol.bots import NAMES
from donka_protocol.schema import Between
from donka_protocol.text import name_key

NameOf: TypeAlias = Callable[[str], str]
"""Gives the name that a player has now."""
Who: TypeAlias = Callable[[str], str]
"""Gives the id that a player has now, which is another's if they have been merged."""


@dataclass(frozen=True)
class Sitter:
    """Either a person's id or a bot's name."""

    player: str | None = None
    bot: str = ""

    def as_now(self, who: Who) -> "Sitter":
        return Sitter(who(self.player)) if self.player else self


Sitters: TypeAlias = Annotated[tuple[Sitter, ...], Between(4, 4)]


def names_of(
    sitters: Sequence[Sitter], name_of: NameOf, others: Iterable[str] = ()
) -> tuple[str, ...]:
    """A bot gives its name up to a person among them, or among the names in `others`."""
    people = [*(name_of(each.player) for each in sitters if each.player), *others]
    lost = {_bot_called(name) for name in people}
    instead: dict[str, str] = {}
    for each in sitters:
        if each.bot in lost and each.bot not in instead:
            taken = [*people, *(other.bot for other in sitters), *instead.values()]
            instead[each.bot] = free_bot_name(taken)
    return tuple(name_of(s.player) if s.player else instead.get(s.bot, s.bot) for s in sitters)


def free_bot_name(taken: Iterable[str]) -> str:
    used = {_bot_called(name) or name for name in taken}
    spare = (f"Bot {number}" for number in count(1))
    return next(name for names in (NAMES, spare) for name in names if name not in used)


@lru_cache(maxsize=4096)
def _bot_called(name: str) -> str | None:
    """A client may show a bot's name in Latin or in Cyrillic letters, so both forms count."""
    key = name_key(name)
    return next((bot for bot in NAMES if key in (name_key(bot), name_key(NAMES[bot]))), None)
