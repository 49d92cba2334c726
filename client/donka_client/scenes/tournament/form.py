"""The form for a new tournament. It starts from the player's last choices."""

from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.profile.settings import Settings
from donka_client.scenes.form import Form
from donka_client.scenes.tournament.results import minutes_for
from donka_client.text import commands, errors, tournament
from donka_client.text.phrase import Command
from donka_client.ui.dialogs import relabel
from donka_client.ui.fields import number_field, numbers
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.options import DEFAULT_CLOCK, MAX_DEALS, MAX_ROUNDS, TournamentOptions

_FOR_A_LUNCH_HOUR = TournamentOptions(rounds=3, deals=3, clock=DEFAULT_CLOCK)
_ROUNDS = range(1, MAX_ROUNDS + 1)
_MOST_MINUTES = minutes_for(MAX_ROUNDS, MAX_DEALS)


def host_action(ui: Ui, session: Session, settings: Settings) -> Action:
    def keep(changed: TournamentOptions) -> None:
        settings.change(tournament=changed)

    async def send(chosen: TournamentOptions) -> None:
        await session.do(host_request(chosen))

    async def ask() -> None:
        start = settings.now.tournament or _FOR_A_LUNCH_HOUR
        await TournamentForm(ui, session, commands.NEW_TOURNAMENT, start, send, keep).ask()

    return ui.action(commands.NEW_TOURNAMENT, ask)


def host_request(
    options: TournamentOptions, invite: tuple[str, ...] = ()
) -> requests.HostTournament:
    return requests.HostTournament(**vars(options), no_clock=options.clock is None, invite=invite)


class TournamentForm(Form[TournamentOptions]):
    idea = tournament.IDEA

    def main_rows(self) -> list[Action]:
        return [
            self.count(commands.ROUNDS, "rounds", MAX_ROUNDS),
            self.count(commands.DEALS, "deals", MAX_DEALS),
            self._length(),
        ]

    def further_rows(self) -> list[Action]:
        """A round has no rules about a game's end."""
        rules = self.rule_rows("safe_moon", "exact_halves")
        name = self.name_row(relabel(commands.TABLE_NAME, commands.NAME.label))
        return [self.clock_row(), self.level_row(), *rules, name]

    def count(self, command: Command, key: str, most: int) -> Action:
        value, allowed = getattr(self.choices, key), range(1, most + 1)
        put = partial(self.put, key)
        return number_field(self.ui, command, value, numbers(*allowed), allowed, put)

    def _length(self) -> Action:
        """The minutes follow from the rounds, so changing the minutes changes the rounds."""
        t, now = self.t, self.choices

        def said(rounds: int) -> str:
            return t(tournament.MINUTES, n=minutes_for(rounds, now.deals))

        def take(typed: str) -> None:
            if typed in map(str, range(1, _MOST_MINUTES + 1)):
                fitting = (n for n in _ROUNDS if minutes_for(n, now.deals) <= int(typed))
                self.put("rounds", max(fitting, default=1))
            else:
                self.ui.complain(errors.NUMBER_BETWEEN, least=1, most=_MOST_MINUTES)

        return replace(
            self.count(commands.ROUNDS, "rounds", MAX_ROUNDS),
            label=t(commands.LENGTH.label),
            command=commands.LENGTH,
            take=take,
            value=said(now.rounds),
            choices=[*map(said, _ROUNDS)],
        )
