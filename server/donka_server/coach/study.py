"""What the play-outs show of one decision, and which of a deal's errors count as one.

It is plain data, so wording it needs no NumPy.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from donka_protocol.cards import Cards
from donka_protocol.coaching import Difference, Measure, Verdict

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


_ONCE_A_DEAL = ("own_moon", "rival_moon")
"""A moon can be missed, or let through, only once in a deal."""


def charged_once(verdicts: Sequence[Verdict]) -> tuple[Verdict, ...]:
    """One deal's verdicts, in which only the costliest card of each error is a mistake."""
    errors: list[list[Verdict]] = []
    for verdict in (each for each in verdicts if each.mistake):
        same = next((error for error in errors if _continues(error[-1], verdict)), None)
        if same is None:
            errors.append([verdict])
        else:
            same.append(verdict)
    by_trick = {each.trick: each for each in verdicts}
    for error in errors:
        costliest, *rest = sorted(error, key=lambda each: -each.lost)
        for each in rest:
            by_trick[each.trick] = replace(each, mistake=False, kind=None, same_as=costliest.trick)
    return tuple(by_trick.values())


def _continues(earlier: Verdict, later: Verdict) -> bool:
    """Whether both are about the same moon, or both keep a card that should have gone."""
    causes = [each.differences[0].outcome if each.differences else "" for each in (earlier, later)]
    return causes[0] == causes[1] and (causes[0] in _ONCE_A_DEAL or earlier.best == later.best)
