"""Taking a seat, changing seats before a game, and the host's freeing of someone's seat."""

from dataclasses import replace

from donka_client.scenes.describe import SeatNames
from donka_client.scenes.pick_and_send import pick_action
from donka_client.scenes.table.live_table import LiveTable
from donka_client.scenes.table_state import (
    is_host,
    is_joining,
    is_running,
    open_seats,
    other_people,
)
from donka_client.text import commands, company, errors, play
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import Sure, confirm, pick, relabel
from donka_client.ui.fields import number_up_to
from donka_client.ui.page import Action
from donka_protocol import requests
from donka_protocol.cards import SEATS, Seat
from donka_protocol.errors import Code
from donka_protocol.views import Player


def sit(table: LiveTable) -> Action:
    ui, t, view = table.ui, table.t, table.newest_view
    names, seats = SeatNames(t, view), open_seats(view)

    def label(seat: Seat) -> str:
        if view.players[seat] and is_running(view):
            return t(play.IN_PLACE_OF, name=names.proper_name(seat), n=view.totals[seat])
        return t(play.SEAT, n=seat + 1)

    async def choose(typed: str = "") -> None:
        seat = None
        if typed and (seat := names.meant_by(typed)) is None:
            raise Trouble(errors.NUMBER_UP_TO, most=len(SEATS))
        if not typed and len(seats) > 1 and not ui.is_scripted:
            seat = await pick(ui, t(commands.SIT.label), {each: label(each) for each in seats})
            if seat is None:
                return
        await table.session.do(requests.Join(view.table, seat))

    applies = view.seat is None and not is_joining(view, table.session.me.id)
    return ui.action(commands.SIT, choose, with_text=True, listed=applies and bool(seats))


def rearrange(table: LiveTable) -> Action:
    """Anyone may move to an empty seat. The host may also move or swap others."""
    ui, t, view = table.ui, table.t, table.newest_view
    names = SeatNames(t, view)

    def label(seat: Seat) -> str:
        phrase = play.SWAP_WITH if view.players[seat] else play.TO_SEAT
        return t(phrase, n=seat + 1, name=names.proper_name(seat))

    async def choose(typed: str = "") -> None:
        if typed:
            await table.session.do(requests.ChangeSeat(number_up_to(len(SEATS), typed) - 1))
            return
        mover = view.seat
        if is_host(view) and other_people(view):
            people = {seat: names.name(seat) for seat in names.clockwise if view.players[seat]}
            mover = await pick(ui, t(play.WHO_MOVES), people)
        if mover is None:
            return
        seats = [s for s in SEATS if s != mover and (is_host(view) or view.players[s] is None)]
        title = t(play.WHERE_TO, name=names.proper_name(mover))
        if (seat := await pick(ui, title, {each: label(each) for each in seats})) is not None:
            await table.session.do(requests.ChangeSeat(seat, mover))

    has_choice = view.seat is not None and (None in view.players or is_host(view))
    listed = view.phase == "waiting" and has_choice
    return ui.action(commands.SEATS, choose, with_text=True, listed=listed)


def remove(table: LiveTable) -> Action:
    ui, view = table.ui, table.newest_view

    async def free_seat(player: Player) -> None:
        said = [company.BOT_TAKES_OVER if is_running(view) else company.GOES_TO_LOBBY]
        if is_running(view) and view.rated and player.connected:
            said.append(play.NO_GAIN)
        yes = relabel(commands.REMOVE, company.FREE_IT)
        sure = Sure(company.FREE_SEAT_OF, said, yes, player.name)
        if is_host(view) and not ui.is_scripted and not await confirm(ui, sure):
            return
        # They may have moved while the question was open, and someone else may have their seat.
        for now_at, each in other_people(table.newest_view).items():
            if each.id == player.id:
                await table.session.do(requests.Remove(now_at))
                ui.notify(ui.t(company.SEAT_FREED, name=player.name))

    names = {each: each.name for each in other_people(view).values()}
    nobody = errors.REFUSALS[Code.NO_SUCH_PLAYER]
    action = pick_action(ui, commands.REMOVE, names, free_seat, nobody, role="danger")

    def take(typed: str) -> None:
        seat = SeatNames(ui.t, view).meant_by(typed)
        if seat is not None and (player := other_people(view).get(seat)):
            ui.spawn(free_seat, player)
        else:
            ui.complain(nobody)

    return replace(action, take=take, listed=action.listed and is_host(view))
