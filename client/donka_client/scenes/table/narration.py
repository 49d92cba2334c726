"""Tells what happened, a sentence at a time."""

from donka_client.scenes.describe import SeatNames, describe_rules, trick_taken
from donka_client.scenes.table.playback import Beat
from donka_client.scenes.table_kind import TableKind
from donka_client.scenes.table_state import is_host
from donka_client.text import play
from donka_client.text.words import Words
from donka_client.ui.stack import Ui
from donka_protocol import events
from donka_protocol.cards import QUEEN_OF_SPADES
from donka_protocol.views import View


def narrate(ui: Ui, beat: Beat, kind: TableKind) -> None:
    for event in beat.events:
        _of_cards(ui, beat, event)
        if text := _of_people(ui.t, beat.view, kind, event):
            ui.tell(text)


def _of_cards(ui: Ui, beat: Beat, event: events.Event) -> None:
    """A browser gives some moments a sound. Each of them is also told in words."""
    t, view, seats = ui.t, beat.view, SeatNames(ui.t, beat.view)
    match event:
        case events.Dealt(deal, "none"):
            ui.tell(t(play.DEALT_NO_PASS, n=deal), "deal")
        case events.Dealt(deal, direction):
            ui.tell(t(play.DEALT, n=deal, direction=t(play.DIRECTIONS[direction])), "deal")
        case events.Passed(seat) if seat == view.seat:
            ui.tell(t(play.YOU_PASSED, cards=view.passed), "narration")
        case events.Exchanged() if view.received:
            source = seats.pass_source()
            ui.tell(t(play.YOU_RECEIVED, name=source, cards=view.received), "narration")
        case events.Played(seat, card):
            phrase = play.LED_CARD if beat.trick and beat.trick.leader == seat else play.PLAYED_CARD
            ui.tell(t(phrase, name=seats.name(seat), card=card), "narration")
        case events.HeartsBroken():
            ui.tell(t(play.BROKE_HEARTS), "deal")
            ui.ring("hearts")
        case events.TrickTaken(seat, points):
            ui.tell(trick_taken(t, seats.name(seat), points), "narration")
            if view.tricks and QUEEN_OF_SPADES in view.tricks[-1].cards:
                ui.tell(t(play.TOOK_QUEEN, name=seats.name(seat)), "deal")
                ui.ring("queen")
        case events.Moon(seat):
            ui.tell(t(play.SHOT_MOON, name=seats.name(seat)), "deal")
            ui.ring("moon")
        case events.Scored(scores):
            each = (t(play.POINTS_OF, name=seats.name(s), n=scores[s]) for s in seats.clockwise)
            ui.tell(t(play.DEAL_SCORED, n=view.deal, scores=", ".join(each)), "narration")


def _of_people(t: Words, view: View, kind: TableKind, event: events.Event) -> str | None:
    name_of = SeatNames(t, view).proper_name
    match event:
        case events.Ready(seat) if view.phase == "over" and seat != view.seat and kind.is_hosted:
            return t(play.WANTS_REMATCH, name=name_of(seat))
        case events.LastDeal():
            return t(play.LAST_DEAL_CALLED)
        case events.Configured() if not is_host(view):
            return t(play.CONFIGURED, rules=describe_rules(t, view, kind))
        case events.Joined(seat, name) if seat != view.seat:
            return t(play.JOINED, name=name)
        case events.Left(_, name):
            return t(play.LEFT, name=name)
        case events.Away(seat):
            return t(play.WENT_AWAY, name=name_of(seat))
        case events.Back(seat) if seat != view.seat:
            return t(play.CAME_BACK, name=name_of(seat))
        case events.StandIn(seat) if seat != view.seat:
            return t(play.STAND_IN, name=name_of(seat))
        case events.Resumed(seat):
            return t(play.RESUMED, name=SeatNames(t, view).name(seat))
        case events.ChangedSeat(_, to):
            return t(play.CHANGED_SEAT, name=SeatNames(t, view).name(to), n=to + 1)
        case events.TimedOut(seat):
            return t(
                play.YOUR_TIME_RAN_OUT if seat == view.seat else play.TIMED_OUT, name=name_of(seat)
            )
        case events.Undone(seat):
            return t(play.UNDONE, name=SeatNames(t, view).name(seat))
        case events.Substituted():
            return t(play.SUBSTITUTED)
        case events.Watching(name) if name in (each.name for each in view.joining):
            return t(play.JOINING, names=name)
        case events.Watching(name):
            return t(play.IS_WATCHING, name=name)
    return None
