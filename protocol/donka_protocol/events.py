"""What led to a table's update, for narration. Every viewer gets the same events."""

from dataclasses import dataclass
from typing import TypeAlias

from donka_protocol.cards import Card, Seat
from donka_protocol.schema import Tagged
from donka_protocol.views import Direction, Scores


@dataclass(frozen=True)
class Dealt(Tagged):
    deal: int
    direction: Direction


@dataclass(frozen=True)
class Passed(Tagged):
    seat: Seat


@dataclass(frozen=True)
class Exchanged(Tagged):
    pass


@dataclass(frozen=True)
class Played(Tagged):
    seat: Seat
    card: Card


@dataclass(frozen=True)
class HeartsBroken(Tagged):
    pass


@dataclass(frozen=True)
class TrickTaken(Tagged):
    seat: Seat
    points: int


@dataclass(frozen=True)
class Moon(Tagged):
    seat: Seat


@dataclass(frozen=True)
class Scored(Tagged):
    scores: Scores


@dataclass(frozen=True)
class GameOver(Tagged):
    winner: Seat


@dataclass(frozen=True)
class Ready(Tagged):
    seat: Seat


@dataclass(frozen=True)
class LastDeal(Tagged):
    pass


@dataclass(frozen=True)
class Configured(Tagged):
    pass


@dataclass(frozen=True)
class Joined(Tagged):
    seat: Seat
    name: str


@dataclass(frozen=True)
class Left(Tagged):
    """Someone gave up their seat, or was removed from it."""

    seat: Seat
    name: str


@dataclass(frozen=True)
class Away(Tagged):
    seat: Seat


@dataclass(frozen=True)
class Back(Tagged):
    seat: Seat


@dataclass(frozen=True)
class StandIn(Tagged):
    seat: Seat


@dataclass(frozen=True)
class Resumed(Tagged):
    seat: Seat


@dataclass(frozen=True)
class Watching(Tagged):
    name: str


Event: TypeAlias = (
    Dealt
    | Passed
    | Exchanged
    | Played
    | HeartsBroken
    | TrickTaken
    | Moon
    | Scored
    | GameOver
    | Ready
    | LastDeal
    | Configured
    | Joined
    | Left
    | Away
    | Back
    | StandIn
    | Resumed
    | Watching
)
