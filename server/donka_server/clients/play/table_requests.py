"""The requests that find a place at a table, and those in a seat that need more than a draft."""

from dataclasses import replace

import trio

from donka_protocol import requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_TABLE_NAME
from donka_protocol.options import TableOptions, options_of
from donka_protocol.text import clean, is_blank
from donka_server.clients.play.lobby import Lobby
from donka_server.clients.session import Session
from donka_server.clients.study.game_loader import GameLoader
from donka_server.live import visits
from donka_server.live.table import Table
from donka_server.live.tables import Tables
from donka_server.table import attendance, play
from donka_server.table.kinds import ORDINARY, Practice
from donka_server.tournament.tournaments import Tournaments


def valid_table_name(given: str | None) -> str | None:
    name = clean(given or "").strip()
    if len(name) > MAX_TABLE_NAME:
        raise Refusal(Code.BAD_REQUEST, f"A table's name is at most {MAX_TABLE_NAME} characters.")
    return None if is_blank(name) else name


def create(session: Session, request: requests.Create) -> None:
    name = valid_table_name(request.name)
    session.require_lobby()
    session.open_table(TableOptions(**options_of(request)), ORDINARY, request.seat, name=name)


async def retry(session: Session, request: requests.Retry, loader: GameLoader) -> None:
    player = session.player
    game = await loader.open_game(request.game, player.id)
    finished = game.deal(request.deal)
    seat, match = finished.seat_for(player.id, request.seat), finished.end
    settings = TableOptions(
        rules=match.began.rules, level=match.level, hints=True, latecomers=False
    )
    session.open_table(settings, Practice.of(finished, seat, request.trick, player.id), seat)


def join(
    session: Session, request: requests.Join, tables: Tables, tournaments: Tournaments
) -> None:
    table = _table_to_enter(session, request.table, tables)
    if (tournament := tournaments.of_table(table)) and session.table is None:
        tournaments.enter(session, tournament.state.id)  # they may have left it
        return
    visits.join(table, session, request.seat)
    if table.view.tournament:
        tournaments.arrived(session, table)


def watch(session: Session, request: requests.Watch, tables: Tables) -> None:
    visits.watch(_table_to_enter(session, request.table, tables), session)


def leave(session: Session, request: requests.Leave, tournaments: Tournaments) -> None:
    table = session.table
    tournament = tournaments.of_table(table) if table else session.entered()
    if tournament and not (table and request.keep):
        tournament.withdraw(session.player.id)
    if table:
        visits.leave(table, session, keep_seat=request.keep)
    session.go_to_lobby()


def give_up(session: Session, request: requests.GiveUp, tables: Tables, lobby: Lobby) -> None:
    table, player = tables.find(request.table), session.player.id
    if table is None or table.seat_of(session) is None or table.state.kind.is_private:
        raise Refusal(Code.NOT_SEATED)
    if table is session.table:
        raise Refusal(Code.ALREADY_AT_TABLE, "You are at that table: leave it.")
    table.act(attendance.evict, player, has_given_up=True)
    if session.table:
        session.table.tell(())
    else:
        lobby.enter(session)


def configure(session: Session, request: requests.Configure) -> None:
    valid = replace(request, name=valid_table_name(request.name))
    table, seat = session.seated()
    table.act(play.configure, seat, valid)
    session.warm_up_workers()


def ready(session: Session, request: requests.Ready) -> None:
    if session.table is None:  # only a tournament's latecomer says this in the lobby
        session.entered().tell(session)
    else:
        table, seat = session.seated()
        table.act(play.ready, seat, request)


def nudge(session: Session, request: requests.Nudge) -> None:
    table, seat = session.seated()
    table.nudge(seat, request.seat)


def stand_in(session: Session, request: requests.StandIn) -> None:
    table, seat = session.seated()
    is_overdue = request.seat in table.timing.overdue(table.state, trio.current_time())
    table.act(attendance.ask_for_stand_in, seat, request.seat, is_overdue)


def remove(session: Session, request: requests.Remove) -> None:
    table, seat = session.seated()
    visits.remove(table, seat, request.seat)


def hint(session: Session, request: requests.Hint) -> None:
    session.coaching.hint(*session.seated(), request)


def is_move_due(session: Session) -> bool:
    return session.table is not None and session.seat in session.table.view.waiting_for


def is_ready_due(session: Session) -> bool:
    table, seat = session.table, session.seat
    if table is None or seat is None:
        return False
    return table.view.phase in ("scored", "over") and not table.state.seating.people[seat].ready


def is_hint_due(session: Session) -> bool:
    return session.seat is not None and session.coaching.is_new_position(*session.seated())


def _table_to_enter(session: Session, table_id: str, tables: Tables) -> Table:
    table = tables.find(table_id)
    if table is None or (table.state.kind.is_private and table.seat_of(session) is None):
        raise Refusal(Code.NO_SUCH_TABLE)
    if session.table not in (None, table):
        raise Refusal(Code.ALREADY_AT_TABLE)
    return table
