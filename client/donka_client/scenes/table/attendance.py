"""What to do when a table waits for someone: nudge them, or let a bot stand in."""

from dataclasses import replace

from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table.live_table import LiveTable
from donka_client.scenes.table_state import is_in_person, is_running, is_stood_in_for, other_people
from donka_client.text import commands, errors, play
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.page import Action
from donka_protocol import requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code
from donka_protocol.views import View


def offers(table: LiveTable) -> list[Action]:
    """What would get the table going now. A nudge is offered only after a long wait."""
    view = table.newest_view
    if view.seat is None:
        return []
    if is_stood_in_for(view) and is_running(view):
        return [table.sending(commands.RESUME, requests.Resume())]
    stuck = [seat for seat in _replaceable(view) if seat in view.waiting_for]
    dozing = [seat for seat in _nudgeable(view) if table.has_waited or seat in stuck]
    return [
        *(_for_seat(table, commands.STAND_IN, seat) for seat in stuck),
        *(_for_seat(table, commands.NUDGE, seat) for seat in dozing),
    ]


def actions(table: LiveTable) -> list[Action]:
    view = table.newest_view
    if view.seat is None:
        return []
    may_rest = is_running(view) and is_in_person(view)
    return [
        table.sending(commands.AWAY, requests.StandIn(view.seat), listed=may_rest),
        table.sending(commands.RESUME, requests.Resume(), listed=is_stood_in_for(view)),
        *(_for_seat(table, commands.STAND_IN, seat) for seat in (*_replaceable(view), None)),
        *(_for_seat(table, commands.NUDGE, seat) for seat in (*_nudgeable(view), None)),
    ]


def _replaceable(view: View) -> list[Seat]:
    playing = {seat: each for seat, each in other_people(view).items() if not each.stand_in}
    absent = [seat for seat, each in playing.items() if not each.connected or seat in view.overdue]
    return absent if is_running(view) else []


def _nudgeable(view: View) -> list[Seat]:
    awaited = {seat: each for seat, each in other_people(view).items() if seat in view.waiting_for}
    return [seat for seat, each in awaited.items() if each.connected and not each.stand_in]


def _for_seat(table: LiveTable, command: Command, seat: Seat | None) -> Action:
    """A typed name can mean any other seat, and the server explains if it refuses. With no `seat`
    the action can only be typed."""
    ui, names = table.ui, SeatNames(table.t, table.newest_view)
    request = requests.Nudge if command == commands.NUDGE else requests.StandIn

    async def send(typed: str = "") -> None:
        if (meant := names.meant_by(typed) if typed else seat) is None:
            raise Trouble(errors.REFUSALS[Code.NO_SUCH_PLAYER] if typed else play.NOBODY_AWAITED)
        await table.session.do(request(meant))

    label = ui.t(command.label, name="" if seat is None else names.name(seat))
    action = ui.action(command, send, label, with_text=True, listed=seat is not None)
    return replace(action, subject=f"{command.words.en} {seat}")
