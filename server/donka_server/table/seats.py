"""Putting people in seats and taking them out, with the log entries and news that go with that."""

from dataclasses import replace

from donka_protocol import events
from donka_protocol.cards import Seat
from donka_server.history import log
from donka_server.table import latecomers
from donka_server.table.lookups import Note
from donka_server.table.presence import DROPPED, HERE
from donka_server.table.seating import Person
from donka_server.table.state import Draft


def take(draft: Draft, seat: Seat, person: Person) -> None:
    latecomers.withdraw(draft, person.id)
    joined = events.Joined(seat, draft.lookups.name_of(person.id))
    draft.reseat(draft.state.seating.put(seat, person), joined)
    latecomers.make_way(draft, seat)
    if draft.state.is_running:
        draft.log(log.SeatChanged(seat, person.sitter))


def seat_latecomers(draft: Draft) -> None:
    for latecomer in draft.state.seating.latecomers:
        if latecomer.id in draft.viewers:
            person = Person(latecomer.id, HERE, draft.viewers[latecomer.id])
        else:
            person = Person(latecomer.id, DROPPED, absence=draft.absence())
        take(draft, latecomer.seat, person)


def vacate(draft: Draft, seat: Seat, removed: bool = False, by: str | None = None) -> None:
    """Someone who is `removed` has not given up. `by` is a host who removes a connected player."""
    seating = draft.state.seating
    person = seating.people[seat]
    vacated = (
        seating.give_to_bot(seat, draft.names) if draft.state.match else seating.put(seat, None)
    )
    draft.reseat(vacated, events.Left(seat, draft.lookups.name_of(person.id)))
    draft.went.append(person.id)
    if draft.state.is_running:
        draft.log(log.SeatChanged(seat, vacated.sitters[seat], removed, by))


def note_loss(draft: Draft, seat: Seat, removed: bool) -> None:
    """Leaves news for a person who is about to lose their seat, in case they do not hear of it."""
    state, won = draft.state, draft.state.game.winner
    winner = state.match.sitters[won] if state.match and won is not None else None
    note = Note("removed" if removed else "left_behind", state.title, winner)
    draft.news.append((state.seating.people[seat].id, note))


def hand_over(draft: Draft, old: str, new: str) -> None:
    """Gives a player's place to the one into whom they are merged, who must have none here."""
    seating = draft.state.seating
    late = tuple(replace(each, id=new) if each.id == old else each for each in seating.latecomers)
    draft.reseat(
        replace(seating, maker=new if seating.maker == old else seating.maker, latecomers=late)
    )
    if (seat := seating.seat_by_player.get(old)) is not None:
        draft.reseat(draft.state.seating.update(seat, id=new))
        if draft.state.is_running:
            draft.log(log.SeatChanged(seat, draft.state.seating.sitters[seat], removed=True))
