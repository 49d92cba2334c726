"""The form for a new table, or for changing one. Enter accepts it as it is."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.net.session import Refused
from donka_client.profile.settings import Settings, Setup
from donka_client.scenes.navigation import Navigation
from donka_client.text import commands, errors, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.dialogs import Question, TextQuestion
from donka_client.ui.fields import YES_OR_NO, choice_field, number_field, numbers, verbatim
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.cards import SEATS
from donka_protocol.limits import MAX_TABLE_NAME
from donka_protocol.options import MAX_CLOCK, MIN_CLOCK, options_of
from donka_protocol.rules import MAX_TARGET, Rules
from donka_protocol.text import clean

_RULES: dict[str, tuple[Command, Mapping[Any, Phrase]]] = {
    "passing": (commands.PASSING, YES_OR_NO),
    "queen_breaks_hearts": (commands.QUEEN_BREAKS, YES_OR_NO),
    "first_trick_points": (commands.FIRST_TRICK, YES_OR_NO),
    "jack_of_diamonds": (commands.JACK, YES_OR_NO),
    "moon": (commands.MOON, menus.MOONS),
}
_TARGETS = numbers(25, 50, 75, 100, 150, 200, 300, 500)
_CLOCKS = {None: menus.NO, **numbers(10, 20, 30, 60, 120)}
_ACCEPT = {
    commands.NEW_TABLE: menus.OPEN_TABLE,
    commands.NEW_GAME: menus.DEAL_CARDS,
    commands.CHANGE: menus.SAVE,
}
_SEAT_NUMBERS = {seat: verbatim(seat + 1) for seat in SEATS}


async def new_solo_game(ui: Ui, navigation: Navigation, settings: Settings) -> None:
    if setup := await _SetupForm(ui, commands.NEW_GAME, settings.now.solo, navigation).ask():
        settings.change(solo=setup)
        await navigation.start_solo(setup)


async def new_table(ui: Ui, navigation: Navigation) -> None:
    """The table opens before its form does, so whoever comes meanwhile joins it, and makes none."""
    await navigation.go(requests.Create())
    is_accepted = await change_table(ui, navigation, commands.NEW_TABLE)
    view = navigation.session.view
    if not is_accepted and view and view.players.count(None) == len(SEATS) - 1:
        await navigation.go()


async def change_table(ui: Ui, navigation: Navigation, purpose: Command) -> bool:
    """False if the player backed out."""
    if (view := navigation.session.view) is None:
        return False
    now = Setup(name=view.name, seat=view.seat or 0, **options_of(view))
    draft = now
    while new := await _SetupForm(ui, purpose, draft, navigation).ask():
        try:
            if new != now:
                await navigation.session.do(requests.Configure.to(new, new.name, new.seat))
            return True
        except Refused as refusal:  # someone has taken the seat meanwhile, say
            ui.report(refusal)
            draft = new
    return False


def rule_fields(ui: Ui, rules: Rules, put: Callable[[Rules], object]) -> list[Action]:
    """All but the target."""

    def change(key: str, value: Any) -> None:
        put(replace(rules, **{key: value}))

    return [
        choice_field(ui, command, getattr(rules, key), choices, partial(change, key))
        for key, (command, choices) in _RULES.items()
    ]


def clock_field(ui: Ui, clock: int | None, put: Callable[[int | None], object]) -> Action:
    return number_field(ui, commands.CLOCK, clock, _CLOCKS, range(MIN_CLOCK, MAX_CLOCK + 1), put)


def name_field(ui: Ui, command: Command, name: str, put: Callable[[str], object]) -> Action:
    def take(typed: str) -> None:
        if len(new := clean(typed).strip()) > MAX_TABLE_NAME:
            ui.complain(errors.TOO_LONG, most=MAX_TABLE_NAME)
        elif new:
            put(new)

    async def ask() -> None:
        label = command.label
        take(await TextQuestion(ui, label, lambda: f"{ui.t(label)}?", default=name).ask() or "")

    return replace(ui.task_action(command, ask), take=take, value=name)


class _SetupForm(Question[Setup]):
    def __init__(self, ui: Ui, purpose: Command, setup: Setup, navigation: Navigation) -> None:
        super().__init__(ui)
        self._purpose, self._setup = purpose, setup
        self._has_company = navigation.session.venue.has_company

    def page(self) -> Page:
        ui, setup = self.ui, self._setup
        clock = clock_field(ui, setup.clock, partial(self._put, "clock"))
        social = [
            name_field(ui, commands.TABLE_NAME, setup.name, partial(self._put, "name")),
            self._field(commands.LATECOMERS, "latecomers", YES_OR_NO),
            clock,
        ]
        return Page(
            title=ui.t(self._purpose.label),
            options=[
                ui.action(
                    commands.OK, lambda: self.settle(self._setup), ui.t(_ACCEPT[self._purpose])
                ),
                self._field(commands.BOTS, "bots", menus.LEVELS),
                self._field(commands.HINTS, "hints", YES_OR_NO),
                self._target_field(),
                *rule_fields(ui, setup.rules, partial(self._put, "rules")),
                self._field(commands.SEAT, "seat", _SEAT_NUMBERS),
                *(social if self._has_company else []),
                self.back(),
            ],
            social=self._has_company,
        )

    def _put(self, key: str, value: Any) -> None:
        self._setup = replace(self._setup, **{key: value})

    def _field(self, command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        value = getattr(self._setup, key)
        return choice_field(self.ui, command, value, choices, partial(self._put, key))

    def _target_field(self) -> Action:
        rules, allowed = self._setup.rules, range(1, MAX_TARGET + 1)

        def put(target: int) -> None:
            self._put("rules", replace(rules, target=target))

        return number_field(self.ui, commands.TARGET, rules.target, _TARGETS, allowed, put)
