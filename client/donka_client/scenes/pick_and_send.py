"""The one way to do something to someone: pick them, confirm, send, and say how it went."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from donka_client.net.session import Session
from donka_client.scenes.describe import meant_by
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.dialogs import Sure, confirm, pick
from donka_client.ui.page import Action, Role
from donka_client.ui.stack import Ui
from donka_protocol.requests import Request

T = TypeVar("T")


async def send(
    ui: Ui, session: Session, request: Request, sure: Sure | None = None, done: str = ""
) -> None:
    """Sends `request` if the player is `sure`, and then says `done`. A refusal is raised, for the
    task to show."""
    if sure is None or await confirm(ui, sure):
        await session.do(request)
        if done:
            ui.notify(done, "good")


def pick_action(
    ui: Ui,
    command: Command,
    names: Mapping[T, str],
    act: Callable[[T], Awaitable[object]],
    nobody: Phrase,
    *,
    label: Callable[[T], str] | None = None,
    role: Role = "plain",
) -> Action:
    """An action on one of `names`, which is picked from a list or typed after the command's word.
    It says `nobody` if there is no such one. Rows without a `label` of their own only name people,
    so a list of one is skipped."""

    async def choose(typed: str = "") -> None:
        if typed or len(names) < (1 if label else 2):
            if (chosen := meant_by(typed, names)) is None:
                ui.complain(nobody)
        else:
            labels = {each: label(each) for each in names} if label else names
            chosen = await pick(ui, ui.t(command.label), labels)
        if chosen is not None:
            await act(chosen)

    return ui.action(command, choose, with_text=True, listed=bool(names), role=role)
