"""Who sits where, who is away, who stands in and who is host. The time is always an argument."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

from donka_protocol.bots import NAMES
from donka_protocol.cards import SEATS, Seat
from donka_protocol.text import name_key
from donka_protocol.views import Latecomer, Player
from donka_server.engine.deal import with_item


@dataclass(frozen=True)
class Absence:
    began: float
    stand_in_at: float


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    connected_since: float | None = None
    """When their present connection was made; None while they are absent."""
    absence: Absence | None = None
    """An absent person has none after a restart, since nobody saw their absence begin."""
    stand_in: Literal["while_away", "while_here"] | None = None
    """Whether they were away when their stand-in began. If so, coming back ends it."""
    ready: bool = False
    time_outs: int = 0
    """How often in a row their clock has run out."""

    @property
    def connected(self) -> bool:
        return self.connected_since is not None


@dataclass(frozen=True)
class Bot:
    name: str
    took_over_from: str | None = None
    """The id of the player who had this seat, and who may always take it back."""


Occupant: TypeAlias = Person | Bot | None


@dataclass(frozen=True)
class Seating:
    maker: str
    occupants: tuple[Occupant, ...] = (None, None, None, None)
    latecomers: tuple[Latecomer, ...] = ()

    @cached_property
    def people(self) -> dict[Seat, Person]:
        return {seat: who for seat, who in enumerate(self.occupants) if isinstance(who, Person)}

    @cached_property
    def present(self) -> dict[Seat, Person]:
        return {seat: person for seat, person in self.people.items() if person.connected}

    @cached_property
    def seat_by_player(self) -> dict[str, Seat]:
        return {person.id: seat for seat, person in self.people.items()}

    @cached_property
    def host(self) -> Seat | None:
        makers_seat = self.seat_by_player.get(self.maker)
        return makers_seat if makers_seat in self.present else min(self.present, default=None)

    @cached_property
    def players(self) -> tuple[Player | None, ...]:
        return tuple(map(_as_player, self.occupants))

    @property
    def expected(self) -> set[str]:
        """The ids of everyone who has a seat, or has been promised one."""
        return {*self.seat_by_player, *(each.id for each in self.latecomers)}

    @property
    def attended_since(self) -> float:
        """When the person who has been connected longest arrived."""
        times = (person.connected_since for person in self.people.values())
        return min((since for since in times if since is not None), default=math.inf)

    def name_of(self, player: str) -> str | None:
        expected: list[Person | Latecomer] = [*self.people.values(), *self.latecomers]
        return next((each.name for each in expected if each.id == player), None)

    def was_taken_from(self, seat: Seat, player: str) -> bool:
        occupant = self.occupants[seat]
        return isinstance(occupant, Bot) and occupant.took_over_from == player

    def is_played_by_bot(self, seat: Seat) -> bool:
        return seat not in self.people or self.people[seat].stand_in is not None

    def put(self, seat: Seat, occupant: Occupant) -> "Seating":
        return Seating(self.maker, with_item(self.occupants, seat, occupant), self.latecomers)

    def swap(self, seat: Seat, other: Seat) -> "Seating":
        return self.put(seat, self.occupants[other]).put(other, self.occupants[seat])

    def update(self, seat: Seat, **changes: Any) -> "Seating":
        return self.put(seat, replace(self.people[seat], **changes))

    def arrive(self, seat: Seat, connected_since: float) -> "Seating":
        return self.update(seat, connected_since=connected_since, absence=None)

    def drop(self, seat: Seat, absence: Absence) -> "Seating":
        return self.update(seat, connected_since=None, absence=absence)

    def give_to_bot(self, seat: Seat) -> "Seating":
        former = self.people.get(seat)
        return self.put(seat, Bot(self.free_bot_name(), former.id if former else None))

    def free_bot_name(self) -> str:
        taken = [occupant.name for occupant in self.occupants if occupant]
        return next(bot for bot in NAMES if not any(is_bots_name(bot, name) for name in taken))

    def fill_with_bots(self) -> "Seating":
        seating = self
        for seat in SEATS:
            if self.occupants[seat] is None:
                seating = seating.give_to_bot(seat)
        return seating

    def nobody_ready(self) -> "Seating":
        seating = self
        for seat in self.people:
            seating = seating.update(seat, ready=False)
        return seating

    def unready(self, only_present: bool) -> tuple[Seat, ...]:
        people = self.present if only_present else self.people
        return tuple(seat for seat, who in people.items() if not who.ready and not who.stand_in)

    def all_ready(self, only_present: bool) -> bool:
        people = self.present if only_present else self.people
        someone_is = any(person.ready for person in people.values())
        return bool(self.present) and someone_is and not self.unready(only_present)

    def stand_in_times(self, witnessed: bool) -> dict[Seat, float]:
        """When a bot is to stand in by itself, for those whose absence someone has sat through.

        Without such a witness the fault may be the server's or everyone's, and the table waits.
        """
        return {
            seat: person.absence.stand_in_at
            for seat, person in self.people.items()
            if person.absence
            and not person.stand_in
            and (witnessed or self.attended_since <= person.absence.began)
        }


def is_bots_name(bot: str, name: str) -> bool:
    """A client may show a bot's name in Latin or in Cyrillic letters, so both forms count."""
    return name_key(name) in (name_key(bot), name_key(NAMES.get(bot, bot)))


def _as_player(occupant: Occupant) -> Player | None:
    match occupant:
        case Person(id, name, connected=connected, stand_in=stand_in):
            return Player(id=id, name=name, bot=False, connected=connected, stand_in=bool(stand_in))
        case Bot(name):
            return Player(name=name, bot=True, connected=True, stand_in=False)
        case None:
            return None
