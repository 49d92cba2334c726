"""Duplicate tournaments: what entrants and the lobby are told of them."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from donka_protocol.cards import Cards, Seat
from donka_protocol.options import TournamentOptions
from donka_protocol.schema import Between

MIN_ENTRANTS, MAX_ENTRANTS = 2, 128
DUEL_ENTRANTS = 4
"""Up to so many people each have a table of their own, in the same seat, among bots."""

TournamentPhase: TypeAlias = Literal["waiting", "playing", "over"]


@dataclass(frozen=True)
class Named:
    player: str
    name: str


@dataclass(frozen=True, kw_only=True)
class TournamentListing(TournamentOptions):
    """A tournament as the lobby shows it."""

    id: str
    phase: TournamentPhase
    round: int
    """The round under way, or 0 before the first."""
    entrants: int
    open: bool
    """Whether a newcomer can still enter."""
    challenger: Named | None = None
    """Set if its maker chose who may enter."""
    invited: tuple[Named, ...] = ()
    """Those who were challenged and have yet to answer."""


@dataclass(frozen=True, kw_only=True)
class Rank:
    """A row of the standings."""

    player: str
    name: str
    score: float
    """The mean of their results. Lower is better."""
    deals: int
    place: int | None = None
    """None for someone who has played no more than half of the deals so far."""
    left: bool = False
    connected: bool = True
    """This stays true in the final standings, which are the same for everyone and for good."""


@dataclass(frozen=True)
class Parting:
    """The first move at which two people played the same hand differently."""

    trick: int
    """0 is the pass."""
    own: Cards
    theirs: Cards


@dataclass(frozen=True, kw_only=True)
class Holder:
    """Someone who played a hand, and what they scored with it."""

    player: str | None = None
    """None for a bot, also one that played a whole deal for someone who was absent."""
    name: str
    points: int
    game: str | None = None
    """In a duel: the game in which they played it, for a review."""
    parted: Parting | None = None
    """In a duel: where their play left the viewer's, if it did."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """One of the viewer's hands, and how it went at every table."""

    round: int
    deal: int
    seat: Seat
    holders: tuple[Holder, ...]
    """Everyone who held this hand, the one with the fewest points first."""
    mean: float
    result: float
    """The viewer's points less the mean."""


@dataclass(frozen=True, kw_only=True)
class Placing:
    """A finished tournament, in one player's history."""

    tournament: str
    name: str
    played: Annotated[int, Between(0, 2**34)]
    """When it ended, in seconds since 1970."""
    place: int | None
    players: int
    score: float
    opponents: tuple[str, ...] = ()
    """The others' names, if it was a duel."""
