"""A table in memory: it commits each change, tells its viewers, and runs its bots.

It decides nothing itself. No change has an `await` in it, so changes cannot interleave and there
are no locks.
"""

import logging
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, Protocol, TypeAlias

import trio

from donka_protocol import codec, events, replies
from donka_protocol.cards import Cards, Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import PING_INTERVAL
from donka_protocol.rules import Level
from donka_protocol.views import GameView
from donka_server.dealer import Dealer
from donka_server.engine.view import own_view, view_of
from donka_server.storage.store import Identity, Store
from donka_server.table import attendance, play, views
from donka_server.table.seating import Absence, Person
from donka_server.table.state import Draft, TableState

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Action: TypeAlias = Callable[Concatenate[Draft, P], None]

MAX_SPECTATORS = 100
_RETRY_DELAY = 2.0


class Viewer(Protocol):
    """Someone who is connected, as a table needs them."""

    player: Identity
    connected_since: float

    def send_frame(self, frame: bytes) -> None: ...

    def go_to_lobby(self) -> None: ...


@dataclass(frozen=True)
class TableContext:
    """What every table on a server has in common."""

    store: Store
    dealer: Dealer
    bot_move: Callable[[Level, GameView], Awaitable[Cards]]
    pace: float
    grace: float


class Table:
    def __init__(
        self, state: TableState, context: TableContext, on_relist: Callable[["Table"], None]
    ):
        """`on_relist` is called when what the lobby shows of the table has changed."""
        self.id, self.state = state.id, state
        self.viewers: dict[str, Viewer] = {}
        self.view = views.table_view(state, context.dealer, context.store.tick(), (), ())
        """As a spectator sees it."""
        self.listing = views.listing(self.view)
        self.last_attended = trio.current_time()
        self._context, self._on_relist = context, on_relist
        self._due_since = dict.fromkeys(state.waiting_for, trio.current_time())
        self._thought: dict[GameView, Cards] = {}
        """A bot's move that is waiting for its time, under the view that it was made for."""
        self._alarm = trio.Event()
        self._life = trio.CancelScope()

    def seat_of(self, viewer: Viewer) -> Seat | None:
        return self.state.seating.seat_by_player.get(viewer.player.id)

    def is_overdue(self, seat: Seat) -> bool:
        return self._due_since.get(seat, math.inf) + self._context.grace <= trio.current_time()

    def _overdue(self) -> tuple[Seat, ...]:
        seating = self.state.seating
        awaited = (
            self.state.waiting_for if self.state.is_running and len(seating.present) > 1 else ()
        )
        return tuple(
            s
            for s in awaited
            if s in seating.present and not seating.is_played_by_bot(s) and self.is_overdue(s)
        )

    def act(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Makes a change and tells everyone, or raises a `Refusal` and changes nothing."""
        self._tell(self._commit(self._draft(action, *args, **kwargs)))

    def tell_all(self, message: replies.Reply, but: Viewer | None = None) -> None:
        frame = codec.encode(message)
        for viewer in self.viewers.values():
            if viewer is not but:
                viewer.send_frame(frame)

    def note_hint(self, viewer: Viewer, seat: Seat) -> None:
        self._commit(self._draft(play.note_hint, seat))
        self.tell_all(replies.Hinted(seat), but=viewer)

    # Coming and going

    def join(self, viewer: Viewer, wanted: Seat | None, then: Action[[]] | None = None) -> None:
        seat = self.seat_of(viewer)
        if seat is None:
            person = Person(viewer.player.id, viewer.player.name, viewer.connected_since)
            draft = self._draft(attendance.sit, person, wanted)
        else:
            draft = self._draft(attendance.come_back, seat, viewer.connected_since)
        if then:
            then(draft)
        self._admit(viewer, draft)

    def watch(self, viewer: Viewer) -> None:
        if self.seat_of(viewer) is not None:
            raise Refusal(Code.ALREADY_AT_TABLE, "You have a seat at that table: join it.")
        if len(self.view.spectators) >= MAX_SPECTATORS:
            raise Refusal(Code.TABLE_FULL, f"A table takes {MAX_SPECTATORS} spectators.")
        draft = Draft(
            self.state, self._context.dealer, events=[events.Watching(viewer.player.name)]
        )
        self._admit(viewer, draft)

    def reconnect(self, viewer: Viewer) -> None:
        """Cannot fail: if the disk is full, they are back and their stand-in stays."""
        seat, news = self.seat_of(viewer), []
        if seat is not None:
            since = viewer.connected_since
            try:
                news = self._commit(self._draft(attendance.come_back, seat, since))
            except Refusal:
                news = self._adopt(self._draft(attendance.arrive, seat, since))
        self.viewers[viewer.player.id] = viewer
        self._tell(news, newcomer=viewer)

    def leave(self, viewer: Viewer, keep_seat: bool) -> None:
        seat = self.seat_of(viewer)
        if seat is None:
            draft = Draft(self.state, self._context.dealer)
        elif keep_seat:
            draft = self._draft(attendance.drop, seat, self._absence(silent_since=None))
        else:
            draft = self._draft(attendance.give_up, seat)
        draft.went = [viewer.player.id]
        news = self._commit(draft)
        del self.viewers[viewer.player.id]
        self._tell(news)

    def drop(self, viewer: Viewer, silent_since: float | None = None) -> None:
        """The viewer has gone without leaving. Cannot fail."""
        seat, news = self.seat_of(viewer), []
        if seat is not None:
            absence = self._absence(silent_since)
            try:
                news = self._commit(self._draft(attendance.drop, seat, absence))
            except Refusal:
                news = self._adopt(self._draft(attendance.drop, seat, absence))
        del self.viewers[viewer.player.id]
        self._tell(news)

    def close(self) -> None:
        self._life.cancel()
        while self.viewers:
            self.viewers.popitem()[1].go_to_lobby()

    def _admit(self, viewer: Viewer, draft: Draft) -> None:
        draft.came = viewer.player.id
        news = self._commit(draft)
        self.viewers[viewer.player.id] = viewer
        self._tell(news)

    def _absence(self, silent_since: float | None) -> Absence:
        now, grace = trio.current_time(), self._context.grace
        if silent_since is None:
            return Absence(began=now, stand_in_at=now + grace)
        # Links that died together are noticed up to a ping apart. Until then, a dead one could
        # pass for a witness.
        return Absence(began=silent_since, stand_in_at=now + max(grace, PING_INTERVAL + 1))

    # The way of a change: draft, commit, adopt, tell

    def _draft(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> Draft:
        draft = Draft(self.state, self._context.dealer)
        action(draft, *args, **kwargs)
        return draft

    def _commit(self, draft: Draft) -> list[events.Event]:
        play.go_on_if_ready(draft)
        self._context.store.commit(self.state, draft)
        return self._adopt(draft)

    def _adopt(self, draft: Draft) -> list[events.Event]:
        before, self.state = self.state, draft.state
        now = trio.current_time()
        if before.seating.present:
            self.last_attended = now
        self._due_since = {
            seat: self._due_since[seat] if _is_same_turn(before, self.state, seat) else now
            for seat in self.state.waiting_for
        }
        self._alarm.set()
        return draft.events

    def _tell(self, news: Sequence[events.Event], newcomer: Viewer | None = None) -> None:
        state, before = self.state, self.view
        seated = state.seating.seat_by_player
        spectators = [each.player.name for id, each in self.viewers.items() if id not in seated]
        self.view = views.table_view(
            state,
            self._context.dealer,
            self._context.store.tick(),
            tuple(spectators),
            self._overdue(),
        )
        for event in news:
            if isinstance(event, _LOGGED_EVENTS):
                logger.info("table %s: %s %s", self.id, event.tag, vars(event))
        update = codec.UpdateEncoder(self.view, news)
        # The last person to leave ends the table, and its spectators get the lobby instead.
        for player, viewer in self.viewers.items() if seated else ():
            own = own_view(self.view, state.game, seated[player]) if player in seated else None
            encoder = codec.UpdateEncoder(self.view, ()) if viewer is newcomer else update
            viewer.send_frame(encoder.frame(own))
        if views.is_listed_differently(before, self.view):
            self.listing = views.listing(self.view)
            self._on_relist(self)

    # What happens by itself

    async def run(self) -> None:
        """Plays for the bots and keeps the stand-ins' clock, until the table is closed."""
        with self._life:
            while True:
                try:
                    await self._take_next_step()
                    await trio.lowlevel.checkpoint()
                except Refusal:  # the store has logged why
                    await trio.sleep(_RETRY_DELAY)
                except Exception:
                    logger.exception("table %s failed", self.id)
                    await trio.sleep(_RETRY_DELAY)

    async def _take_next_step(self) -> None:
        """Each step looks at the table afresh, so a move that is no longer due is never made."""
        self._alarm = trio.Event()
        state, now = self.state, trio.current_time()
        stand_ins = state.seating.stand_in_times() if state.is_running else {}
        for absent, when in stand_ins.items():
            if when <= now:
                self.act(attendance.stand_in, absent)
                return
        wake_at = min(stand_ins.values(), default=math.inf)
        if len(state.seating.people) > 1 and state.is_running:
            if late := [seat for seat in self._overdue() if seat not in self.view.overdue]:
                self._tell([events.Overdue(seat) for seat in late])
            coming = (since + self._context.grace for since in self._due_since.values())
            wake_at = min([wake_at, *(when for when in coming if when > now)])
        if (seat := self._bot_to_move()) is not None:
            view, move_at = view_of(state.game, seat), self._due_since[seat] + self._context.pace
            if view not in self._thought:
                self._thought = {view: await self._context.bot_move(state.settings.bots, view)}
                return
            if move_at <= now:
                self.act(play.move_for_bot, seat, self._thought[view])
                return
            wake_at = min(wake_at, move_at)
        with trio.move_on_at(wake_at):
            await self._alarm.wait()

    def _bot_to_move(self) -> Seat | None:
        seating = self.state.seating
        if not seating.present:
            return None  # paused
        return next(filter(seating.is_played_by_bot, self.state.game.to_move), None)


_LOGGED_EVENTS = (
    events.Dealt,
    events.GameOver,
    events.Joined,
    events.Left,
    events.StandIn,
    events.Resumed,
)


def _is_same_turn(before: TableState, after: TableState, seat: Seat) -> bool:
    """Whether the table is still waiting for the same thing from the same player."""
    return (
        seat in before.waiting_for
        and before.game.phase == after.game.phase
        and (after.game.phase != "playing" or before.game.deal is after.game.deal)
        and before.seating.players[seat] == after.seating.players[seat]
    )
