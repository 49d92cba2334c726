"""Keeps up with the player's tournament wherever they are, and offers what can be done in it."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.countdown import Countdown
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.pick_and_send import pick_action, send
from donka_client.scenes.table_state import is_duel
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.duel import challenges
from donka_client.scenes.tournament.standings import open_standings
from donka_client.text import commands, duel, play, tournament
from donka_client.ui.dialogs import Sure, relabel
from donka_client.ui.page import Action, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.tournaments import Placing, TournamentListing


class TournamentController:
    def __init__(self, ui: Ui, navigation: Navigation) -> None:
        self._ui, self._navigation, self._session = ui, navigation, navigation.session
        self._send = partial(send, ui, self._session)
        self._show = partial(open_standings, ui, navigation)
        self._rung_for: set[str] = set()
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

    def hear(self, news: replies.Reply) -> None:
        if isinstance(news, replies.Tournament):
            before, self._heard = self._heard, news
            self.countdown.follow([news.time_left if news.entered else None])
            if before and before.id == news.id and before.entered and before.phase != "over":
                self._tell_change(before, news)
        elif isinstance(news, replies.Lobby):
            waiting = {each.id for each in challenges(self._session)}
            if waiting - self._rung_for:
                self._ui.notice = None  # it would hide the line that names the challenger
                self._ui.ring()
            self._rung_for = waiting

    def _tell_change(self, before: replies.Tournament, news: replies.Tournament) -> None:
        ui, t = self._ui, self._ui.t
        if not news.round and news.entrants != before.entrants:
            ui.notice = None  # it may say that there are too few
        # A host who has only dropped gets the role back, so that is no news.
        has_host_left = all(rank.left for rank in news.standings if rank.player == before.host)
        if news.phase == "over" and not news.round and news.challenger:
            declined = (t(duel.DECLINED, name=each.name) for each in news.declined)
            ui.notify(" ".join(declined) or t(duel.IS_OFF), "strong")
        elif not news.entered:
            return
        elif news.phase == "over":
            if self._session.view is None:
                self._show(news)
        elif news.rounds < before.rounds:
            ui.tell(t(tournament.NO_MORE_ROUNDS))
        elif news.host == self.me != before.host and has_host_left:
            ui.tell(t(tournament.YOU_HOST))

    def actions(self) -> list[Action]:
        if (news := self.news) is None:
            return []
        if not news.round:
            return [replace(self.begin(), listed=False), self.strike()]
        last = commands.LAST_ROUND
        sure = Sure(last.label, [tournament.CONFIRM_LAST], last, is_grave=False)
        call = partial(self._send, requests.LastRound(), sure if self.is_host else None)
        cut = self._ui.action(last, call, listed=self.is_host and news.round < news.rounds)
        return [self.standings(news), cut, self.strike()]

    def offers(self) -> list[Action]:
        """After a restart the host need not wait for the others."""
        is_on_hold = self.is_host and self.news is not None and self.news.on_hold
        return [self.begin(self._ui.t(tournament.GO_ON_NOW))] if is_on_hold else []

    def standings(self, news: replies.Tournament) -> Action:
        return self._ui.action(commands.STANDINGS, partial(self._show, news))

    def begin(self, label: str = "") -> Action:
        begin = partial(self._session.do, requests.Begin())
        return self._ui.action(commands.BEGIN, begin, label)

    def leave(self) -> Action:
        ui, news = self._ui, self.news
        leave = (
            relabel(commands.WITHDRAW, duel.LEAVE) if news and is_duel(news) else commands.WITHDRAW
        )
        sure = Sure(leave.label, [tournament.CONFIRM_LEAVE], leave)
        task = partial(self._send, requests.Leave(), sure if news and news.table else None)
        return ui.action(leave, task, role="danger")

    def strike(self) -> Action:
        ui, t, ranks = self._ui, self._ui.t, self.news.standings if self.news else ()
        absent = {rank.player: rank.name for rank in ranks if not (rank.connected or rank.left)}

        async def strike(player: str) -> None:
            yes, name = relabel(commands.STRIKE, tournament.STRIKE_THEM), absent[player]
            sure = Sure(commands.STRIKE.label, [tournament.CONFIRM_STRIKE], yes, name)
            asked = sure if self.is_host and not ui.is_scripted else None
            await self._send(requests.Strike(player), asked, t(tournament.STRUCK, name=name))

        nobody = tournament.NOBODY_TO_STRIKE
        action = pick_action(ui, commands.STRIKE, absent, strike, nobody, role="danger")
        return replace(action, listed=action.listed and self.is_host)

    def row(self, listing: TournamentListing) -> Action:
        """The lobby's row enters a tournament, or shows the standings of one that is closed."""
        t, people = self._ui.t, self._ui.t(tournament.PEOPLE, n=listing.entrants)
        return replace(
            self._enter_or_look(listing, enters=listing.open),
            value=t.joined(people, results.this_round(t, listing)),
            details=[results.describe(t, listing)],
        )

    def look_on(self) -> list[Action]:
        """Anyone in the lobby may see the standings of a tournament that has begun."""
        listed = self._session.lobby.tournaments
        return [self._enter_or_look(each, enters=False) for each in listed if each.round]

    def _enter_or_look(self, listing: TournamentListing, *, enters: bool) -> Action:
        enter = partial(self._send, requests.Enter(listing.id))
        task = enter if enters else partial(self._look_up, listing.id)
        command = commands.ENTER if enters else commands.STANDINGS
        usual = command.label if enters else tournament.STANDINGS_OF
        label = self._ui.t(duel.NAMED if listing.challenger else usual, name=listing.name)
        action = self._ui.action(command, task, label)
        return replace(action, subject=f"{command.words.en} {listing.id}")

    def back_to_table(self, news: replies.Tournament) -> Action:
        enter = partial(self._send, requests.Enter(news.id))
        return self._ui.action(commands.RESUME, enter, self._ui.t(tournament.TO_MY_TABLE))

    def trouble(self) -> Text | None:
        if self.news and self.news.on_hold:
            return Text(self._ui.t(tournament.ON_HOLD))
        stalled = self.news and self.news.stalled
        return Text(self._ui.t(play.CANNOT_SAVE), "bad") if stalled else None

    def in_history(self, placing: Placing) -> Action:
        t = self._ui.t
        place = t(tournament.PLACE, n=placing.place, of=placing.players) if placing.place else ""
        name = (
            t(duel.WITH, names=t.listed(placing.opponents))
            if placing.opponents
            else t(tournament.TOURNAMENT_NAMED, name=placing.name)
        )
        return Action(
            t.date(placing.played),
            partial(self._ui.spawn, self._look_up, placing.tournament),
            value=t.joined(name, place),
            subject=placing.tournament,
        )

    async def _look_up(self, id: str) -> None:
        self._show(await self._session.ask(requests.Standings(id), replies.Tournament))
