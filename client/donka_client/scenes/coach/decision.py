"""One decision on a page: the verdict on it, and what its maker could know."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from donka_client.scenes.coach.advice import (
    contrast,
    cost_labels,
    explain,
    loss,
    missed_moon,
    plainly,
    sentences,
)
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.memory import cards_played, remembered
from donka_client.text import coach, hints, play, review
from donka_client.text.words import Words
from donka_client.ui.page import Block, CardRow, ShownCard, Text
from donka_protocol import replies
from donka_protocol.cards import QUEEN_OF_SPADES, Card, Cards, in_order
from donka_protocol.coaching import Advice, Verdict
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


def on_a_page(t: Words, view: View, verdict: Verdict, in_full: bool) -> list[Block]:
    """The verdict and the position. Unless `in_full`, it has plain words and no figures."""
    if in_full:
        return [*judgement(t, view, verdict), *what_was_known(t, view, verdict.chosen, verdict)]
    said = judgement(t, view, verdict)[:1]
    if verdict.mistake:
        advice = Advice(
            cards=verdict.best,
            reason=verdict.reason,
            differences=verdict.differences,
            rules=verdict.rules,
        )
        better = plainly(t, advice, SeatNames(t, view).name, hints.BETTER)
        said = [
            Text(t(review.NOT_THE_BEST, chosen=verdict.chosen), "bad"),
            Text(sentences(better, missed_moon(t, verdict, view.rules)), "strong"),
        ]
    return [*said, *what_was_known(t, view, verdict.chosen, replace(verdict, costs=()))]


def judgement(t: Words, view: View, verdict: Verdict) -> list[Block]:
    name_of, code = SeatNames(t, view).name, verdict.reason and verdict.reason.code
    idea = explain(t, verdict.reason, name_of)
    difference = contrast(t, verdict.best, verdict.rather_than, verdict.differences, name_of)
    cards = {"chosen": verdict.chosen, "best": verdict.best}
    if verdict.mistake:
        said = sentences(t(review.WAS_MISTAKE, loss=loss(t, verdict)), t(review.BETTER, **cards))
        if not (verdict.differences or verdict.reason):
            difference = t(review.NO_ONE_CAUSE)
        lines = [
            Text(said, "bad"),
            Text(missed_moon(t, verdict, view.rules), "strong", bullet=True),
            Text(idea, "strong", bullet=True),
            Text(difference, bullet=True),
        ]
    elif verdict.same_as is not None:
        where = t(review.TRICK, n=verdict.same_as) if verdict.same_as else t(review.THE_PASS)
        lines = [Text(t(review.SAME_ERROR, where=where.lower(), **cards))]
    elif verdict.chosen != verdict.best:
        lines = [Text(t(review.WAS_EQUAL if code == "about_equal" else review.WAS_CLOSE, **cards))]
    elif code in ("about_equal", "unclear"):
        lines = [Text(t(review.WAS_BEST, **cards), "good")]
    else:
        said = t(review.WAS_RIGHT, **cards)
        lines = [Text(said, "good"), Text(idea, bullet=True), Text(difference, bullet=True)]
    return [line for line in lines if line.text]


def what_was_known(t: Words, view: View, chosen: Cards, verdict: Verdict | None) -> list[Block]:
    blocks: list[Block] = [Text(t(review.KNOWN), "faint")]
    if view.trick:
        blocks.append(_trick_row(t, view, Trick(view.trick.leader, (*view.trick.cards, *chosen))))
    blocks.append(_hand_row(t, view, chosen, verdict))
    if facts := worth_knowing(t, view, with_totals=bool(verdict and verdict.measure == "chance")):
        blocks.append(Text(t.joined(*facts), only="seen"))
    return [*blocks, *(Text(f"{fact}.", only="heard") for fact in facts)]


def _trick_row(t: Words, view: View, trick: Trick) -> CardRow:
    seats = SeatNames(t, view)
    shown = [
        ShownCard(card, seats.name(seat), _face(played=seat == view.seat))
        for seat, card in trick.plays
    ]
    said = [
        t(
            play.LED_CARD if seat == trick.leader else play.PLAYED_CARD,
            name=seats.name(seat),
            card=card,
        )
        for seat, card in trick.plays
    ]
    return CardRow(t(review.TRICK, n=len(view.tricks) + 1), shown, sentences(*said))


def _hand_row(t: Words, view: View, chosen: Cards, verdict: Verdict | None) -> CardRow:
    costs: dict[Card, Sequence[str]] = {}
    better: Cards = ()
    said = [t(play.YOUR_CARDS, cards=t.hand(view.hand))]
    if view.trick is None:
        said.append(t(play.YOU_PASSED, cards=chosen))
    if verdict:
        advice = Advice(cards=verdict.best, costs=verdict.costs, measure=verdict.measure)
        costs, better = {**cost_labels(t, advice)}, verdict.best if verdict.mistake else ()
        if costs:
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
    return CardRow(t(review.YOUR_CARDS), shown, sentences(*said))


def _face(
    played: bool, better: bool = False, dimmed: bool = False
) -> Literal["plain", "dimmed", "played", "better"]:
    return "played" if played else "better" if better else "dimmed" if dimmed else "plain"


def worth_knowing(t: Words, view: View, with_totals: bool) -> list[str]:
    if view.trick is None:
        facts = [t(review.PASS_GOES_TO, name=SeatNames(t, view).pass_target())]
    else:
        is_out = QUEEN_OF_SPADES not in (*view.hand, *cards_played(view))
        facts = [*([t(play.QUEEN_OUT)] if is_out else []), *remembered(t, view)]
    if any(view.points):
        facts.append(t(review.POINTS_SO_FAR, points=_by_seat(t, view, view.points, skip_zero=True)))
    return [*facts, totals(t, view)] if with_totals else facts


def totals(t: Words, view: View) -> str:
    return t(review.TOTALS, target=view.rules.target, totals=_by_seat(t, view, view.totals))


def _by_seat(t: Words, view: View, numbers: Sequence[int], skip_zero: bool = False) -> str:
    seats = SeatNames(t, view)
    shown = [seat for seat in seats.clockwise if numbers[seat] or not skip_zero]
    return ", ".join(f"{seats.name(seat)} {numbers[seat]}" for seat in shown)
