"""Keeps up with the player's tournament wherever they are, and offers what can be done in it."""

from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.scenes.countdown import Countdown
from donka_client.scenes.tournament import results
from donka_client.text import commands, errors, menus, play, tournament
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.dialogs import choose, relabel, show_info
from donka_client.ui.page import Action, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.text import name_key
from donka_protocol.tournaments import Placing, TournamentListing


class TournamentController:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._ui, self._session = ui, session
        self._heard: replies.Tournament | None = None
        self.countdown = Countdown(ui)
        """Counts down to the next round."""

    @property
    def news(self) -> replies.Tournament | None:
        return self._session.tournament

    @property
    def me(self) -> str:
        return self._session.me.id

    @property
    def is_host(self) -> bool:
        return self._session.entered is not None and self._session.entered.host == self.me

    def hear(self, news: replies.Tournament) -> None:
        before, self._heard, t = self._heard, news, self._ui.t
        self.countdown.follow([news.time_left if news.entered else None])
        if before is None or before.id != news.id or not news.entered:
            return
        if news.phase == "over":
            if before.phase != "over" and self._session.view is None:
                self._show(news)
        elif news.rounds < before.rounds:
            self._ui.tell(t(tournament.NO_MORE_ROUNDS))
        elif news.host == self.me != before.host:
            self._ui.tell(t(tournament.YOU_HOST))

    def forget(self) -> None:
        """Called on reconnecting. Whoever is back first is host for a moment, which is no news."""
        self._heard = None

    def actions(self) -> list[Action]:
        news = self.news
        if news is None or not news.round:
            return []
        cut = self._confirmed(commands.LAST_ROUND, tournament.CONFIRM_LAST, requests.LastRound())
        if not self.is_host:
            cut = replace(cut, run=partial(self._ui.complain, errors.REFUSALS[Code.NOT_HOST]))
        return [
            self.standings(news),
            replace(cut, listed=self.is_host and news.round < news.rounds),
        ]

    def standings(self, news: replies.Tournament) -> Action:
        return self._ui.action(commands.STANDINGS, partial(self._show, news))

    def begin(self, label: str = "") -> Action:
        begin = partial(self._session.do, requests.Begin())
        return self._ui.task_action(commands.BEGIN, begin, label)

    def leave(self) -> Action:
        if self.news and self.news.table:
            return self._confirmed(commands.WITHDRAW, tournament.CONFIRM_LEAVE, requests.Leave())
        return self._ui.task_action(commands.WITHDRAW, partial(self._session.do, requests.Leave()))

    def way_in(self, listing: TournamentListing) -> Action:
        """The tournament's row in the lobby."""
        t = self._ui.t
        return Action(
            t(commands.ENTER.label, name=listing.name),
            partial(self._enter, listing.id),
            commands.ENTER,
            take=self._enter_named,
            value=t.joined(
                t(tournament.PEOPLE, n=listing.entrants), results.this_round(t, listing)
            ),
            details=[results.describe(t, listing)],
            subject=f"enter {listing.id}",
        )

    def back_to_table(self, news: replies.Tournament) -> Action:
        label = self._ui.t(tournament.TO_MY_TABLE)
        return self._ui.action(commands.RESUME, partial(self._enter, news.id), label)

    def trouble(self) -> Text | None:
        if not (self.news and self.news.stalled):
            return None
        cause = play.DISK_FULL if self.news.stalled == "disk_full" else play.CANNOT_SAVE
        return Text(self._ui.t(cause), "bad")

    def in_history(self, placing: Placing) -> Action:
        t = self._ui.t

        async def show() -> None:
            request = requests.Standings(placing.tournament)
            self._show(await self._session.ask(request, replies.Tournament))

        place = t(tournament.PLACE, n=placing.place, of=placing.players) if placing.place else ""
        name = t(tournament.TOURNAMENT_NAMED, name=placing.name)
        return Action(
            t.date(placing.played),
            partial(self._ui.spawn, show),
            value=t.joined(name, place),
            subject=placing.tournament,
        )

    def _enter(self, id: str) -> None:
        self._ui.spawn(partial(self._session.do, requests.Enter(id)))

    def _enter_named(self, typed: str) -> None:
        for listing in self._session.lobby.tournaments:
            if name_key(listing.name) == name_key(typed):
                self._enter(listing.id)
                return
        self._ui.complain(errors.REFUSALS[Code.NO_SUCH_TOURNAMENT])

    def _show(self, shown: replies.Tournament) -> None:
        def latest() -> replies.Tournament:
            return self.news if self.news and self.news.id == shown.id else shown

        show_info(self._ui, lambda: results.standings_page(self._ui.t, latest(), self.me))

    def _confirmed(self, yes: Command, meaning: Phrase, request: requests.Request) -> Action:
        ui = self._ui

        async def confirm() -> None:
            no = relabel(commands.BACK, menus.STAY) if yes == commands.WITHDRAW else commands.BACK
            if await choose(ui, ui.t(yes.label), [ui.t(meaning)], yes, no) == yes:
                await self._session.do(request)

        return ui.task_action(yes, confirm)
