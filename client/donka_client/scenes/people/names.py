"""Asking who is playing."""

from collections.abc import Sequence
from functools import partial

from donka_client.text import commands, errors, people
from donka_client.text.phrase import Phrase
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import Extras, ask_text, pick
from donka_client.ui.stack import Ui
from donka_protocol.errors import Code
from donka_protocol.text import tidy_name


def checked_name(typed: str) -> str:
    """Raises `Trouble` unless a server will take the name."""
    if name := tidy_name(typed):
        return name
    raise Trouble(errors.REFUSALS[Code.BAD_NAME])


async def ask_name(
    ui: Ui,
    question: Phrase,
    about: str = "",
    *,
    default: str = "",
    draft: str = "",
    extras: Extras = lambda _: [],
) -> str | None:
    """Asks until the answer is a name that a server will take. None if the player backs out.
    The question may use a `{name}`, which is `about`."""
    asked, field = partial(ui.t, question, name=about), f"{question.en} {about}"
    ask = partial(ask_text, ui, commands.NAME.label, asked, extras=extras, field=field)
    while (typed := await ask(default=default, draft=draft)) is not None:
        if name := tidy_name(typed):
            return name
        ui.complain(errors.REFUSALS[Code.BAD_NAME])
        draft = typed.strip()
    return None


async def ask_who_plays(ui: Ui, known: Sequence[str]) -> str | None:
    """Offers the names that this device has played under, and a new one."""
    labels = {name: name for name in known} | {"": ui.t(people.SOMEONE_NEW)}
    name = await pick(ui, ui.t(people.WHO_PLAYS), labels) if known else ""
    return await ask_name(ui, people.ASK_NAME) if name == "" else name
