"""The results of the deals of one day, and the ways to that page and to a try."""

from collections import defaultdict
from contextlib import suppress
from datetime import date
from functools import partial

from donka_client.net.followed import Followed
from donka_client.scenes.coach.pick_review import compare_action
from donka_client.scenes.navigation import Navigation
from donka_client.text import commands, daily, play, tournament
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import open_page
from donka_client.ui.page import Action, Block, Grid, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.learning import DAILY_DEALS, DailyGame

_ROWS_SHOWN = 10


async def look_up_day(navigation: Navigation, day: str | None) -> Followed[replies.DailyResults]:
    """By default today's. The page stays on that day when midnight passes."""
    answer = await navigation.session.ask(requests.DailyResults(day=day), replies.DailyResults)
    return Followed(requests.DailyResults(day=answer.day), answer)


def results_action(ui: Ui, navigation: Navigation, day: str | None = None) -> Action:
    """Opens that day's results, or a typed day's, or else the latest that there are."""

    async def look_up(typed: str = "") -> None:
        answer = await look_up_day(navigation, _as_day(typed) if typed else day)
        if not (typed or day or answer.now.rows) and answer.now.earlier:
            answer = await look_up_day(navigation, answer.now.earlier)
        open_day(ui, navigation, answer)

    return ui.action(commands.DAY_RESULTS, look_up, with_text=True)


def _as_day(typed: str) -> str:
    with suppress(ValueError):
        return date.fromisoformat(typed).isoformat()
    raise Trouble(daily.WHICH_DAY)


def open_day(ui: Ui, navigation: Navigation, answer: Followed[replies.DailyResults]) -> None:
    async def turn(day: str) -> None:
        open_day(ui, navigation, await look_up_day(navigation, day))

    def page(back: Action) -> Page:
        t, now, options = ui.t, answer.now, [back]
        for command, day in ((commands.PREVIOUS, now.earlier), (commands.NEXT, now.later)):
            if day:
                options.append(ui.action(command, partial(turn, day), day, role="plain"))
        if now.can_play:
            begin = partial(navigation.step_aside, requests.Daily(now.day))
            options.append(ui.action(commands.DAILY, begin, t(daily.PLAY)))
        if now.games:
            options.append(compare_tries(ui, navigation, now))
        title, blocks = t(commands.DAILY.label), day_blocks(t, now, navigation.session.me.id)
        return Page(title=title, corner=now.day, blocks=blocks, options=options, buttons=True)

    open_page(ui, page, answer)


def day_blocks(t: Words, results: replies.DailyResults, me: str) -> list[Block]:
    if not (own := next((row for row in results.rows if row.player == me), None)):
        return [_grid(t, results, me) if results.rows else Text(t(daily.NOBODY_YET))]
    has_par, has_streak = results.par is not None, results.streak > 1
    remarks = (
        t(tournament.YOUR_PLACE, n=own.place, of=len(results.rows)) if results.rows[1:] else "",
        t(daily.PAR, n=results.par) if has_par else "",
        t(daily.STREAK, n=results.streak) if has_streak else t(daily.EVERY_DAY),
    )
    to_share = t.joined(
        t(daily.TO_SHARE, day=results.day, n=own.points),
        t(daily.PAR_TO_SHARE, n=results.par) if has_par else "",
        t(daily.STREAK_TO_SHARE, n=results.streak) if has_streak else "",
    )
    return [
        Text(t(daily.MY_POINTS, n=own.points), "strong", is_headline=True),
        # A listener is told the lines that are new, so each remark is a line of its own.
        Text(" ".join(filter(None, remarks)), only="seen"),
        *(Text(remark, only="heard") for remark in remarks),
        _grid(t, results, me),
        Text(to_share, "faint", is_copyable=True),
    ]


def compare_tries(ui: Ui, navigation: Navigation, results: replies.DailyResults) -> Action:
    me, tries = navigation.session.me.id, defaultdict[int, dict[str, str]](dict)
    for game in _games(results, me):
        name = _name(ui.t, results, game.player, me)
        for deal, points in enumerate(game.scores, 1):
            tries[deal][game.game] = ui.t(daily.PLAY_OF, name=name, n=points)
    return compare_action(ui, navigation, tries)


def _grid(t: Words, results: replies.DailyResults, me: str) -> Grid:
    """Whoever can still play the day is sent no games, and so sees only the totals."""
    points = {each.player: (*each.scores, sum(each.scores)) for each in _games(results, me)}
    points = points or {each.player: (each.points,) for each in results.rows[:_ROWS_SHOWN]}
    rows = [(_name(t, results, who, me), *map(str, figures)) for who, figures in points.items()]
    mine = [*points].index(me) if me in points else None
    deals = map(str, range(1, DAILY_DEALS + 1) if results.games else ())
    return Grid(("", *deals, t(play.TOTAL_ROW)), rows, strong_row=mine)


def _games(results: replies.DailyResults, me: str) -> list[DailyGame]:
    """The best few, best first, and in any case the player's own and the best bot's."""
    games = sorted(results.games, key=lambda game: sum(game.scores))
    return [game for n, game in enumerate(games) if n < _ROWS_SHOWN or game.player in (me, None)]


def _name(t: Words, results: replies.DailyResults, player: str | None, me: str) -> str:
    names = {row.player: row.name for row in results.rows} | {me: t(play.YOU)}
    return t(daily.PAR_ROW) if player is None else names.get(player, "")
