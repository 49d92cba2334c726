"""Small scenes for any purpose: a question to await, a page to read, a moment to wait."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

import trio

from donka_client.text import commands
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.page import Action, Page, Prompt, Text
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
    def __init__(
        self, ui: Ui, title: str, lines: Sequence[str], choices: Mapping[T, Command | str]
    ) -> None:
        super().__init__(ui)
        self._title, self._lines, self._choices = title, lines, choices
        self.danger: T | None = None

    def page(self) -> Page:
        options = [
            Action(name, partial(self.settle, answer))
            if isinstance(name, str)
            else self.ui.action(
                name, partial(self.settle, answer), role="danger" if name == self.danger else None
            )
            for answer, name in self._choices.items()
        ]
        return Page(title=self._title, blocks=[*map(Text, self._lines)], options=options)


async def choose(
    ui: Ui,
    title: str,
    lines: Sequence[str],
    *choices: Command,
    binding: bool = True,
    danger: Command | None = None,
) -> Command | None:
    question = _Choice(ui, title, lines, {choice: choice for choice in choices})
    question.is_binding, question.danger = binding, danger
    return await question.ask()


async def confirm(ui: Ui, title: str, lines: Sequence[str], command: Command) -> bool:
    """Asks before something dangerous. Enter backs out."""
    return await choose(ui, title, lines, commands.BACK, command, danger=command) == command


async def pick(ui: Ui, title: str, labels: Mapping[T, str]) -> T | None:
    """Asks the player to pick one of `labels`, which have no command word of their own."""
    choices: dict[T | None, Command | str] = dict(labels.items())
    return await _Choice(ui, title, (), choices | {None: commands.BACK}).ask()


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
    ) -> None:
        super().__init__(ui)
        self._label, self._question, self._extras = label, question, extras
        self._prompt = Prompt(self.settle, default, secret, draft)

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


def show_info(ui: Ui, page: Callable[[], Page]) -> None:
    """Shows a page that has nothing to choose on it."""
    if ui.display.sense == "heard":  # a listener should not have to close it
        ui.display.recite(page().as_it_is("heard"))
    else:
        ui.open(_InfoScene(ui, page))


class _InfoScene(Scene):
    def __init__(self, ui: Ui, page: Callable[[], Page]) -> None:
        super().__init__(ui)
        self._page = page

    def page(self) -> Page:
        page = self._page()
        return replace(page, options=[self.back()], buttons=True, chapter=page.title)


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
