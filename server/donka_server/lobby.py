"""The list of tables, kept fresh for those who are not at one."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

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
        self._public: _PublicList | None = None
        hall.on_change = self._invalidate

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

    def _invalidate(self) -> None:
        self._public = None
        self._changed.set()

    def _show(self, visitor: Visitor, visit: _Visit) -> None:
        if self._public is None:
            people = tuple(each.player.name for each in islice(self._visits, MAX_LISTED))
            self._public = _PublicList(self._hall.tables.values(), people)
        own = [
            table
            for table in map(self._hall.tables.get, visit.own_tables)
            if table and visitor.player.id in table.state.seating.seat_by_player
        ]
        frame = self._public.frame_with(own) if own else self._public.frame
        if frame != visit.shown:
            visit.shown, visit.shown_at = frame, trio.current_time()
            visitor.send_frame(frame)


class _PublicList:
    """Built once for each change, and shared by everyone who has no table of their own."""

    def __init__(self, tables: Iterable[Table], people: tuple[str, ...]) -> None:
        public = [table for table in tables if not table.state.is_practice]
        self._listed = heapq.nsmallest(MAX_LISTED, public, key=_free_and_new_first)
        self._total, self._people = len(public), people
        self.frame = self.frame_with([])

    def frame_with(self, own: list[Table]) -> bytes:
        own = sorted(own, key=lambda table: -table.state.made)
        tables = own + [table for table in self._listed if table not in own]
        total = self._total + sum(table.state.is_practice for table in own)
        listings = tuple(table.listing for table in tables[:MAX_LISTED])
        return codec.encode(replies.Lobby(listings, total, self._people))


def _free_and_new_first(table: Table) -> tuple[bool, int]:
    return all(table.listing.players), -table.state.made
