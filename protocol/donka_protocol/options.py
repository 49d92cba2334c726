"""A table's options. Requests, views, the lobby's list and the store all get them from here."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, TypeAlias

from donka_protocol.rules import DEFAULT_RULES, Level, Rules
from donka_protocol.schema import Between

MIN_CLOCK, MAX_CLOCK = 5, 600
Seconds: TypeAlias = Annotated[int, Between(MIN_CLOCK, MAX_CLOCK)]


@dataclass(frozen=True)
class TableOptions:
    """These fields are sent and stored: add to them with defaults, and never rename."""

    rules: Rules = DEFAULT_RULES
    bots: Level = "medium"
    hints: bool = False
    latecomers: bool = True
    clock: Seconds | None = None
    """For each decision."""


_NAMES = tuple(field.name for field in fields(TableOptions))


def options_of(holder: TableOptions) -> dict[str, Any]:
    """Just the options, as keywords for making something else that holds them."""
    return {name: getattr(holder, name) for name in _NAMES}
