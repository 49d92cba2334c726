"""The rows of a form, each of which can be stepped through, clicked or typed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from donka_client.text import errors, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import ask_text
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui

T = TypeVar("T")

YES_OR_NO = {True: menus.YES, False: menus.NO}
_SYNONYMS = {"on": "yes", "off": "no", "2": "two", "4": "four", "bg": "български"}


def choice_field(
    ui: Ui,
    command: Command,
    value: T,
    choices: Mapping[T, Phrase],
    put: Callable[[T], object],
    *,
    wraps: bool = True,
) -> Action:
    values = list(choices)

    def cycle(by: int) -> None:
        put(values[(values.index(value) + by) % len(values)])

    def step(by: int) -> None:
        put(values[min(max(values.index(value) + by, 0), len(values) - 1)])

    def take(typed: str) -> None:
        word = typed.casefold()
        meant = _fitting(word, choices) or _fitting(_SYNONYMS.get(word, word), choices)
        if len(meant) == 1:
            put(meant[0])
        else:
            ui.complain(errors.ONE_OF, choices=", ".join(map(ui.t, choices.values())))

    return Action(
        ui.t(command.label),
        partial(cycle, 1),
        command,
        take,
        cycle if wraps else step,
        value=ui.t(choices[value]),
        choices=[*map(ui.t, choices.values())],
        takes_numbers=any(type(choice) is int for choice in choices),
        wraps=wraps,
    )


def _fitting(word: str, choices: Mapping[T, Phrase]) -> list[T]:
    """The choices whose name is `word`, or else whose value is, or else that begin with it."""
    names = {each: [name.casefold() for name in phrase] for each, phrase in choices.items()}
    return (
        [each for each in choices if word in names[each]]
        or [each for each in choices if word == str(each).casefold()]
        or [each for each in choices if any(n.startswith(word) for n in (*names[each], str(each)))]
    )


def number_field(
    ui: Ui,
    command: Command,
    value: int | None,
    usual: Mapping[Any, Phrase],
    allowed: range,
    put: Callable[[Any], object],
) -> Action:
    """Steps through the `usual` values, and takes any that is `allowed`. Choosing it asks."""
    unusual = {} if value in usual else {value: verbatim(value)}
    choices = dict(sorted({**usual, **unusual}.items(), key=lambda item: item[0] or 0))
    field = choice_field(ui, command, value, choices, put, wraps=False)

    def take(typed: str) -> None:
        if typed in map(str, allowed):
            put(int(typed))
        elif None in choices and not typed.isdecimal():
            field.invoke(typed)
        else:
            ui.complain(errors.NUMBER_BETWEEN, least=allowed[0], most=allowed[-1])

    async def ask() -> None:
        question = partial(ui.t, errors.NUMBER_BETWEEN, least=allowed[0], most=allowed[-1])
        if typed := await ask_text(ui, command.label, question, is_number=True):
            take(typed.strip())

    return replace(field, take=take, run=partial(ui.spawn, ask))


def number_up_to(most: int, typed: str) -> int:
    """Raises `Trouble` unless `typed` is a number from 1 to `most`."""
    if not (re.fullmatch("[0-9]{1,9}", typed) and 1 <= int(typed) <= most):
        raise Trouble(errors.NUMBER_UP_TO, most=most)
    return int(typed)


def numbers(*values: int) -> dict[Any, Phrase]:
    return {value: verbatim(value) for value in values}


def verbatim(value: object) -> Phrase:
    return Phrase(str(value), str(value))
