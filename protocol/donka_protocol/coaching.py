"""What the coach says: advice before a move, and a verdict after it.

docs/coach.md lists the meaning of each code. On the wire a code is plain text, so that a later
version can add to them: a client leaves one that it does not know unsaid.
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

ReasonCode: TypeAlias = Literal[
    "only_card",
    "about_equal",
    "unclear",
    "drops_queen",
    "own_queen",
    "invites_queen",
    "sheds_catcher",
    "guards_spades",
    "flushes_queen",
    "stays_under",
    "ducks_high",
    "leaves_room",
    "wins_anyway",
    "wins_early",
    "pays_early",
    "free_trick",
    "safe_high",
    "unloads",
    "sheds_winner",
    "sheds_higher",
    "sheds_heart",
    "keeps_exit",
    "guards_suit",
    "voids_suit",
    "sure_exit",
    "sure_winner",
    "avoids_void",
    "leads_low",
    "fuller_suit",
    "stops_moon",
    "splits_points",
    "contests_moon",
    "keeps_stopper",
    "guards_stopper",
    "shoots_moon",
    "holds_points",
    "loses_early",
    "keeps_winner",
    "keeps_control",
    "takes_jack",
    "keeps_for_jack",
    "passes_spades",
    "keeps_guards",
    "keeps_queen",
    "passes_high",
    "passes_bare",
    "passes_hearts",
    "passes_loser",
    "hits_leader",
    "wastes_points",
    "prolongs_game",
    "ends_game",
]

RuleCode: TypeAlias = Literal[
    "exception",
    "empty_suit",
    "moon_winner",
    "moon_loser",
    "moon_try",
    "moon_pass",
    "lead_lowest",
    "lead_spade",
    "lead_low",
    "lead_high_early",
    "lead_bottom",
    "highest_under",
    "first_trick",
    "clean_trick",
    "lowest_over",
    "must_win",
    "safe_spade",
    "shed_high_spade",
    "high_while_clean",
    "give_queen",
    "give_heart",
    "drop_high_spade",
    "drop_high",
    "drop_top",
    "dead_suits",
    "pass_spade",
    "pass_high",
    "pass_last",
    "pass_short",
]
"""The rules of thumb, which the server's `coach/thumb.py` defines."""

Outcome: TypeAlias = Literal[
    "queen",
    "hearts",
    "points",
    "jack",
    "own_moon",
    "rival_moon",
    "stuck",
    "rival_points",
    "game_lost",
]

Kind: TypeAlias = Literal[
    "passing", "leading", "following", "discarding", "stopping_moon", "own_moon", "endgame"
]


@dataclass(frozen=True)
class Reason:
    """A fact that can be read off the position."""

    code: str
    """A `ReasonCode`, or a `RuleCode`."""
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
    rather_than: Annotated[Cards, Between(0, 3)] = ()
    """The move that `differences` are about."""
    differences: tuple[Difference, ...] = ()
    rules: tuple[Reason, ...] = ()
    """The rules of thumb that the move follows."""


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
    """A mistake's `Kind`."""
    line: Line | None = None
    """For a mistake: the deal played on from `best`."""
    same_as: TrickNumber | None = None
    """Set if this move is part of an error that is charged to that trick."""
