"""Viewers coming to a table and going from it. Whoever goes is not sent that last update."""

from contextlib import suppress

import trio

from donka_protocol import events, replies
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import PING_INTERVAL
from donka_server.live.table import Action, P, Table, Viewer
from donka_server.table import attendance, latecomers, seats
from donka_server.table.seating import Absence
from donka_server.table.state import Draft

MAX_SPECTATORS = 100


def admit(table: Table, viewer: Viewer, draft: Draft) -> None:
    draft.came = [viewer.player.id]
    news = table.commit(draft)
    table.viewers[viewer.player.id] = viewer
    table.tell(news)
    viewer.move_to(table)


def join(table: Table, viewer: Viewer, wanted: Seat | None) -> None:
    draft = table.draft(attendance.sit, viewer.player.id, viewer.connected_since, wanted)
    admit(table, viewer, draft)


def watch(table: Table, viewer: Viewer) -> None:
    if table.seat_of(viewer) is not None:
        raise Refusal(Code.ALREADY_AT_TABLE, "You have a seat at that table: join it.")
    table.state.refuse_if_barred(viewer.player.id)
    if len(table.view.spectators) >= MAX_SPECTATORS:
        raise Refusal(Code.TABLE_FULL, f"A table takes {MAX_SPECTATORS} spectators.")
    draft = table.draft(latecomers.withdraw, viewer.player.id)
    draft.events.append(events.Watching(viewer.player.name))
    admit(table, viewer, draft)


def reconnect(table: Table, viewer: Viewer) -> None:
    """This cannot fail."""
    seat, news = table.seat_of(viewer), []
    if seat is not None:
        news = _whatever_the_disk_says(table, attendance.come_back, seat, viewer.connected_since)
    table.viewers[viewer.player.id] = viewer
    table.tell(news, newcomer=viewer)


def leave(table: Table, viewer: Viewer, keep_seat: bool) -> None:
    seat = table.seat_of(viewer)
    if seat is None:
        draft = table.draft(latecomers.withdraw, viewer.player.id)
    elif keep_seat or (table.state.kind.seat_is_kept == "always" and table.follower):
        draft = table.draft(attendance.step_out, seat)
    else:
        draft = table.draft(seats.vacate, seat)
    draft.went = [viewer.player.id]
    news = table.commit(draft)
    del table.viewers[viewer.player.id]
    table.tell(news)


def drop(table: Table, viewer: Viewer, silent_since: float | None = None) -> None:
    """The viewer has gone without leaving. This cannot fail."""
    seat, news = table.seat_of(viewer), []
    if seat is not None:
        news = _whatever_the_disk_says(table, attendance.drop, seat, _absence(table, silent_since))
    del table.viewers[viewer.player.id]
    table.tell(news)


def remove(table: Table, host: Seat, seat: Seat) -> None:
    draft = table.draft(attendance.remove, host, seat)
    news = table.commit(draft)
    removed = table.viewers.pop(draft.went[0], None)
    table.tell(news)
    if removed:
        removed.send(replies.Removed(table.id, table.view.name))
        removed.go_to_lobby()


def let_go(table: Table, viewer: Viewer) -> None:
    """The viewer has gone on to another table. This cannot fail."""
    if viewer.player.id in table.viewers and table.state.kind.seat_is_kept == "never":
        with suppress(Refusal):
            leave(table, viewer, keep_seat=False)
    if viewer.player.id in table.viewers:
        drop(table, viewer)


def _whatever_the_disk_says(
    table: Table, action: Action[P], *args: P.args, **kwargs: P.kwargs
) -> list[events.Event]:
    """People come and go even when that cannot be stored."""
    try:
        return table.commit(table.draft(action, *args, **kwargs))
    except Refusal:
        return table.adopt(table.draft(action, *args, **kwargs))


def _absence(table: Table, silent_since: float | None) -> Absence:
    now, grace = trio.current_time(), table.context.grace
    if silent_since is None:
        return Absence(began=now, stand_in_at=now + grace)
    # Links that died together are noticed up to a ping apart. No bot stands in before then,
    # or a player whose link is dead too could count as having waited for this one.
    return Absence(began=silent_since, stand_in_at=now + max(grace, PING_INTERVAL + 1))
