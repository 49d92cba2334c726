"""All the tables: making them, finding them, and putting abandoned ones away."""

import itertools
import logging
import random
from collections import deque
from collections.abc import Container
from contextlib import suppress

import trio

from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.options import TableOptions
from donka_server.history.log import Lapsed, Match
from donka_server.live import visits
from donka_server.live.table import LISTINGS, Table, TableContext, Viewer
from donka_server.live.timekeeper import Timekeeper
from donka_server.table import attendance, play
from donka_server.table.kinds import TableKind
from donka_server.table.seating import Bot, Seating
from donka_server.table.state import Draft, TableState

logger = logging.getLogger(__name__)

MAX_TABLES = 5000
MAX_SEATS_PER_PLAYER = 100
ABANDONED_AFTER = 60 * 60

_TIDY_INTERVAL = 60
_DELETIONS_PER_TIDY = 100
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # no letter here can be misread as a digit
_ID_DIGITS = "23456789"
_IDS_RESTING = 50


class Tables:
    def __init__(self, context: TableContext, nursery: trio.Nursery) -> None:
        self.loaded: dict[str, Table] = {}
        """The tables in memory. The rest wait in the store until someone asks for them."""
        self._just_closed: deque[str] = deque(maxlen=_IDS_RESTING)
        """These ids are not given out, or a client would take its next table for its last."""
        self.context, self._store, self._nursery = context, context.store, nursery
        context.interruptions.listeners.append(self._interrupted)
        for table_id in self._store.tables.in_use():
            if state := self._store.tables.load(table_id):
                self.open(state)

    def create(
        self,
        maker: Viewer,
        settings: TableOptions,
        kind: TableKind,
        seat: Seat,
        match: Match | None = None,
        name: str | None = None,
    ) -> None:
        """Seats the maker. A private table is dealt at once, or goes on with the `match` given."""
        if len(self._store.tables.of_player(maker.player.id)) >= MAX_SEATS_PER_PLAYER:
            message = f"You have seats at {MAX_SEATS_PER_PLAYER} tables: give one up first."
            raise Refusal(Code.TOO_MANY_TABLES, message)
        self._make_room()
        seating = Seating(maker.player.id, tuple(Bot(n) if n else None for n in kind.bot_names()))
        state = TableState(self._new_id(), self._store.tick(), settings, seating, kind)
        table = Table(state.going_on_with(match) if match else state, self.context, self._end)
        draft = table.draft(attendance.sit, maker.player.id, maker.connected_since, seat)
        draft.title = name, maker.player.id
        if kind.is_private and not match:
            play.begin_game(draft)
        visits.admit(table, maker, draft)
        self._add(table)

    def lay(self, settings: TableOptions, kind: TableKind, seating: Seating) -> Draft:
        """Stores a table with these people seated and dealt in, which never pauses.

        Several can be laid in one transaction. Then `open` each, and bring its people to it.
        """
        empty = TableState(
            self._new_id(), self._store.tick(), settings, Seating(seating.maker), kind
        )
        draft = self.context.draft(empty)
        draft.came += seating.seat_by_player
        draft.reseat(seating)
        attendance.set_pauses(draft, "never")
        play.begin_game(draft)
        self._store.commit(empty, draft)
        return draft

    def open(self, state: TableState) -> Table:
        return self._add(Table(state, self.context, self._end))

    def close(self, table: Table, moving_on: Container[str] = ()) -> None:
        del self.loaded[table.id]
        self._just_closed.append(table.id)
        self._store.changes.note(LISTINGS)
        table.close(moving_on)

    def find(self, table_id: str) -> Table | None:
        """The table of that id, brought back from the store if it was put away."""
        table_id = table_id.strip().lower()
        if table_id not in self.loaded and (state := self._store.tables.load(table_id)):
            with suppress(Refusal):  # a game that exists is let in even if the server is full
                self._store.tables.set_in_use(state, in_use=True)
                self._make_room()
            self.open(state)
        return self.loaded.get(table_id)

    def of_player(self, player: str) -> list[Table]:
        return [table for id in self._store.tables.of_player(player) if (table := self.find(id))]

    def last_of(self, player: str) -> Table | None:
        """The table that a player was at when their connection ended."""
        last = self._store.tables.last_of(player)
        return self.find(last) if last else None

    async def tidy(self) -> None:
        """Runs for ever. A table stays while any of its people is on the server."""
        while True:
            await trio.sleep(_TIDY_INTERVAL)
            long_ago = trio.current_time() - ABANDONED_AFTER
            with suppress(Refusal):  # the store has logged why, and the next tidying tries again
                self._count_lapsed_games()
                for table in self._free_to_go():
                    online = self.context.roster.keys() & table.state.seating.seat_by_player
                    if table.last_attended <= long_ago and not online:
                        self._put_away(table)
                for table_id in self._store.tables.expired(_DELETIONS_PER_TIDY):
                    if table_id not in self.loaded:
                        self._store.tables.delete(table_id)

    def refresh(self) -> None:
        """Call this when a name or the record has changed for any number of tables."""
        self._nursery.start_soon(self._refresh_each, list(self.loaded.values()))

    async def _refresh_each(self, tables: list[Table]) -> None:
        for table in tables:
            if self.loaded.get(table.id) is table:
                table.refresh()
                await trio.lowlevel.checkpoint()

    def _count_lapsed_games(self) -> None:
        for game in self._store.games.lapsing():
            if table := next((t for t in self.loaded.values() if t.view.game == game), None):
                table.act(Draft.log, Lapsed())
            else:
                self._store.games.lapse(game)

    def _interrupted(self, seconds: float) -> None:
        for table in list(self.loaded.values()):
            table.restart_countdowns()

    def _add(self, table: Table) -> Table:
        self.loaded[table.id] = table
        self._nursery.start_soon(table.deadlines.run, Timekeeper(table))
        self._store.changes.note(LISTINGS)
        return table

    def _end(self, table: Table) -> None:
        logger.info("table %s: ended", table.id)
        self.close(table)

    def _free_to_go(self) -> list[Table]:
        return [table for table in self.loaded.values() if not table.follower]

    def _put_away(self, table: Table) -> None:
        self._store.tables.set_in_use(table.state, in_use=False)
        logger.info("table %s: put away", table.id)
        self.close(table)

    def _make_room(self) -> None:
        if len(self.loaded) < MAX_TABLES:
            return
        unattended = [table for table in self._free_to_go() if not table.viewers]
        if not unattended:
            raise Refusal(Code.TOO_MANY_TABLES, f"The server is full, at {MAX_TABLES} tables.")
        self._put_away(min(unattended, key=lambda table: table.last_attended))

    def _new_id(self) -> str:
        """An id is like "k3", and gets longer only as the short ones run out."""
        for attempt in itertools.count():
            letters = random.choices(_ID_LETTERS, k=1 + attempt // 4)
            table_id = "".join(letters) + random.choice(_ID_DIGITS)
            if table_id not in self._just_closed and not self._store.tables.has(table_id):
                break
        return table_id
