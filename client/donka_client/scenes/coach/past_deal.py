"""A reviewed deal, taken apart into its steps: the pass, and each trick."""

from donka_client.scenes.coach.advice import sentences
from donka_client.scenes.coach.decision import as_at_table
from donka_client.scenes.describe import SeatNames, trick_taken
from donka_client.text import review
from donka_client.text.words import Words
from donka_client.ui.page import Block, Grid, Page, Text
from donka_protocol import replies
from donka_protocol.cards import SEATS, Cards, Seat, in_order
from donka_protocol.coaching import Line, Verdict
from donka_protocol.views import PASS_OFFSET, GameView, TakenTrick, Trick, View

THE_PASS = 0
"""The step before trick 1, numbered as a verdict numbers it."""


class PastDeal:
    def __init__(self, t: Words, reviewed: replies.Review) -> None:
        self._t, self._review, self._seat = t, reviewed, reviewed.seat
        self._seats = SeatNames(t, self.view_at(THE_PASS))

    def view_at(self, step: int) -> View:
        """What the seat saw just before its move."""
        reviewed, seat = self._review, self._seat
        tricks, trick = reviewed.tricks[: max(step - 1, 0)], None
        if step != THE_PASS:
            whole = reviewed.tricks[step - 1]
            trick = Trick(whole.leader, whole.cards[: self._place_in(whole)])
        game = GameView(
            phase="playing" if trick else "passing",
            rules=reviewed.rules,
            deal=reviewed.deal,
            direction=reviewed.direction,
            tricks=tricks,
            trick=trick,
            points=tuple(sum(self._points(t) for t in tricks if t.winner == s) for s in SEATS),
            totals=reviewed.totals,
            seat=seat,
            hand=self._held(seat, step),
            passed=reviewed.passes[seat] if trick else (),
            received=reviewed.passes[seat - PASS_OFFSET[reviewed.direction]] if trick else (),
        )
        return as_at_table(game, reviewed)

    def move_at(self, step: int) -> Cards:
        if step == THE_PASS:
            return self._review.passes[self._seat]
        trick = self._review.tricks[step - 1]
        return (trick.cards[self._place_in(trick)],)

    def what_was_hidden(self, step: int) -> list[Block]:
        """How the trick went on, and the other three hands as they were at the seat's move."""
        t, seats, passes = self._t, self._seats, self._review.passes
        down, rows = self.view_at(step).trick, []
        blocks: list[Block] = [Text(t(review.UNKNOWN), "faint")]
        if down:
            blocks.append(Text(self._rest_of(self._review.tricks[step - 1])))
        for seat in seats.clockwise[1:]:
            if held := [c for c in self._held(seat, step) if not (down and c in down.cards)]:
                passed = [] if down else [t(review.PASSED, cards=passes[seat])]
                suits = (ranks and f"{suit} {ranks}" for suit, ranks in t.by_suit(held).items())
                rows.append((seats.name(seat), *suits, *passed))
                facts = {"name": seats.name(seat), "cards": t.hand(held), "passed": passes[seat]}
                said = t(review.HELD if down else review.HELD_AND_PASSED, **facts)
                blocks.append(Text(said, only="heard"))
        return [*blocks, Grid((), rows, numbers=False, only="seen")] if rows else blocks[1:]

    def line_page(self, verdict: Verdict, line: Line) -> Page:
        t, seat = self._t, self._seat
        rows = [
            (t(review.TRICK, n=number), self._seats.plays(trick), self._taken_in_short(trick))
            for number, trick in enumerate(line.tricks, 1)
            if number >= verdict.trick
        ]
        score = t(review.LINE_SCORE, n=line.scores[seat], real=self._review.scores[seat])
        return Page(
            title=t(review.WHAT_IF, best=verdict.best),
            blocks=[
                Text(t(review.ONE_WAY), "faint"),
                Grid((), rows, numbers=False),
                Text(score, "strong"),
            ],
        )

    def _held(self, seat: Seat, step: int) -> Cards:
        """A hand before a trick is just the cards that it went on to play."""
        if step == THE_PASS:
            return self._review.hands[seat]
        return in_order(dict(trick.plays)[seat] for trick in self._review.tricks[step - 1 :])

    def _place_in(self, trick: Trick) -> int:
        return (self._seat - trick.leader) % 4

    def _points(self, trick: Trick) -> int:
        return sum(map(self._review.rules.value, trick.cards))

    def _rest_of(self, trick: TakenTrick) -> str:
        t, seats = self._t, self._seats
        later = Trick((self._seat + 1) % 4, trick.cards[self._place_in(trick) + 1 :])
        then = t(review.THEN, plays=seats.plays(later)) if later.cards else ""
        return sentences(then, trick_taken(t, seats.name(trick.winner), self._points(trick)))

    def _taken_in_short(self, trick: TakenTrick) -> str:
        taken = self._t(review.TAKER, name=self._seats.name(trick.winner))
        return f"{taken} {points:+}" if (points := self._points(trick)) else taken
