"""What everyone may see of a table. Cards reach a view only through `engine.view`."""

from collections import Counter
from dataclasses import fields
from itertools import combinations
from operator import attrgetter

from donka_protocol.cards import SEATS
from donka_protocol.views import Finisher, Latecomer, Listing, Player, Rivalry, Stall, View, Wins
from donka_server.engine.view import public_view
from donka_server.history.sitters import names_of
from donka_server.table import play
from donka_server.table.clock import Timing
from donka_server.table.lookups import Lookups
from donka_server.table.seating import Occupant, Person
from donka_server.table.state import Draft, TableState

_LISTED_FIELDS = [field.name for field in fields(Listing)]
listed = attrgetter(*_LISTED_FIELDS)
"""Gives the values that a view has in common with its listing."""


def table_view(draft: Draft, timing: Timing, seq: int, stalled: Stall | None) -> View:
    """The draft is only read, for the table's state and for all that a table can look up."""
    state, lookups, now = draft.state, draft.lookups, draft.now
    settings, seating, match, game = state.settings, state.seating, state.match, state.game
    can_be_rated = not state.is_running and play.can_be_rated(draft)
    unfinished_rated = play.unfinished_rated(draft) if can_be_rated else None
    is_prepared = draft.dealer.is_prepared(state.deals_dealt)
    spectators = draft.viewers.keys() - seating.seat_by_player
    joining = [Latecomer(one.id, lookups.name_of(one.id), one.seat) for one in seating.latecomers]
    names = names_of(seating.sitters, lookups.name_of, [one.name for one in joining])
    # Once a game is over, the rules that matter are those of the rematch.
    return View(
        **vars(public_view(game)) | vars(settings) | state.kind.view_fields(match, lookups.name_of),
        table=state.id,
        name=lookups.title_of(state.title),
        kind=state.kind.tag,
        prepared="prepared" in match.marks if match else is_prepared,
        rated=match.is_rated if match else can_be_rated and not unfinished_rated,
        unfinished_rated=unfinished_rated,
        seq=seq,
        players=tuple(map(_player, seating.occupants, names)),
        spectators=tuple(sorted(map(lookups.name_of, spectators))),
        joining=tuple(joining),
        tally=_tally(state, lookups) if state.winners else (),
        rivalries=() if state.is_running else _rivalries(state, lookups),
        host=state.host,
        game=match.id if match else None,
        began=state.began_at,
        waiting_for=state.waiting_for,
        overdue=timing.overdue(state, now),
        time_left=_time_left(timing, now) if settings.clock else (),
        paused=state.is_paused,
        stalled=stalled,
        undo=state.moves_to_undo > 0,
        tied=game.phase == "scored" and game.is_tied,
        finishers=_finishers(state, lookups),
    )


def listing(view: View) -> Listing:
    return Listing(**{name: getattr(view, name) for name in _LISTED_FIELDS})


def _time_left(timing: Timing, now: float) -> tuple[float | None, ...]:
    countdowns = map(timing.countdowns.get, SEATS)
    return tuple([countdown.shown(now) if countdown else None for countdown in countdowns])


def _player(occupant: Occupant, name: str) -> Player | None:
    if isinstance(occupant, Person):
        here, stand_in = occupant.connected, occupant.stand_in
        return Player(id=occupant.id, name=name, bot=False, connected=here, stand_in=stand_in)
    return Player(name=name, bot=True, connected=True, stand_in=False) if name else None


def _finishers(state: TableState, lookups: Lookups) -> tuple[Finisher, ...]:
    if state.match is None or state.is_running:
        return ()
    sitters = [each.as_now(lookups.who) for each in state.match.sitters]
    names = names_of(sitters, lookups.name_of)
    return tuple(Finisher(id=s.player, name=name) for s, name in zip(sitters, names, strict=True))


def _tally(state: TableState, lookups: Lookups) -> tuple[Wins, ...]:
    wins = Counter(each.as_now(lookups.who) for each in state.winners)
    sitters = [*state.seating.sitters, *wins]
    names = dict(zip(sitters, names_of(sitters, lookups.name_of), strict=True))
    return tuple(Wins(id=s.player, name=names[s], wins=count) for s, count in wins.most_common())


def _rivalries(state: TableState, lookups: Lookups) -> tuple[Rivalry, ...]:
    pairs = combinations(state.seating.people.items(), 2)
    found = (Rivalry(a, b, *lookups.head_to_head(one.id, two.id)) for (a, one), (b, two) in pairs)
    return tuple(each for each in found if each.games)
