"""The deals of the day: the same four for everyone, with one try, and then the day's results."""

from dataclasses import replace
from functools import partial

from donka_client.net.followed import Followed
from donka_client.scenes.context import Context
from donka_client.scenes.describe import first_few
from donka_client.scenes.record import day_results
from donka_client.scenes.table import score_page
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_kind import TableKind
from donka_client.text import commands, daily, play, tournament
from donka_client.ui.page import Action, Page, Text
from donka_protocol import replies, requests
from donka_protocol.learning import DAILY_DEALS


def daily_action(context: Context) -> Action:
    """Starts or takes up today's try, or shows the results once it is finished."""
    ui, navigation = context.ui, context.navigation

    async def open_today() -> None:
        today = await day_results.look_up_day(navigation, None)
        if today.now.can_play:
            await navigation.step_aside(requests.Daily())
        else:
            day_results.open_day(ui, navigation, today)

    return ui.action(commands.DAILY, open_today)


def daily_rows(context: Context) -> list[Action]:
    """The lobby's rows, which say who has played today, and whether a try is unfinished."""
    ui, t, lobby = context.ui, context.ui.t, context.session.lobby
    played = lobby.played_today
    said = t(daily.PLAYED_TODAY, names=first_few(played)) if played else t(daily.IDEA)
    today = replace(daily_action(context), details=[said])
    finish = partial(context.navigation.step_aside, requests.Daily(lobby.daily_left_over))
    return [
        *([ui.action(commands.YESTERDAY, finish)] if lobby.daily_left_over else []),
        replace(today, label=t(daily.GO_ON)) if lobby.daily_begun else today,
    ]


class DailyScene(TableScene):
    kind = TableKind("daily", daily.LABEL, play.LOWEST_WINS, is_game=False, is_hosted=False)
    _answer: Followed[replies.DailyResults] | None = None
    _is_past = False
    """Whether the try was finished after its day."""

    def update(self, update: replies.Table) -> None:
        super().update(update)
        self.follow_skill(update.view)
        if update.view.phase == "over" and self._answer is None:
            self.ui.spawn(self._follow_results, update.view.day)

    async def _follow_results(self, day: str | None) -> None:
        answer = await day_results.look_up_day(self.context.navigation, None)
        if answer.now.day != day:
            self._is_past, answer = (
                True,
                await day_results.look_up_day(self.context.navigation, day),
            )
        self._answer = self.follow(answer)

    @property
    def _results(self) -> replies.DailyResults | None:
        """The day's results, once the player is in them."""
        now, me = self._answer and self._answer.now, self.session.me.id
        return now if now and any(row.player == me for row in now.rows) else None

    def heading(self) -> str:
        deal = self.t(tournament.DEAL, n=self.view.deal, deals=DAILY_DEALS)
        return self.t.joined(deal, self.t(daily.LABEL))

    def place(self) -> str:
        return self.view.day or ""

    def leave(self) -> Action:
        leave = super().leave()
        return leave if self.view.phase == "over" else replace(leave, label=self.t(daily.PUT_DOWN))

    def review(self) -> Action:
        if self._results is None:
            return super().review()
        return day_results.compare_tries(self.ui, self.context.navigation, self._results)

    def after_game(self) -> Page:
        t, view, results = self.t, self.view, self._results
        page = Page(title=t(commands.DAILY.label), options=[self.leave()])
        if results is None:
            points = t(daily.MY_POINTS, n=view.totals[view.seat or 0])
            headline = Text(points, "strong", is_headline=True)
            return replace(page, blocks=[headline, score_page.score_sheet(t, view)])
        options = [self.leave(), self.review()]
        if self._is_past:
            options.append(daily_action(self.context))
        elif results.earlier:
            earlier = day_results.results_action(self.ui, self.context.navigation, results.earlier)
            options.append(replace(earlier, label=results.earlier))
        blocks = day_results.day_blocks(t, results, self.session.me.id)
        status = Text(t(daily.DAY_IS_OVER) if self._is_past else "")
        return replace(page, blocks=[*blocks, *self.skill_lines()], options=options, status=status)
