"""The list of tables, kept fresh for those who are not at one."""

from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

import trio

from donka_protocol import codec, replies
from donka_protocol.tournaments import Named
from donka_protocol.views import Listing
from donka_server.live.table import LISTINGS, Viewer
from donka_server.live.tables import Tables
from donka_server.storage.attempts import today
from donka_server.storage.change_notices import DAYS, EVERYTHING, PEOPLE
from donka_server.table.kinds.daily import attempt_on
from donka_server.tournament.tournaments import Tournaments

MAX_LISTED = 100
UPDATE_INTERVAL = 0.5
_LOOK_AT_THE_DATE = 60.0


class _Own(NamedTuple):
    """What makes one member's list differ from everyone else's."""

    player: str | None
    """This is set only if they have tables, so that all the others can share one list."""
    tables: tuple[str, ...]
    daily_begun: bool
    daily_left_over: str | None


@dataclass
class _Feed:
    own: _Own
    shown: bytes = b""
    shown_at: float = 0.0


class Lobby:
    def __init__(self, tables: Tables, tournaments: Tournaments) -> None:
        self._tables, self._tournaments = tables, tournaments
        self._feeds: dict[Viewer, _Feed] = {}
        self._changed = trio.Event()
        self._store, self._day = tables.context.store, today()
        # These are worked out once after each change, however many members are shown them.
        self.listings, self._frame = cache(self._sort_listings), cache(self._make_frame)

    def enter(self, member: Viewer) -> None:
        self._note_date()
        self._feeds[member] = feed = _Feed(self._own(member.player.id))
        if len(self._feeds) <= MAX_LISTED:
            self._invalidate()
        self._show(member, feed)

    def exit(self, member: Viewer) -> None:
        if self._feeds.pop(member, None):
            self._invalidate()

    def tell_all(self, message: replies.Reply) -> None:
        frame = codec.encode(message)
        for member in self._feeds:
            member.send_frame(frame)

    async def keep_fresh(self) -> None:
        with self._store.changes.watching([LISTINGS, DAYS], self._invalidate):
            while True:
                with trio.move_on_after(_LOOK_AT_THE_DATE):
                    await self._changed.wait()
                self._note_date()
                self._changed = trio.Event()
                for member, feed in self._feeds.items():
                    if trio.current_time() - feed.shown_at >= UPDATE_INTERVAL:
                        self._show(member, feed)
                    else:
                        self._changed.set()  # they were shown a list a moment ago, so it must wait
                await trio.sleep(UPDATE_INTERVAL)

    def _note_date(self) -> None:
        if today() != self._day:
            self._day = today()
            for member, feed in self._feeds.items():
                feed.own = self._own(member.player.id)
            self._store.changes.note(EVERYTHING)

    def _own(self, player: str) -> _Own:
        def has_begun(day: str) -> bool:
            tried = self._store.attempts.find(attempt_on(day), player)
            return tried is not None and not tried.is_finished

        tables = tuple(table.id for table in self._tables.of_player(player))
        left_over = today(-1) if has_begun(today(-1)) else None
        return _Own(player if tables else None, tables, has_begun(self._day), left_over)

    def _invalidate(self) -> None:
        self.listings.cache_clear()
        self._frame.cache_clear()
        self._changed.set()
        self._store.changes.note(PEOPLE)

    def _show(self, member: Viewer, feed: _Feed) -> None:
        if (frame := self._frame(feed.own)) != feed.shown:
            feed.shown, feed.shown_at = frame, trio.current_time()
            member.send_frame(frame)

    def _sort_listings(self) -> list[Listing]:
        """The tables that anyone may see: those with an empty seat first, and the newest first."""
        tables = [each for each in self._tables.loaded.values() if not each.state.kind.is_private]
        tables.sort(key=lambda table: (all(table.listing.players), -table.state.made))
        return [table.listing for table in tables]

    def _make_frame(self, own: _Own) -> bytes:
        players, player = self._store.players, own.player
        loaded = filter(None, map(self._tables.loaded.get, own.tables))
        mine = [table for table in loaded if player in table.state.seating.seat_by_player]
        mine.sort(key=lambda table: -table.state.made)
        listed = {table.id: table.listing for table in mine}
        listed |= {listing.table: listing for listing in self.listings()[:MAX_LISTED]}
        present = [member.player for member in islice(self._feeds, MAX_LISTED)]
        present.sort(key=lambda each: each.name)  # or each reconnection would shuffle them
        tries = self._store.attempts.finished(attempt_on(self._day))
        played = [players.name_of(each.player) for each in tries if players.is_listed(each.player)]
        unfinished_rated = self._store.tables.unfinished_rated(player) if player else []
        lobby = replies.Lobby(
            tables=tuple(listed.values())[:MAX_LISTED],
            total=len(self.listings()) + sum(table.state.kind.is_private for table in mine),
            people=tuple(each.name for each in present),
            present=tuple(Named(each.id, each.name) for each in present),
            tournaments=self._tournaments.listings(),
            played_today=tuple(played[:MAX_LISTED]),
            daily_begun=own.daily_begun,
            daily_left_over=own.daily_left_over,
            unfinished_rated=next(iter(unfinished_rated), None),
            prepared=self._tables.context.dealer.is_prepared(0),
        )
        return codec.encode(lobby)
