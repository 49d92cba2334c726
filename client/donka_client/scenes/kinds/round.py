"""A table in a round of a tournament, which ends in the standings and the next round."""

from dataclasses import replace

from donka_client.scenes.context import Context
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table import score_page
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_kind import TableKind
from donka_client.scenes.table_state import is_duel, is_in_person
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.standings import compare_hands
from donka_client.text import commands, duel, play, tournament
from donka_client.ui.page import Action, Page, Text
from donka_protocol import replies
from donka_protocol.views import View

_AWAITED_NAMED = 3


class RoundScene(TableScene):
    kind = TableKind("round", tournament.TOURNAMENT, tournament.IDEA, is_hosted=False)
    last_warning = tournament.NEXT_ROUND_SOON

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context, view)
        self._tournament = context.tournament
        seats = SeatNames(self.t, view)
        company = self.t(tournament.COMPANY, names=seats.names(seats.clockwise[1:]))
        self.ui.tell(company, "narration")

    @property
    def _news(self) -> replies.Tournament | None:
        """It is None for a moment after connecting, because the server sends the table first."""
        news = self._tournament.news
        return news if news and news.id == self.view.tournament else None

    def update(self, update: replies.Table) -> None:
        super().update(update)
        if self._news is None or is_duel(self._news):
            self.follow_skill(update.view)

    def actions(self) -> list[Action]:
        return [*super().actions(), *self._tournament.actions()]

    def review(self) -> Action:
        """Without a number it opens the latest deal that every table has played. In a duel it
        asks whose play to show."""
        review, news = super().review(), self._news
        played = news.played if news else 0
        if news and played and is_duel(news):
            return compare_hands(self.ui, self.context.navigation, news.comparisons)

        def take(typed: str = "") -> None:
            withheld = map(str, range(played + 1, len(self.view.scores) + 1))
            if typed in withheld or not (typed or played):
                self.ui.complain(tournament.WITHHELD)
            else:
                review.invoke(typed or str(played))

        return replace(review, run=take, take=take, listed=played > 0)

    def leave(self) -> Action:
        return self._tournament.leave() if self.session.entered else super().leave()

    def page(self) -> Page:
        page = super().page()
        return replace(page, status=self._tournament.trouble() or page.status)

    def offers(self) -> list[Action]:
        return self._tournament.offers() or super().offers()

    def place(self) -> str:
        news = self._news
        return results.this_round(self.t, news) if news and news.phase != "over" else ""

    def heading(self) -> str:
        if (news := self._news) is None:
            return super().heading()
        deal = self.t(tournament.DEAL, n=self.view.deal, deals=news.deals)
        kind = self.t(duel.DUEL if is_duel(news) else tournament.TOURNAMENT)
        return self.t.joined(deal, results.this_round(self.t, news) or kind)

    def after_deal(self) -> Page:
        page, news = super().after_deal(), self._news
        options = [each for each in page.options if each.command != commands.REVIEW]
        standings = [self._tournament.standings(news)] if news else []
        return replace(page, options=[*options, *standings])

    def after_game(self) -> Page:
        """The page while other tables play, then between rounds or at the tournament's end."""
        t, view, controller, me = self.t, self.view, self._tournament, self._tournament.me
        if (news := self._news) is None:
            return Page(title=t(play.GAME_OVER), blocks=[score_page.score_sheet(t, view)])
        compared, standings = results.comparisons(t, news, me), results.standings(t, news, me)
        look = [*([controller.standings(news)] if standings else []), self.review()]
        look = [each for each in look if each.listed]
        page = Page(
            title=results.title(t, news),
            options=look,
            default=None,
            chapter=(news.played == news.deals, news.phase),
        )
        if news.played < news.deals:
            is_current = any(hand.round == news.round for hand in news.comparisons)
            blocks = [*score_page.whole_sheet(t, view), *(compared if is_current else [])]
            return replace(page, blocks=blocks, status=Text(self._still_playing(news)))
        if news.round == news.rounds or news.phase == "over":
            blocks = [*results.outcome(t, news, me), *standings, *compared, *self.skill_lines()]
            return replace(page, blocks=blocks, options=[*look, super().leave()])
        if me in news.waiting_for or not is_in_person(view):
            onward = self.ready(commands.NEXT_ROUND)
            page = replace(page, options=[onward, *look], default=0)
        elif controller.is_host:  # last, so that a second tap on "Next round" does not land on it
            page = replace(page, options=[*look, controller.begin(t(tournament.BEGIN_NOW))])
        return replace(
            page,
            clock=controller.countdown.shared_reading(news.clock),
            blocks=[*compared, *standings],
            status=Text(self._between_rounds(news)),
        )

    def _still_playing(self, news: replies.Tournament) -> str:
        others = [rank.name for rank in news.standings if rank.player != self._tournament.me]
        if len(others) == 1:
            return self.t(duel.STILL_PLAYS, name=others[0], n=news.played, deals=news.deals)
        return self.t(tournament.TABLES_PLAYING, n=max(news.tables_playing, 1))

    def _between_rounds(self, news: replies.Tournament) -> str:
        t, me = self.t, self._tournament.me
        names = [rank.name for rank in news.standings if rank.player in news.waiting_for]
        if not names or me in news.waiting_for:
            return results.own_place(t, news, me)
        many = t(tournament.PEOPLE, n=len(names))
        return t(play.WAITING_FOR, names=t.listed(names) if len(names) <= _AWAITED_NAMED else many)
