"""The page of a deal in progress."""

from donka_client.page import Action, Felt, Page, Place, Text, Tone
from donka_client.table.advice import advise
from donka_client.table.hand import Hand
from donka_client.table.narration import trick_taken
from donka_client.table.playback import Beat
from donka_client.table.roster import Roster, awaits_only_bots, is_stood_in_for
from donka_client.text import places, play
from donka_client.text.cards import SUIT_NAMES
from donka_client.text.words import Words
from donka_protocol import events
from donka_protocol.cards import PASS_SIZE, QUEEN_OF_SPADES, TWO_OF_CLUBS, Seat, of_suit
from donka_protocol.views import View


def felt_page(t: Words, beat: Beat, hand: Hand, offers: list[Action], solo: bool) -> Page:
    view, roster = beat.view, Roster(t, beat.view)
    last = view.tricks[-1] if view.tricks else None
    ready_to_pass = hand.may_pass and len(hand.chosen) == PASS_SIZE
    pass_label = t(play.PASS_BUTTON, direction=t(play.DIRECTIONS[view.direction]))
    status = _status(t, beat, hand)
    return Page(
        title=t.joined(
            t(play.FINAL_DEAL) if view.last_deal else t(play.DEAL, n=view.deal),
            t(play.PRACTICE) if view.retry else t(places.TO_TARGET, n=view.rules.target),
            "" if solo or view.retry else t(play.TABLE, id=view.table),
            t(play.WATCHING) if view.seat is None else "",
        ),
        corner="" if view.phase == "passing" else _state_of_play(t, view),
        felt=Felt(
            places=[_place(t, beat, seat) for seat in roster.clockwise],
            hand=hand.picture(),
            last_trick=last.cards if last else (),
            last_taker=roster.name(last.winner) if last else "",
            passed=view.passed,
            received=view.received,
            passing=pass_label if view.phase == "passing" else "",
            send_pass=hand.confirm if ready_to_pass else None,
            moon=_moon(t, beat),
        ),
        blocks=_said_before_a_move(t, view, hand),
        offers=offers,
        status=status,
        step=hand.step,
        confirm=hand.confirm,
        social=True,
        chapter=(view.game, view.deal, view.phase == "passing", len(view.tricks)),
    )


def _place(t: Words, beat: Beat, seat: Seat) -> Place:
    view, roster, trick = beat.view, Roster(t, beat.view), beat.trick
    player = view.players[seat]
    card = dict(trick.plays).get(seat) if trick else None
    winning = trick is not None and card is not None and card == trick.best_card
    note = ""
    if view.phase == "passing" and seat not in view.waiting_for:
        note = t(play.HAS_PASSED)
    elif winning and beat.stage != "live":
        note = t(play.TAKES)
    elif trick and trick.leader == seat and card:
        note = t(play.LED)
    # While the 13th trick is held in sight, the view's totals already include this deal.
    scored = view.scores[-1][seat] if view.trick is None and view.tricks and view.scores else 0
    return Place(
        name=roster.name(seat),
        tag=roster.tag(seat),
        absent=player is not None and (player.stand_in or not player.connected),
        awaited=beat.stage == "live" and seat in view.waiting_for,
        note=note,
        points=view.points[seat],
        total=view.totals[seat] - scored,
        card=card,
        winning=winning,
    )


def _state_of_play(t: Words, view: View) -> str:
    hearts = play.HEARTS_BROKEN if view.hearts_broken else play.HEARTS_WHOLE
    return t.joined(t(hearts), whereabouts_of_queen(t, view))


def whereabouts_of_queen(t: Words, view: View) -> str:
    for trick in view.tricks:
        if QUEEN_OF_SPADES in trick.cards:
            return t(play.QUEEN_TAKEN, name=Roster(t, view).name(trick.winner))
    if view.trick and QUEEN_OF_SPADES in view.trick.cards:
        return t(play.QUEEN_DOWN)
    return t(play.QUEEN_MINE if QUEEN_OF_SPADES in view.hand else play.QUEEN_OUT)


def _moon(t: Words, beat: Beat) -> list[str]:
    for event in beat.events:
        if isinstance(event, events.Moon):
            effect = play.MOON_ADDS if beat.view.rules.moon == "add" else play.MOON_SUBTRACTS
            return [t(play.SHOT_MOON, name=Roster(t, beat.view).name(event.seat)), t(effect)]
    return []


def _status(t: Words, beat: Beat, hand: Hand) -> Text:
    """A "faint" one repeats what the narration has told, and is left unsaid in plain mode."""
    view, roster = beat.view, Roster(t, beat.view)
    if beat.stage == "moon":
        return Text("")
    if beat.stage == "taken":
        trick = view.tricks[-1]
        points = sum(map(view.rules.value, trick.cards))
        return Text(trick_taken(t, roster.name(trick.winner), points), "faint")
    if is_stood_in_for(view):
        return Text(t(play.BOT_FOR_YOU), "bad")
    if view.decided and view.seat is not None:
        return Text(t(play.PLAYING_OUT), "faint")
    if hand.hint and not t.spoken and (hand.may_play or hand.chosen == hand.hint.cards):
        return Text(advise(t, hand.hint, roster.name), "good")
    if hand.may_pass or hand.may_play:
        return Text(what_is_due(t, view, hand), "strong")
    awaited = roster.others_awaited()
    if not awaited or hand.is_sending:
        return Text("")
    tone: Tone = "faint" if awaits_only_bots(view) else "plain"
    return Text(t(play.WAITING_FOR, names=roster.names(awaited)), tone)


def what_is_due(t: Words, view: View, hand: Hand) -> str:
    if view.phase == "passing":
        name = Roster(t, view).pass_target()
        if len(hand.chosen) == PASS_SIZE:
            return t(play.CONFIRM_PASS, cards=hand.chosen, name=name)
        return t(play.CHOOSE_PASS, direction=t(play.DIRECTIONS[view.direction]), name=name)
    if not view.trick or not view.trick.cards:
        return t(play.TURN_OPEN if TWO_OF_CLUBS in view.hand else play.TURN_LEAD)
    suit = view.trick.cards[0].suit
    if of_suit(view.hand, suit):
        return t(play.TURN_FOLLOW, suit=t(play.ONE_OF_SUIT[suit]))
    return t(play.TURN_DISCARD, suit=t(SUIT_NAMES[suit]))


def _said_before_a_move(t: Words, view: View, hand: Hand) -> list[Text]:
    """What someone who cannot see the felt needs in order to choose."""
    if not t.spoken or view.decided or not (hand.may_pass or hand.may_play):
        return []
    lines = []
    if not view.tricks or len(view.legal) == len(view.hand):
        lines.append(Text(t(play.YOUR_CARDS, cards=t.hand(view.hand))))
    if 0 < len(view.legal) < len(view.hand):
        lines.append(Text(t(play.MAY_PLAY, cards=t.hand(view.legal))))
    return lines
