"""The form for a new table, or for changing one. It starts from the player's last choices."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.net.session import Session
from donka_client.profile.settings import Draft, Settings, Setup
from donka_client.scenes.describe import MINUTES_A_DEAL, is_host, is_running, unusual_options
from donka_client.scenes.form import Form
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.rows import clock_row, explained, level_row, name_row, rule_rows
from donka_client.text import commands, forms, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.text.trouble import Trouble
from donka_client.ui.fields import YES_OR_NO, choice_field, number_field, numbers, verbatim
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.cards import SEATS
from donka_protocol.options import options_of
from donka_protocol.rules import MAX_TARGET
from donka_protocol.views import View

_GAMES = {(50, False): forms.QUICK, (100, False): forms.CLASSIC, (100, True): forms.OMNIBUS}
"""The named games, by their target and whether the jack of diamonds counts."""
_FIRST_LEVEL, _LEVEL_FOR_THOSE_WHO_KNOW = 2, 5
_POINTS_A_DEAL = 10
"""Roughly how fast the highest total grows, which gives a game's length."""
_TARGETS = numbers(25, 50, 75, 100, 150, 200, 300, 500)
_SEAT_NUMBERS = {seat: verbatim(seat + 1) for seat in SEATS}
_ACCEPT = {
    commands.NEW_TABLE: forms.OPEN_TABLE,
    commands.NEW_GAME: forms.DEAL_CARDS,
    commands.CHANGE: forms.SAVE,
}


class TableForms:
    def __init__(self, ui: Ui, navigation: Navigation, settings: Settings) -> None:
        self._ui, self._navigation, self._settings = ui, navigation, settings
        self._session = navigation.session

    async def deal_at_once(self) -> None:
        """Starts a game against three bots, with no form."""
        await self._start(await self._usual(alone=True))

    async def new_game(self) -> None:
        """Shows the form, and then starts a game against three bots."""
        start = self._half_filled or await self._usual(alone=True)
        if setup := await self._ask(commands.NEW_GAME, start):
            self._settings.change(solo=setup)
            await self._start(setup)

    async def new_table(self) -> None:
        """The table opens before its form does, so whoever comes meanwhile can join it."""
        half_filled, usual = self._half_filled, await self._usual(alone=False)
        await self._navigation.go(requests.Create(**options_of(usual)))
        is_accepted = await self.change(commands.NEW_TABLE, half_filled)
        view = self._session.view
        if not is_accepted and view and view.players.count(None) == len(SEATS) - 1:
            await self._navigation.go()

    async def change(self, purpose: Command = commands.CHANGE, start: Setup | None = None) -> bool:
        """Returns False if the player backed out."""
        if (view := self._session.view) is None:
            return False
        now = Setup(name=view.name, seat=view.seat or 0, **options_of(view))
        while new := await self._ask(purpose, start or now):
            try:
                if new != now:
                    await self._session.do(requests.Configure.to(new, new.name, new.seat))
            except Trouble as trouble:  # the seat was taken meanwhile, or the link is down
                self._ui.report(trouble)
                start = new
            else:
                key = "table" if self._session.venue.has_company else "solo"
                self._settings.change(**{key: Setup(**options_of(new))})
                return True
        return False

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

    def reopen(self) -> None:
        """Opens the form that was half filled in at this table when the client last ran."""
        draft, view = self._settings.now.draft, self._session.view
        if self._half_filled and draft and view and draft.table == view.table and may_change(view):
            self._ui.spawn(partial(self.change, start=draft.setup))

    @property
    def _half_filled(self) -> Setup | None:
        draft = self._settings.now.draft
        return draft.setup if draft and draft.server == self._session.server_id else None

    async def _start(self, setup: Setup) -> None:
        create = requests.Create(seat=setup.seat, **options_of(setup))
        await self._navigation.go(create, requests.Start())

    async def _ask(self, purpose: Command, setup: Setup) -> Setup | None:
        session, place = self._session, self._ui.scenes[0]

        def keep(changed: Setup) -> None:
            table = session.view.table if session.view and purpose != commands.NEW_GAME else None
            self._settings.change(draft=Draft(session.server_id, table, changed))

        form = _TableForm(self._ui, session, purpose, setup, keep)
        form.is_first = self.usual_level is None
        answer = await form.ask()
        if self._ui.scenes[0] is place:  # otherwise the table went, and took the form with it
            self._settings.change(draft=None)
        return answer


def may_change(view: View) -> bool:
    return is_host(view) and not is_running(view)


class _TableForm(Form[Setup]):
    is_first = False
    """Whether the player has never accepted a form, and so starts at a low level."""

    def __init__(
        self,
        ui: Ui,
        session: Session,
        purpose: Command,
        setup: Setup,
        keep: Callable[[Setup], object],
    ) -> None:
        super().__init__(ui, purpose.label, _ACCEPT[purpose], setup, keep)
        self.is_social = session.venue.has_company
        self._is_prepared = session.view is not None and session.view.prepared

    def main_rows(self) -> list[Action]:
        fairness = forms.HINTS_MAKE_CASUAL if self.choices.hints else forms.IS_RATED
        fairness = forms.PREPARED_IS_CASUAL if self._is_prepared else fairness
        put_level = partial(self.put, "level")
        know = self.ui.action(commands.KNOW_THE_GAME, partial(put_level, _LEVEL_FOR_THOSE_WHO_KNOW))
        is_low = self.is_first and self.choices.level < _LEVEL_FOR_THOSE_WHO_KNOW
        return [
            self._game_row(),
            level_row(self.ui, self.choices.level, put_level),
            *([know] if is_low else []),
            explained(self._row(commands.HINTS, "hints", YES_OR_NO), self.t(fairness)),
        ]

    def further_rows(self) -> list[Action]:
        ui, setup, targets = self.ui, self.choices, range(1, MAX_TARGET + 1)

        def put_target(target: int) -> None:
            self.put("rules", replace(setup.rules, target=target))

        social = [
            name_row(ui, commands.TABLE_NAME, setup.name, partial(self.put, "name")),
            self._row(commands.LATECOMERS, "latecomers", YES_OR_NO),
            clock_row(ui, setup.clock, partial(self.put, "clock")),
        ]
        return [
            number_field(ui, commands.TARGET, setup.rules.target, _TARGETS, targets, put_target),
            *rule_rows(ui, setup.rules, partial(self.put, "rules")),
            self._row(commands.SEAT, "seat", _SEAT_NUMBERS),
            *(social if self.is_social else []),
        ]

    def summary(self) -> str:
        setup = self.choices
        closed = "" if setup.latecomers else self.t(menus.NO_LATECOMERS)
        return self.t.joined(*unusual_options(self.t, setup.rules, setup.clock), closed)

    def _row(self, command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        value = getattr(self.choices, key)
        return choice_field(self.ui, command, value, choices, partial(self.put, key))

    def _game_row(self) -> Action:
        rules = self.choices.rules
        game = (rules.target, rules.jack_of_diamonds)

        def put(chosen: tuple[int, bool]) -> None:
            self.put("rules", replace(rules, target=chosen[0], jack_of_diamonds=chosen[1]))

        games = {**_GAMES, game: _GAMES.get(game, forms.OWN_GAME)}
        minutes = math.ceil(rules.target / _POINTS_A_DEAL) * MINUTES_A_DEAL
        means = forms.OMNIBUS_MEANS if rules.jack_of_diamonds else forms.GAME_MEANS
        row = choice_field(self.ui, commands.GAME, game, games, put)
        return explained(row, self.t(means, target=rules.target, n=minutes))
