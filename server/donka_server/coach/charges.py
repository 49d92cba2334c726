"""Charges each error once, however many cards it took to play out. Needs no NumPy."""

from collections.abc import Sequence
from dataclasses import replace

from donka_protocol.coaching import Verdict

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
