"""Going over a finished deal with the coach."""

from dataclasses import replace
from functools import partial

import trio

from donka_client.scenes.coach.advice import loss, plainly, sentences, skill_and_luck
from donka_client.scenes.coach.decision import on_a_page, step_name
from donka_client.scenes.coach.past_deal import THE_PASS, PastDeal
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.pick_and_send import pick_action
from donka_client.text import commands, errors, review
from donka_client.text.cards import parse_cards
from donka_client.ui.dialogs import pick, relabel, show_info
from donka_client.ui.page import Action, Bar, Bars, Block, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.cards import HAND_SIZE, Card, Cards, Seat, in_order
from donka_protocol.coaching import Verdict
from donka_protocol.errors import Code

_LEAD_WITH = 3


def open_review(
    ui: Ui,
    navigation: Navigation,
    game: str,
    deal: int | None,
    seat: Seat | None = None,
    step: int | None = None,
) -> None:
    """With no `deal`, it opens at the costliest mistake of the game."""
    ui.open(waiting := _Reviewing(ui, deal))
    ui.spawn(partial(waiting.fetch, navigation, requests.Review(game, deal, seat), step))


def costliest_action(ui: Ui, navigation: Navigation, game: str) -> Action:
    return ui.action(commands.COSTLIEST, partial(open_review, ui, navigation, game, None))


class _Reviewing(Scene):
    def __init__(self, ui: Ui, deal: int | None) -> None:
        super().__init__(ui)
        self._patience = trio.CancelScope()
        self._deal, self._progress = deal, 0

    async def fetch(self, way: Navigation, request: requests.Review, step: int | None) -> None:
        """Opens the review in place of this scene, unless the player has closed it by then."""
        with self._patience:
            try:
                reviewed = await way.session.ask(request, replies.Review, self._advance)
                await trio.lowlevel.checkpoint_if_cancelled()
            finally:
                self.close()
            self.ui.open(scene := ReviewScene(self.ui, way, reviewed, step))
            if request.deal is None:
                scene.go_to_costliest()

    def closed(self) -> None:
        self._patience.cancel()

    def page(self) -> Page:
        title = review.REVIEW_OF if self._deal else commands.COSTLIEST.label
        return Page(
            title=self.t(title, n=self._deal),
            blocks=[Text(self.t(review.REVIEWING)), Text(f"{self._progress}%", only="seen")],
            options=[replace(self.back(), only="seen")],
            buttons=True,
            default=None,
        )

    def _advance(self, progress: replies.Progress) -> None:
        self._progress = 100 * progress.done // max(progress.total, 1)
        self.ui.display.refresh()


class ReviewScene(Scene):
    """A summary first, and from there one page for the pass and for each trick."""

    def __init__(
        self, ui: Ui, navigation: Navigation, reviewed: replies.Review, step: int | None
    ) -> None:
        super().__init__(ui)
        self._navigation, self._review, seat = navigation, reviewed, reviewed.seat
        is_mine = not reviewed.is_bot[seat] and reviewed.names[seat] == navigation.session.me.name
        self._deal = PastDeal(ui.t, reviewed, is_mine)
        self._seats = self._deal.seats
        self._steps = range(1 if reviewed.direction == "none" else THE_PASS, HAND_SIZE + 1)
        self._verdicts = {verdict.trick: verdict for verdict in reviewed.verdicts}
        self._mistakes = [verdict for verdict in reviewed.verdicts if verdict.mistake]
        self._step, self._in_full = step, True
        self._asked: Verdict | None = None
        """The verdict on another move at this step, which the player has asked about."""

    def go_to_costliest(self) -> None:
        """Shows it in plain words, because it is the first thing that a new player sees."""
        if self._mistakes:
            self._in_full = False
            self._go(max(self._mistakes, key=lambda verdict: verdict.points).trick)
        else:
            self.ui.notify(self.t(review.NONE_IN_GAME), "good")

    def close(self) -> None:
        if self._step is None:
            super().close()
        self._go(None)

    def actions(self) -> list[Action]:
        ui = self.ui
        no_more = ui.action(commands.MISTAKE, partial(ui.complain, review.NO_MORE), listed=False)
        return [self.back(), *(self._next_mistake() or [no_more]), self._other_seat()]

    def understand(self, line: str) -> bool:
        """Cards that are typed at a step are asked about."""
        if self._step is None or not parse_cards(line):
            return False
        self._why_not(self._step).invoke(line)
        return True

    def page(self) -> Page:
        return self._summary() if self._step is None else self._step_page(self._step)

    def _summary(self) -> Page:
        t, reviewed, mistakes = self.t, self._review, self._mistakes
        if mistakes:
            found = t(review.MISTAKES, n=len(mistakes), of=len(reviewed.verdicts))
        elif reviewed.verdicts:
            found = t(review.NO_MISTAKES, n=len(reviewed.verdicts))
        else:
            found = t(review.NOT_JUDGED)
        name = self._seats.name(reviewed.seat)
        scored = t(review.SCORED, name=name, n=reviewed.scores[reviewed.seat])
        said = sentences(self._deal.moon(reviewed.tricks), scored, found)
        blocks: list[Block] = [Text(said, "strong" if mistakes else "good")]
        if reviewed.verdicts:
            theirs = t(
                review.THEIR_LUCK, name=name, cost=round(reviewed.cost), n=round(reviewed.luck)
            )
            mine = skill_and_luck(t, reviewed.cost, reviewed.luck)
            blocks += [Text(mine if self._seats.is_mine else theirs), self._chart()]
        costliest = sorted(mistakes, key=lambda verdict: -verdict.lost)[:_LEAD_WITH]
        start = partial(self._go, self._steps[0])
        return Page(
            title=t(review.REVIEW_OF, n=reviewed.deal),
            blocks=blocks,
            options=[
                *map(self._mistake_option, costliest),
                self.ui.action(commands.NEXT, start, t(review.STEP_THROUGH)),
                self._retry(THE_PASS, t(review.RETRY_DEAL)),
                self._other_seat(),
                self.back(),
            ],
            footnote=sentences(t(review.FAIRLY_JUDGED), self._deal.footnote),
            guarded=True,
        )

    def _chart(self) -> Bars:
        t, bars = self.t, []
        for step in self._steps:
            verdict, label = self._verdicts.get(step), str(step or t(review.PASS_LETTER))
            is_charged = verdict and verdict.same_as is None
            lost = round(verdict.lost, 1) if verdict and is_charged else 0  # as the words round it
            bars.append(Bar(label, lost, bool(verdict and verdict.mistake)))
        title = t(review.CHART[self._review.verdicts[-1].measure])
        wrong = t.listed(step_name(t, verdict.trick).lower() for verdict in self._mistakes)
        return Bars(
            t(review.CHART_KEY, title=title) if THE_PASS in self._steps else title,
            bars,
            wrong and t(review.WENT_WRONG, steps=wrong),
        )

    def _mistake_option(self, verdict: Verdict) -> Action:
        lost = loss(self.t, verdict)
        return Action(
            f"{step_name(self.t, verdict.trick)}: {lost}" if verdict.trick else lost,
            partial(self._go, verdict.trick),
            details=[plainly(self.t, verdict, self._seats.name)],
        )

    def _step_page(self, step: int) -> Page:
        t, deal, verdict = self.t, self._deal, self._verdicts.get(step)
        view, move = deal.view_at(step), deal.move_at(step)
        said = on_a_page(t, view, self._seats, move, self._asked or verdict, self._in_full)
        what_if = []
        if verdict and verdict.line:
            show = partial(show_info, self.ui, partial(deal.line_page, verdict, verdict.line))
            label = t(review.WHAT_IF, best=verdict.best) if step else ""
            what_if = [self.ui.action(commands.PLAY_OUT, show, label)]
        return Page(
            title=t(review.REVIEW_OF, n=self._review.deal),
            corner=step_name(t, step),
            blocks=[*said, *(deal.what_was_hidden(step) if self._in_full else ())],
            options=[
                *([] if self._in_full else [self.ui.action(commands.WHY, self._say_why)]),
                self.ui.action(commands.NEXT, partial(self._turn, 1)),
                self.ui.action(commands.PREVIOUS, partial(self._turn, -1)),
                *([self._why_not(step)] if self._in_full and verdict else []),
                *self._next_mistake(),
                *what_if,
                self._retry(step, t(review.RETRY_HERE)),
                replace(self.back(), only="heard"),  # a screen has it in the key bar
            ],
            buttons=True,
            step=self._turn,
            footnote=deal.footnote,
            chapter=(step, self._in_full, self._asked),
        )

    def _why_not(self, step: int) -> Action:
        """Asks about another move than was made. Its cards are typed, or picked from a list."""
        ui, reviewed = self.ui, self._review

        async def ask(typed: str = "") -> None:
            if cards := parse_cards(typed) or await self._pick_cards(step):
                request = requests.Review(reviewed.game, reviewed.deal, reviewed.seat, step, cards)
                answered = await self._navigation.session.ask(request, replies.Review)
                if self._step == step and answered.verdicts:
                    self._asked, self._in_full = answered.verdicts[0], True

        return ui.action(commands.WHY, ask, self.t(review.WHY_NOT), with_text=True)

    async def _pick_cards(self, step: int) -> Cards:
        """Returns none if the player backs out."""
        t, picked = self.t, list[Card]()
        legal = [each.card for each in self._verdicts[step].costs] or self._deal.view_at(step).hand
        while len(picked) < len(self._deal.move_at(step)):
            title = t(review.WHICH_CARD if step else review.WHICH_PASS, n=len(picked) + 1)
            labels = {card: t.card(card) for card in in_order(legal) if card not in picked}
            if (card := await pick(self.ui, title, labels)) is None:
                return ()
            picked.append(card)
        return tuple(picked)

    def _other_seat(self) -> Action:
        ui, reviewed = self.ui, self._review

        async def go_to(seat: Seat) -> None:
            open_review(ui, self._navigation, reviewed.game, reviewed.deal, seat, self._step)

        names = {seat: self._seats.name(seat) for seat in self._seats.clockwise[1:]}
        command = relabel(commands.SEAT, review.OTHER_SEAT)
        return pick_action(ui, command, names, go_to, errors.REFUSALS[Code.NO_SUCH_PLAYER])

    def _next_mistake(self) -> list[Action]:
        now = -1 if self._step is None else self._step
        later = [verdict.trick for verdict in self._mistakes if verdict.trick > now]
        return [self.ui.action(commands.MISTAKE, partial(self._go, step)) for step in later[:1]]

    def _retry(self, step: int, label: str) -> Action:
        request = requests.Retry(self._review.game, self._review.deal, step, self._review.seat)
        retry = partial(self._navigation.step_aside, request, come_back_to=self)
        return self.ui.action(commands.RETRY, retry, label)

    def _say_why(self) -> None:
        self._in_full = True

    def _go(self, step: int | None) -> None:
        self._step, self._asked = step, None

    def _turn(self, by: int) -> None:
        step = (self._step or 0) + by
        self._go(step if step in self._steps else None)
