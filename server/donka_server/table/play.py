"""The course of a table's games: starting, moving, the next deal and the rematch."""

import secrets
from dataclasses import replace

from donka_protocol import events, requests
from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_server.bots.move import BotMove
from donka_server.engine import game as engine
from donka_server.engine import narration
from donka_server.history import log
from donka_server.history.replay import FinishedDeal
from donka_server.table.seating import Occupant, Person
from donka_server.table.state import Draft, Round, TableState


def require_host(state: TableState, seat: Seat) -> None:
    if state.host != seat:
        raise Refusal(Code.NOT_HOST)


def as_sitter(occupant: Occupant) -> log.Sitter:
    assert occupant is not None
    return log.Sitter(occupant.name, occupant.id if isinstance(occupant, Person) else None)


def configure(draft: Draft, seat: Seat, request: requests.Configure) -> None:
    state = draft.state
    require_host(state, seat)
    if state.is_running or state.is_practice:
        raise Refusal(Code.WRONG_PHASE)
    seating = state.seating.nobody_ready()  # they agreed to other rules
    if request.seat is not None and request.seat != seat:
        if request.seat in seating.people:
            raise Refusal(Code.SEAT_TAKEN)
        seating = seating.swap(seat, request.seat)
    changes = {
        key: value for key in vars(state.settings) if (value := getattr(request, key)) is not None
    }
    if request.no_clock:
        changes["clock"] = None
    draft.state = replace(state, settings=replace(state.settings, **changes))
    draft.reseat(seating, events.Configured())


def start(draft: Draft, seat: Seat) -> None:
    require_host(draft.state, seat)
    if draft.state.match is not None:
        raise Refusal(Code.WRONG_PHASE)
    _begin_game(draft)


def start_round(draft: Draft, round: Round) -> None:
    draft.state = replace(draft.state, round=round)
    draft.reseat(draft.state.seating.fill_with_bots())
    draft.log(replace(_beginning(draft.state), tournament=round.tournament, deals=len(round.deals)))
    deal(draft)


def disclose_deal(draft: Draft) -> None:
    draft.log(log.Disclosed())


def start_practice(draft: Draft, original: FinishedDeal, seat: Seat, trick: int) -> None:
    draft.reseat(draft.state.seating.fill_with_bots())
    began = replace(
        _beginning(draft.state), original=original.as_original, scores=original.end.game.scores[:-1]
    )
    for entry in original.practice_log(began, seat, trick):
        draft.log(entry)
    draft.events.append(events.Dealt(original.deal.number, original.deal.direction))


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
    if before is None:
        raise Refusal(Code.WRONG_PHASE)
    game = draft.log(moved).game
    draft.events += narration.of_move(before, game, moved.seat, moved.cards)


def undo(draft: Draft, seat: Seat) -> None:
    state = draft.state
    if not state.settings.hints:
        raise Refusal(Code.HINTS_OFF, "Only a table with hints allows undo.")
    if len(state.seating.people) > 1:
        raise Refusal(Code.WRONG_PHASE, "Nothing can be taken back while other people have seats.")
    if not state.moves_to_undo:
        raise Refusal(Code.WRONG_PHASE, "You have no move in this deal to take back.")
    draft.log(log.Undone(state.moves_to_undo))
    draft.events.append(events.Undone(seat))


def ready(draft: Draft, seat: Seat, request: requests.Ready) -> None:
    state = draft.state
    _require_current(state, request.deal)
    if state.game.phase not in ("scored", "over") or state.is_practice:
        raise Refusal(Code.WRONG_PHASE)
    if not state.seating.people[seat].ready:
        draft.reseat(state.seating.update(seat, ready=True, time_outs=0), events.Ready(seat))


def call_last_deal(draft: Draft, seat: Seat) -> None:
    require_host(draft.state, seat)
    if not draft.state.is_running:
        raise Refusal(Code.WRONG_PHASE)
    if not draft.state.game.last_deal:
        draft.log(log.LastDealCalled())
        draft.events.append(events.LastDeal())


def note_hint(draft: Draft, seat: Seat) -> None:
    draft.log(log.HintTaken(seat))


def deal(draft: Draft) -> None:
    so_far, round = draft.state.deals_dealt, draft.state.round
    if round:
        dealt = log.Dealt(round.deals[so_far], prepared=False)
        round = replace(round, attended=(*round.attended, tuple(draft.state.seating.present)))
    else:
        dealt = log.Dealt(draft.dealer.hands(so_far), draft.dealer.is_prepared(so_far))
    new = draft.log(dealt).game.deal
    assert new is not None
    draft.state = replace(draft.state, deals_dealt=so_far + 1, round=round)
    draft.reseat(draft.state.seating.nobody_ready(), events.Dealt(new.number, new.direction))


def go_on_if_ready(draft: Draft) -> None:
    """Ends every change, since a departure can be what the table was waiting for."""
    seating, phase = draft.state.seating, draft.state.game.phase
    if phase == "scored" and seating.all_ready(only_present=False):
        deal(draft)
    elif phase == "over" and not draft.state.round and seating.all_ready(only_present=True):
        for seat, person in seating.people.items():
            if not person.connected:
                draft.reseat(draft.state.seating.give_to_bot(seat), events.Left(seat, person.name))
                draft.went.append(person.id)
        _begin_game(draft)


def _forgive_time_outs(draft: Draft, seat: Seat) -> None:
    if draft.state.seating.people[seat].time_outs:
        draft.reseat(draft.state.seating.update(seat, time_outs=0))


def _require_current(state: TableState, deal: int | None, trick: int | None = None) -> None:
    current = state.game.deal
    deal_now, trick_now = (current.number, len(current.tricks) + 1) if current else (0, 1)
    if deal not in (None, deal_now) or trick not in (None, trick_now):
        raise Refusal(Code.STALE)


def _beginning(state: TableState) -> log.Began:
    sitters = tuple(map(as_sitter, state.seating.occupants))
    rules, bots = state.settings.rules, state.settings.bots
    return log.Began(secrets.token_hex(6), rules, bots, sitters, edition=log.EDITION)


def _begin_game(draft: Draft) -> None:
    draft.reseat(draft.state.seating.fill_with_bots())
    draft.log(_beginning(draft.state))
    deal(draft)
