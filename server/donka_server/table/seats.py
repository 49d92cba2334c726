"""Putting people in seats and taking them out, with the log entries and news that go with that."""

from dataclasses import replace

from donka_protocol import events
from donka_protocol.cards import Seat
from donka_protocol.people import SeatLost
from donka_server.history import log
from donka_server.table import latecomers
from donka_server.table.seating import Bot, Occupant, Person, is_bots_name
from donka_server.table.state import Draft


def as_sitter(occupant: Occupant) -> log.Sitter:
    assert occupant is not None
    return log.Sitter(occupant.name, occupant.id if isinstance(occupant, Person) else None)


def take(draft: Draft, seat: Seat, person: Person) -> None:
    latecomers.withdraw(draft, person.id)
    draft.reseat(draft.state.seating.put(seat, person), events.Joined(seat, person.name))
    latecomers.make_way(draft, seat)
    if draft.state.is_running:
        draft.log(log.SeatChanged(seat, as_sitter(person)))
    _rename_namesake_bot(draft, person.name)


def seat_latecomers(draft: Draft) -> None:
    for latecomer in draft.state.seating.latecomers:
        viewer = draft.viewers.get(latecomer.id)
        since, absence = (viewer.connected_since, None) if viewer else (None, draft.absence())
        take(draft, latecomer.seat, Person(latecomer.id, latecomer.name, since, absence))


def vacate(draft: Draft, seat: Seat, removed: bool = False, by: str | None = None) -> None:
    """Someone who is `removed` has not given up. `by` is a host who removes a connected player."""
    seating = draft.state.seating
    person = seating.people[seat]
    vacated = seating.give_to_bot(seat) if draft.state.match else seating.put(seat, None)
    draft.reseat(vacated, events.Left(seat, person.name))
    draft.went.append(person.id)
    if draft.state.is_running:
        draft.log(log.SeatChanged(seat, as_sitter(vacated.occupants[seat]), removed, by))


def note_loss(draft: Draft, seat: Seat, removed: bool) -> None:
    """Leaves news for a person who is about to lose their seat, in case they do not hear of it."""
    state, winner = draft.state, draft.state.game.winner
    name = state.match.sitters[winner].name if state.match and winner is not None else None
    draft.news.append((state.seating.people[seat].id, SeatLost(state.settings.name, removed, name)))


def rename(draft: Draft, player: str, name: str) -> None:
    state = draft.state
    tally = tuple(replace(row, name=name) if row.id == player else row for row in state.tally)
    draft.state = replace(state, tally=tally)
    for latecomer in [each for each in state.seating.latecomers if each.id == player]:
        latecomers.promise(draft, replace(latecomer, name=name))
    if (seat := state.seating.seat_by_player.get(player)) is not None:
        _rename_occupant(draft, seat, name)
        _rename_namesake_bot(draft, name)


def _rename_namesake_bot(draft: Draft, name: str) -> None:
    seating = draft.state.seating
    for seat, bot in enumerate(seating.occupants):
        if isinstance(bot, Bot) and is_bots_name(bot.name, name):
            _rename_occupant(draft, seat, seating.free_bot_name())


def _rename_occupant(draft: Draft, seat: Seat, name: str) -> None:
    seating = draft.state.seating
    occupant = seating.occupants[seat]
    assert occupant is not None
    draft.reseat(seating.put(seat, replace(occupant, name=name)))
    if draft.state.is_running:
        draft.log(log.Renamed(seat, name, as_sitter(occupant).player))
