"""Comings and goings at a table: taking a seat, leaving it, dropping out, and stand-ins."""

from dataclasses import replace

from donka_protocol import events, requests
from donka_protocol.cards import SEATS, Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.text import name_key
from donka_server.bots.move import BotMove
from donka_server.history import log
from donka_server.table import play
from donka_server.table.seating import Absence, Bot, Person, is_bots_name
from donka_server.table.state import Draft, Pauses, TableState

TIME_OUTS_BEFORE_STAND_IN = 3


def sit(draft: Draft, person: Person, wanted: Seat | None) -> None:
    seat = _choose_seat(draft.state, person, wanted)
    draft.reseat(draft.state.seating.put(seat, person), events.Joined(seat, person.name))
    _log_sitter(draft, seat)
    _rename_namesake_bot(draft, person.name)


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


def give_up(draft: Draft, seat: Seat, removed: bool = False) -> None:
    seating = draft.state.seating
    person = seating.people[seat]
    vacated = seating.give_to_bot(seat) if draft.state.match else seating.put(seat, None)
    draft.reseat(vacated, events.Left(seat, person.name))
    draft.went.append(person.id)
    _log_sitter(draft, seat, removed)


def remove(draft: Draft, host: Seat, seat: Seat) -> None:
    seating = draft.state.seating
    play.require_host(draft.state, host)
    if seating.occupants[seat] is None:
        raise Refusal(Code.BAD_REQUEST, "That seat is empty.")
    if seat not in seating.people or seat == host:
        raise Refusal(Code.TOO_SOON, "Only another person can be removed.")
    if seat in seating.present and draft.state.is_running:
        raise Refusal(Code.TOO_SOON, "During a game, only an absent player can be removed.")
    give_up(draft, seat, removed=True)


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
    seating = draft.state.seating.drop(seat, absence)
    if not draft.state.is_running:
        # A wish for a rematch must not outlive the connection: on its return it could start one
        # before the others are back, and give their seats away.
        seating = seating.update(seat, ready=False)
    draft.reseat(seating, events.Away(seat))


def step_out(draft: Draft, seat: Seat, absence: Absence) -> None:
    """As `drop`, but nobody is left waiting for their return."""
    drop(draft, seat, absence)
    if not draft.state.seating.people[seat].stand_in:
        stand_in(draft, seat)


def set_pauses(draft: Draft, pauses: Pauses, absence: Absence) -> None:
    """Every absence starts again, because nobody was waiting for the absent until now."""
    draft.state = replace(draft.state, pauses=pauses)
    for seat, person in draft.state.seating.people.items():
        if not person.connected:
            draft.reseat(draft.state.seating.drop(seat, absence))


def rename(draft: Draft, seat: Seat, name: str) -> None:
    draft.reseat(draft.state.seating.update(seat, name=name))
    _rename_namesake_bot(draft, name)


def ask_for_stand_in(draft: Draft, asker: Seat, seat: Seat, is_overdue: bool) -> None:
    if not draft.state.is_running:
        raise Refusal(Code.WRONG_PHASE)
    person = draft.state.seating.people.get(seat)
    if person is None:
        raise Refusal(Code.TOO_SOON, "A bot has that seat already.")
    if person.stand_in:
        return
    if seat != asker and person.connected and not is_overdue:
        raise Refusal(Code.TOO_SOON, "That player is here, and has not kept the table waiting.")
    stand_in(draft, seat)


def time_out(draft: Draft, seat: Seat, chosen: BotMove | None) -> None:
    """The person's clock has run out. `chosen` is made for them, or None at the score sheet."""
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
    draft.reseat(seating.update(seat, stand_in=since), events.StandIn(seat))


def resume(draft: Draft, seat: Seat) -> None:
    seating = draft.state.seating
    if seating.people[seat].stand_in:
        draft.reseat(seating.update(seat, stand_in=None, time_outs=0), events.Resumed(seat))


def undo(draft: Draft, seat: Seat, request: requests.Undo) -> None:
    play.undo(draft, seat)
    resume(draft, seat)  # or the stand-in would make the move again


def _rename_namesake_bot(draft: Draft, name: str) -> None:
    seating = draft.state.seating
    for seat, bot in enumerate(seating.occupants):
        if isinstance(bot, Bot) and is_bots_name(bot.name, name):
            renamed = replace(bot, name=seating.free_bot_name())
            draft.reseat(seating.put(seat, renamed))
            if draft.state.is_running:
                draft.log(log.Renamed(seat, renamed.name))


def _log_sitter(draft: Draft, seat: Seat, removed: bool = False) -> None:
    if draft.state.is_running:
        draft.log(
            log.SeatChanged(seat, play.as_sitter(draft.state.seating.occupants[seat]), removed)
        )


def _choose_seat(state: TableState, person: Person, wanted: Seat | None) -> Seat:
    occupants = state.seating.occupants
    free = [seat for seat in SEATS if seat not in state.seating.people]
    once_theirs = [seat for seat in free if _was_taken_from(occupants[seat], person)]
    if state.is_running and not state.settings.latecomers:
        if free and not once_theirs:
            raise Refusal(Code.TABLE_FULL, "This table takes no latecomers.")
        free = once_theirs
    if not free:
        raise Refusal(Code.TABLE_FULL if wanted is None else Code.SEAT_TAKEN)
    if wanted is not None and wanted not in free:
        raise Refusal(Code.SEAT_TAKEN)
    seat = (once_theirs or free)[0] if wanted is None else wanted
    seen = state.match.hands_seen if state.match and state.is_running else ()
    if any(holder == person.id and held != seat for holder, held in seen):
        raise Refusal(Code.TOO_SOON, "You have seen another hand of this deal: wait for the next.")
    return seat


def _was_taken_from(occupant: object, person: Person) -> bool:
    """By name, since someone who has lost their token comes back as a new player."""
    return isinstance(occupant, Bot) and (
        name_key(occupant.took_over_from or "") == name_key(person.name)
    )
