"""Log entries, tables and the like as stored JSON. These fields are the stored format."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, cast

from donka_protocol import schema
from donka_protocol.cards import Seat
from donka_server.history.log import Entry, Match
from donka_server.table.kinds import ORDINARY, Kind
from donka_server.table.seating import Bot, Occupant, Person, Seating
from donka_server.table.state import TableSettings, TableState

T = TypeVar("T")

_encoder = json.JSONEncoder(default=schema.as_map, separators=(",", ":"), check_circular=False)


@dataclass(frozen=True)
class SavedSeat:
    """Who is connected is not stored: after a restart nobody is."""

    name: str
    player: str | None = None
    stand_in: Literal["while_away", "while_here"] | None = None
    ready: bool = False
    took_over_from: str | None = None


@dataclass(frozen=True)
class SavedTable:
    id: str
    made: int
    settings: TableSettings
    maker: str
    seats: Annotated[tuple[SavedSeat | None, ...], schema.Between(4, 4)]
    game: str | None
    deals_dealt: int
    kind: Kind = ORDINARY
    attended: tuple[tuple[Seat, ...], ...] = ()

    @classmethod
    def of(cls, state: TableState) -> "SavedTable":
        seats = tuple(_save_seat(each, state.is_running) for each in state.seating.occupants)
        game = state.match.id if state.match else None
        return cls(
            state.id,
            state.made,
            state.settings,
            state.seating.maker,
            seats,
            game,
            state.deals_dealt,
            state.kind,
            state.attended,
        )

    def restore(self, match: Match | None) -> TableState:
        seating = Seating(self.maker, tuple(map(_restore_seat, self.seats)))
        return TableState(
            self.id,
            self.made,
            self.settings,
            seating,
            self.kind,
            match,
            self.deals_dealt,
            self.attended,
        )


def write(value: object) -> str:
    return _encoder.encode(value)


def read_entry(text: str) -> Entry:
    """Raises `ValueError`, as `read` does."""
    return cast(Entry, schema.reader(Entry)(json.loads(text)))


def read(shape: type[T], text: str) -> T:
    return cast(T, schema.reader(cast(Any, shape))(json.loads(text)))


def _save_seat(occupant: Occupant, is_running: bool) -> SavedSeat | None:
    match occupant:
        case Person(id, name, stand_in=stand_in, ready=ready):
            return SavedSeat(name, id, stand_in, ready=ready and is_running)
        case Bot(name, took_over_from):
            return SavedSeat(name, took_over_from=took_over_from)
        case None:
            return None


def _restore_seat(seat: SavedSeat | None) -> Occupant:
    if seat is None:
        return None
    if seat.player is None:
        return Bot(seat.name, seat.took_over_from)
    return Person(seat.player, seat.name, stand_in=seat.stand_in, ready=seat.ready)
