"""The state of one deal, from the dealt hands to the thirteenth trick."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from donka_protocol.cards import HAND_SIZE, Cards, Seat
from donka_protocol.views import PASS_OFFSET, Direction, Scores, TakenTrick, Trick

T = TypeVar("T")

Hands: TypeAlias = tuple[Cards, ...]
"""Cards by seat."""


@dataclass(frozen=True)
class Deal:
    number: int
    direction: Direction
    hands: Hands
    passes: Hands = ((), (), (), ())
    tricks: tuple[TakenTrick, ...] = ()
    trick: Trick | None = None
    """None until the pass is over, and again after the last trick."""
    hearts_broken: bool = False
    points: Scores = (0, 0, 0, 0)
    """Taken so far, before any moon."""

    @property
    def is_passing(self) -> bool:
        return self.trick is None and not self.tricks

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == HAND_SIZE

    def passed_to(self, seat: Seat) -> Cards:
        return self.passes[(seat - PASS_OFFSET[self.direction]) % 4]


def with_item(by_seat: Sequence[T], seat: Seat, item: T) -> tuple[T, ...]:
    """`by_seat` with one seat's item replaced."""
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])
