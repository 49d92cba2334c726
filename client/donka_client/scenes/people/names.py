"""The questions about who is playing, which come before the server lets anyone in."""

from collections.abc import Callable, Sequence
from functools import partial

import trio

from donka_client.text import commands, errors, people
from donka_client.ui.dialogs import Question, TextQuestion, relabel
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies
from donka_protocol.errors import Code
from donka_protocol.text import tidy_name


async def ask_name(
    ui: Ui,
    question: Callable[[], str],
    *,
    default: str = "",
    draft: str = "",
    extras: Callable[[], list[Action]] = list,
) -> str | None:
    """Asks until the answer is a name that a server will take. None if the player backs out."""
    attempt = partial(
        TextQuestion, ui, commands.NAME.label, question, default=default, extras=extras
    )
    while (typed := await attempt(draft=draft).ask()) is not None:
        if name := tidy_name(typed):
            return name
        ui.complain(errors.REFUSALS[Code.BAD_NAME])
        draft = typed.strip()
    return None


async def ask_who_plays(ui: Ui, known: Sequence[str]) -> str | None:
    """Offers the names that this device has played under, and a new one."""
    name = await _WhoPlays(ui, known).ask() if known else ""
    return await ask_name(ui, partial(ui.t, people.ASK_NAME)) if name == "" else name


class _WhoPlays(Question[str]):
    """The answer is empty for someone new."""

    def __init__(self, ui: Ui, known: Sequence[str]) -> None:
        super().__init__(ui)
        self._known = known

    def page(self) -> Page:
        known = [Action(name, partial(self.settle, name)) for name in self._known]
        new = self.ui.action(commands.NAME, partial(self.settle, ""), self.t(people.SOMEONE_NEW))
        return Page(title=self.t(people.WHO_PLAYS), options=[*known, new, self.back()])


class IsThatYou(Question[bool]):
    def __init__(self, ui: Ui, name: str) -> None:
        super().__init__(ui)
        self._name = name

    def page(self) -> Page:
        t, name = self.t, self._name
        return Page(
            title=t(people.IS_THAT_YOU),
            blocks=[Text(t(people.NAME_IS_KNOWN, name=name), "strong")],
            options=[
                self.ui.action(
                    commands.OK, partial(self.settle, True), t(people.IT_IS_ME, name=name)
                ),
                self.ui.action(commands.OTHER_NAME, partial(self.settle, False)),
            ],
            buttons=True,
            guarded=True,
        )


class ClaimCode(Scene):
    """Shows the code of a waiting claim, and whom to ask. Closing it cancels `waiting`."""

    is_question = is_binding = True

    def __init__(self, ui: Ui, name: str, claim: replies.Claim) -> None:
        super().__init__(ui)
        self._name, self._claim = name, claim
        self.waiting = trio.CancelScope()

    def update(self, claim: replies.Claim) -> None:
        self._claim = claim
        self.ui.display.refresh()

    def page(self) -> Page:
        t, claim = self.t, self._claim
        whom = people.ASK_ADMINS if claim.admins else people.ASK_OWNER
        whom = people.ASK_YOURSELF if claim.connected else whom
        another = relabel(commands.OTHER_NAME, people.UNDER_ANOTHER_NAME)
        return Page(
            title=t(people.YOUR_CODE),
            blocks=[
                Text(t(whom, name=self._name, names=t.either(claim.admins))),
                Text(claim.code, "strong", is_headline=True),
                Text(t(people.GOES_ON_BY_ITSELF), "faint"),
            ],
            options=[self.ui.action(another, self.close)],
            buttons=True,
            default=None,
        )

    def closed(self) -> None:
        self.waiting.cancel()
