"""Small scenes for any purpose: a question to await, a page to read, a moment to wait."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import trio

from donka_client.net.followed import Followed
from donka_client.text import commands, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.page import Action, Page, Prompt, Role, Text
from donka_client.ui.stack import Scene, Ui

T = TypeVar("T")
Extras: TypeAlias = Callable[[Callable[[str], None]], list[Action]]
"""Makes a question's further options, given the way to answer it."""

_SLOW = 5.0


class Question(Scene, Generic[T]):
    is_question = is_binding = True

    def __init__(self, ui: Ui, draw: Callable[[Action], Page] | None = None) -> None:
        super().__init__(ui, draw)
        self._answer: T | None = None
        self._open = trio.CancelScope()

    async def ask(self, hear: Callable[[], Awaitable[T]] = trio.sleep_forever) -> T | None:
        """Waits for the player to `settle` it, or for an answer that comes through `hear`. Returns
        None if the player backs out, or the scene under the question goes away."""
        self.ui.open(self)
        try:
            with self._open:
                self._answer = await hear()
        finally:
            self.close()
        return self._answer

    def settle(self, answer: T) -> None:
        self._answer = answer
        self.close()

    def closed(self) -> None:
        self._open.cancel()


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
        settle = partial(question.settle, choice)
        return ui.action(choice, settle, label, role="main" if choice in usual[:1] else role)

    def page(_: Action) -> Page:
        return Page(
            title=said(title),
            blocks=[Text(said(line), "strong" if n else "plain") for n, line in enumerate(lines)],
            options=[*map(button, answers)],
            default=answers.index(choices[0]) if has_default else None,
            buttons=True,
            is_question=True,
            guarded=guarded,
        )

    question = Question[Command](ui, page)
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
    question = Question[T](ui, lambda back: Page(title=title, options=[*options, back]))
    options = [Action(label, partial(question.settle, each)) for each, label in labels.items()]
    return await question.ask()


def relabel(command: Command, label: Phrase) -> Command:
    return command._replace(label=label)


async def ask_text(
    ui: Ui,
    label: Phrase,
    asked: Callable[[], str],
    *,
    default: str = "",
    draft: str = "",
    secret: bool = False,
    extras: Extras = lambda _: [],
    field: str = "",
    is_number: bool = False,
) -> str | None:
    """Asks for a line of text. None if the player backs out."""

    def page(back: Action) -> Page:
        accept = [ui.action(commands.OK, partial(question.settle, default))]
        return Page(
            title=ui.t(label),
            blocks=[Text(asked(), "strong")],
            options=[*(accept if default else []), *extras(question.settle), back],
            default=0 if default else None,
            prompt=Prompt(question.settle, default, secret, draft, field or label.en, is_number),
        )

    question = Question[str](ui, page)
    return await question.ask()


def open_page(
    ui: Ui, page: Callable[[Action], Page], following: Followed[Any] | None = None
) -> None:
    """Opens a scene that is nothing but a page, in place of any that the same function drew.
    `page` is given its Back button, and is drawn again whenever `following` changes."""
    ui.open(scene := Scene(ui, page))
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
