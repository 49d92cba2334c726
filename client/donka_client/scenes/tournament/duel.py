"""A duel is a tournament of up to four, each at a table of their own. This is its challenge."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.profile.settings import Settings
from donka_client.scenes.describe import meant_by
from donka_client.scenes.form import explained
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.form import TournamentForm, host_request
from donka_client.text import commands, duel, tournament
from donka_client.text.words import Words
from donka_client.ui.dialogs import relabel
from donka_client.ui.fields import YES_OR_NO, choice_field
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.options import MAX_DEALS, TournamentOptions
from donka_protocol.rules import DEFAULT_RULES
from donka_protocol.tournaments import DUEL_ENTRANTS, TournamentListing

_PEOPLE_LISTED = 20
"""Anyone further down the lobby is challenged by name."""


def challenges(session: Session) -> list[TournamentListing]:
    """The duels that wait for the player's answer."""
    listed = () if session.view or session.entered else session.lobby.tournaments
    return [each for each in listed if any(one.player == session.me.id for one in each.invited)]


def challenged(t: Words, session: Session) -> str:
    return " ".join(t(duel.CHALLENGES_YOU, name=_challenger(each)) for each in challenges(session))


def answers(ui: Ui, session: Session) -> Iterator[Action]:
    """The lobby's two rows for each challenge."""
    for each in challenges(session):
        for command, answer, about in (
            (commands.ACCEPT, requests.Enter(each.id), results.describe(ui.t, each)),
            (commands.DECLINE, requests.Decline(each.id), ""),
        ):
            label = ui.t(command.label, name=_challenger(each))
            action = ui.action(command, partial(session.do, answer), label)
            yield explained(replace(action, subject=f"{answer.tag} {each.id}"), about)


def challenge_action(ui: Ui, session: Session, settings: Settings) -> Action:
    """Opens the form, with whoever was named, or is the only other person here, chosen."""
    people = _others_here(session)

    async def challenge(typed: str = "") -> None:
        chosen = meant_by(typed, people)
        if session.entered or not people or (typed and not chosen):
            ui.complain(duel.NOBODY_HERE)
        else:
            await _DuelForm(ui, session, _usual_duel(settings), [chosen] if chosen else []).ask()

    action = ui.action(commands.DUEL, challenge, with_text=True, listed=bool(people))
    return explained(action, ui.t(duel.IN_SHORT))


def _challenger(challenge: TournamentListing) -> str:
    return challenge.challenger.name if challenge.challenger else challenge.name


def _others_here(session: Session) -> dict[str, str]:
    present = session.lobby.present
    return {each.player: each.name for each in present if each.player != session.me.id}


def _usual_duel(settings: Settings) -> TournamentOptions:
    """Four deals with no clock, by the rules of the player's last table, as far as they apply."""
    last = settings.now.table or settings.now.solo
    rules = last.rules if last else DEFAULT_RULES
    rules = replace(
        rules, target=DEFAULT_RULES.target, deals=None, safe_moon=False, exact_halves=False
    )
    return TournamentOptions(rounds=1, deals=4, rules=rules, level=last.level if last else 0)


class _DuelForm(TournamentForm):
    idea = duel.IDEA

    def __init__(
        self, ui: Ui, session: Session, start: TournamentOptions, chosen: list[str]
    ) -> None:
        async def send(options: TournamentOptions) -> None:
            await session.do(host_request(options, self.invited))

        super().__init__(ui, session, commands.DUEL, start, send)
        self._chosen = chosen

    @property
    def invited(self) -> tuple[str, ...]:
        """Those of the chosen who are still in the lobby."""
        here = _others_here(self.session)
        return tuple(player for player in self._chosen if player in here)

    def accept(self) -> Action:
        here, accept = _others_here(self.session), super().accept()
        if not self.invited:
            return replace(accept, run=partial(self.ui.complain, duel.CHOOSE_SOMEONE))
        names = self.t.listed(here[player] for player in self.invited)
        return replace(accept, label=self.t(duel.CHALLENGE, names=names))

    def main_rows(self) -> list[Action]:
        here = _others_here(self.session)
        shown = [each for n, each in enumerate(here) if n < _PEOPLE_LISTED or each in self._chosen]
        minutes = self.t(tournament.MINUTES, n=results.minutes_for(1, self.choices.deals))
        deals = self.count(relabel(commands.DEALS, tournament.DEALS_PLAYED), "deals", MAX_DEALS)
        people = [self._row(player, here[player]) for player in shown]
        return [*people, explained(deals, f"{minutes.capitalize()}.")]

    def understand(self, line: str) -> bool:
        """A typed name chooses that person, or puts them back."""
        if player := meant_by(line, _others_here(self.session)):
            self._choose(player, player not in self._chosen)
        return player is not None

    def _row(self, player: str, name: str) -> Action:
        put = partial(self._choose, player)
        row = choice_field(self.ui, commands.DUEL, player in self._chosen, YES_OR_NO, put)
        return replace(row, label=name, command=None, subject=player)

    def _choose(self, player: str, is_chosen: bool) -> None:
        others = [each for each in self.invited if each != player]
        if is_chosen and len(others) == DUEL_ENTRANTS - 1:
            self.ui.complain(duel.TOO_MANY)
        else:
            self._chosen = [*others, player] if is_chosen else others
