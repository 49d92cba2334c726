"""What the coach says: advice before a move, and a verdict after it."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.schema import Between

Measure: TypeAlias = Literal["points", "chance"]
"""What costs are counted in: points in this deal or, near the end of a game, percentage points
of the chance of winning it."""

ReasonCode: TypeAlias = Literal[
    "only_card",  # nothing else is legal
    "stays_under",  # cannot take the trick, because `card` is higher
    "drops_queen",  # the Q♠ goes to a trick that someone else takes
    "unloads",  # a discard of a heart or a high card
    "safe_high",  # last to a trick with no points in it: a free time to play a high card
    "flushes_queen",  # a low spade, led while someone else has the Q♠
    "sure_exit",  # a lead that someone else must take
    "voids_suit",  # leaves no card of `card`'s suit
    "takes_jack",  # takes the J♦ where it counts
    "stops_moon",  # takes a point from `seat`, who has all of them so far
    "shoots_moon",  # most of the search's play-outs end in the asker's moon
    "passes_spades",  # passes high spades that have too few low ones to guard them
]


@dataclass(frozen=True)
class Reason:
    """A fact that can be read off the position."""

    code: str
    """A `ReasonCode`, or one from a later version, which a client leaves unsaid."""
    card: Card | None = None
    seat: Seat | None = None


@dataclass(frozen=True)
class Cost:
    """How much worse than the best card this one is expected to be."""

    card: Card
    cost: float
    error: float
    """The standard error of `cost`."""


@dataclass(frozen=True, kw_only=True)
class Advice:
    cards: Annotated[Cards, Between(1, 3)]
    costs: tuple[Cost, ...] = ()
    """One for each legal card; none for a pass."""
    measure: Measure = "points"
    reason: Reason | None = None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """One decision, judged on what its maker could know."""

    trick: Annotated[int, Between(0, 13)]
    """0 is the pass."""
    chosen: Annotated[Cards, Between(1, 3)]
    best: Annotated[Cards, Between(1, 3)]
    lost: float
    """How much worse `chosen` is than `best`, in `measure`."""
    error: float
    measure: Measure
    points: float
    """The same loss in points, whatever the measure."""
    mistake: bool
    """Whether the loss is clear of the search's noise."""
    reason: Reason | None = None
    """What speaks for `best`."""
