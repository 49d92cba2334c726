"""Who sits where, who is away, who stands in and who is host. The time is always an argument."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, TypeAlias

from donka_protocol.cards import SEATS, Seat
from donka_protocol.schema import Between, Tagged
from donka_server.engine.deal import with_item
from donka_server.history.sitters import Sitter, free_bot_name
from donka_server.table.presence import HERE, RESTING, RESTING_AWAY, STOOD_IN, Presence


@dataclass(frozen=True)
class Absence:
    began: float
    stand_in_at: float


class Person(Tagged, tag="person"):
    id: str
    presence: Presence
    connected_since: float | None = None
    """When their present connection was made; None while they are absent."""
    absence: Absence | None = None
    """An absent person has none after a restart, since nobody saw their absence begin."""
    ready: bool = False
    time_outs: int = 0
    """How often in a row their clock has run out."""

    @property
    def connected(self) -> bool:
        return self.presence in (HERE, RESTING)

    @property
    def stand_in(self) -> bool:
        return self.presence in (RESTING, STOOD_IN, RESTING_AWAY)

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.id)


class Bot(Tagged, tag="bot"):
    name: str
    took_over_from: str | None = None
    """The id of the player who had this seat, and who may always take it back."""

    @property
    def sitter(self) -> Sitter:
        return Sitter(bot=self.name)


@dataclass(frozen=True)
class Latecomer:
    id: str
    seat: Seat


Occupant: TypeAlias = Person | Bot | None


@dataclass(frozen=True)
class Seating:
    maker: str
    occupants: Annotated[tuple[Occupant, ...], Between(4, 4)] = (None, None, None, None)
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
    def sitters(self) -> tuple[Sitter, ...]:
        """An empty seat has one that is neither a person nor a bot."""
        return tuple(each.sitter if each else Sitter() for each in self.occupants)

    @property
    def expected(self) -> set[str]:
        """The ids of everyone who has a seat, or has been promised one."""
        return {*self.seat_by_player, *(each.id for each in self.latecomers)}

    @property
    def attended_since(self) -> float:
        """When the person who has been connected longest arrived."""
        times = (person.connected_since for person in self.people.values())
        return min((since for since in times if since is not None), default=math.inf)

    def was_taken_from(self, seat: Seat, player: str) -> bool:
        occupant = self.occupants[seat]
        return isinstance(occupant, Bot) and occupant.took_over_from == player

    def is_played_by_bot(self, seat: Seat) -> bool:
        return seat not in self.people or self.people[seat].stand_in

    def put(self, seat: Seat, occupant: Occupant) -> "Seating":
        return Seating(self.maker, with_item(self.occupants, seat, occupant), self.latecomers)

    def swap(self, seat: Seat, other: Seat) -> "Seating":
        return self.put(seat, self.occupants[other]).put(other, self.occupants[seat])

    def update(self, seat: Seat, **changes: Any) -> "Seating":
        return self.put(seat, replace(self.people[seat], **changes))

    def give_to_bot(self, seat: Seat, avoiding: Iterable[str] = ()) -> "Seating":
        former = self.people.get(seat)
        name = free_bot_name([*(each.bot for each in self.sitters), *avoiding])
        return self.put(seat, Bot(name, former.id if former else None))

    def fill_with_bots(self, avoiding: Collection[str] = ()) -> "Seating":
        seating = self
        for seat in SEATS:
            if self.occupants[seat] is None:
                seating = seating.give_to_bot(seat, avoiding)
        return seating

    def nobody_ready(self) -> "Seating":
        seating = self
        for seat in self.people:
            seating = seating.update(seat, ready=False)
        return seating

    def after_restart(self) -> "Seating":
        """Then nobody is connected, and no time is known."""
        occupants = list(self.occupants)
        for seat, who in self.people.items():
            occupants[seat] = Person(who.id, who.presence.after("drops"), ready=who.ready)
        return replace(self, occupants=tuple(occupants))

    def unready(self, only_present: bool = False) -> tuple[Seat, ...]:
        people = self.present if only_present else self.people
        return tuple(seat for seat, who in people.items() if not who.ready and not who.stand_in)

    def all_ready(self, only_present: bool = False) -> bool:
        people = self.present if only_present else self.people
        someone_is = any(person.ready for person in people.values())
        return bool(self.present) and someone_is and not self.unready(only_present)

    def grace_ends(self, seat: Seat, grace: float) -> float:
        """After a restart an absent person's grace begins when someone else is back."""
        absence = self.people[seat].absence
        return absence.stand_in_at if absence else self.attended_since + grace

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
