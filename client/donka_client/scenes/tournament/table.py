"""A table in a tournament: an ordinary one, but for its title and what follows its last deal."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.describe import SeatNames, is_in_person
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.table import score_page
from donka_client.scenes.table.controller import TableController
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.text import commands, play, tournament
from donka_client.text.phrase import Command
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests

_AWAITED_NAMED = 3


class RoundScene(TableScene):
    def __init__(
        self,
        ui: Ui,
        navigation: Navigation,
        table: TableController,
        controller: TournamentController,
    ) -> None:
        super().__init__(ui, navigation, table, invitation=list)
        self._session, self._tournament = navigation.session, controller
        seats = SeatNames(ui.t, table.view)
        ui.tell(ui.t(tournament.COMPANY, names=seats.names(seats.clockwise[1:])), "narration")

    @property
    def _news(self) -> replies.Tournament | None:
        """None for a moment after connecting, when the table comes first."""
        news = self._tournament.news
        return news if news and news.id == self.view.tournament else None

    def actions(self) -> list[Action]:
        news = self._news
        if news is None:
            return super().actions()
        own: dict[Command | None, Action] = {commands.REVIEW: self._review(news)}
        if news.phase != "over":
            own[commands.LEAVE] = self._tournament.leave()
        ordinary = [own.get(action.command, action) for action in super().actions()]
        return [*self._tournament.actions(), *ordinary]

    def page(self) -> Page:
        t, view, news, page = self.t, self.view, self._news, super().page()
        if news is None:
            return replace(page, options=[]) if view.phase == "over" else page
        this_round = results.this_round(t, news)
        if page.felt:
            deal = t(tournament.DEAL, n=view.deal, deals=news.deals)
            return replace(page, title=t.joined(deal, this_round))
        if view.phase == "scored":
            options = [each for each in page.options if each.command != commands.REVIEW]
            standings = self._tournament.standings(news)
            return replace(page, corner=this_round, options=[*options, standings])
        return self._after_round(news)

    def _after_round(self, news: replies.Tournament) -> Page:
        """While other tables play; then between rounds, or at the end."""
        t, view, controller, me = self.t, self.view, self._tournament, self._tournament.me
        compared, standings = results.comparisons(t, news, me), results.standings(t, news, me)
        look = [each for each in (controller.standings(news), self._review(news)) if each.listed]
        page = Page(
            title=results.title(t, news),
            corner="" if news.phase == "over" else results.this_round(t, news),
            options=look,
            default=None,
            buttons=True,
            social=True,
            guarded=True,
            chapter=(view.game, news.played == news.deals, news.phase),
        )
        if news.played < news.deals:
            waiting = Text(t(tournament.TABLES_PLAYING, n=max(news.tables_playing, 1)))
            blocks = [score_page.score_sheet(t, view), *compared]
            return replace(page, blocks=blocks, status=controller.trouble() or waiting)
        if news.round == news.rounds or news.phase == "over":
            blocks = [*results.outcome(t, news, me), *standings, *compared]
            return replace(page, blocks=blocks, options=[*look, self._can.leave()])
        if me in news.waiting_for or not is_in_person(view):
            resume = [] if is_in_person(view) else [requests.Resume()]
            ready = partial(self._session.do, *resume, requests.Ready(view.deal))
            onward = self.ui.task_action(commands.NEXT_ROUND, ready)
            page = replace(page, options=[onward, *look], default=0)
        elif controller.is_host:  # last, so that a second tap on "Next round" does not land on it
            page = replace(page, options=[*look, controller.begin(t(tournament.BEGIN_NOW))])
        return replace(
            page,
            clock=controller.countdown.shared_reading(news.clock),
            blocks=[*compared, *standings],
            status=controller.trouble() or Text(self._between_rounds(news)),
        )

    def _between_rounds(self, news: replies.Tournament) -> str:
        t, me = self.t, self._tournament.me
        names = [rank.name for rank in news.standings if rank.player in news.waiting_for]
        if not names or me in news.waiting_for:
            return results.own_place(t, news, me)
        many = t(tournament.PEOPLE, n=len(names))
        return t(play.WAITING_FOR, names=t.listed(names) if len(names) <= _AWAITED_NAMED else many)

    def _review(self, news: replies.Tournament) -> Action:
        """By default the latest deal that every table has played."""
        review = self._can.review()

        def take(typed: str = "") -> None:
            withheld = map(str, range(news.played + 1, len(self.view.scores) + 1))
            if typed in withheld or not (typed or news.played):
                self.ui.complain(tournament.WITHHELD)
            else:
                review.invoke(typed or str(news.played))

        return replace(review, run=take, take=take, listed=news.played > 0)
