"""The lessons: their list, the page that teaches each, and the table at which it is tried."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.coach.decision import trick_row
from donka_client.scenes.context import Context
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table.actions import about_the_deal
from donka_client.scenes.table.deal_page import deal_page
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_kind import TableKind
from donka_client.text import commands, forms, lessons
from donka_client.text.phrase import Phrase
from donka_client.text.words import Words
from donka_client.ui.dialogs import open_page
from donka_client.ui.fields import number_up_to
from donka_client.ui.page import Action, Block, CardRow, Page, ShownCard, Text
from donka_protocol import replies, requests
from donka_protocol.cards import Card
from donka_protocol.errors import Code
from donka_protocol.learning import LESSONS, LessonName
from donka_protocol.rules import Rules

_FIRST_GAME = requests.Create(level=1, hints=True, rules=Rules(target=50))
_OF_USE = (commands.HAND, commands.TRICK, commands.LAST, commands.PLAY)
"""The commands that a lesson keeps. The others speak of things that the learner has not met."""
_REFUSALS: dict[str, Phrase] = {
    Code.MUST_FOLLOW_SUIT: lessons.SAME_SUIT,
    Code.HEARTS_NOT_BROKEN: lessons.NOT_YET,
    Code.NO_POINTS_ON_FIRST_TRICK: lessons.NOT_YET,
}
"""Simpler words for these refusals, without the terms that the learner has not met."""


async def open_lessons(context: Context, typed: str = "") -> None:
    """Opens the lesson whose number is typed. Otherwise a beginner goes straight to the first, and
    anyone else to the list."""
    if typed:
        _teach(context, LESSONS[number_up_to(len(LESSONS), typed) - 1])
    elif solved := (await context.session.ask(requests.Lessons(), replies.Lessons)).solved:
        open_page(context.ui, lambda back: _list(context, solved, back))
    else:
        _teach(context, LESSONS[0])


def learn_action(context: Context) -> Action:
    return context.ui.action(commands.LEARN, partial(open_lessons, context), with_text=True)


def learn_row(context: Context) -> Action:
    """The lobby's row. It says more to someone who has never chosen a game."""
    is_new = context.forms.usual_level is None
    details = [context.ui.t(lessons.ABOUT, n=len(LESSONS))] if is_new else []
    return replace(learn_action(context), details=details)


def _heading(t: Words, name: LessonName) -> str:
    number = t(lessons.NUMBERED, n=LESSONS.index(name) + 1, of=len(LESSONS))
    return t.joined(number, t(lessons.BY_NAME[name].title))


def _list(context: Context, solved: tuple[str, ...], back: Action) -> Page:
    t = context.ui.t
    rows = [
        Action(
            t(lessons.BY_NAME[name].title),
            partial(_teach, context, name),
            value=t(lessons.DONE) if name in solved else "",
        )
        for name in LESSONS
    ]
    unsolved = (index for index, name in enumerate(LESSONS) if name not in solved)
    options = [*rows, _whole_game(context), back]
    return Page(title=t(commands.LEARN.label), options=options, default=next(unsolved, len(rows)))


def _teach(context: Context, name: LessonName) -> None:
    """This comes before the table opens, so that no card is played while the learner reads."""
    ui, t = context.ui, context.ui.t
    begin = partial(context.navigation.step_aside, requests.Learn(name))

    def block(part: Phrase | lessons.Picture) -> Block:
        if isinstance(part, Phrase):
            return Text(t(part))
        captions = {card: t(caption) for card, caption in part.captions.items()}
        cards = [ShownCard(Card(card), captions.get(card, "")) for card in part.cards.split()]
        said = (t.card(one.card) + (f" ({one.caption})" if one.caption else "") for one in cards)
        return CardRow("", cards, ", ".join(said) + ".")

    def page(back: Action) -> Page:
        title, blocks = _heading(t, name), [*map(block, lessons.BY_NAME[name].teaching)]
        options = [ui.action(commands.OK, begin, t(lessons.TRY_IT)), back]
        return Page(title=title, blocks=blocks, options=options, buttons=True, guarded=True)

    open_page(ui, page)


def _whole_game(context: Context) -> Action:
    """Its page says what the lessons' few tricks could not show."""
    ui, t = context.ui, context.ui.t

    async def deal() -> None:
        if context.forms.usual_level is None:
            context.forms.remember_level(_FIRST_GAME.level)
        await context.navigation.go(_FIRST_GAME, requests.Start())

    def page(back: Action) -> Page:
        title, target = t(lessons.WHOLE_GAME), _FIRST_GAME.rules.target
        blocks = [Text(t(each, n=target), bullet=True) for each in lessons.BEFORE_A_GAME]
        options = [ui.action(commands.OK, deal, t(forms.DEAL_CARDS)), back]
        return Page(title=title, blocks=blocks, options=options, buttons=True, guarded=True)

    return ui.action(commands.OK, partial(open_page, ui, page), t(lessons.WHOLE_GAME))


class LessonScene(TableScene):
    kind = TableKind("lesson", lessons.LABEL, is_game=False, is_hosted=False)
    may_play_for_player = False

    @property
    def stands_still(self) -> bool:
        return bool(self.view.lesson and self.view.lesson.outcome)

    @property
    def _name(self) -> LessonName:
        named = self.view.lesson.name if self.view.lesson else ""
        return next((name for name in LESSONS if name == named), LESSONS[0])

    def _say(self, phrase: Phrase) -> str:
        seats = SeatNames(self.t, self.view)
        return self.t(phrase, name=seats.name(seats.clockwise[1]))

    def heading(self) -> str:
        return _heading(self.t, self._name)

    def call(self) -> str:
        """The goal of this move takes the place of the usual call."""
        if not super().call():
            return ""
        view, lesson = self.view, lessons.BY_NAME[self._name]
        moves_made = len(view.tricks) - lesson.opening + bool(view.passed)
        return self._say(lesson.goals[min(max(moves_made, 0), len(lesson.goals) - 1)])

    def hear(self, news: replies.Reply) -> None:
        if isinstance(news, replies.Error) and news.code in _REFUSALS:
            self.hand.is_sending = False
            self.ui.complain(_REFUSALS[news.code])
        else:
            super().hear(news)

    def actions(self) -> list[Action]:
        return [*(each for each in about_the_deal(self) if each.command in _OF_USE), self.leave()]

    def offers(self) -> list[Action]:
        return self.context.navigation.offers()

    def leave(self) -> Action:
        return replace(super().leave(), label=self.t(lessons.STOP), role="plain")

    def during_deal(self) -> Page:
        view = replace(self.view, decided=False)  # the learner plays it all
        page = deal_page(self.t, self.beat._replace(view=view), self.hand)
        assert page.felt
        has_goal = self.call() and not page.felt.send_pass
        return replace(
            page,
            title=self.heading(),
            corner="",
            felt=page.felt._replace(memory=()),
            status=Text(self.call(), "strong") if has_goal else page.status,
            offers=self.offers(),
            social=False,
        )

    def after_game(self) -> Page:
        is_solved = self.view.lesson and self.view.lesson.outcome == "solved"
        blocks, onward = self._solved() if is_solved else self._failed()
        return Page(title=self.heading(), blocks=blocks, options=[onward, self.leave()])

    after_deal = after_game

    def _solved(self) -> tuple[list[Block], Action]:
        t, later = self.t, LESSONS[LESSONS.index(self._name) + 1 :]
        blocks: list[Block] = [
            Text(t(lessons.WELL_DONE), "good", is_headline=True),
            Text(self._say(lessons.BY_NAME[self._name].praise)),
        ]
        if not later:
            return blocks, _whole_game(self.context)
        teach, label = partial(_teach, self.context, later[0]), t(lessons.NEXT_LESSON)
        return blocks, self.ui.action(commands.NEXT_DEAL, teach, label, role="main")

    def _failed(self) -> tuple[list[Block], Action]:
        t, view = self.t, self.view
        assert view.lesson
        wrong, right = view.lesson.wrong, view.lesson.right
        advice = lessons.TRY_PASS if len(right) > 1 else lessons.TRY_CARD
        cost = (view.scores[-1] if view.scores else view.points)[view.seat or 0]
        why = self._say(lessons.BY_NAME[self._name].why_not)
        blocks: list[Block] = [
            Text(t(lessons.NOT_QUITE), "strong"),
            *(trick_row(t, SeatNames(t, view), trick, wrong) for trick in view.tricks[-1:]),
            Text(f"{why} {t(lessons.IT_COST, n=cost)}" if cost else why),
            Text(t(advice, wrong=wrong, right=right), "good"),
        ]
        again = self.sending(commands.RETRY, requests.Learn(self._name), label=t(lessons.TAKE_BACK))
        return blocks, replace(again, role="main")
