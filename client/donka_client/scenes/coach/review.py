"""Going over a finished deal with the coach."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.coach.advice import explain
from donka_client.scenes.describe import trick_taken
from donka_client.scenes.navigation import Navigation
from donka_client.text import coach, commands, play
from donka_client.text.trouble import Trouble
from donka_client.ui.page import Action, Block, OpenHand, OpenHands, Page, Progress, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.cards import HAND_SIZE, SEATS, Cards, Seat, in_order
from donka_protocol.coaching import Verdict
from donka_protocol.views import PASS_OFFSET

_LEAD_WITH = 3
_THE_PASS = 0
"""The step before trick 1, numbered as a verdict numbers it."""


def open_review(ui: Ui, navigation: Navigation, game: str, deal: int) -> None:
    waiting = _Reviewing(ui, deal)
    ui.open(waiting)

    async def fetch() -> None:
        try:
            request = requests.Review(game, deal)
            review = await navigation.session.ask(request, replies.Review, waiting.advance)
        except Trouble:
            waiting.close()
            raise
        if waiting in ui.scenes:
            waiting.close()
            ui.open(ReviewScene(ui, navigation, review))

    ui.spawn(fetch)


class _Reviewing(Scene):
    def __init__(self, ui: Ui, deal: int) -> None:
        super().__init__(ui)
        self._deal, self._progress = deal, Progress(0, 1)

    def advance(self, progress: replies.Progress) -> None:
        self._progress = Progress(progress.done, progress.total)
        self.ui.display.refresh()

    def page(self) -> Page:
        return Page(
            title=self.t(coach.REVIEW_OF, n=self._deal),
            blocks=[Text(self.t(coach.REVIEWING)), self._progress],
            options=[replace(self.back(), only="seen")],
            buttons=True,
            default=None,
        )


class ReviewScene(Scene):
    """A summary first, and from there one page for the pass and for each trick."""

    def __init__(self, ui: Ui, navigation: Navigation, review: replies.Review) -> None:
        super().__init__(ui)
        self._navigation, self._review = navigation, review
        self._first = 1 if review.direction == "none" else _THE_PASS
        self._mistakes = [verdict for verdict in review.verdicts if verdict.mistake]
        self._step: int | None = None

    def close(self) -> None:
        if self._step is None:
            super().close()
        self._step = None

    def actions(self) -> list[Action]:
        return [self.back()]

    def page(self) -> Page:
        return self._summary() if self._step is None else self._step_page(self._step)

    def _summary(self) -> Page:
        t, review, mistakes = self.t, self._review, self._mistakes
        if mistakes:
            found = Text(t(coach.MISTAKES, n=len(mistakes), of=len(review.verdicts)))
        elif review.verdicts:
            found = Text(t(coach.NO_MISTAKES, n=len(review.verdicts)), "good")
        else:
            found = Text(t(coach.NOT_JUDGED))
        scored = t(coach.SCORED, name=self._name(review.seat), n=review.scores[review.seat])
        costliest = sorted(mistakes, key=lambda verdict: -verdict.lost)[:_LEAD_WITH]
        return Page(
            title=t(coach.REVIEW_OF, n=review.deal),
            blocks=[Text(scored, "strong"), found],
            options=[
                *map(self._mistake_option, costliest),
                self.ui.action(
                    commands.NEXT, partial(self._go, self._first), t(coach.STEP_THROUGH)
                ),
                self._retry(_THE_PASS, t(coach.RETRY_DEAL)),
                self.back(),
            ],
            footnote=t(coach.FAIRLY_JUDGED),
            guarded=True,
        )

    def _mistake_option(self, verdict: Verdict) -> Action:
        step = self._step_name(verdict.trick)
        reason = explain(self.t, verdict.reason, self._name)
        return Action(
            self.t(coach.INSTEAD, step=step, chosen=verdict.chosen, loss=self._loss(verdict)),
            partial(self._go, verdict.trick),
            details=[f"{self.t(coach.BETTER, best=verdict.best)} {reason}".strip()],
        )

    def _step_page(self, step: int) -> Page:
        t, review = self.t, self._review
        verdict = next((each for each in review.verdicts if each.trick == step), None)
        hands = [self._open_hand((review.seat + places) % 4, step, verdict) for places in SEATS]
        played = t(coach.COLUMN_TRICK if step else coach.COLUMN_PASSED)
        leader = review.tricks[step - 1].leader if step else review.seat
        blocks: list[Block] = [
            OpenHands(played, t(coach.COLUMN_KEPT), hands, (leader - review.seat) % 4)
        ]
        if step != _THE_PASS:
            trick = review.tricks[step - 1]
            points = sum(map(review.rules.value, trick.cards))
            blocks.append(Text(trick_taken(t, self._name(trick.winner), points), only="heard"))
        later = [each.trick for each in self._mistakes if each.trick > step]
        return Page(
            title=t(coach.REVIEW_OF, n=review.deal),
            corner=self._step_name(step),
            blocks=blocks,
            options=[
                self.ui.action(commands.NEXT, partial(self._turn, 1)),
                self.ui.action(commands.PREVIOUS, partial(self._turn, -1)),
                *(self.ui.action(commands.MISTAKE, partial(self._go, n)) for n in later[:1]),
                self._retry(step, t(coach.RETRY_HERE)),
                replace(self.back(), only="heard"),  # a screen has it in the key bar
            ],
            buttons=True,
            status=self._judgement(verdict),
            step=self._turn,
            chapter=step,
        )

    def _open_hand(self, seat: Seat, step: int, verdict: Verdict | None) -> OpenHand:
        t, review, name = self.t, self._review, self._name(seat)
        offset, wins = PASS_OFFSET[review.direction], False
        if step == _THE_PASS:
            held, played = review.hands[seat], review.passes[seat]
            note = t(coach.PASSED_TO, name=self._proper_name((seat + offset) % 4))
            said = t(coach.PASSED_CARDS, name=name, cards=played)
        else:
            trick = review.tricks[step - 1]
            held, played = self._held(seat, step), (dict(trick.plays)[seat],)
            wins, points = trick.winner == seat, sum(map(review.rules.value, trick.cards))
            took = f"{t(play.TAKES)} {points:+}" if points else t(play.TAKES)
            note = t.joined(t(play.LED) if trick.leader == seat else "", took if wins else "")
            phrase = play.LED_CARD if trick.leader == seat else play.PLAYED_CARD
            said = t(phrase, name=name, card=played[0])
        better = verdict.best if verdict and verdict.mistake and seat == review.seat else ()
        spoken = f"{t(coach.HELD, name=name, cards=t.hand(held))} {said}"
        return OpenHand(name, note, in_order(held), played, better, wins, spoken)

    def _held(self, seat: Seat, step: int) -> Cards:
        """A hand before a trick is just the cards that it went on to play."""
        return tuple(dict(trick.plays)[seat] for trick in self._review.tricks[step - 1 :])

    def _judgement(self, verdict: Verdict | None) -> Text:
        t = self.t
        if verdict is None:
            return Text(t(coach.NOT_JUDGED))
        cards = {"chosen": verdict.chosen, "best": verdict.best}
        reason = explain(t, verdict.reason, self._name)
        if verdict.mistake:
            said = t(coach.WAS_MISTAKE, loss=self._loss(verdict), **cards)
            return Text(f"{said} {reason}".strip(), "bad")
        if set(verdict.chosen) == set(verdict.best):
            return Text(f"{t(coach.WAS_BEST, **cards)} {reason}".strip(), "good")
        return Text(t(coach.WAS_CLOSE, **cards))

    def _retry(self, step: int, label: str) -> Action:
        review = self._review
        request = requests.Retry(review.game, review.deal, step, review.seat)
        retry = partial(self._navigation.retry, request, come_back_to=self)
        return self.ui.task_action(commands.RETRY, retry, label)

    def _loss(self, verdict: Verdict) -> str:
        return self.t(coach.LOSSES[verdict.measure], n=verdict.lost)

    def _step_name(self, step: int) -> str:
        return self.t(coach.THE_PASS) if step == _THE_PASS else self.t(coach.TRICK, n=step)

    def _name(self, seat: Seat) -> str:
        review = self._review
        is_me = not review.is_bot[seat] and review.names[seat] == self._navigation.session.me.name
        return self.t(play.YOU) if is_me else self._proper_name(seat)

    def _proper_name(self, seat: Seat) -> str:
        return self.t.name(self._review.names[seat], self._review.is_bot[seat])

    def _go(self, step: int) -> None:
        self._step = step

    def _turn(self, by: int) -> None:
        step = (self._step or 0) + by
        self._step = step if self._first <= step <= HAND_SIZE else None
