"""All that one viewer may know: of a game, of a table, of the lobby."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias, TypedDict

from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.learning import LessonView
from donka_protocol.options import TableOptions
from donka_protocol.rules import Rules, penalty
from donka_protocol.schema import Between

Phase: TypeAlias = Literal["waiting", "passing", "playing", "scored", "over"]
Direction: TypeAlias = Literal["left", "right", "across", "none"]
KindName: TypeAlias = Literal["ordinary", "practice", "round", "lesson", "daily"]
Stall: TypeAlias = Literal["disk_full", "storage_failed"]
Scores: TypeAlias = Annotated[tuple[int, ...], Between(4, 4)]
"""A number for each seat."""

PASS_OFFSET: dict[Direction, int] = {"left": 1, "right": 3, "across": 2, "none": 0}
"""How many seats clockwise a pass travels."""


@dataclass(frozen=True)
class Trick:
    """The trick under way."""

    leader: Seat
    cards: Annotated[Cards, Between(0, 4)] = ()

    @property
    def turn(self) -> Seat:
        return (self.leader + len(self.cards)) % 4

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return [((self.leader + place) % 4, card) for place, card in enumerate(self.cards)]

    @property
    def best_card(self) -> Card:
        """The highest card of the suit led. The trick must not be empty."""
        best = self.cards[0]
        for card in self.cards:
            if card.suit == best.suit and card.rank > best.rank:
                best = card
        return best

    @property
    def best_seat(self) -> Seat:
        return (self.leader + self.cards.index(self.best_card)) % 4


@dataclass(frozen=True, kw_only=True)
class TakenTrick(Trick):
    cards: Annotated[Cards, Between(4, 4)] = field()  # `field()` drops the inherited default
    winner: Seat


@dataclass(frozen=True)
class Ruling:
    """A house rule has changed what a deal wrote down."""

    deal: int
    rule: str
    """Either "safe_moon" or "exact_halves", or one from a later version."""
    seat: Seat
    """The shooter, or whoever landed on the target."""
    points: int
    """What it added to that seat's score, which is less than nothing."""


def fall_to_half(rulings: Iterable[Ruling], deal: int, seat: Seat) -> int:
    """What landing on the target added to that seat's score in that deal. It is no card's doing."""
    wanted = (deal, "exact_halves", seat)
    return sum(each.points for each in rulings if (each.deal, each.rule, each.seat) == wanted)


@dataclass(frozen=True, kw_only=True)
class GameView:
    """The game as one seat sees it, which is all that a bot or the coach is given.

    The defaults describe a game that has not begun, seen by a spectator.
    """

    phase: Phase
    rules: Rules
    last_deal: bool = False
    deal: int = 0
    direction: Direction = "none"
    tricks: Annotated[tuple[TakenTrick, ...], Between(0, 13)] = ()
    trick: Trick | None = None
    hearts_broken: bool = False
    decided: bool = False
    points: Scores = (0, 0, 0, 0)
    scores: tuple[Scores, ...] = ()
    totals: Scores = (0, 0, 0, 0)
    winner: Seat | None = None
    winners: tuple[Seat, ...] = ()
    """More than one only where a tie cannot be played out, as in a tournament's round."""
    rulings: tuple[Ruling, ...] = ()
    shooters: tuple[Seat | None, ...] = ()
    """For each row of `scores`, who shot the moon in that deal."""

    seat: Seat | None = None
    hand: Annotated[Cards, Between(0, 13)] = ()
    legal: Annotated[Cards, Between(0, 13)] = ()
    passed: Annotated[Cards, Between(0, 3)] = ()
    received: Annotated[Cards, Between(0, 3)] = ()


class OwnView(TypedDict):
    """The fields of a `GameView` that differ from one viewer to the next."""

    seat: Seat
    hand: Cards
    legal: Cards
    passed: Cards
    received: Cards
    decided: bool


@dataclass(frozen=True, kw_only=True)
class Player:
    id: str | None = None
    name: str
    bot: bool
    connected: bool
    stand_in: bool


Players: TypeAlias = Annotated[tuple[Player | None, ...], Between(4, 4)]


@dataclass(frozen=True)
class Rivalry:
    """How two people at a table stand against each other, as `records.Rival` counts it."""

    seat: Seat
    other: Seat
    games: int
    ahead: int
    behind: int


@dataclass(frozen=True, kw_only=True)
class Finisher:
    id: str | None = None
    """None for a bot."""
    name: str


@dataclass(frozen=True, kw_only=True)
class Wins(Finisher):
    """A row of a table's tally."""

    wins: int


@dataclass(frozen=True)
class Latecomer:
    """Someone who watches the rest of this deal, and has a bot's seat from the next."""

    id: str
    name: str
    seat: Seat


@dataclass(frozen=True)
class Original:
    """The deal that a practice table plays again, and what it scored the first time."""

    game: str
    deal: int
    scores: Scores


@dataclass(frozen=True, kw_only=True)
class Listing(TableOptions):
    """A table as the lobby shows it."""

    table: str
    name: str
    kind: str = "ordinary"
    """A `KindName`, or one from a later version."""
    phase: Phase
    players: Players
    prepared: bool = False
    rated: bool = False
    tournament: str | None = None
    """The id of the tournament in which this game is a round."""
    began: int | None = None
    """When the game began, in seconds since 1970."""
    deal: int = 0
    totals: Scores = (0, 0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class View(GameView, Listing):
    """The game, and the table that it is played at."""

    unfinished_rated: str | None = None
    """The table of the only person's unfinished rated game, if that makes the next here casual."""
    seq: int
    spectators: tuple[str, ...] = ()
    joining: tuple[Latecomer, ...] = ()
    host: Seat | None
    game: str | None
    waiting_for: tuple[Seat, ...]
    overdue: tuple[Seat, ...] = ()
    """The seats that have kept the table waiting for so long that others may put a bot in."""
    time_left: tuple[float | None, ...] = ()
    """Each seat's seconds, if there is a clock. They exceed it while cards are being shown."""
    paused: bool = False
    stalled: str | None = None
    """Why the server cannot store the next move: a `Stall`, or one from a later version."""
    undo: bool = False
    """Whether the table's one person has a move that they may take back."""
    tied: bool = False
    """Whether the game goes on only because the lead is shared."""
    finishers: tuple[Finisher, ...] = ()
    """Who earned each score of a finished game. The seats may have changed hands since."""
    tally: tuple[Wins, ...] = ()
    """Who has won this table's games, most wins first."""
    rivalries: tuple[Rivalry, ...] = ()
    """Before and after a game: one for each two people here who have finished one together."""
    lesson: LessonView | None = None
    day: str | None = None
    """The date of the deals of the day that are played here."""
    retry: Original | None = None
    retry_trick: int = 0
    """The trick from which that deal is played again, or 0 from the pass."""
    retry_of: str | None = None
    """Who played the seat the first time, if that was someone else."""


def scorers(tricks: Iterable[TakenTrick]) -> set[Seat]:
    """Those who have taken a heart or the Q♠. After a whole deal, one alone has shot the moon."""
    return {trick.winner for trick in tricks if any(map(penalty, trick.cards))}
