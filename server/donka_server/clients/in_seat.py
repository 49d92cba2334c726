"""The requests that only someone with a seat can make, and that concern only their table."""

import trio

from donka_protocol import requests
from donka_protocol.cards import Seat
from donka_server.table import attendance, play
from donka_server.table.live import Table


def handle(table: Table, seat: Seat, request: requests.Request) -> None:
    match request:
        case requests.Play():
            table.act(play.play_card, seat, request)
        case requests.Configure():
            table.act(play.configure, seat, request)
        case requests.ChangeSeat(to, mover):
            table.act(attendance.change_seat, seat, seat if mover is None else mover, to)
        case requests.Start():
            table.act(play.start, seat)
        case requests.Pass():
            table.act(play.pass_cards, seat, request)
        case requests.Undo():
            table.act(attendance.undo, seat)
        case requests.Ready():
            table.act(play.ready, seat, request)
        case requests.LastDeal():
            table.act(play.call_last_deal, seat)
        case requests.Nudge(other):
            table.nudge(seat, other)
        case requests.StandIn(other):
            overdue = table.timing.overdue(table.state, trio.current_time())
            table.act(attendance.ask_for_stand_in, seat, other, other in overdue)
        case requests.Resume():
            table.act(attendance.resume, seat)
        case requests.Remove(other):
            table.remove(seat, other)
