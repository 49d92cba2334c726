"""The rows of a player's history and of the leaderboard."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from donka_protocol.bots import Rung
from donka_protocol.cards import Seat
from donka_protocol.rules import Level
from donka_protocol.schema import Between
from donka_protocol.views import Scores

Mark: TypeAlias = Literal["prepared", "hint", "last_deal", "undo", "substitute", "tournament"]
"""Something that happened in a game, and that its history shows."""

Period: TypeAlias = Literal["today", "month", "all"]

Names: TypeAlias = Annotated[tuple[str, ...], Between(4, 4)]
BotFlags: TypeAlias = Annotated[tuple[bool, ...], Between(4, 4)]


@dataclass(frozen=True)
class ReviewedDeal:
    game: str
    deal: int
    lost: float
    """Points lost to mistakes."""


@dataclass(frozen=True)
class Weakness:
    """A player's mistakes of one kind, taken together."""

    kind: str
    """A `coaching.MistakeKind`."""
    mistakes: int
    lost: float


@dataclass(frozen=True)
class Rival:
    """How a player stands against another, over the games that both have finished."""

    player: str
    name: str
    games: int
    ahead: int
    """How often they ended on a lower total than this rival."""
    behind: int


@dataclass(frozen=True)
class Month:
    month: str
    """In the form 2026-12."""
    plays_like: float
    deals: int


@dataclass(frozen=True, kw_only=True)
class PastGame:
    game: str
    played: Annotated[int, Between(0, 2**34)]
    """When its latest deal was scored, in seconds since 1970."""
    seat: Seat
    names: Names
    is_bot: BotFlags
    bots: Level
    level: Rung
    deals: int
    totals: Scores
    winner: Seat | None
    """None while the game is unfinished."""
    marks: tuple[str, ...]
    """`Mark`s, or ones from a later version."""
    rated: bool
    won: bool | None = None
    """As the asker's record counts it. None if the game has not counted for them."""
    gave_up: bool = False
    """Whether the asker gave up their seat, which puts them last."""
    reviews: tuple[ReviewedDeal, ...] = ()
    cost: float | None = None
    luck: float | None = None
    """The sums of its reviews' figures, once every deal that the asker played is reviewed."""
    plays_like: float | None = None
    day: str | None = None
    """Set if it was a try at that day's deals."""


@dataclass(frozen=True, kw_only=True)
class Standing:
    player: str | None
    """None for a bot level."""
    name: str
    place: int = 0
    rating: int
    games: int
    wins: int
    level: Rung | None = None
    """Set for a bot level."""
    wins_in_company: int | None = None
    """In a period's leaderboard: how many of the wins were with another person at the table."""
