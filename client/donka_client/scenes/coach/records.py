"""Past games, a player's record, the leaderboard, and exports."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.profile.exports import SaveFiles
from donka_client.scenes.coach.review import open_review
from donka_client.scenes.navigation import Navigation
from donka_client.text import coach, commands, errors, menus, play, review
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Bar, Bars, Block, Chart, Grid, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.cards import SEATS
from donka_protocol.errors import Code
from donka_protocol.records import PastGame, Standing
from donka_protocol.text import name_key
from donka_protocol.tournaments import Placing

_MOST_DEALS_LISTED = 500
_MOST_BARS = 14


class Records:
    """Asks the server for each of these pages, and opens it."""

    def __init__(
        self,
        ui: Ui,
        navigation: Navigation,
        save_files: SaveFiles,
        tournament_option: Callable[[Placing], Action],
    ) -> None:
        self._ui, self._navigation, self._session = ui, navigation, navigation.session
        self._save_files, self.tournament_option = save_files, tournament_option

    def actions(self) -> list[Action]:
        ui, view = self._ui, self._session.view
        game = view.game if view and view.scores and self._navigation.kind.is_game else None
        record = ui.task_action(commands.RECORD, self.record)
        return [
            ui.task_action(commands.HISTORY, self.history),
            replace(record, take=lambda name: ui.spawn(partial(self.record, name))),
            ui.task_action(commands.LEADERBOARD, self.leaderboard),
            *([self.export_action(game)] if game else []),
        ]

    def export_action(self, game: str) -> Action:
        return self._ui.task_action(commands.EXPORT, partial(self._export, game))

    def review(self, game: str, deal: int) -> None:
        open_review(self._ui, self._navigation, game, deal)

    async def history(self, page: int = 1) -> None:
        history = await self._session.ask(requests.History(page), replies.History)
        self._ui.open(_HistoryScene(self._ui, self, history))

    async def record(self, name: str = "") -> None:
        player = await self._id_of(name) if name else None
        record = await self._session.ask(requests.Record(player), replies.Record)
        is_mine = record.player == self._session.me.id
        show_info(self._ui, partial(_record_page, self._ui.t, record, is_mine))

    async def leaderboard(self) -> None:
        rows, me = await self._standings(), self._session.me.id
        show_info(self._ui, partial(_leaderboard_page, self._ui.t, rows, me))

    async def _standings(self) -> tuple[Standing, ...]:
        return (await self._session.ask(requests.Leaderboard(), replies.Leaderboard)).rows

    async def _id_of(self, name: str) -> str:
        seated = filter(None, self._session.view.players if self._session.view else ())
        known = [(each.name, each.id) for each in seated]
        known += [(each.name, each.player) for each in await self._standings()]
        for known_name, player in known:
            if player and name_key(known_name) == name_key(name):
                return player
        raise Trouble(errors.REFUSALS[Code.NO_SUCH_PLAYER])

    async def _export(self, game: str) -> None:
        export = await self._session.ask(requests.Export(game), replies.Export)
        stem = "donka-" + re.sub(r"[^A-Za-z0-9-]", "_", game)[:40]  # the id is the server's word
        names = {"json": f"{stem}.json", "deals": f"{stem}.pbn"}
        folder = self._save_files({names["json"]: export.json, names["deals"]: export.deals})
        self._ui.notify(self._ui.t(coach.EXPORTED, folder=folder, **names), "good")


class _HistoryScene(Scene):
    def __init__(self, ui: Ui, records: Records, history: replies.History) -> None:
        super().__init__(ui)
        self._records, self._history = records, history

    def page(self) -> Page:
        t, history = self.t, self._history
        placings = history.tournaments if history.page == 1 else ()
        options = [
            *map(self._records.tournament_option, placings),
            *map(self._game_option, history.games),
        ]
        if history.page < history.pages:
            options.append(self.ui.action(commands.NEXT, partial(self._turn, 1), t(coach.OLDER)))
        if history.page > 1:
            options.append(
                self.ui.action(commands.PREVIOUS, partial(self._turn, -1), t(coach.NEWER))
            )
        several = history.pages > 1
        return Page(
            title=t(commands.HISTORY.label),
            corner=t(coach.PAGE_OF, page=history.page, pages=history.pages) if several else "",
            blocks=[] if history.games else [Text(t(coach.NO_GAMES))],
            options=[*options, self.back()],
        )

    def _game_option(self, game: PastGame) -> Action:
        t, total = self.t, game.totals[game.seat]
        place = sum(other < total for other in game.totals)
        finished = play.PLACES[place] if place else coach.WON
        result = t(coach.UNFINISHED if game.winner is None else finished)
        unrated = coach.MARKS["tournament"] if "tournament" in game.marks else coach.UNRATED_SHORT
        return Action(
            t.date(game.played),
            lambda: self.ui.open(_GameScene(self.ui, self._records, game)),
            value=t.joined(
                *([t(coach.GAVE_UP)] if game.gave_up else [result, t(coach.POINTS, n=total)]),
                t(unrated) if game.marks else "",
            ),
            subject=game.game,
        )

    def _turn(self, by: int) -> None:
        self.ui.spawn(partial(self._records.history, self._history.page + by))


class _GameScene(Scene):
    def __init__(self, ui: Ui, records: Records, game: PastGame) -> None:
        super().__init__(ui)
        self._records, self._game = records, game

    def page(self) -> Page:
        t, game = self.t, self._game
        rows = [(t.name(game.names[s], game.is_bot[s]), str(game.totals[s])) for s in SEATS]
        why = ", ".join(t(coach.MARKS[mark]) for mark in game.marks if mark in coach.MARKS)
        about = t.joined(
            t(coach.DEALS, n=game.deals),
            t(menus.BOT_LEVEL, level=t(menus.LEVELS[game.bots])) if any(game.is_bot) else "",
            t(coach.UNRATED, why=why) if why else "",
        )
        lost = {each.deal: t(coach.DEAL_LOST, n=each.lost) for each in game.reviews}
        reviews = [
            Action(
                t(review.REVIEW_OF, n=deal),
                partial(self._records.review, game.game, deal),
                commands.REVIEW,
                take=self._review_typed,
                value=lost.get(deal, ""),
                subject=str(deal),
            )
            for deal in range(1, min(game.deals, _MOST_DEALS_LISTED) + 1)
        ]
        return Page(
            title=t.date(game.played),
            blocks=[Grid((), rows, strong_row=game.winner), Text(about, "faint")],
            options=[*reviews, self._records.export_action(game.game), self.back()],
        )

    def _review_typed(self, typed: str) -> None:
        if typed.isascii() and typed.isdigit() and 1 <= int(typed[:6]) <= self._game.deals:
            self._records.review(self._game.game, int(typed[:6]))
        else:
            self.ui.complain(errors.NUMBER_UP_TO, most=self._game.deals)


def _record_page(t: Words, record: replies.Record, is_mine: bool) -> Page:
    def share(part: int, whole: int) -> str:
        return f"{part} ({part / whole:.0%})" if whole > 0 else str(part)

    rows = [
        (coach.GAMES, str(record.games)),
        (coach.WINS, share(record.wins, record.games)),
        (coach.RATING, "-" if record.rating is None else str(record.rating)),
        (coach.DEALS_PLAYED, str(record.deals)),
        (coach.POINTS_A_DEAL, t.decimal(record.points / record.deals) if record.deals else "-"),
        (coach.MOONS, str(record.moons)),
        (coach.QUEENS, share(record.queens, record.deals)),
        (coach.REVIEWED, str(record.reviewed)),
        (coach.LOST, t.decimal(record.lost)),
        (coach.LOST_A_DEAL, t.decimal(record.lost / record.reviewed) if record.reviewed else "-"),
    ]
    blocks: list[Block] = [Grid((), [(t(label), value) for label, value in rows])]
    if len(record.trend) > 1:
        blocks.append(Chart(t(coach.TREND), [("", record.trend)]))
    blocks += _about_mistakes(t, record, is_mine)
    return Page(title=t(coach.RECORD_OF, name=record.name), blocks=blocks)


def _about_mistakes(t: Words, record: replies.Record, is_mine: bool) -> list[Block]:
    said = [
        t(coach.COSTLIEST, kind=t(coach.KINDS[worst.kind]), lost=worst.lost, n=worst.mistakes)
        for worst in record.weaknesses[:1]
        if worst.kind in coach.KINDS
    ]
    if record.puzzles and is_mine:
        said.append(t(coach.PUZZLES_WAIT, n=record.puzzles, word=t.word(commands.PUZZLE)))
    blocks: list[Block] = [Text(" ".join(said), "strong")] if said else []
    if latest := record.reviews[-_MOST_BARS:]:
        bars = [Bar(str(each.deal), round(max(each.lost, 0), 1), each.lost > 0) for each in latest]
        title, losses = t(coach.LOST_BY_DEAL), "; ".join(t.decimal(each.lost) for each in latest)
        blocks.append(Bars(title, bars, f"{title}: {losses}."))
    return blocks


def _leaderboard_page(t: Words, standings: tuple[Standing, ...], me: str) -> Page:
    def name(row: Standing) -> str:
        level = menus.LEVELS.get(row.name) if row.player is None else None
        return t(menus.BOT_LEVEL, level=t(level)) if level else row.name

    rows = [
        (f"{place}. {name(row)}", str(row.rating), str(row.games), str(row.wins))
        for place, row in enumerate(standings, 1)
    ]
    mine = next((index for index, row in enumerate(standings) if row.player == me), None)
    header = [t(each) for each in (coach.PLAYER, coach.RATING, coach.GAMES, coach.WINS)]
    return Page(
        title=t(commands.LEADERBOARD.label),
        blocks=[Grid(header, rows, strong_row=mine), Text(t(coach.UNRATED_GAMES), "faint")],
    )
