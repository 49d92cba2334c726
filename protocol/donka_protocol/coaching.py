"""What the coach says: advice before a move, and a verdict after it.

On the wire a code is plain text, so that a later version can add to them. A client leaves one that
it does not know unsaid.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.schema import Between
from donka_protocol.views import Scores, TakenTrick

Measure: TypeAlias = Literal["points", "chance"]
"""What costs are counted in: points in this deal or, near the end of a game, percentage points
of the chance of winning it."""

Move: TypeAlias = Annotated[Cards, Between(1, 3)]
"""One card to play, or three to pass."""

TrickNumber: TypeAlias = Annotated[int, Between(0, 13)]
"""0 is the pass."""

FAIR_CHANCE = 0.1  # a moon that is less likely than this is luck rather than a reason

ReasonCode: TypeAlias = Literal[
    "only_card",  # it is the only legal one
    "decided",  # no card can change the score any more
    "about_equal",  # the other move, or every other, costs less than the smallest mistake
    "unclear",  # it is not clearly worse, but the play-outs cannot call the two equal
    "exception",  # the play-outs favour the move over `card`, and no idea says why
    # The rules of thumb, which the server's `coach/thumb.py` defines. Each is true of `card`.
    "lead_lowest",
    "lead_spade",
    "lead_small",
    "lead_high_early",
    "lead_bottom",
    "empty_suit",
    "highest_under",
    "first_trick",
    "clean_trick",
    "lowest_over",
    "must_win",
    "safe_spade",
    "high_while_clean",
    "give_queen",
    "give_heart",
    "drop_high_spade",
    "drop_high",
    "all_safe",
    "pass_spade",
    "pass_high",
    "pass_last",
    "pass_two",
    "pass_short",
    # What the better move does, and the worse one does not.
    "keeps_guards",  # passes fewer low spades
    "keeps_exit",  # keeps `card`, with which it is easier to lose a trick
    "keeps_for_jack",  # keeps `card`, a diamond from the jack up
    "hits_leader",  # gives more points to `seat`, the rival with the lowest total
    "ends_game",  # gives more to `seat`, near the target, while you lead
    "prolongs_game",  # gives fewer to `seat`, near the target, while you do not
    # For your moon, the move
    "moon_winner",  # is sure to win the trick
    "moon_loser",  # is a card that can be beaten, on a trick with no points
    "shoots_moon",  # is a pass, or none of these
    # Against a rival's moon, the move
    "stops_moon",  # takes a point, when `seat` has all of them so far
    "keeps_stopper",  # keeps `card`, which could win a trick
    "guards_stopper",  # keeps a lower heart beside `card`
]

PlanCode: TypeAlias = Literal[
    "own_moon",  # you are going for the moon
    "rival_moon",  # `seat` has every point so far, and may shoot it
    "hold_stopper",  # so too, and your heart `card` could stop it
    # Each of these is said once, as a plan ends.
    "moon_spoilt",  # `seat` has taken a point, so your moon is off
    "moon_stopped",  # two players have points
    "moon_unlikely",
]

Outcome: TypeAlias = Literal[
    "queen",
    "hearts",
    "points",
    "jack",
    "own_moon",
    "rival_moon",
    "rival_points",
    "game_lost",
]

MistakeKind: TypeAlias = Literal[
    "passing", "leading", "following", "discarding", "stopping_moon", "own_moon", "endgame"
]


@dataclass(frozen=True)
class Reason:
    """A fact that can be read off the position."""

    code: str
    """A `ReasonCode`, or in a plan a `PlanCode`."""
    card: Card | None = None
    seat: Seat | None = None


@dataclass(frozen=True)
class Difference:
    """How one thing turns out in the play-outs, on average, after each of two moves."""

    outcome: str
    """An `Outcome`."""
    better: float
    worse: float
    seat: Seat | None = None


@dataclass(frozen=True)
class Cost:
    """How much worse than the best card this one is expected to be."""

    card: Card
    cost: float
    error: float
    """The standard error of `cost`."""
    clear: bool = False
    """Whether playing it would be a mistake."""


@dataclass(frozen=True, kw_only=True)
class Advice:
    cards: Move
    costs: tuple[Cost, ...] = ()
    """One for each legal card; none for a pass."""
    measure: Measure = "points"
    reason: Reason | None = None
    """Why the move is better than `rather_than`, or that it is hardly better."""
    rather_than: Annotated[Cards, Between(0, 3)] = ()
    lost: float = 0.0
    """How much worse `rather_than` is, in `measure`."""
    differences: tuple[Difference, ...] = ()
    rules: tuple[Reason, ...] = ()
    """The move's own reason, whatever it is compared with. A pass has one for each card."""
    plan: Reason | None = None


@dataclass(frozen=True)
class Line:
    """One way that a deal might have gone, on its real hands."""

    tricks: Annotated[tuple[TakenTrick, ...], Between(13, 13)]
    scores: Scores


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """One decision, judged on what its maker could know."""

    trick: TrickNumber
    chosen: Move
    best: Move
    lost: float
    """How much worse `chosen` is than `best`, in `measure`."""
    error: float
    measure: Measure
    points: float
    """The same loss in points, whatever the measure."""
    mistake: bool
    """Whether the loss is clear of the search's noise, and is charged to this decision."""
    reason: Reason | None = None
    """Why `best` is better."""
    costs: tuple[Cost, ...] = ()
    rather_than: Annotated[Cards, Between(0, 3)] = ()
    """The move that `differences` are about: for a mistake, `chosen`."""
    differences: tuple[Difference, ...] = ()
    kind: str | None = None
    """A mistake's `MistakeKind`."""
    line: Line | None = None
    """For a mistake: the deal played on from `best`."""
    rules: tuple[Reason, ...] = ()
    """For a pass: the reason for each card of `best`."""
    same_as: TrickNumber | None = None
    """Set if this move is part of an error that is charged to that trick."""
