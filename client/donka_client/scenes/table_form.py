"""The form for a new table, or for changing one. It starts from the player's last choices."""

import math
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.profile.settings import Settings, Setup
from donka_client.scenes.describe import MINUTES_A_DEAL
from donka_client.scenes.form import Form, explained
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.table_state import is_host, is_running
from donka_client.text import commands, errors, forms, menus, record
from donka_client.text.phrase import Command, Phrase
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import relabel
from donka_client.ui.fields import YES_OR_NO, choice_field, number_field, numbers, verbatim
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.cards import SEATS
from donka_protocol.errors import Code
from donka_protocol.options import options_of
from donka_protocol.rules import DEFAULT_RULES, MAX_GAME_DEALS, MAX_TARGET
from donka_protocol.views import View

_GAMES: dict[tuple[int | None, int, bool], Phrase] = {
    (None, 50, False): forms.QUICK,
    (None, 100, False): forms.CLASSIC,
    (None, 100, True): forms.OMNIBUS,
    (4, 100, False): forms.FOUR_DEALS,
}
"""The named games, by their deals, their target and whether the jack of diamonds counts."""
_FIRST_LEVEL = 2
_POINTS_A_DEAL = 10
"""Roughly how fast the highest total grows, which gives a game's length."""
_TARGETS = numbers(25, 50, 75, 100, 150, 200, 300, 500)
_DEALS = {None: forms.NO_LIMIT, **numbers(1, 2, 4, 8, 12, 16)}
_SEAT_NUMBERS = {seat: verbatim(seat + 1) for seat in SEATS}


class TableForms:
    def __init__(self, ui: Ui, navigation: Navigation, settings: Settings) -> None:
        self._ui, self._navigation, self._settings = ui, navigation, settings
        self._session = navigation.session

    async def deal_at_once(self) -> None:
        """Starts a game against three bots, with no form."""
        await self._start(await self._usual(alone=True))

    async def new_game(self) -> None:
        """Shows the form, and then starts a game against three bots."""
        await self._ask(commands.NEW_GAME, await self._usual(alone=True), self._start)

    async def new_table(self) -> None:
        async def create(setup: Setup) -> None:
            await self._navigation.go(_create(setup, setup.name or None))

        await self._ask(commands.NEW_TABLE, await self._usual(alone=False), create)

    async def change(self) -> None:
        if (view := self._session.view) is None:
            return
        if not may_change(view):
            raise Trouble(errors.REFUSALS[Code.WRONG_PHASE if is_host(view) else Code.NOT_HOST])
        now = Setup(name=view.name, seat=view.seat or 0, **options_of(view))

        async def configure(new: Setup) -> None:
            if new != now:
                name = None if new.name == now.name else new.name
                await self._session.do(requests.Configure.to(new, name, new.seat))

        await self._ask(commands.CHANGE, now, configure)

    def remember_level(self, level: int) -> None:
        """Both forms start at this level from now on."""
        now = self._settings.now
        self._settings.change(
            solo=replace(now.solo or Setup(hints=True), level=level),
            table=now.table and replace(now.table, level=level),
        )

    @property
    def usual_level(self) -> int | None:
        """The level of a game dealt at once, if it is known without asking the server."""
        last = self._settings.now.solo or self._settings.now.table
        return last.level if last else None

    async def _usual(self, *, alone: bool) -> Setup:
        """The last choices. Without any, the level is the one that the record suggests, or low."""
        if last := self._settings.now.solo if alone else self._settings.now.table:
            return last
        level = self.usual_level
        if level is None:
            level = (await self._session.ask(requests.Record(), replies.Record)).next_level
        return Setup(hints=alone, level=level or _FIRST_LEVEL)

    async def _start(self, setup: Setup) -> None:
        """Makes a table and deals. If an unfinished rated game would make this one casual, it stops
        at the waiting room, which explains that."""
        with self._navigation.moving():
            await self._navigation.go(_create(setup))
            view = self._session.view
            if not (view and view.unfinished_rated and not self._ui.is_scripted):
                await self._session.do(requests.Start())

    async def _ask(
        self, purpose: Command, setup: Setup, send: Callable[[Setup], Awaitable[None]]
    ) -> None:
        ui, session = self._ui, self._session

        async def send_and_remember(chosen: Setup) -> None:
            await send(chosen)
            last = Setup(**options_of(chosen))
            if session.has_company:
                self._settings.change(table=last)
            else:
                self._settings.change(solo=replace(last, seat=chosen.seat))

        await _TableForm(ui, session, purpose, setup, send_and_remember).ask()


def _create(setup: Setup, name: str | None = None) -> requests.Create:
    return requests.Create(name=name, seat=setup.seat, **options_of(setup))


def may_change(view: View) -> bool:
    return is_host(view) and not is_running(view)


class _TableForm(Form[Setup]):
    def main_rows(self) -> list[Action]:
        here = self.session.view or self.session.lobby
        causes = (
            (here.prepared, forms.PREPARED_IS_CASUAL),
            (self.choices.hints, forms.HINTS_MAKE_CASUAL),
            (here.unfinished_rated, forms.UNFINISHED_MAKES_CASUAL),
        )
        fairness = next((said for applies, said in causes if applies), forms.IS_RATED)
        hints = explained(self._row(commands.HINTS, "hints", YES_OR_NO), self.t(fairness))
        return [self._game_row(), self.level_row(), hints]

    def further_rows(self) -> list[Action]:
        ui, now = self.ui, self.choices.rules.deals
        command, allowed = relabel(commands.DEALS, forms.DEALS), range(1, MAX_GAME_DEALS + 1)
        deals = number_field(ui, command, now, _DEALS, allowed, lambda n: self.put_rules(deals=n))
        social = [
            self.name_row(commands.TABLE_NAME),
            self._row(commands.LATECOMERS, "latecomers", YES_OR_NO),
            self.clock_row(),
        ]
        return [
            self._target_row(),
            explained(deals, self.t(forms.DEALS_MEAN)),
            *self.rule_rows(),
            self._row(commands.SEAT, "seat", _SEAT_NUMBERS),
            *(social if self.session.has_company else []),
        ]

    def summary(self) -> str:
        closed = "" if self.choices.latecomers else self.t(menus.NO_LATECOMERS)
        return self.t.joined(super().summary(), closed)

    def _row(self, command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        value = getattr(self.choices, key)
        return choice_field(self.ui, command, value, choices, partial(self.put, key))

    def _target_row(self) -> Action:
        """A game has a target or a number of deals, so choosing a target takes the other away."""
        rules, allowed = self.choices.rules, range(1, MAX_TARGET + 1)

        def put(target: int | None) -> None:
            self.put_rules(target=target or rules.target, deals=None if target else rules.deals)

        target = None if rules.deals else rules.target
        usual = _TARGETS if target else {None: forms.NO_TARGET} | _TARGETS
        return number_field(self.ui, commands.TARGET, target, usual, allowed, put)

    def _game_row(self) -> Action:
        """The row of named games. A number that is typed on it sets the target."""
        t, rules = self.t, self.choices.rules
        target = DEFAULT_RULES.target if rules.deals else rules.target
        game = (rules.deals, target, rules.jack_of_diamonds)

        def put(chosen: tuple[int | None, int, bool]) -> None:
            self.put_rules(deals=chosen[0], target=chosen[1], jack_of_diamonds=chosen[2])

        def take(typed: str) -> None:
            is_target = typed.isdecimal() and typed not in forms.FOUR_DEALS.bg.split()
            (self._target_row() if is_target else row).invoke(typed)

        games = {**_GAMES, game: _GAMES.get(game, forms.OWN_GAME)}
        row = choice_field(self.ui, commands.GAME, game, games, put)
        end = t(record.DEALS, n=rules.deals) if rules.deals else t(forms.TO_POINTS, n=target)
        minutes = (rules.deals or math.ceil(target / _POINTS_A_DEAL)) * MINUTES_A_DEAL
        means = forms.OMNIBUS_MEANS if rules.jack_of_diamonds else forms.GAME_MEANS
        return explained(replace(row, take=take, takes_numbers=True), t(means, end=end, n=minutes))
