"""Where a person can be, what moves them, and what each state means for the table.

    State          Who moves for them            Whether a rematch waits    Whether a round waits
    HERE           they do                       yes                        yes, by the clock
    RESTING        a bot                         they are HERE by then      no
    DROPPED        nobody, until a bot is in     until their grace ends     no
    STEPPED_OUT    nobody, until a bot is in     until their grace ends     no
    STOOD_IN       a bot                         until their grace ends     no
    RESTING_AWAY   a bot                         they are STOOD_IN by then  no

Silence is never a yes: a rematch deals in only those who have said `ready`, and whoever is away
when their grace ends loses their seat. Having entered a tournament is a yes to all of its rounds,
until a person has missed the whole of one.
"""

from enum import StrEnum, auto
from typing import Literal, TypeAlias

Cause: TypeAlias = Literal[
    "arrives", "drops", "steps_out", "bot_stands_in", "resumes", "game_ends", "round_begins"
]


class Presence(StrEnum):
    """The values are stored."""

    HERE = auto()
    RESTING = auto()
    """Connected, with a bot that plays for them until they take their seat back."""
    DROPPED = auto()
    STEPPED_OUT = auto()
    """They chose to go elsewhere on the server, and to keep their seat."""
    STOOD_IN = auto()
    """Away, with a bot that plays for them until they are back."""
    RESTING_AWAY = auto()

    def after(self, cause: Cause) -> "Presence":
        return _MOVES[self].get(cause, self)


HERE, RESTING, DROPPED, STEPPED_OUT, STOOD_IN, RESTING_AWAY = Presence

_MOVES: dict[Presence, dict[Cause, Presence]] = {
    HERE: {"drops": DROPPED, "steps_out": STEPPED_OUT, "bot_stands_in": RESTING},
    RESTING: {"drops": RESTING_AWAY, "steps_out": RESTING_AWAY, "resumes": HERE, "game_ends": HERE},
    DROPPED: {"arrives": HERE, "bot_stands_in": STOOD_IN},
    STEPPED_OUT: {"arrives": HERE, "bot_stands_in": STOOD_IN},
    STOOD_IN: {"arrives": HERE},
    RESTING_AWAY: {"arrives": RESTING, "game_ends": STOOD_IN, "round_begins": STOOD_IN},
}
"""A cause that is not listed leaves a person where they are."""
