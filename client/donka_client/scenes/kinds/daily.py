"""The deals of the day: the same four for everyone, with one try, and then the day's results."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.coach.review import open_review
from donka_client.scenes.describe import first_few
from donka_client.scenes.kind import Kind
from donka_client.scenes.table import score_page
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.visit import Visit
from donka_client.text import commands, daily, errors, play, tournament
from donka_client.ui.dialogs import pick
from donka_client.ui.page import Action, Block, Grid, Page, Text
from donka_client.ui.stack import Scene
from donka_protocol import replies, requests
from donka_protocol.learning import DAILY_DEALS, DailyGame

_DEALS = range(1, DAILY_DEALS + 1)
_ROWS_SHOWN = 10


def daily_action(visit: Visit) -> Action:
    """Starts or takes up today's try, or shows the results once it is finished."""
    ui, session = visit.ui, visit.session

    async def open_today() -> None:
        results = _Results(visit, await session.ask(requests.DailyResults(), replies.DailyResults))
        if results.are_mine:
            ui.open(_ResultsScene(visit, results))
        else:
            await visit.navigation.step_aside(requests.Daily())

    return ui.task_action(commands.DAILY, open_today)


def daily_row(visit: Visit) -> Action:
    """The lobby's row, which says who has played today, and whether a try is unfinished."""
    t, played = visit.ui.t, visit.session.lobby.played_today
    said = t(daily.PLAYED_TODAY, names=first_few(played)) if played else t(daily.IDEA)
    row = replace(daily_action(visit), details=[said])
    return replace(row, label=t(daily.GO_ON)) if visit.session.lobby.daily_begun else row


class DailyScene(TableScene):
    kind = Kind("daily", daily.LABEL, daily.AIM, is_game=False, is_private=True, is_hosted=False)
    _results: "_Results | None" = None

    def update(self, update: replies.Table) -> None:
        super().update(update)
        if update.view.phase == "over" and self._results is None:
            self.ui.spawn(self._fetch_results)

    async def _fetch_results(self) -> None:
        answer = await self.visit.session.ask(requests.DailyResults(), replies.DailyResults)
        self._results = _Results(self.visit, answer)

    def heading(self) -> str:
        deal = self.t(tournament.DEAL, n=self.view.deal, deals=DAILY_DEALS)
        return self.t.joined(deal, self.t(daily.LABEL))

    def leave(self) -> Action:
        leave = super().leave()
        return leave if self.view.phase == "over" else replace(leave, label=self.t(daily.PUT_DOWN))

    def review(self) -> Action:
        results = self._results
        return results.compare() if results and results.are_mine else super().review()

    def after_game(self) -> Page:
        t, view, results = self.t, self.view, self._results
        title = t(commands.DAILY.label)
        is_past = results is not None and results.day != view.day
        if results and results.are_mine and not is_past:
            return Page(title=title, blocks=results.blocks(), options=[self.leave(), self.review()])
        points = Text(t(daily.MY_POINTS, n=view.totals[view.seat or 0]), "strong", is_headline=True)
        return Page(
            title=title,
            blocks=[points, score_page.score_sheet(t, view)],
            options=[self.leave(), *([daily_action(self.visit)] if is_past else [])],
            status=Text(t(daily.DAY_IS_OVER) if is_past else ""),
        )


class _ResultsScene(Scene):
    def __init__(self, visit: Visit, results: "_Results") -> None:
        super().__init__(visit.ui)
        self._results = results

    def page(self) -> Page:
        return Page(
            title=self.t(commands.DAILY.label),
            blocks=self._results.blocks(),
            options=[self.back(), self._results.compare()],
            buttons=True,
        )


class _Results:
    def __init__(self, visit: Visit, results: replies.DailyResults) -> None:
        self._visit, self._t, self._me = visit, visit.ui.t, visit.session.me.id
        self._results, self.day = results, results.day
        self._points = {row.player: row.points for row in results.rows}
        self._names = {row.player: row.name for row in results.rows}

    @property
    def are_mine(self) -> bool:
        """Whether the player has finished, and so may see how the deals went."""
        return self._me in self._points

    def blocks(self) -> list[Block]:
        t, results, points = self._t, self._results, self._points[self._me]
        place = 1 + sum(other < points for other in self._points.values())
        has_par, has_streak = results.par is not None, results.streak > 1
        remarks = (
            t(tournament.YOUR_PLACE, n=place, of=len(self._points))
            if len(self._points) > 1
            else "",
            t(daily.PAR, n=results.par) if has_par else "",
            t(daily.STREAK, n=results.streak) if has_streak else t(daily.TOMORROW),
        )
        to_share = t.joined(
            t(daily.TO_SHARE, day=self.day, n=points),
            t(daily.PAR_TO_SHARE, n=results.par) if has_par else "",
            t(daily.STREAK_TO_SHARE, n=results.streak) if has_streak else "",
        )
        games = self._games()
        rows = [(self._name(g), *map(str, g.scores), str(sum(g.scores))) for g in games]
        mine = next((row for row, game in enumerate(games) if game.player == self._me), None)
        return [
            Text(t(daily.MY_POINTS, n=points), "strong", is_headline=True),
            Text(" ".join(filter(None, remarks))),
            Grid(("", *map(str, _DEALS), t(play.TOTAL_ROW)), rows, strong_row=mine),
            Text(to_share, "faint", is_copyable=True),
        ]

    def compare(self) -> Action:
        """Opens the review of anyone's play of one deal."""
        ui = self._visit.ui

        def take(typed: str) -> None:
            if typed in map(str, _DEALS):
                ui.spawn(partial(self._compare, int(typed)))
            else:
                ui.complain(errors.NUMBER_UP_TO, most=DAILY_DEALS)

        return replace(
            ui.task_action(commands.REVIEW, self._compare, ui.t(daily.COMPARE)), take=take
        )

    async def _compare(self, deal: int | None = None) -> None:
        ui, t = self._visit.ui, self._t
        deals = {n: t(play.DEAL, n=n).capitalize() for n in _DEALS}
        if deal := deal or await pick(ui, t(daily.WHICH_DEAL), deals):
            plays = {
                each.game: t(daily.PLAY_OF, name=self._name(each), n=each.scores[deal - 1])
                for each in self._games()
            }
            if game := await pick(ui, t(daily.WHOSE_PLAY), plays):
                open_review(ui, self._visit.navigation, game, deal)

    def _games(self) -> list[DailyGame]:
        """The best few, best first, and in any case the player's own and the best bot's."""
        games = sorted(self._results.games, key=lambda game: sum(game.scores))
        return [g for n, g in enumerate(games) if n < _ROWS_SHOWN or g.player in (self._me, None)]

    def _name(self, game: DailyGame) -> str:
        if game.player is None:
            return self._t(daily.PAR_ROW)
        return self._t(play.YOU) if game.player == self._me else self._names.get(game.player, "")
