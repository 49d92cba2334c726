"""Who sits at a table: stand-ins, nudges, removal, and taking or changing a seat."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.scenes.describe import (
    SeatNames,
    has_room,
    is_host,
    is_in_person,
    is_running,
    is_stood_in_for,
)
from donka_client.text import commands, errors, play
from donka_client.text.phrase import Command
from donka_client.ui.dialogs import pick
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.cards import SEATS, Seat
from donka_protocol.errors import Code
from donka_protocol.text import name_key
from donka_protocol.views import Player, View


class Attendance:
    def __init__(self, ui: Ui, session: Session, view: View) -> None:
        """`view` is the server's newest, even if the display is still showing an earlier one."""
        self._ui, self._session, self._view = ui, session, view

    def offers(self) -> list[Action]:
        """What would get the table going now."""
        view = self._view
        if not self._session.is_online:
            return []
        if view.seat is None:
            return [self._sit()] if has_room(view) else []
        if is_stood_in_for(view) and is_running(view):
            return [self._request(commands.RESUME, requests.Resume())]
        stuck = [seat for seat in self._replaceable() if seat in view.waiting_for]
        dozing = [seat for seat in self._nudgeable() if seat in stuck]
        return [
            *self._for_each(commands.STAND_IN, stuck, requests.StandIn),
            *self._for_each(commands.NUDGE, dozing, requests.Nudge),
        ]

    def rearranging(self) -> list[Action]:
        view = self._view
        has_choice = view.seat is not None and (None in view.players or is_host(view))
        if view.phase == "waiting" and has_choice:
            return [replace(self._ui.task_action(commands.SEATS, self._rearrange), take=self._move)]
        return []

    def actions(self) -> list[Action]:
        view = self._view
        if view.seat is None:
            return [self._sit()]
        may_rest = is_running(view) and is_in_person(view)
        return [
            self._request(commands.AWAY, requests.StandIn(view.seat), listed=may_rest),
            self._request(commands.RESUME, requests.Resume(), listed=is_stood_in_for(view)),
            *self._for_each(commands.STAND_IN, self._replaceable(), requests.StandIn),
            *self._for_each(commands.REMOVE, self._removable(), requests.Remove),
            *self._for_each(commands.NUDGE, self._nudgeable(), requests.Nudge),
            self._by_name(commands.NUDGE, requests.Nudge),
            self._by_name(commands.STAND_IN, requests.StandIn),
            self._by_name(commands.REMOVE, requests.Remove),
        ]

    def _other_people(self) -> list[tuple[Seat, Player]]:
        players = enumerate(self._view.players)
        return [(seat, p) for seat, p in players if p and not p.bot and seat != self._view.seat]

    def _replaceable(self) -> list[Seat]:
        return [
            seat
            for seat, player in self._other_people()
            if is_running(self._view)
            and not player.stand_in
            and (not player.connected or seat in self._view.overdue)
        ]

    def _nudgeable(self) -> list[Seat]:
        view = self._view
        here = [seat for seat, p in self._other_people() if p.connected and not p.stand_in]
        return [seat for seat in here if seat in view.waiting_for]

    def _removable(self) -> list[Seat]:
        anyone = not is_running(self._view)
        people = self._other_people() if is_host(self._view) else []
        return [seat for seat, player in people if anyone or not player.connected]

    async def _rearrange(self) -> None:
        """Anyone may move to an empty seat. The host may move, swap or send away the others too."""
        t, view, seats = self._ui.t, self._view, SeatNames(self._ui.t, self._view)
        mover = view.seat
        if is_host(view) and self._other_people():
            people = {seat: seats.name(seat) for seat in seats.clockwise if view.players[seat]}
            mover = await pick(self._ui, t(play.WHO_MOVES), people)
        if mover is None:
            return
        choices: dict[requests.Request, str] = {
            requests.ChangeSeat(seat, mover): t(
                play.SWAP_WITH if view.players[seat] else play.TO_SEAT,
                n=seat + 1,
                name=seats.proper_name(seat),
            )
            for seat in SEATS
            if seat != mover and (is_host(view) or view.players[seat] is None)
        }
        name = seats.proper_name(mover)
        if mover != view.seat:
            choices[requests.Remove(mover)] = t(commands.REMOVE.label, name=name)
        if request := await pick(self._ui, t(play.WHERE_TO, name=name), choices):
            await self._session.do(request)

    def _move(self, typed: str) -> None:
        if typed in (str(seat + 1) for seat in SEATS):
            self._do(requests.ChangeSeat(int(typed) - 1))
        else:
            self._ui.complain(errors.NUMBER_UP_TO, most=len(SEATS))

    def _sit(self) -> Action:
        return self._request(commands.SIT, requests.Join(self._view.table), has_room(self._view))

    def _do(self, request: requests.Request) -> None:
        self._ui.spawn(partial(self._session.do, request))

    def _request(self, command: Command, request: requests.Request, listed: bool = True) -> Action:
        return self._ui.action(command, partial(self._do, request), listed=listed)

    def _for_each(
        self, command: Command, seats: list[Seat], request: Callable[[Seat], requests.Request]
    ) -> list[Action]:
        names = SeatNames(self._ui.t, self._view)
        return [
            Action(
                self._ui.t(command.label, name=names.name(seat)),
                partial(self._do, request(seat)),
                command,
                take=partial(self._do_for_name, request),
                subject=f"{command.words.en} {seat}",
            )
            for seat in seats
        ]

    def _by_name(self, command: Command, request: Callable[[Seat], requests.Request]) -> Action:
        """A typed name can mean any seat, and the server explains if it refuses."""
        explain = partial(self._ui.complain, play.NOBODY_AWAITED)
        return Action("", explain, command, partial(self._do_for_name, request), listed=False)

    def _do_for_name(self, request: Callable[[Seat], requests.Request], typed: str) -> None:
        name_of = SeatNames(self._ui.t, self._view).proper_name
        names = {seat: name_key(name_of(seat)) for seat in SEATS}
        exact = [seat for seat in SEATS if name_key(typed) in (names[seat], str(seat + 1))]
        seats = exact or [seat for seat in SEATS if names[seat].startswith(name_key(typed))]
        if len(seats) == 1:
            self._do(request(seats[0]))
        else:
            self._ui.complain(errors.REFUSALS[Code.NO_SUCH_PLAYER])
