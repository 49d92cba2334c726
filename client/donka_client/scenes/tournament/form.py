"""The form for a new tournament. Enter accepts it as it is."""

from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.net.session import Session
from donka_client.scenes.table_form import clock_field, name_field, rule_fields
from donka_client.scenes.tournament.results import minutes_for
from donka_client.text import commands, errors, menus, tournament
from donka_client.text.phrase import Command
from donka_client.ui.dialogs import Question, relabel
from donka_client.ui.fields import choice_field, number_field, numbers
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.tournaments import DEFAULT_CLOCK, MAX_DEALS, MAX_ROUNDS, TournamentOptions

_FOR_A_LUNCH_HOUR = TournamentOptions(rounds=3, deals=3, clock=DEFAULT_CLOCK)
_ROUNDS = range(1, MAX_ROUNDS + 1)
_MOST_MINUTES = 600


async def host_tournament(ui: Ui, session: Session) -> None:
    if chosen := await _Form(ui, replace(_FOR_A_LUNCH_HOUR, name=session.me.name)).ask():
        await session.do(requests.HostTournament(**vars(chosen), no_clock=chosen.clock is None))


class _Form(Question[TournamentOptions]):
    def __init__(self, ui: Ui, options: TournamentOptions) -> None:
        super().__init__(ui)
        self._options = options

    def page(self) -> Page:
        ui, t, now = self.ui, self.t, self._options
        name = relabel(commands.TABLE_NAME, tournament.NAME)
        return Page(
            title=t(commands.NEW_TOURNAMENT.label),
            blocks=[Text(t(tournament.IDEA), "faint")],
            options=[
                ui.action(commands.OK, lambda: self.settle(self._options), t(tournament.OPEN)),
                self._count(commands.ROUNDS, "rounds", MAX_ROUNDS),
                self._count(commands.DEALS, "deals", MAX_DEALS),
                self._length(),
                clock_field(ui, now.clock, partial(self._put, "clock")),
                choice_field(ui, commands.BOTS, now.bots, menus.LEVELS, partial(self._put, "bots")),
                *rule_fields(ui, now.rules, partial(self._put, "rules")),
                name_field(ui, name, now.name, partial(self._put, "name")),
                self.back(),
            ],
        )

    def _put(self, key: str, value: Any) -> None:
        self._options = replace(self._options, **{key: value})

    def _count(self, command: Command, key: str, most: int) -> Action:
        value, put = getattr(self._options, key), partial(self._put, key)
        return number_field(self.ui, command, value, numbers(*range(1, 7)), range(1, most + 1), put)

    def _length(self) -> Action:
        """It follows from the rounds, and changing it changes them."""
        t, now = self.t, self._options

        def said(rounds: int) -> str:
            return t(tournament.MINUTES, n=minutes_for(rounds, now.deals))

        def take(typed: str) -> None:
            if typed in map(str, range(1, _MOST_MINUTES + 1)):
                fitting = (n for n in _ROUNDS if minutes_for(n, now.deals) <= int(typed))
                self._put("rounds", max(fitting, default=1))
            else:
                self.ui.complain(errors.NUMBER_BETWEEN, least=1, most=_MOST_MINUTES)

        rounds = self._count(commands.ROUNDS, "rounds", MAX_ROUNDS)
        return replace(
            rounds,
            label=t(commands.LENGTH.label),
            command=commands.LENGTH,
            take=take,
            value=said(now.rounds),
            choices=[said(int(choice)) for choice in rounds.choices],
        )
