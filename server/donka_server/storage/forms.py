"""Log entries, tables and the like as stored JSON. These fields are the stored format."""

import json
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, TypeVar, cast

from donka_protocol import schema
from donka_protocol.cards import Seat
from donka_protocol.people import News
from donka_protocol.views import Latecomer, Wins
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
    latecomers: tuple[Latecomer, ...] = ()
    tally: tuple[Wins, ...] = ()
    barred: tuple[str, ...] = ()

    @classmethod
    def of(cls, state: TableState) -> "SavedTable":
        return cls(
            maker=state.seating.maker,
            seats=tuple(map(_save_seat, state.seating.occupants)),
            latecomers=state.seating.latecomers,
            game=state.match.id if state.match else None,
            **{name: getattr(state, name) for name in _SAVED_AS_THEY_ARE},
        )

    def restore(self, match: Match | None) -> TableState:
        return TableState(
            seating=Seating(self.maker, tuple(map(_restore_seat, self.seats)), self.latecomers),
            match=match,
            **{name: getattr(self, name) for name in _SAVED_AS_THEY_ARE},
        )


_SAVED_AS_THEY_ARE = {each.name for each in fields(SavedTable)}.intersection(
    each.name for each in fields(TableState)
)


def write(value: object) -> str:
    return _encoder.encode(value)


def read_entry(text: str) -> Entry:
    """Raises `ValueError`, as `read` does."""
    return cast(Entry, schema.reader(Entry)(json.loads(text)))


def read_news(text: str) -> News:
    return cast(News, schema.reader(News)(json.loads(text)))


def read(shape: type[T], text: str) -> T:
    return cast(T, schema.reader(cast(Any, shape))(json.loads(text)))


def _save_seat(occupant: Occupant) -> SavedSeat | None:
    match occupant:
        case Person(id, name, stand_in=stand_in, ready=ready):
            return SavedSeat(name, id, stand_in, ready)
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
