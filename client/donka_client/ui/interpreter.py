"""Finds the action that a typed line or a command stands for, and carries it out."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from donka_client.text import commands, errors
from donka_client.text.phrase import Command
from donka_client.ui.page import Action, Prompt
from donka_protocol.text import clean_chat, name_key

if TYPE_CHECKING:
    from donka_client.ui.stack import Scene, Ui


def perform(ui: "Ui", command: Command, text: str) -> None:
    if not _obey(ui, lambda each: each.words == command.words, clean_chat(text).strip()):
        ui.complain(errors.NOT_HERE, line=ui.t.word(command))


def interpret(ui: "Ui", line: str, at: Action | None) -> None:
    """Tries the line as a command, as an option's name, as something that a scene understands, as
    an option's number, and last as the value of the field under the cursor."""
    page = ui.page()
    if page.prompt:
        _answer(ui, page.prompt, line)
        return
    line = clean_chat(line.replace("\t", " ")).strip()
    word, _, rest = line.removeprefix("/").partition(" ")
    rest = rest.strip()
    numbered = {str(number): each for number, each in enumerate(page.options, 1)}.get(word)
    named = [each for each in page.options if each.name and name_key(each.name) == name_key(line)]
    field = at if at and (at.turn or at.takes_text) else None
    if field and field.takes_numbers and line.isdecimal():
        field.invoke(line)
    elif _obey(ui, lambda each: each.answers_to(word), rest):
        pass
    elif named and not numbered:
        named[0].run()
    elif any(scene.understand(line) for scene in ui.listeners()):
        pass
    elif numbered and numbered.fits(rest):
        numbered.invoke(rest)
    elif _belongs_elsewhere(ui, word):
        ui.complain(errors.NOT_HERE, line=word)
    elif field:
        field.invoke(line)
    else:
        ui.complain(errors.NOT_UNDERSTOOD, line=line[:30])


def _belongs_elsewhere(ui: "Ui", word: str) -> bool:
    is_command = any(command.answers_to(word) for command in commands.ALL)
    at_hand = (action.command for _, action in _reachable(ui) if action.command)
    return is_command and not any(command.answers_to(word) for command in at_hand)


def _answer(ui: "Ui", prompt: Prompt, line: str) -> None:
    """Any line is an answer, except the word of one of the question's own options, or `quit`."""
    word = line.strip()
    if prompt.secret or not _obey(ui, lambda each: each.answers_to(word), "", own_only=True):
        prompt.answer(line)


def _obey(
    ui: "Ui", is_meant: Callable[[Command], bool], rest: str, *, own_only: bool = False
) -> bool:
    for scene, action in _reachable(ui):
        if own_only and scene is not ui.top and action.command != commands.QUIT:
            continue
        if action.command and is_meant(action.command) and action.fits(rest):
            if scene is not None:
                ui.close_above(scene)
            action.invoke(rest)
            return True
    return False


def _reachable(ui: "Ui") -> Iterator[tuple["Scene | None", Action]]:
    """Yields each action with its scene, from the top of the stack down."""
    for scene in ui.listeners():
        page = scene.page()
        for action in (*page.options, *page.offers, *scene.actions()):
            yield scene, action
    for action in (*ui.offers(), *ui.everywhere()):
        yield None, action
