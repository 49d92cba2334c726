"""What led to a table's update, for narration. Every viewer gets the same events."""

from typing import TypeAlias

from donka_protocol.cards import Card, Seat
from donka_protocol.schema import Message
from donka_protocol.views import Direction, Scores


class Dealt(Message, tag="dealt"):
    deal: int
    direction: Direction


class Passed(Message, tag="passed"):
    seat: Seat


class Exchanged(Message, tag="exchanged"):
    pass


class Played(Message, tag="played"):
    seat: Seat
    card: Card


class HeartsBroken(Message, tag="hearts_broken"):
    pass


class TrickTaken(Message, tag="trick_taken"):
    seat: Seat
    points: int


class Moon(Message, tag="moon"):
    seat: Seat


class Scored(Message, tag="scored"):
    scores: Scores


class GameOver(Message, tag="game_over"):
    winner: Seat


class Undone(Message, tag="undone"):
    seat: Seat


class Substituted(Message, tag="substituted"):
    """The medium bot has moved in a stronger bot's place, for the first time in this game."""


class Stalled(Message, tag="stalled"):
    pass


class Ready(Message, tag="ready"):
    seat: Seat


class LastDeal(Message, tag="last_deal"):
    pass


class Configured(Message, tag="configured"):
    pass


class Joined(Message, tag="joined"):
    seat: Seat
    name: str


class Left(Message, tag="left"):
    """Someone gave up their seat, or was removed from it."""

    seat: Seat
    name: str


class ChangedSeat(Message, tag="changed_seat"):
    seat: Seat
    to: Seat


class Away(Message, tag="away"):
    seat: Seat


class Back(Message, tag="back"):
    seat: Seat


class Overdue(Message, tag="overdue"):
    seat: Seat


class TimedOut(Message, tag="timed_out"):
    seat: Seat


class StandIn(Message, tag="stand_in"):
    seat: Seat


class Resumed(Message, tag="resumed"):
    seat: Seat


class Watching(Message, tag="watching"):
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
