"""Keeps up with the player's tournament wherever they are, and offers what can be done in it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.scenes.asking import is_sure
from donka_client.scenes.countdown import Countdown
from donka_client.scenes.describe import meant_by
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.standings import StandingsScene
from donka_client.text import commands, errors, menus, play, tournament
from donka_client.ui.dialogs import choose, pick, relabel, show_info
from donka_client.ui.page import Action, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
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
        if not news.round and news.entrants != before.entrants:
            self._ui.notice = None  # it may say that there are too few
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
        news, ui = self.news, self._ui
        if news is None:
            return []
        if not news.round:
            return [replace(self.begin(), listed=False), self.strike()]
        cut = ui.task_action(commands.LAST_ROUND, self._call_last_round)
        return [
            self.standings(news),
            replace(cut, listed=self.is_host and news.round < news.rounds),
            self.strike(),
        ]

    def offers(self) -> list[Action]:
        """After a restart the host need not wait for the others."""
        is_on_hold = self.is_host and self.news is not None and self.news.on_hold
        return [self.begin(self._ui.t(tournament.GO_ON_NOW))] if is_on_hold else []

    def standings(self, news: replies.Tournament) -> Action:
        return self._ui.action(commands.STANDINGS, partial(self._show, news))

    def begin(self, label: str = "") -> Action:
        begin = partial(self._session.do, requests.Begin())
        return self._ui.task_action(commands.BEGIN, begin, label)

    def leave(self) -> Action:
        return self._ui.task_action(commands.WITHDRAW, self._withdraw, role="danger")

    def strike(self) -> Action:
        def take(typed: str) -> None:
            if player := meant_by(typed, self._absent()):
                self._ui.spawn(partial(self._strike, player))
            else:
                self._ui.complain(tournament.NOBODY_TO_STRIKE)

        action = self._ui.task_action(commands.STRIKE, self._choose_whom_to_strike, role="danger")
        return replace(action, take=take, listed=self.is_host and bool(self._absent()))

    def row(self, listing: TournamentListing) -> Action:
        """The lobby's row enters a tournament, or shows the standings of one that is closed."""
        t = self._ui.t
        enter = Action(
            t(commands.ENTER.label, name=listing.name),
            partial(self._enter, listing.id),
            commands.ENTER,
            take=partial(self._with_named, self._enter),
            value=t.joined(
                t(tournament.PEOPLE, n=listing.entrants), results.this_round(t, listing)
            ),
            details=[results.describe(t, listing)],
            subject=f"enter {listing.id}",
        )
        if listing.open:
            return enter
        return replace(self._look_on(listing), value=enter.value, details=enter.details)

    def look_on(self) -> list[Action]:
        """Anyone in the lobby may see the standings of a tournament that has begun."""
        return [self._look_on(each) for each in self._session.lobby.tournaments if each.round]

    def _look_on(self, listing: TournamentListing) -> Action:
        return Action(
            self._ui.t(tournament.STANDINGS_OF, name=listing.name),
            partial(self._look_up, listing.id),
            commands.STANDINGS,
            take=partial(self._with_named, self._look_up),
            subject=f"standings {listing.id}",
        )

    def back_to_table(self, news: replies.Tournament) -> Action:
        label = self._ui.t(tournament.TO_MY_TABLE)
        return self._ui.action(commands.RESUME, partial(self._enter, news.id), label)

    def trouble(self) -> Text | None:
        if self.news and self.news.on_hold:
            return Text(self._ui.t(tournament.ON_HOLD))
        if not (self.news and self.news.stalled):
            return None
        cause = play.DISK_FULL if self.news.stalled == "disk_full" else play.CANNOT_SAVE
        return Text(self._ui.t(cause), "bad")

    def in_history(self, placing: Placing) -> Action:
        t = self._ui.t

        place = t(tournament.PLACE, n=placing.place, of=placing.players) if placing.place else ""
        name = t(tournament.TOURNAMENT_NAMED, name=placing.name)
        return Action(
            t.date(placing.played),
            partial(self._look_up, placing.tournament),
            value=t.joined(name, place),
            subject=placing.tournament,
        )

    def _enter(self, id: str) -> None:
        self._ui.spawn(partial(self._session.do, requests.Enter(id)))

    def _with_named(self, act: Callable[[str], None], typed: str) -> None:
        if id := meant_by(typed, {each.id: each.name for each in self._session.lobby.tournaments}):
            act(id)
        else:
            self._ui.complain(errors.REFUSALS[Code.NO_SUCH_TOURNAMENT])

    def _look_up(self, id: str) -> None:
        async def show() -> None:
            self._show(await self._session.ask(requests.Standings(id), replies.Tournament))

        self._ui.spawn(show)

    def _show(self, news: replies.Tournament) -> None:
        scene = StandingsScene(self._ui, self._session, news)
        if scene.has_earlier_rounds:
            self._ui.open(scene)
        else:
            show_info(self._ui, scene.page)

    def _absent(self) -> dict[str, str]:
        ranks = self.news.standings if self.news else ()
        return {rank.player: rank.name for rank in ranks if not (rank.connected or rank.left)}

    async def _choose_whom_to_strike(self) -> None:
        if not self._absent():
            self._ui.complain(tournament.NOBODY_TO_STRIKE)
        elif player := await pick(self._ui, self._ui.t(commands.STRIKE.label), self._absent()):
            await self._strike(player)

    async def _strike(self, player: str) -> None:
        t, name = self._ui.t, self._absent().get(player, "")
        yes = relabel(commands.STRIKE, tournament.STRIKE_THEM)
        meaning = t(tournament.CONFIRM_STRIKE, name=name)
        if not self.is_host or await is_sure(self._ui, t(commands.STRIKE.label), meaning, yes):
            await self._session.do(requests.Strike(player))
            self._ui.notify(t(tournament.STRUCK, name=name))

    async def _withdraw(self) -> None:
        t, yes, stay = self._ui.t, commands.WITHDRAW, relabel(commands.BACK, menus.STAY)
        ask = partial(choose, self._ui, t(yes.label), [t(tournament.CONFIRM_LEAVE)], danger=yes)
        if not (self.news and self.news.table) or await ask(stay, yes) == yes:
            await self._session.do(requests.Leave())

    async def _call_last_round(self) -> None:
        t, yes = self._ui.t, commands.LAST_ROUND
        ask = partial(choose, self._ui, t(yes.label), [t(tournament.CONFIRM_LAST)])
        if not self.is_host or await ask(yes, commands.BACK) == yes:
            await self._session.do(requests.LastRound())
