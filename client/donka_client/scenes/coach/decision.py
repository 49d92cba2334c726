"""One decision on a page: the verdict on it, and what its maker could know."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from donka_client.scenes.card_counting import cards_played, remembered
from donka_client.scenes.coach.advice import (
    NameOf,
    cost_labels,
    figures,
    loss,
    missed_moon,
    plainly,
    sentences,
    weighed,
)
from donka_client.scenes.describe import SeatNames
from donka_client.text import coach, forms, hints, menus, play, review
from donka_client.text.words import Words
from donka_client.ui.page import Block, CardRow, ShownCard, Text
from donka_protocol import replies
from donka_protocol.cards import QUEEN_OF_SPADES, Cards, in_order
from donka_protocol.coaching import Verdict
from donka_protocol.views import GameView, Player, Trick, View


def as_at_table(game: GameView, people: replies.Review | replies.Puzzle) -> View:
    """A past position, in the form that the table's pages and words are made from."""
    players = tuple(
        Player(name=name, bot=is_bot, connected=True, stand_in=False)
        for name, is_bot in zip(people.names, people.is_bot, strict=True)
    )
    return View(
        **vars(game),
        players=players,
        waiting_for=(game.seat or 0,),
        game=people.game,
        table="",
        name="",
        prepared=False,
        seq=0,
        host=None,
    )


def step_name(t: Words, step: int) -> str:
    return t(review.TRICK, n=step) if step else t(review.THE_PASS)


def on_a_page(
    t: Words, view: View, seats: SeatNames, move: Cards, verdict: Verdict | None, in_full: bool
) -> list[Block]:
    """The verdict, and the position with the `move` that was made. Unless `in_full`, it has plain
    words and no figures."""
    said = judgement(t, verdict, seats.name, in_full) if verdict else [Text(t(review.NOT_JUDGED))]
    blocks: list[Block] = [*said, Text(t(review.KNOWN), "faint")]
    if view.trick:
        trick = Trick(view.trick.leader, (*view.trick.cards, *move))
        blocks.append(trick_row(t, seats, trick, move, step_name(t, len(view.tricks) + 1)))
    shown = verdict if in_full else verdict and replace(verdict, costs=())
    blocks.append(_hand_row(t, view, seats, move, shown))
    if facts := worth_knowing(t, view, seats, bool(verdict and verdict.measure == "chance")):
        blocks.append(Text(t.joined(*facts), only="seen"))
    return [*blocks, *(Text(f"{fact}.", only="heard") for fact in facts)]


def judgement(t: Words, verdict: Verdict, name_of: NameOf, in_full: bool = True) -> list[Text]:
    """The verdict on a move, its one reason and, `in_full`, its figures."""
    cards = {"chosen": verdict.chosen, "best": verdict.best}
    if verdict.mistake:
        phrase = review.WAS_MISTAKE if in_full else review.NOT_THE_BEST
        lines = [
            Text(t(phrase, loss=loss(t, verdict), **cards), "bad"),
            Text(sentences(plainly(t, verdict, name_of), missed_moon(t, verdict)), "strong"),
        ]
    elif verdict.same_as is not None:
        lines = [Text(t(review.SAME_ERROR, where=step_name(t, verdict.same_as).lower(), **cards))]
    elif verdict.chosen != verdict.best:
        is_equal = verdict.reason and verdict.reason.code == "about_equal"
        phrase = coach.CLOSE["about_equal" if is_equal else "unclear"]
        lines = [Text(weighed(t, phrase, verdict, verdict.chosen))]
    else:
        lines = [Text(plainly(t, verdict, name_of, hints.RIGHT), "good")]
    if in_full and verdict.differences and verdict.same_as is None:
        lines.append(Text(figures(t, verdict, name_of)))
    return lines


def trick_row(t: Words, seats: SeatNames, trick: Trick, marked: Cards, label: str = "") -> CardRow:
    shown, said = [], []
    for seat, card in trick.plays:
        shown.append(ShownCard(card, seats.name(seat), _face(played=card in marked)))
        phrase = play.LED_CARD if seat == trick.leader else play.PLAYED_CARD
        said.append(t(phrase, name=seats.name(seat), card=card))
    return CardRow(label, shown, sentences(*said))


def _hand_row(
    t: Words, view: View, seats: SeatNames, chosen: Cards, verdict: Verdict | None
) -> CardRow:
    costs = cost_labels(t, verdict) if verdict else {}
    better = verdict.best if verdict and verdict.mistake else ()
    name = seats.name(seats.clockwise[0])
    said = [
        t(play.YOUR_CARDS if seats.is_mine else review.HELD, name=name, cards=t.hand(view.hand))
    ]
    if view.trick is None:
        said.append(t(review.PASSED, name=name, cards=chosen))
    if verdict and costs:
        each = "; ".join(f"{t.card(card)} {labels[0]}" for card, labels in costs.items())
        said.append(f"{t(coach.COSTS[verdict.measure])}: {each}.")
    shown = [
        ShownCard(
            card,
            costs[card][0] if card in costs else "",
            _face(card in chosen, card in better, dimmed=bool(costs) and card not in costs),
        )
        for card in in_order(view.hand)
    ]
    return CardRow(t(review.YOUR_CARDS) if seats.is_mine else name, shown, sentences(*said))


def _face(
    played: bool, better: bool = False, dimmed: bool = False
) -> Literal["plain", "dimmed", "played", "better"]:
    return "played" if played else "better" if better else "dimmed" if dimmed else "plain"


def worth_knowing(t: Words, view: View, seats: SeatNames, with_totals: bool) -> list[str]:
    if view.trick is None:
        facts = [t(review.PASS_GOES_TO, name=seats.pass_target())]
    else:
        is_out = QUEEN_OF_SPADES not in (*view.hand, *cards_played(view))
        facts = [
            *([t(play.CARD_OUT, card=QUEEN_OF_SPADES)] if is_out else []),
            *remembered(t, view),
        ]
    if any(view.points):
        facts.append(t(review.POINTS_SO_FAR, points=_by_seat(seats, view.points, skip_zero=True)))
    return [*facts, totals(t, view, seats)] if with_totals else facts


def totals(t: Words, view: View, seats: SeatNames) -> str:
    deals = view.rules.deals
    game = t(forms.OF_DEALS if deals else menus.TO_TARGET, n=deals or view.rules.target)
    return t(review.TOTALS, game=game, totals=_by_seat(seats, view.totals))


def _by_seat(seats: SeatNames, numbers: Sequence[int], skip_zero: bool = False) -> str:
    shown = [seat for seat in seats.clockwise if numbers[seat] or not skip_zero]
    return ", ".join(f"{seats.name(seat)} {numbers[seat]}" for seat in shown)
