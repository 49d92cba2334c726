"""A table in memory: it commits each change, and tells its viewers.

The `table` package decides what changes. No change has an `await` in it, so changes cannot
interleave and there are no locks.
"""

import logging
import math
from collections.abc import Awaitable, Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec, Protocol, TypeAlias

import trio

from donka_protocol import codec, events, replies
from donka_protocol.cards import SEATS, Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import GameView, Stall, View
from donka_server.bots.levels import BotMove
from donka_server.deals.dealer import Dealer
from donka_server.engine.view import own_view
from donka_server.history import log
from donka_server.live.deadlines import Deadlines
from donka_server.live.interruptions import Interruptions
from donka_server.storage.players import Player
from donka_server.storage.store import Store
from donka_server.table import attendance, play, views
from donka_server.table.clock import Timing
from donka_server.table.state import Draft, TableState

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Action: TypeAlias = Callable[Concatenate[Draft, P], object]

NUDGE_INTERVAL = 10.0
LISTINGS = "listings"
"""The topic of the store's `changes` under which the lobby's tables and tournaments change."""

_LOGGED_EVENTS = {"dealt", "game_over", "joined", "left", "stand_in", "resumed"}


class Viewer(Protocol):
    """Someone who is connected, as tables, tournaments, the lobby and claims need them."""

    connected_since: float

    @property
    def player(self) -> Player: ...

    @property
    def is_admin(self) -> bool: ...

    def send(self, message: replies.Reply) -> None: ...

    def send_frame(self, frame: bytes) -> None: ...

    def move_to(self, table: "Table") -> None: ...

    def go_to_lobby(self) -> None: ...


@dataclass(frozen=True)
class TableContext:
    """What every table on a server has in common."""

    store: Store
    dealer: Dealer
    bot_move: Callable[[int, GameView], Awaitable[BotMove]]
    pace: float
    grace: float
    interruptions: Interruptions
    roster: Mapping[str, Viewer]
    """Everyone who is connected, by their id."""

    def draft(self, state: TableState, viewers: Mapping[str, Viewer] | None = None) -> Draft:
        since = {player: viewer.connected_since for player, viewer in (viewers or {}).items()}
        return Draft(state, self.dealer, self.store.lookups, trio.current_time(), self.grace, since)


class Table:
    def __init__(self, state: TableState, context: TableContext, on_end: Callable[["Table"], None]):
        """`on_end` is called when the last person has given up their seat."""
        self.id, self.state = state.id, state
        self.viewers: dict[str, Viewer] = {}
        self.context, self._on_end = context, on_end
        self.last_attended = trio.current_time()
        self.timing = Timing.afresh(state, trio.current_time())
        self.stalled: Stall | None = None
        self.view = self._public_view()
        self.listing = views.listing(self.view)
        self.deadlines = Deadlines(f"table {self.id}", context.interruptions)
        self.follower: Callable[[Table], None] | None = None
        """This is called after each update. A table that is followed stays in memory."""
        self._called_back: set[str] = set()
        self._nudged_at: dict[Seat, float] = {}

    def seat_of(self, viewer: Viewer) -> Seat | None:
        return self.state.seating.seat_by_player.get(viewer.player.id)

    def act(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Makes a change and tells everyone, or raises a `Refusal` and changes nothing."""
        self.tell(self.commit(self.draft(action, *args, **kwargs)))

    def act_silently(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """As `act`, for a change that alters nobody's view."""
        self.commit(self.draft(action, *args, **kwargs))

    def tell_all(self, message: replies.Reply, but: Viewer | None = None) -> None:
        frame = codec.encode(message)
        for viewer in self.viewers.values():
            if viewer is not but:
                viewer.send_frame(frame)

    def note_hint(self, viewer: Viewer, seat: Seat) -> None:
        self.act_silently(Draft.log, log.HintTaken(seat))
        self.tell_all(replies.Hinted(seat), but=viewer)

    def nudge(self, asker: Seat, seat: Seat) -> None:
        now = trio.current_time()
        if (
            seat == asker
            or seat not in self.state.waiting_for
            or seat not in self.state.seating.present
        ):
            raise Refusal(Code.TOO_SOON, "Only another player whose move is due can be nudged.")
        if now < self._nudged_at.get(seat, -math.inf) + NUDGE_INTERVAL:
            raise Refusal(Code.TOO_SOON, "That player has just been nudged.")
        self._nudged_at[seat] = now
        self.timing = self.timing.after_nudge(self.state, seat, self.context.grace, now)
        self.deadlines.wake()
        self.tell_all(replies.Nudged(seat, by=asker))

    def call_back(self, has_forgotten: str = "") -> None:
        """Calls a player who is elsewhere, once each time that people here begin to wait for them.

        Someone on a new connection `has_forgotten` any earlier call.
        """
        missed, call = self.state.missed, replies.CalledBack(self.id, self.view.name)
        for player in missed ^ (self._called_back - {has_forgotten}):
            if elsewhere := self.context.roster.get(player):
                elsewhere.send(call if player in missed else replies.CallEnded(self.id))
        self._called_back = missed

    def restart_countdowns(self) -> None:
        """Gives everyone their full time again, after a spell in which nobody could move."""
        self.adopt(self.draft(attendance.restart_graces))
        if self.timing.countdowns:
            self.timing = Timing.afresh(self.state, trio.current_time())
            self.tell(())

    def refresh(self) -> None:
        """Sends an update if something that the table looks up has changed, such as a name."""
        shown = self._public_view()
        if replace(shown, seq=self.view.seq, time_left=self.view.time_left) != self.view:
            self.tell(())

    def close(self, moving_on: Container[str]) -> None:
        """Sends the viewers to the lobby, except those who are about to be brought elsewhere."""
        self.deadlines.stop()
        while self.viewers:
            player, viewer = self.viewers.popitem()
            if player not in moving_on:
                viewer.go_to_lobby()

    # Every change is drafted, committed to the store, adopted in memory and then told.

    def draft(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> Draft:
        draft = self.context.draft(self.state, self.viewers)
        action(draft, *args, **kwargs)
        return draft

    def commit(self, draft: Draft) -> list[events.Event]:
        play.go_on_if_ready(draft)
        self.context.store.commit(self.state, draft)
        return self.adopt(draft)

    def adopt(self, draft: Draft) -> list[events.Event]:
        before, self.state = self.state, draft.state
        now = trio.current_time()
        if before.seating.present:
            self.last_attended = now
        if draft.entries:
            self.stalled = None
        self.timing = self.timing.after(before, self.state, draft.events, now)
        bots_play = any(map(self.state.seating.is_played_by_bot, SEATS))
        if (
            bots_play
            or before.seating is not self.state.seating
            or before.pauses != self.state.pauses
        ):
            self.deadlines.wake()
        for countdown in self.timing.countdowns.values():
            self.deadlines.wake(by=countdown.warns_at)
        return draft.events

    def tell(self, news: Sequence[events.Event], newcomer: Viewer | None = None) -> None:
        """Sends every viewer an update, even for a change that is not in the table's state."""
        state, seated = self.state, self.state.seating.seat_by_player
        self.view = self._public_view()
        for event in news:
            if event.tag in _LOGGED_EVENTS:
                logger.info("table %s: %s %s", self.id, event.tag, vars(event))
        # The last person to leave ends the table, and its spectators get the lobby instead.
        for player, viewer in self.viewers.items() if seated else ():
            own = own_view(self.view, state.game, seated[player]) if player in seated else None
            told = () if viewer is newcomer else news
            viewer.send_frame(codec.encode_update(self.view, own, told))
        if views.listed(self.view) != views.listed(self.listing):
            self.listing = views.listing(self.view)
            self.context.store.changes.note(LISTINGS)
            if not seated:
                self._on_end(self)
        if self.follower:
            self.follower(self)
        self.call_back()

    def _public_view(self) -> View:
        draft = self.context.draft(self.state, self.viewers)
        return views.table_view(draft, self.timing, self.context.store.tick(), self.stalled)
