"""The course of a table's games: starting, moving, the next deal and the rematch."""

import math
import secrets
from dataclasses import replace

from donka_protocol import events, requests
from donka_protocol.bots import LEVEL_OF
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_server.bots.levels import BotMove
from donka_server.engine import game as engine
from donka_server.engine import narration
from donka_server.history import log
from donka_server.table import seats
from donka_server.table.seating import Absence
from donka_server.table.state import Draft, TableState


def require_host(state: TableState, seat: Seat) -> None:
    if state.host != seat:
        raise Refusal(Code.NOT_HOST)


def configure(draft: Draft, seat: Seat, request: requests.Configure) -> None:
    state = draft.state
    require_host(state, seat)
    if state.is_running or state.kind.after_game != "rematch":
        raise Refusal(Code.WRONG_PHASE)
    seating = state.seating.nobody_ready()  # they agreed to other rules
    if request.seat is not None and request.seat != seat:
        if request.seat in seating.people:
            raise Refusal(Code.SEAT_TAKEN)
        seating = seating.swap(seat, request.seat)
    changes = {
        key: value for key in vars(state.settings) if (value := getattr(request, key)) is not None
    }
    if request.bots and not request.level:
        changes["level"] = LEVEL_OF[request.bots]
    if request.no_clock:
        changes["clock"] = None
    draft.state = replace(state, settings=replace(state.settings, **changes))
    draft.reseat(seating, events.Configured())
    if request.name and request.name != draft.lookups.title_of(state.title):
        draft.title = request.name, state.seating.people[seat].id


def start(draft: Draft, seat: Seat, request: requests.Start) -> None:
    require_host(draft.state, seat)
    if draft.state.match is not None:
        raise Refusal(Code.WRONG_PHASE)
    begin_game(draft)


def pass_cards(draft: Draft, seat: Seat, request: requests.Pass) -> None:
    _require_current(draft.state, request.deal)
    # The log knows a pass by its three cards, so the engine must first refuse any other number.
    engine.pass_cards(draft.state.game, seat, request.cards)
    move(draft, log.Moved(seat, request.cards))
    _forgive_time_outs(draft, seat)


def play_card(draft: Draft, seat: Seat, request: requests.Play) -> None:
    _require_current(draft.state, request.deal, request.trick)
    move(draft, log.Moved(seat, (request.card,)))
    _forgive_time_outs(draft, seat)


def move_for_bot(draft: Draft, seat: Seat, chosen: BotMove) -> None:
    match, cards = draft.state.match, chosen.cards
    if chosen.is_substitute and match and "substitute" not in match.marks:
        draft.log(log.Substituted())
        draft.events.append(events.Substituted())
    stands_in = seat in draft.state.seating.people
    move(draft, log.StandInMoved(seat, cards) if stands_in else log.Moved(seat, cards))


def move(draft: Draft, moved: log.Moved) -> None:
    before = draft.state.game.deal
    if before is None or draft.state.kind.has_stopped(draft.state.game):
        raise Refusal(Code.WRONG_PHASE)
    match = draft.log(moved)
    draft.events += narration.of_move(before, match.game, moved.seat, moved.cards)
    if match.game.winner is not None:
        won = (match.sitters[seat] for seat in match.game.winners)
        draft.state = replace(draft.state, winners=(*draft.state.winners, *won))
        seats.seat_latecomers(draft)
        for seat in draft.state.seating.people if draft.state.kind.after_game == "rematch" else ():
            draft.move(seat, "game_ends")


def undo(draft: Draft, seat: Seat, request: requests.Undo) -> None:
    state = draft.state
    if not state.settings.hints:
        raise Refusal(Code.HINTS_OFF, "Only a table with hints allows undo.")
    if len(state.seating.people) > 1:
        raise Refusal(Code.WRONG_PHASE, "Nothing can be taken back while other people have seats.")
    if not state.moves_to_undo:
        raise Refusal(Code.WRONG_PHASE, "You have no move in this deal to take back.")
    draft.log(log.Undone(state.moves_to_undo))
    draft.events.append(events.Undone(seat))
    draft.move(seat, "resumes")  # otherwise the stand-in would make the move again


def ready(draft: Draft, seat: Seat, request: requests.Ready) -> None:
    state = draft.state
    _require_current(state, request.deal)
    phase = state.game.phase
    if phase != "scored" and (phase != "over" or state.kind.after_game == "nothing"):
        raise Refusal(Code.WRONG_PHASE)
    if not state.seating.people[seat].ready:
        draft.reseat(state.seating.update(seat, ready=True, time_outs=0), events.Ready(seat))


def call_last_deal(draft: Draft, seat: Seat, request: requests.LastDeal) -> None:
    require_host(draft.state, seat)
    if not draft.state.is_running:
        raise Refusal(Code.WRONG_PHASE)
    if not draft.state.game.last_deal:
        draft.log(log.LastDealCalled(draft.state.seating.people[seat].id))
        draft.events.append(events.LastDeal())


def begin_game(draft: Draft) -> None:
    draft.reseat(draft.state.seating.fill_with_bots(draft.names))
    state = draft.state
    began = log.Began(
        secrets.token_hex(6),
        state.settings.rules,
        state.settings.level,
        state.seating.sitters,
        rated=can_be_rated(draft) and not unfinished_rated(draft),
    )
    draft.log(state.kind.beginning(began))
    deal(draft)


def deal(draft: Draft) -> None:
    seats.seat_latecomers(draft)
    state = draft.state
    for entry in state.kind.next_deal(state.deals_dealt, draft.dealer):
        draft.log(entry)
    attended = (*state.attended, tuple(state.seating.present))
    draft.state = replace(draft.state, deals_dealt=state.deals_dealt + 1, attended=attended)
    new = draft.state.game.deal
    assert new is not None
    draft.reseat(state.seating.nobody_ready(), events.Dealt(new.number, new.direction))


def go_on_if_ready(draft: Draft) -> None:
    """This runs after every change, since a departure too can be what the table waited for."""
    state = draft.state
    if state.game.phase == "scored" and state.seating.all_ready():
        deal(draft)
    elif rematch_begins_at(state, draft.grace) <= draft.now:
        _rematch(draft)


def rematch_begins_at(state: TableState, grace: float) -> float:
    """Once all who are here have said yes, it waits out the grace of any others who have not."""
    seating = state.seating
    is_possible = state.game.phase == "over" and state.kind.after_game == "rematch"
    if not (is_possible and seating.all_ready(only_present=True)):
        return math.inf
    silent = [seat for seat, who in seating.people.items() if not (who.ready or who.connected)]
    return max((seating.grace_ends(seat, grace) for seat in silent), default=-math.inf)


def can_be_rated(draft: Draft) -> bool:
    """Whether the table's choices allow its next game to be rated."""
    state = draft.state
    is_casual = state.settings.hints or draft.dealer.is_prepared(state.deals_dealt)
    return not (is_casual or state.kind.is_private)


def unfinished_rated(draft: Draft) -> str | None:
    """The table whose game keeps the next one here casual, so that no loss can be left waiting."""
    people = draft.state.seating.seat_by_player
    tables = draft.lookups.unfinished_rated(*people) if len(people) == 1 else []
    return next((table for table in tables if table != draft.state.id), None)


def _rematch(draft: Draft) -> None:
    """Someone who said yes and then dropped keeps their seat for the grace, as in a game."""
    seating = draft.state.seating
    for seat in seating.people.keys() - seating.present:
        ends = seating.grace_ends(seat, draft.grace)
        if draft.now < ends:
            absence = seating.people[seat].absence or Absence(draft.now, ends)
            draft.reseat(draft.state.seating.update(seat, absence=absence))
        else:
            seats.note_loss(draft, seat, removed=False)
            seats.vacate(draft, seat)
    begin_game(draft)


def _forgive_time_outs(draft: Draft, seat: Seat) -> None:
    if draft.state.seating.people[seat].time_outs:
        draft.reseat(draft.state.seating.update(seat, time_outs=0))


def _require_current(state: TableState, deal: int | None, trick: int | None = None) -> None:
    current = state.game.deal
    deal_now, trick_now = (current.number, len(current.tricks) + 1) if current else (0, 1)
    if deal not in (None, deal_now) or trick not in (None, trick_now):
        raise Refusal(Code.STALE)
