"""What led to a table's update, for narration. Every viewer gets the same events."""

from donka_protocol.cards import Card, Seat
from donka_protocol.schema import Tagged
from donka_protocol.views import Direction, Scores


class Event(Tagged, tag=""):
    pass


class Dealt(Event, tag="dealt"):
    deal: int
    direction: Direction


class Passed(Event, tag="passed"):
    seat: Seat


class Exchanged(Event, tag="exchanged"):
    pass


class Played(Event, tag="played"):
    seat: Seat
    card: Card


class HeartsBroken(Event, tag="hearts_broken"):
    pass


class TrickTaken(Event, tag="trick_taken"):
    seat: Seat
    points: int


class Moon(Event, tag="moon"):
    seat: Seat


class Scored(Event, tag="scored"):
    scores: Scores


class GameOver(Event, tag="game_over"):
    winner: Seat


class Undone(Event, tag="undone"):
    seat: Seat


class Substituted(Event, tag="substituted"):
    """The medium bot has moved in a stronger bot's place, for the first time in this game."""


class Stalled(Event, tag="stalled"):
    pass


class Ready(Event, tag="ready"):
    seat: Seat


class LastDeal(Event, tag="last_deal"):
    pass


class Configured(Event, tag="configured"):
    pass


class Joined(Event, tag="joined"):
    seat: Seat
    name: str


class Left(Event, tag="left"):
    """Someone gave up their seat, or was removed from it."""

    seat: Seat
    name: str


class ChangedSeat(Event, tag="changed_seat"):
    seat: Seat
    to: Seat


class Away(Event, tag="away"):
    seat: Seat


class Back(Event, tag="back"):
    seat: Seat


class Overdue(Event, tag="overdue"):
    seat: Seat


class TimedOut(Event, tag="timed_out"):
    seat: Seat


class StandIn(Event, tag="stand_in"):
    seat: Seat


class Resumed(Event, tag="resumed"):
    seat: Seat


class Watching(Event, tag="watching"):
    name: str
