"""The lobby with its tournaments, and in its place the wait of someone who has entered one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.profile.settings import Settings
from donka_client.scenes.lobby import LobbyScene
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.scenes.tournament.form import host_tournament
from donka_client.text import commands, errors, tournament
from donka_client.ui.page import Action, Block, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.text import name_key
from donka_protocol.tournaments import MIN_ENTRANTS, TournamentListing


class TournamentLobby(LobbyScene):
    def __init__(
        self,
        ui: Ui,
        navigation: Navigation,
        settings: Settings,
        invitation: Callable[[], list[Block]],
        controller: TournamentController,
    ) -> None:
        super().__init__(ui, navigation, settings, invitation)
        self._tournament = controller

    def page(self) -> Page:
        if news := self._session.entered:
            page = self._under_way(news) if news.round else self._gathering(news)
            return replace(
                page,
                corner=results.this_round(self.t, news) or self._session.me.name,
                buttons=True,
                social=True,
                chapter=(news.id, news.round),
            )
        page = super().page()
        if "tournaments" not in self._session.me.features or self._navigation.solo:
            return page
        lobby, options = self._session.lobby, [*page.options]
        host = partial(host_tournament, self.ui, self._session)
        making = [option.command for option in options].index(commands.NEW_TABLE)
        options.insert(making + 1, self.ui.task_action(commands.NEW_TOURNAMENT, host))
        seated_in = {table.tournament for table in lobby.tables}  # and so offered as a table
        ways_in = [
            self._way_into(each)
            for each in lobby.tournaments
            if each.open and each.id not in seated_in
        ]
        return replace(
            page,
            options=[*ways_in, *options],
            footnote="" if ways_in and not lobby.tables else page.footnote,
        )

    def actions(self) -> list[Action]:
        return [*(self._tournament.actions() if self._session.entered else []), *super().actions()]

    def _gathering(self, news: replies.Tournament) -> Page:
        t, controller = self.t, self._tournament
        names = {rank.player: rank.name for rank in news.standings}
        everyone = t(tournament.ENTERED, n=len(names), names=", ".join(names.values()))
        # A listener is told each line that is new, and would hear the whole list at every entry.
        one_by_one = [t(tournament.HAS_ENTERED, name=name) for name in names.values()]
        status = ""
        if len(names) < MIN_ENTRANTS:
            status = t(tournament.MORE_NEEDED, n=MIN_ENTRANTS - len(names))
        elif not controller.is_host:
            status = t(tournament.HOST_BEGINS, name=names.get(news.host or ""))
        return Page(
            title=results.title(t, news),
            blocks=[
                Text(everyone, "strong", only="seen"),
                Text(t(tournament.IDEA)),
                Text(results.describe(t, news), "faint"),
                *self._invitation(),
                *(Text(line, only="heard") for line in one_by_one),
            ],
            options=[*([controller.begin()] if controller.is_host else []), controller.leave()],
            default=0 if controller.is_host else None,
            status=Text(status),
        )

    def _under_way(self, news: replies.Tournament) -> Page:
        t, controller = self.t, self._tournament
        back = partial(self._enter, news.id)
        to_table = (
            [self.ui.action(commands.RESUME, back, t(tournament.TO_MY_TABLE))] if news.table else []
        )
        said = tournament.FROM_NEXT_ROUND if news.round < news.rounds else tournament.NO_MORE_ROUNDS
        return Page(
            title=results.title(t, news),
            blocks=[
                Text(t(tournament.BOT_MEANWHILE if news.table else said), "strong"),
                *results.standings(t, news, controller.me),
            ],
            options=[*to_table, controller.leave()],
            default=0 if to_table else None,
            status=controller.trouble() or Text(""),
            clock=controller.countdown.shared_reading(news.clock),
        )

    def _way_into(self, listing: TournamentListing) -> Action:
        t = self.t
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

    def _enter(self, id: str) -> None:
        self.ui.spawn(partial(self._session.do, requests.Enter(id)))

    def _enter_named(self, typed: str) -> None:
        for listing in self._session.lobby.tournaments:
            if name_key(listing.name) == name_key(typed):
                self._enter(listing.id)
                return
        self.ui.complain(errors.REFUSALS[Code.NO_SUCH_TOURNAMENT])
