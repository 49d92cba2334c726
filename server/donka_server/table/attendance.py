"""Comings and goings at a table: taking a seat, leaving it, dropping out, and stand-ins."""

from dataclasses import replace

from donka_protocol import events, requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_server.bots.levels import BotMove
from donka_server.table import latecomers, play, seats
from donka_server.table.presence import HERE, Cause
from donka_server.table.seating import Absence, Latecomer, Person
from donka_server.table.state import Draft, Pauses

TIME_OUTS_BEFORE_STAND_IN = 3


def sit(draft: Draft, player: str, connected_since: float, wanted: Seat | None) -> None:
    if (own := draft.state.seating.seat_by_player.get(player)) is not None:
        come_back(draft, own, connected_since)
        return
    seat = latecomers.choose_seat(draft.state, player, wanted)
    if latecomers.must_wait(draft.state, player, seat):
        latecomers.promise(draft, Latecomer(player, seat))
        draft.events.append(events.Watching(draft.lookups.name_of(player)))
    else:
        seats.take(draft, seat, Person(player, HERE, connected_since))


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


def evict(draft: Draft, player: str, has_given_up: bool = False) -> None:
    """Takes a player away from a table at which they are not connected."""
    latecomers.withdraw(draft, player)
    if (seat := draft.state.seating.seat_by_player.get(player)) is None:
        return
    if draft.state.kind.seat_is_kept == "always":
        stand_in(draft, seat)  # other tables wait for this one, which must not end
    else:
        seats.vacate(draft, seat, removed=not has_given_up)


def close(draft: Draft) -> None:
    """Frees every seat, which ends the table. A game under way counts as it stands."""
    draft.reseat(replace(draft.state.seating, latecomers=()))
    for seat in draft.state.seating.people:
        seats.note_loss(draft, seat, removed=True)
        seats.vacate(draft, seat, removed=True)


def come_back(draft: Draft, seat: Seat, connected_since: float) -> None:
    state = draft.state
    if state.seating.people[seat].ready and not (state.is_running or state.seating.present):
        # The first back after an outage must not start a rematch without the others.
        restart_graces(draft)
    draft.move(seat, "arrives", connected_since=connected_since, absence=None)
    attended = state.attended
    if attended and state.game.to_move and seat not in attended[-1]:
        draft.state = replace(draft.state, attended=(*attended[:-1], (*attended[-1], seat)))


def drop(draft: Draft, seat: Seat, absence: Absence, cause: Cause = "drops") -> None:
    draft.move(seat, cause, connected_since=None, absence=absence)


def step_out(draft: Draft, seat: Seat) -> None:
    """The person goes to the lobby and keeps their seat. Unlike a drop, this is a choice."""
    drop(draft, seat, draft.absence(), "steps_out")
    if not draft.state.is_running:
        draft.reseat(draft.state.seating.update(seat, ready=False))
    if draft.state.pauses != "when_empty":  # other tables must not wait for their return
        stand_in(draft, seat)


def set_pauses(draft: Draft, pauses: Pauses) -> None:
    draft.state = replace(draft.state, pauses=pauses)
    for seat in draft.state.seating.people.keys() - draft.state.seating.present:
        drop(draft, seat, draft.absence())  # their grace starts afresh


def restart_graces(draft: Draft) -> None:
    for seat, person in draft.state.seating.people.items():
        if person.absence:
            drop(draft, seat, replace(person.absence, stand_in_at=draft.now + draft.grace))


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
    draft.move(seat, "bot_stands_in")


def resume(draft: Draft, seat: Seat, request: requests.Resume) -> None:
    draft.move(seat, "resumes")
