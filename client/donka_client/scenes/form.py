"""A form that shows the few rows that people change, and keeps the rest under "More"."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from donka_client.net.session import Session
from donka_client.profile.settings import Setup
from donka_client.scenes.describe import unusual_options
from donka_client.text import commands, errors, forms, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.dialogs import Question, ask_text
from donka_client.ui.fields import YES_OR_NO, choice_field, number_field, numbers
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol.bots import LEVEL_OF, bots_for
from donka_protocol.limits import MAX_TABLE_NAME
from donka_protocol.options import MAX_CLOCK, MIN_CLOCK, TournamentOptions
from donka_protocol.text import clean

T = TypeVar("T", Setup, TournamentOptions)

_RULES: dict[str, tuple[Command, Mapping[Any, Phrase]]] = {
    "passing": (commands.PASSING, YES_OR_NO),
    "queen_breaks_hearts": (commands.QUEEN_BREAKS, YES_OR_NO),
    "first_trick_points": (commands.FIRST_TRICK, YES_OR_NO),
    "jack_of_diamonds": (commands.JACK, YES_OR_NO),
    "moon": (commands.MOON, menus.MOONS),
    "safe_moon": (commands.SAFE_MOON, YES_OR_NO),
    "exact_halves": (commands.HALVES, YES_OR_NO),
}
_CLOCKS = {None: menus.NO, **numbers(10, 20, 30, 60, 120)}


class Form(Question[None], Generic[T]):
    """Enter accepts it as it is. Any row can be typed from either of its two pages."""

    idea: Phrase | None = None
    """Says above the rows what the form is for."""

    def __init__(
        self,
        ui: Ui,
        session: Session,
        command: Command,
        choices: T,
        send: Callable[[T], Awaitable[object]],
        keep: Callable[[T], object] = lambda _: None,
    ) -> None:
        """`keep` is called at every change, so that a half-filled form can be opened again. The
        form stays open until `send` succeeds, so a refusal loses nothing and no page flashes by."""
        super().__init__(ui)
        self.session, self._command = session, command
        self.choices: T = choices
        self._send: Callable[[T], Awaitable[object]] = send
        self._keep: Callable[[T], object] = keep
        self._shows_more = False
        self._typed: set[object] = set()
        """The further rows that were typed. They join the first page, to show their new value."""

    def main_rows(self) -> list[Action]:
        raise NotImplementedError

    def further_rows(self) -> list[Action]:
        raise NotImplementedError

    def summary(self) -> str:
        """Says what the further rows hold that is not usual."""
        return self.t.joined(*unusual_options(self.t, self.choices.rules, self.choices.clock))

    def put(self, key: str, value: Any) -> None:
        self.choices = replace(self.choices, **{key: value})
        self._keep(self.choices)

    def put_rules(self, **changes: Any) -> None:
        self.put("rules", replace(self.choices.rules, **changes))

    def page(self) -> Page:
        t = self.t
        further: list[Action] = self.further_rows()
        if self._shows_more:
            rows = [self.accept(), *further, self.ui.action(commands.BACK, self._turn)]
            return Page(title=t(commands.MORE.label), options=rows, chapter=commands.MORE)
        typed: list[Action] = [replace(r, details=()) for r in further if r.identity in self._typed]
        more = explained(self.ui.action(commands.MORE, self._turn, role="more"), self.summary())
        return Page(
            title=t(self._command.label),
            blocks=[Text(t(self.idea), "faint")] if self.idea else [],
            options=[self.accept(), *self.main_rows(), *typed, more, self.back()],
            social=self.session.has_company,
        )

    def actions(self) -> list[Action]:
        """Lets the rows of the other page be typed. Either way, the first page shows the result."""

        def take(row: Action, typed: str = "") -> None:
            self._typed.add(row.identity)
            self._shows_more = False
            row.invoke(typed)

        rows = self.main_rows() if self._shows_more else self.further_rows()
        return [replace(r, run=partial(take, r), take=partial(take, r), listed=False) for r in rows]

    def accept(self) -> Action:
        async def send() -> None:
            try:
                await self._send(self.choices)
            finally:
                self.is_question = True
            self.close()

        def accept() -> None:
            if self.is_question:
                self.is_question = False  # so a second Enter does nothing, and a script waits
                self.ui.spawn(send)

        return self.ui.action(commands.OK, accept, self.t(forms.ACCEPT[self._command]))

    def _turn(self) -> None:
        self._shows_more = not self._shows_more

    # The rows that the forms have in common.

    def rule_rows(self, *left_out: str) -> list[Action]:
        """A row for each house rule but a game's length."""

        def put(key: str, value: object) -> None:
            self.put_rules(**{key: value})

        def row(key: str) -> Action:
            (command, choices), value = _RULES[key], getattr(self.choices.rules, key)
            field = choice_field(self.ui, command, value, choices, partial(put, key))
            return explained(field, self.t(forms.RULE_MEANS[key]))

        return [row(key) for key in _RULES if key not in left_out]

    def level_row(self) -> Action:
        """A level can be typed as its number, as its name, or as easy, medium or hard."""
        level, put, names = self.choices.level, partial(self.put, "level"), forms.LEVEL_NAMES
        shown = {n: Phrase(f"{name.en} ({n})", f"{name.bg} ({n})") for n, name in names.items()}
        row = choice_field(self.ui, commands.BOTS, level, shown, put, wraps=False)

        def take(typed: str) -> None:
            # Easy, medium and hard are tried first, so that their letters win, as in `bots h`.
            begun = typed.casefold()
            words = [w for w in LEVEL_OF if any(name.startswith(begun) for name in menus.LEVELS[w])]
            if len(words) == 1:
                put(LEVEL_OF[words[0]])
            else:
                row.invoke(typed)

        return explained(replace(row, take=take), self.t(forms.LEVEL_MEANS[bots_for(level)]))

    def clock_row(self) -> Action:
        put, allowed = partial(self.put, "clock"), range(MIN_CLOCK, MAX_CLOCK + 1)
        row = number_field(self.ui, commands.CLOCK, self.choices.clock, _CLOCKS, allowed, put)
        return explained(row, self.t(forms.CLOCK_MEANS))

    def name_row(self, command: Command) -> Action:
        ui, name, label = self.ui, self.choices.name, command.label

        def take(typed: str) -> None:
            if len(new := clean(typed).strip()) > MAX_TABLE_NAME:
                ui.complain(errors.TOO_LONG, most=MAX_TABLE_NAME)
            elif new:
                self.put("name", new)

        async def ask() -> None:
            take(await ask_text(ui, label, lambda: f"{ui.t(label)}?", default=name) or "")

        return replace(ui.action(command, ask), take=take, value=name, takes_text=True)


def explained(row: Action, line: str) -> Action:
    return replace(row, details=[line] if line else [])
