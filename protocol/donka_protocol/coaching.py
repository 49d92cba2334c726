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

# Each comment says what the better move does, and the worse one does not. "Higher" counts the
# unseen cards of a suit that are under a card, so it holds across suits.
ReasonCode: TypeAlias = Literal[
    "only_card",  # is the only legal one
    "about_equal",  # no move is clearly worse, and each costs less than the smallest mistake
    "unclear",  # no move is clearly worse, but the play-outs cannot call them equal
    "drops_queen",  # is the Q♠, on a trick that someone else takes
    "own_queen",  # keeps the Q♠ off a trick that she could win
    # keeps `card`, the K♠ or A♠, from topping a trick that the Q♠ is in or may fall on
    "invites_queen",
    "sheds_catcher",  # gets rid of `card`, the K♠ or A♠, safely while the Q♠ is out
    "guards_spades",  # keeps a low spade to guard `card`
    "flushes_queen",  # is a low spade, led while someone else has the Q♠
    "stays_under",  # cannot take the trick, because `card` is higher
    "ducks_high",  # is the highest card that ducks, and keeps `card`
    "leaves_room",  # tops the trick lower than `card` would, with a higher card still out
    "wins_anyway",  # tops the trick and keeps the lower `card`, which was sure to win it too
    # tops a trick with no points yet, or with hearts but no Q♠, and keeps the lower `card`
    "wins_early",
    "pays_early",
    "free_trick",  # is the higher card, on a first trick that allows no points
    "safe_high",  # takes, as the last to play, a trick with no points
    "unloads",  # discards `card`, a high one that is above most of its suit
    "sheds_winner",  # discards `card`, which nobody can beat, and keeps one that somebody can
    "sheds_higher",  # gets rid of the higher `card` on someone else's trick
    "sheds_heart",  # discards `card`, a heart above the 6♥, rather than another suit
    "keeps_exit",  # keeps `card`, which is under at least half of its suit
    "guards_suit",  # keeps a card that can duck where `card`, the highest held of its suit, cannot
    "voids_suit",  # leaves none of `card`'s suit. A pass must empty more suits than the other
    "sure_exit",  # leads `card`, which someone else must take
    "sure_winner",  # does not lead `card`, which nobody can beat
    "avoids_void",  # does not lead `card`, whose suit `seat` has shown to lack
    "leads_low",  # is a lower lead than `card`
    "fuller_suit",  # leads `card`'s suit, not hearts, of which the others hold at least two more
    # takes a point, or gives one to a third player, when `seat` has all of them so far
    "stops_moon",
    "splits_points",
    "contests_moon",  # tops the trick rather than ducking, against a moon
    # keeps `card`, or a lower heart beside it, against a moon
    "keeps_stopper",
    "guards_stopper",
    "shoots_moon",  # leads to your moon in most play-outs
    # keeps `card` for your moon: it would let a point go, or can win a trick later
    "holds_points",
    "keeps_winner",
    "loses_early",  # plays the weak `card` to a trick with no points, for your moon
    "keeps_control",  # tops the trick with `card`, which is harder to beat, for your moon
    # takes the J♦, or keeps `card`, a diamond from the jack up
    "takes_jack",
    "keeps_for_jack",
    "passes_spades",  # gives away high spades that have fewer than four guards
    # keeps more low spades, or the Q♠ with at least three
    "keeps_guards",
    "keeps_queen",
    "passes_high",  # gives a higher card in place of the low `card`
    "passes_bare",  # gives `card`, whose suit has fewer low cards
    "passes_hearts",  # gives more hearts above the 6♥, `card` among them
    "passes_loser",  # gives `card`, a low heart, for your moon
    # gives more points to `seat`, the rival with the lowest total, or fewer to `seat`, who is not
    "hits_leader",
    "wastes_points",
    # gives more points to `seat`, near the target, while you lead, or fewer while you do not
    "ends_game",
    "prolongs_game",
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
    rules: tuple[Reason, ...] = ()
    """For a mistake: the rules of thumb that `best` follows."""
    same_as: TrickNumber | None = None
    """Set if this move is part of an error that is charged to that trick."""
