"""What the play-outs show of one decision. It is plain data, so wording it needs no NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass

from donka_protocol.cards import Cards
from donka_protocol.coaching import Difference, Measure

SMALLEST_MISTAKE: dict[Measure, float] = {"points": 0.75, "chance": 1.5}


@dataclass(frozen=True)
class Gap:
    """How much more a move costs than the best one."""

    cost: float = 0.0
    error: float = 0.0
    points: float = 0.0
    """The same cost in points, whatever the measure."""
    is_clear: bool = False
    differences: tuple[Difference, ...] = ()
    """What makes most of a clear gap."""


@dataclass(frozen=True)
class Study:
    best: Cards
    measure: Measure
    gaps: Mapping[Cards, Gap]
    """For every legal card, or for a few likely passes. The best move is among them."""
    own_moon: float = 0.0
    """The chance that the viewer shoots the moon after the best move."""
    rival_moon: float = 0.0
    """The chance that someone else does, after whichever move makes that likeliest."""
