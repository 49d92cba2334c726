"""The options of tables and tournaments. Requests, views and the store all get them from here."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, TypeAlias

from donka_protocol.bots import LEVEL_OF, Rung, bots_for
from donka_protocol.rules import DEFAULT_RULES, Level, Rules
from donka_protocol.schema import Between

MIN_CLOCK, MAX_CLOCK = 5, 600
Seconds: TypeAlias = Annotated[int, Between(MIN_CLOCK, MAX_CLOCK)]

MAX_ROUNDS, MAX_DEALS = 20, 16
DEFAULT_CLOCK = 30
"""That of a tournament. A table has none unless it is given one."""


class HasLevel:
    """Keeps `level` and the coarser `bots` in step. A `level` of 0 means that none was given."""

    bots: Level
    level: Rung

    def __post_init__(self) -> None:
        level = self.level or LEVEL_OF[self.bots]
        vars(self).update(level=level, bots=bots_for(level))


@dataclass(frozen=True)
class TableOptions(HasLevel):
    """These fields are sent and stored: add to them with defaults, and never rename."""

    rules: Rules = DEFAULT_RULES
    bots: Level = "medium"
    hints: bool = False
    latecomers: bool = True
    clock: Seconds | None = None
    """The seconds that a person has for each decision."""
    level: Rung = 0


@dataclass(frozen=True, kw_only=True)
class TournamentOptions(HasLevel):
    """These fields are sent and stored: add to them with defaults, and never rename."""

    name: str = ""
    rounds: Annotated[int, Between(1, MAX_ROUNDS)]
    deals: Annotated[int, Between(1, MAX_DEALS)]
    """How many deals each round has."""
    rules: Rules = DEFAULT_RULES
    bots: Level = "medium"
    clock: Seconds | None = None
    level: Rung = 0


_NAMES = tuple(field.name for field in fields(TableOptions))


def options_of(holder: TableOptions) -> dict[str, Any]:
    """Copies the options out as keywords, to make another object that holds them."""
    return {name: getattr(holder, name) for name in _NAMES}
