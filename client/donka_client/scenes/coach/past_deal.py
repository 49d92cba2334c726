"""A reviewed deal, taken apart into its steps: the pass, and each trick."""

from collections.abc import Sequence

from donka_client.scenes.card_counting import SUITS_AS_HELD
from donka_client.scenes.coach.advice import sentences
from donka_client.scenes.coach.decision import as_at_table
from donka_client.scenes.describe import SeatNames, trick_taken
from donka_client.text import play, review
from donka_client.text.words import Words
from donka_client.ui.page import Block, CardText, Grid, Page, Text
from donka_protocol import replies
from donka_protocol.cards import SEATS, Card, Cards, Seat, in_order, of_suit
from donka_protocol.coaching import Line, Verdict
from donka_protocol.views import PASS_OFFSET, GameView, TakenTrick, Trick, View, scorers

THE_PASS = 0
"""The step before trick 1, numbered as a verdict numbers it."""


class PastDeal:
    def __init__(self, t: Words, reviewed: replies.Review, is_mine: bool) -> None:
        self._t, self._review, self._seat = t, reviewed, reviewed.seat
        self.seats = SeatNames(t, self.view_at(THE_PASS), is_mine)

    @property
    def footnote(self) -> str:
        """The coach speaks to whoever holds the cards, so it says who that is."""
        name = self.seats.name(self._seat)
        return "" if self.seats.is_mine else self._t(review.FROM_THE_SEAT_OF, name=name)

    def moon(self, tricks: Sequence[TakenTrick]) -> str:
        """Says who shot the moon in these tricks, if anyone did."""
        takers = scorers(tricks)
        return self._t(play.SHOT_MOON, name=self.seats.name(*takers)) if len(takers) == 1 else ""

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
        """What the others went on to do, and their hands as they were at the seat's move."""
        t, seats = self._t, self.seats
        heading = Text(t(review.UNKNOWN), "faint")
        if step == THE_PASS:
            passes = [
                t(review.PASSED, name=seats.name(seat), cards=self._review.passes[seat])
                for seat in seats.clockwise[1:]
            ]
            return [heading, Text(sentences(*passes)), *self._hands(step)]
        trick = self._review.tricks[step - 1]
        mine = self._place_in(trick) + 1
        hands = self._hands(step, down=trick.cards[:mine])
        taken = trick_taken(t, seats.name(trick.winner), self._points(trick))
        if mine == len(SEATS):  # the last to play knows who takes the trick
            return [Text(taken), heading, *hands] if hands else [Text(taken)]
        then = t(review.THEN, plays=seats.plays(Trick((self._seat + 1) % 4, trick.cards[mine:])))
        return [heading, Text(sentences(then, taken)), *hands]

    def _hands(self, step: int, down: Cards = ()) -> list[Block]:
        t, rows, said = self._t, [], []
        for seat in self.seats.clockwise[1:]:
            if held := [card for card in self._held(seat, step) if card not in down]:
                name = self.seats.name(seat)
                rows.append((name, *(self._cell(held, suit) for suit in SUITS_AS_HELD)))
                said.append(Text(t(review.HELD, name=name, cards=t.hand(held)), only="heard"))
        return [Grid((), rows, numbers=False, only="seen"), *said] if rows else []

    def _cell(self, held: list[Card], suit: str) -> CardText:
        sign = self._t.suit(suit)
        ranks = self._t.by_suit(held)[sign]
        return CardText(ranks and f"{sign} {ranks}", of_suit(held, suit))

    def line_page(self, verdict: Verdict, line: Line) -> Page:
        t, seat, seats = self._t, self._seat, self.seats
        rows = [
            (t(review.TRICK, n=number), *self._by_player(trick))
            for number, trick in enumerate(line.tricks, 1)
            if number >= verdict.trick
        ]
        rows.append((t(play.TOTAL_ROW), *(str(line.scores[each]) for each in seats.clockwise)))
        score = sentences(
            self.moon(line.tricks),
            t(review.LINE_SCORE, n=line.scores[seat], real=self._review.scores[seat]),
        )
        return Page(
            title=t(review.WHAT_IF, best=verdict.best),
            blocks=[
                Text(score, "strong"),
                Text(t(review.ONE_WAY), "faint"),
                Grid(("", *map(seats.name, seats.clockwise)), rows, summed=True),
                Text(t(review.LINE_KEY), "faint"),
            ],
            footnote=self.footnote,
        )

    def _by_player(self, trick: TakenTrick) -> list[str]:
        """Each player's card. The one that takes the trick has the trick's points beside it."""
        cells = {seat: self._t.card(card) for seat, card in trick.plays}
        cells[trick.winner] += f" {self._points(trick):+}"
        return [cells[seat] for seat in self.seats.clockwise]

    def _held(self, seat: Seat, step: int) -> Cards:
        """A seat's hand before a trick, which is the cards that it went on to play."""
        if step == THE_PASS:
            return self._review.hands[seat]
        return in_order(dict(trick.plays)[seat] for trick in self._review.tricks[step - 1 :])

    def _place_in(self, trick: Trick) -> int:
        return (self._seat - trick.leader) % 4

    def _points(self, trick: Trick) -> int:
        return sum(map(self._review.rules.value, trick.cards))
