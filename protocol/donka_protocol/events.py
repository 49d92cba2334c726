"""What led to a table's update, for narration. Every viewer gets the same events."""

from dataclasses import dataclass
from typing import TypeAlias

from donka_protocol.cards import Card, Seat
from donka_protocol.schema import Tagged
from donka_protocol.views import Direction, Scores


@dataclass(frozen=True)
class Dealt(Tagged, tag="dealt"):
    deal: int
    direction: Direction


@dataclass(frozen=True)
class Passed(Tagged, tag="passed"):
    seat: Seat


@dataclass(frozen=True)
class Exchanged(Tagged, tag="exchanged"):
    pass


@dataclass(frozen=True)
class Played(Tagged, tag="played"):
    seat: Seat
    card: Card


@dataclass(frozen=True)
class HeartsBroken(Tagged, tag="hearts_broken"):
    pass


@dataclass(frozen=True)
class TrickTaken(Tagged, tag="trick_taken"):
    seat: Seat
    points: int


@dataclass(frozen=True)
class Moon(Tagged, tag="moon"):
    seat: Seat


@dataclass(frozen=True)
class Scored(Tagged, tag="scored"):
    scores: Scores


@dataclass(frozen=True)
class GameOver(Tagged, tag="game_over"):
    winner: Seat


@dataclass(frozen=True)
class Undone(Tagged, tag="undone"):
    seat: Seat


@dataclass(frozen=True)
class Substituted(Tagged, tag="substituted"):
    """The medium bot has moved in hard's place, for the first time in this game."""


@dataclass(frozen=True)
class Stalled(Tagged, tag="stalled"):
    pass


@dataclass(frozen=True)
class Ready(Tagged, tag="ready"):
    seat: Seat


@dataclass(frozen=True)
class LastDeal(Tagged, tag="last_deal"):
    pass


@dataclass(frozen=True)
class Configured(Tagged, tag="configured"):
    pass


@dataclass(frozen=True)
class Joined(Tagged, tag="joined"):
    seat: Seat
    name: str


@dataclass(frozen=True)
class Left(Tagged, tag="left"):
    """Someone gave up their seat, or was removed from it."""

    seat: Seat
    name: str


@dataclass(frozen=True)
class ChangedSeat(Tagged, tag="changed_seat"):
    seat: Seat
    to: Seat


@dataclass(frozen=True)
class Away(Tagged, tag="away"):
    seat: Seat


@dataclass(frozen=True)
class Back(Tagged, tag="back"):
    seat: Seat


@dataclass(frozen=True)
class Overdue(Tagged, tag="overdue"):
    seat: Seat


@dataclass(frozen=True)
class TimedOut(Tagged, tag="timed_out"):
    seat: Seat


@dataclass(frozen=True)
class StandIn(Tagged, tag="stand_in"):
    seat: Seat


@dataclass(frozen=True)
class Resumed(Tagged, tag="resumed"):
    seat: Seat


@dataclass(frozen=True)
class Watching(Tagged, tag="watching"):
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
    | Undone
    | Substituted
    | Stalled
    | Ready
    | LastDeal
    | Configured
    | Joined
    | Left
    | ChangedSeat
    | Away
    | Back
    | Overdue
    | TimedOut
    | StandIn
    | Resumed
    | Watching
)
