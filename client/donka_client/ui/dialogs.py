"""Small scenes for any purpose: a question to await, a page to read, a moment to wait."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import trio

from donka_client.net.followed import Followed
from donka_client.text import commands, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.page import Action, Page, Prompt, Role, Text
from donka_client.ui.stack import Scene, Ui

T = TypeVar("T")

_SLOW = 5.0


class Question(Scene, Generic[T]):
    is_question = is_binding = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._answer: T | None = None
        self._settled = trio.Event()

    async def ask(self) -> T | None:
        """Returns None if the player backs out, or the scene under the question goes away."""
        self.ui.open(self)
        try:
            await self._settled.wait()
        finally:
            self.close()
        return self._answer

    def settle(self, answer: T) -> None:
        self._answer = answer
        self.close()

    def closed(self) -> None:
        self._settled.set()


class _Choice(Question[T]):
    """`answers` says what each of the page's options stands for."""

    def __init__(self, ui: Ui, page: Callable[[], Page], answers: Sequence[T]) -> None:
        super().__init__(ui)
        self._page, self._answers = page, answers

    def page(self) -> Page:
        page = self._page()
        pairs = zip(page.options, self._answers, strict=True)
        return replace(page, options=[replace(o, run=partial(self.settle, a)) for o, a in pairs])


async def choose(
    ui: Ui,
    title: str | Phrase,
    lines: Sequence[str | Phrase],
    *choices: Command,
    name: str = "",
    binding: bool = True,
    guarded: bool = False,
    has_default: bool = True,
    danger: Command | None = None,
) -> Command | None:
    """Enter takes the first of `choices`. Every question is laid out alike: the way back, the main
    thing to do, any others, and last the `danger`. Any of its phrases may use the `{name}`."""
    usual = [each for each in choices if each.words != commands.BACK.words and each != danger]
    answers = sorted(choices, key=lambda each: (each == danger, each in usual))

    def said(text: str | Phrase) -> str:
        return text if isinstance(text, str) else ui.t(text, name=name)

    def button(choice: Command) -> Action:
        label = said(menus.CANCEL if choice == commands.BACK else choice.label)
        role: Role | None = "danger" if choice == danger else "plain" if choice in usual else None
        return ui.action(choice, list, label, role="main" if choice in usual[:1] else role)

    def page() -> Page:
        return Page(
            title=said(title),
            blocks=[Text(said(line), "strong" if n else "plain") for n, line in enumerate(lines)],
            options=[*map(button, answers)],
            default=answers.index(choices[0]) if has_default else None,
            buttons=True,
            is_question=True,
            guarded=guarded,
        )

    question = _Choice(ui, page, answers)
    question.is_binding = binding
    return await question.ask()


class Sure(NamedTuple):
    """What to ask before something that cannot be taken back."""

    title: str | Phrase
    lines: Sequence[str | Phrase]
    yes: Command
    name: str = ""
    is_grave: bool = True
    """If so, Enter backs out."""


async def confirm(ui: Ui, sure: Sure) -> bool:
    title, lines, yes, name, is_grave = sure
    choices, danger = ((commands.BACK, yes), yes) if is_grave else ((yes, commands.BACK), None)
    return await choose(ui, title, lines, *choices, name=name, danger=danger) == yes


async def pick(ui: Ui, title: str, labels: Mapping[T, str]) -> T | None:
    """Asks the player to pick one of `labels`, which have no command word of their own."""
    options = [*(Action(label, list) for label in labels.values()), ui.action(commands.BACK, list)]
    return await _Choice(ui, lambda: Page(title=title, options=options), [*labels, None]).ask()


def relabel(command: Command, label: Phrase) -> Command:
    return command._replace(label=label)


class TextQuestion(Question[str]):
    """Asks for a line of text."""

    def __init__(
        self,
        ui: Ui,
        label: Phrase,
        question: Callable[[], str],
        *,
        default: str = "",
        draft: str = "",
        secret: bool = False,
        extras: Callable[[], list[Action]] = list,
        field: str = "",
        is_number: bool = False,
    ) -> None:
        super().__init__(ui)
        self._label, self._question, self._extras = label, question, extras
        self._prompt = Prompt(self.settle, default, secret, draft, field or label.en, is_number)

    def page(self) -> Page:
        label, default = self.t(self._label), self._prompt.default
        accept = [self.ui.action(commands.OK, partial(self.settle, default))]
        return Page(
            title=label,
            blocks=[Text(self._question(), "strong")],
            options=[*(accept if default else []), *self._extras(), self.back()],
            default=0 if default else None,
            prompt=self._prompt,
        )


class _PageScene(Scene):
    def __init__(self, ui: Ui, draw: Callable[[Action], Page]) -> None:
        super().__init__(ui)
        self._draw = draw

    @property
    def identity(self) -> object:
        return self._draw.__qualname__

    def page(self) -> Page:
        return self._draw(self.back())


def open_page(
    ui: Ui, page: Callable[[Action], Page], following: Followed[Any] | None = None
) -> None:
    """Opens a scene that is nothing but a page, in place of any that the same function drew.
    `page` is given its Back button, and is drawn again whenever `following` changes."""
    ui.open(scene := _PageScene(ui, page))
    if following:
        scene.follow(following)


def show_info(ui: Ui, page: Callable[[], Page], following: Followed[Any] | None = None) -> None:
    """Shows a page that has nothing to choose on it. It may be made from `following`."""

    def with_back(back: Action) -> Page:
        shown = page()
        return replace(shown, options=[back], buttons=True, chapter=shown.title)

    if ui.display.sense == "heard":  # a listener should not have to close it
        ui.display.recite(page().as_it_is("heard"))
    else:
        open_page(ui, with_back, following)


class WaitScene(Scene):
    """Says what is being waited for, and adds `if_slow` after a while."""

    def __init__(self, ui: Ui, text: str, if_slow: str = "") -> None:
        super().__init__(ui)
        self._blocks = [Text(text)]
        if if_slow:
            explain = partial(self._blocks.append, Text(if_slow, "faint"))
            ui.at(trio.current_time() + _SLOW, explain)

    def page(self) -> Page:
        return Page(title="", blocks=self._blocks)

    def is_busy(self) -> bool:
        return True
