"""Comings and goings at a table: taking a seat, leaving it, dropping out, and stand-ins."""

from dataclasses import replace

from donka_protocol import events, requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import Latecomer
from donka_server.bots.move import BotMove
from donka_server.table import latecomers, play, seats
from donka_server.table.seating import Absence, Person
from donka_server.table.state import Draft, Pauses, TableState

TIME_OUTS_BEFORE_STAND_IN = 3


def sit(draft: Draft, person: Person, wanted: Seat | None) -> None:
    seat = latecomers.choose_seat(draft.state, person.id, wanted)
    if latecomers.must_wait(draft.state, person.id, seat):
        latecomers.promise(draft, Latecomer(person.id, person.name, seat))
        draft.events.append(events.Watching(person.name))
    else:
        seats.take(draft, seat, person)


def change_seat(draft: Draft, asker: Seat, request: requests.ChangeSeat) -> None:
    """Anyone may take an empty seat, and the host may swap any two."""
    seating, to = draft.state.seating, request.to
    seat = asker if request.seat is None else request.seat
    if seat != asker:
        play.require_host(draft.state, asker)
    if draft.state.match is not None:
        raise Refusal(Code.WRONG_PHASE)
    if seat not in seating.people:
        raise Refusal(Code.BAD_REQUEST, "That seat is empty.")
    if to == seat or (to in seating.people and asker != seating.host):
        raise Refusal(Code.SEAT_TAKEN)
    draft.reseat(seating.swap(seat, to), events.ChangedSeat(seat, to))


def remove(draft: Draft, host: Seat, seat: Seat) -> None:
    seating = draft.state.seating
    play.require_host(draft.state, host)
    if seating.occupants[seat] is None:
        raise Refusal(Code.BAD_REQUEST, "That seat is empty.")
    if seat not in seating.people or seat == host:
        raise Refusal(Code.TOO_SOON, "Only another person can be removed.")
    is_sent_away = seat in seating.present and draft.state.is_running
    if is_sent_away:
        draft.state = replace(draft.state, barred=(*draft.state.barred, seating.people[seat].id))
    seats.note_loss(draft, seat, removed=True)
    seats.vacate(draft, seat, removed=True, by=seating.people[host].id if is_sent_away else None)


def evict(draft: Draft, player: str) -> None:
    """Takes a player who is not connected away from the table, as the server's owner may."""
    latecomers.withdraw(draft, player)
    if (seat := draft.state.seating.seat_by_player.get(player)) is None:
        return
    if draft.state.pauses == "when_empty":
        seats.vacate(draft, seat, removed=True)
    else:  # other tables wait for this one, which would end if it lost its last person
        stand_in(draft, seat)


def arrive(draft: Draft, seat: Seat, connected_since: float) -> None:
    seating = draft.state.seating
    news = [] if seat in seating.present else [events.Back(seat)]
    draft.reseat(seating.arrive(seat, connected_since), *news)
    attended = draft.state.attended
    if attended and draft.state.game.to_move and seat not in attended[-1]:
        draft.state = replace(draft.state, attended=(*attended[:-1], (*attended[-1], seat)))


def come_back(draft: Draft, seat: Seat, connected_since: float) -> None:
    arrive(draft, seat, connected_since)
    if draft.state.seating.people[seat].stand_in == "while_away":
        resume(draft, seat)


def drop(draft: Draft, seat: Seat, absence: Absence) -> None:
    draft.reseat(draft.state.seating.drop(seat, absence), events.Away(seat))


def step_out(draft: Draft, seat: Seat) -> None:
    """The person goes to the lobby and keeps their seat. Unlike a drop, this is a choice."""
    drop(draft, seat, draft.absence())
    if not draft.state.is_running:
        draft.reseat(draft.state.seating.update(seat, ready=False))
    if draft.state.pauses != "when_empty":  # other tables must not wait for their return
        stand_in(draft, seat)


def set_pauses(draft: Draft, pauses: Pauses) -> None:
    draft.state = replace(draft.state, pauses=pauses)
    for seat in draft.state.seating.people.keys() - draft.state.seating.present:
        draft.reseat(draft.state.seating.drop(seat, draft.absence()))  # their grace starts afresh


def restart_graces(draft: Draft) -> None:
    for seat, person in draft.state.seating.people.items():
        if person.absence:
            absence = replace(person.absence, stand_in_at=draft.now + draft.grace)
            draft.reseat(draft.state.seating.drop(seat, absence))


def replace_state(draft: Draft, stored: TableState) -> None:
    """The store does not know who is connected, so that is carried over seat by seat."""
    seating = stored.seating
    for seat, was in draft.state.seating.people.items():
        seating = seating.update(seat, connected_since=was.connected_since, absence=was.absence)
    draft.state = replace(stored, seating=seating, pauses=draft.state.pauses)


def ask_for_stand_in(draft: Draft, asker: Seat, seat: Seat, is_overdue: bool) -> None:
    if not draft.state.is_running:
        raise Refusal(Code.WRONG_PHASE)
    if draft.state.kind.attempt:
        raise Refusal(Code.WRONG_PHASE, "No bot may play these cards for you.")
    person = draft.state.seating.people.get(seat)
    if person is None:
        raise Refusal(Code.TOO_SOON, "A bot has that seat already.")
    if person.stand_in:
        return
    if seat != asker and person.connected and not is_overdue:
        raise Refusal(Code.TOO_SOON, "That player is here, and has not kept the table waiting.")
    stand_in(draft, seat)


def time_out(draft: Draft, seat: Seat, chosen: BotMove | None) -> None:
    """The person's clock has run out. `chosen` is their move, or None at the score sheet."""
    seating = draft.state.seating
    in_a_row = seating.people[seat].time_outs + 1
    draft.reseat(seating.update(seat, time_outs=in_a_row), events.TimedOut(seat))
    if chosen:
        play.move_for_bot(draft, seat, chosen)
    else:
        draft.reseat(draft.state.seating.update(seat, ready=True), events.Ready(seat))
    if in_a_row >= TIME_OUTS_BEFORE_STAND_IN and draft.state.is_running:
        stand_in(draft, seat)


def stand_in(draft: Draft, seat: Seat) -> None:
    seating = draft.state.seating
    since = "while_here" if seat in seating.present else "while_away"
    if not seating.people[seat].stand_in:
        draft.reseat(seating.update(seat, stand_in=since), events.StandIn(seat))


def resume(draft: Draft, seat: Seat) -> None:
    seating = draft.state.seating
    if seating.people[seat].stand_in:
        draft.reseat(seating.update(seat, stand_in=None, time_outs=0), events.Resumed(seat))


def undo(draft: Draft, seat: Seat, request: requests.Undo) -> None:
    play.undo(draft, seat)
    resume(draft, seat)  # otherwise the stand-in would make the move again
