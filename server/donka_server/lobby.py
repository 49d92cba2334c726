"""The list of tables, kept fresh for those who are not at one."""

from bisect import bisect_left, insort
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Protocol

import trio

from donka_protocol import codec, replies
from donka_server.hall import Hall
from donka_server.storage.store import Identity
from donka_server.table.live import Table

MAX_LISTED = 100
UPDATE_INTERVAL = 0.5


class Visitor(Protocol):
    player: Identity

    def send_frame(self, frame: bytes) -> None: ...


class _Place(NamedTuple):
    """Sorts tables with an empty seat first, and newest first."""

    is_full: bool
    age: int
    table: str


@dataclass
class _Visit:
    own_tables: list[str]
    shown: bytes = b""
    shown_at: float = 0.0


class Lobby:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._visits: dict[Visitor, _Visit] = {}
        self._changed = trio.Event()
        self._common_frame: bytes | None = None
        """What everyone who has no table of their own is shown."""
        self._places: dict[str, _Place] = {}
        self._order: list[_Place] = []
        """Kept sorted, so that the cost of a list does not grow with the number of tables."""
        for table in hall.tables.values():
            self._relist(table)
        hall.on_change = self._relist

    def enter(self, visitor: Visitor) -> None:
        visit = _Visit([table.id for table in self._hall.tables_of(visitor.player.id)])
        self._visits[visitor] = visit
        if len(self._visits) <= MAX_LISTED:
            self._invalidate()
        self._show(visitor, visit)

    def exit(self, visitor: Visitor) -> None:
        if self._visits.pop(visitor, None):
            self._invalidate()

    async def keep_fresh(self) -> None:
        while True:
            await self._changed.wait()
            self._changed = trio.Event()
            for visitor, visit in self._visits.items():
                if trio.current_time() - visit.shown_at >= UPDATE_INTERVAL:
                    self._show(visitor, visit)
                else:
                    self._changed.set()  # they have only just come in: next time round
            await trio.sleep(UPDATE_INTERVAL)

    def _relist(self, table: Table) -> None:
        if old := self._places.pop(table.id, None):
            del self._order[bisect_left(self._order, old)]
        if table.id in self._hall.tables and not table.state.is_practice:
            place = _Place(all(table.listing.players), -table.state.made, table.id)
            self._places[table.id] = place
            insort(self._order, place)
        self._invalidate()

    def _invalidate(self) -> None:
        self._common_frame = None
        self._changed.set()

    def _show(self, visitor: Visitor, visit: _Visit) -> None:
        own = [
            table
            for table in map(self._hall.tables.get, visit.own_tables)
            if table and visitor.player.id in table.state.seating.seat_by_player
        ]
        if own:
            frame = self._frame(sorted(own, key=lambda table: -table.state.made))
        else:
            frame = self._common_frame = self._common_frame or self._frame([])
        if frame != visit.shown:
            visit.shown, visit.shown_at = frame, trio.current_time()
            visitor.send_frame(frame)

    def _frame(self, own: list[Table]) -> bytes:
        public = [self._hall.tables[place.table] for place in self._order[:MAX_LISTED]]
        tables = (own + [table for table in public if table not in own])[:MAX_LISTED]
        total = len(self._order) + sum(table.state.is_practice for table in own)
        people = tuple(visitor.player.name for visitor in islice(self._visits, MAX_LISTED))
        return codec.encode(replies.Lobby(tuple(each.listing for each in tables), total, people))
