"""A table in a tournament: an ordinary one, but for its title and what follows its last deal."""

import math
from dataclasses import replace
from functools import partial

import trio

from donka_client.scenes.describe import is_in_person
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.table import score_page
from donka_client.scenes.table.controller import TableController
from donka_client.scenes.table.countdown import Countdown
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.text import commands, play, tournament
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
        self._ticks = Countdown(ui)
        self._next_round_at: float | None = None

    @property
    def _news(self) -> replies.Tournament | None:
        """None for a moment after connecting, when the table comes first."""
        news = self._tournament.news
        return news if news and news.id == self.view.tournament else None

    def follow(self, news: replies.Tournament) -> None:
        left = news.time_left
        self._next_round_at = None if left is None else trio.current_time() + left
        self._ticks.follow(replace(self.view, time_left=(left,)))

    def closed(self) -> None:
        self._ticks.stop()
        super().closed()

    def actions(self) -> list[Action]:
        news = self._news
        if news is None:
            return super().actions()
        own = {commands.REVIEW: self._review(news)}
        if news.phase != "over":
            own[commands.LEAVE] = self._tournament.leave()
        ordinary = [own.get(action.command or commands.OK, action) for action in super().actions()]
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
            return replace(
                page, corner=this_round, options=[*options, self._tournament.standings()]
            )
        return replace(
            self._after_round(news),
            title=results.title(t, news),
            buttons=True,
            social=True,
            guarded=True,
            chapter=(view.game, news.played == news.deals, news.phase),
        )

    def _after_round(self, news: replies.Tournament) -> Page:
        t, view, controller = self.t, self.view, self._tournament
        me, look = controller.me, [controller.standings(), self._review(news)]
        look = [action for action in look if action.listed]
        if news.played < news.deals:
            waiting = t(tournament.TABLES_PLAYING, n=max(news.tables_playing, 1))
            return Page(
                title="",
                blocks=[score_page.score_sheet(t, view), *results.comparisons(t, news, me)],
                options=look,
                default=None,
                status=controller.trouble() or Text(waiting),
            )
        compared, standings = results.comparisons(t, news, me), results.standings(t, news, me)
        if news.phase == "over" or news.round == news.rounds:
            return Page(
                title="",
                blocks=[*results.outcome(t, news, me), *standings, *compared],
                options=[*look, self._can.leave()],
                default=None,
            )
        onward = []
        if me in news.waiting_for or not is_in_person(view):
            resume = [] if is_in_person(view) else [requests.Resume()]
            ready = partial(self._session.do, *resume, requests.Ready(view.deal))
            onward = [self.ui.task_action(tournament.NEXT_ROUND, ready)]
        hurry = [controller.begin(t(tournament.BEGIN_NOW))] if controller.is_host else []
        return Page(
            title="",
            clock=self._clock(news),
            blocks=[*compared, *standings],
            options=[*(onward or hurry), *look],
            default=0 if onward else None,
            status=controller.trouble() or self._awaited(news),
        )

    def _clock(self, news: replies.Tournament) -> Text | None:
        if self._next_round_at is None or news.clock is None:
            return None
        left = min(max(self._next_round_at - trio.current_time(), 0), news.clock)
        minutes, seconds = divmod(math.ceil(left), 60)
        return Text(f"{minutes}:{seconds:02}")

    def _awaited(self, news: replies.Tournament) -> Text:
        names = [rank.name for rank in news.standings if rank.player in news.waiting_for]
        if not names or self._tournament.me in news.waiting_for:
            return Text("")
        many = self.t(tournament.PEOPLE, n=len(names))
        who = self.t.listed(names) if len(names) <= _AWAITED_NAMED else many
        return Text(self.t(play.WAITING_FOR, names=who))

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
