"""The form for a new table, or for changing one. Enter accepts it as it is."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.net.session import Refused
from donka_client.profile.settings import Settings, Setup
from donka_client.scenes.navigation import Navigation
from donka_client.text import commands, errors, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.dialogs import Question, TextQuestion
from donka_client.ui.fields import YES_OR_NO, choice_field
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.cards import SEATS
from donka_protocol.limits import MAX_TABLE_NAME
from donka_protocol.options import options_of
from donka_protocol.rules import MAX_TARGET
from donka_protocol.text import clean

_USUAL_TARGETS = (25, 50, 75, 100, 150, 200, 300, 500)
_ACCEPT = {
    commands.NEW_TABLE: menus.OPEN_TABLE,
    commands.NEW_GAME: menus.DEAL_CARDS,
    commands.CHANGE: menus.SAVE,
}
_SEAT_NUMBERS = {seat: Phrase(str(seat + 1), str(seat + 1)) for seat in SEATS}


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
                await navigation.session.do(requests.Configure(**vars(new)))
            return True
        except Refused as refusal:  # someone has taken the seat meanwhile, say
            ui.report(refusal)
            draft = new
    return False


class _SetupForm(Question[Setup]):
    def __init__(self, ui: Ui, purpose: Command, setup: Setup, navigation: Navigation) -> None:
        super().__init__(ui)
        self._purpose, self._setup, self._solo = purpose, setup, navigation.solo

    def page(self) -> Page:
        t, title = self.t, self.t(self._purpose.label)
        accept = t(_ACCEPT[self._purpose])
        name = self.ui.action(commands.TABLE_NAME, self._ask_name, take=self._take_name)
        social = [
            replace(name, value=self._setup.name),
            self._field(commands.LATECOMERS, "latecomers", YES_OR_NO),
        ]
        return Page(
            title=title,
            options=[
                self.ui.action(commands.OK, lambda: self.settle(self._setup), accept),
                self._field(commands.BOTS, "bots", menus.LEVELS),
                self._field(commands.HINTS, "hints", YES_OR_NO),
                self._target_field(),
                self._rule(commands.PASSING, "passing", YES_OR_NO),
                self._rule(commands.QUEEN_BREAKS, "queen_breaks_hearts", YES_OR_NO),
                self._rule(commands.FIRST_TRICK, "first_trick_points", YES_OR_NO),
                self._rule(commands.JACK, "jack_of_diamonds", YES_OR_NO),
                self._rule(commands.MOON, "moon", menus.MOONS),
                self._field(commands.SEAT, "seat", _SEAT_NUMBERS),
                *([] if self._solo else social),
                self.back(),
            ],
            social=not self._solo,
        )

    def _put(self, key: str, value: Any) -> None:
        self._setup = replace(self._setup, **{key: value})

    def _put_rule(self, key: str, value: Any) -> None:
        self._put("rules", replace(self._setup.rules, **{key: value}))

    def _field(self, command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        value = getattr(self._setup, key)
        return choice_field(self.ui, command, value, choices, partial(self._put, key))

    def _rule(self, command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        value = getattr(self._setup.rules, key)
        return choice_field(self.ui, command, value, choices, partial(self._put_rule, key))

    def _target_field(self) -> Action:
        targets = sorted({*_USUAL_TARGETS, self._setup.rules.target})
        choices = {target: Phrase(str(target), str(target)) for target in targets}
        return replace(self._rule(commands.TARGET, "target", choices), take=self._take_target)

    def _take_target(self, typed: str) -> None:
        if typed in map(str, range(1, MAX_TARGET + 1)):
            self._put_rule("target", int(typed))
        else:
            self.ui.complain(errors.NUMBER_UP_TO, most=MAX_TARGET)

    def _take_name(self, typed: str) -> None:
        if len(name := clean(typed).strip()) > MAX_TABLE_NAME:
            self.ui.complain(errors.TOO_LONG, most=MAX_TABLE_NAME)
        elif name:
            self._put("name", name)

    def _ask_name(self) -> None:
        label = commands.TABLE_NAME.label
        question = TextQuestion(
            self.ui, label, lambda: f"{self.t(label)}?", default=self._setup.name
        )

        async def ask() -> None:
            self._take_name(await question.ask() or "")

        self.ui.spawn(ask)
