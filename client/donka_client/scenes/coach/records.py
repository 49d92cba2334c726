"""Past games, a player's record, and exports."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.profile.exports import SaveFiles
from donka_client.scenes.coach.advice import sentences
from donka_client.scenes.coach.leaderboard import open_leaderboard, standings
from donka_client.scenes.coach.review import costliest_action, open_review
from donka_client.scenes.describe import level_name
from donka_client.scenes.navigation import Navigation
from donka_client.text import coach, commands, errors, menus, play, record, review
from donka_client.text.phrase import Phrase
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Bar, Bars, Block, Chart, Grid, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.bots import level_for
from donka_protocol.cards import SEATS
from donka_protocol.errors import Code
from donka_protocol.records import PastGame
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
        mine = ui.task_action(commands.RECORD, self.record)
        return [
            ui.task_action(commands.HISTORY, self.history),
            replace(mine, take=lambda name: ui.spawn(partial(self.record, name))),
            ui.task_action(commands.LEADERBOARD, partial(open_leaderboard, ui, self._session)),
            *([self.export_action(game)] if game else []),
        ]

    def export_action(self, game: str) -> Action:
        return self._ui.task_action(commands.EXPORT, partial(self._export, game))

    def costliest_action(self, game: str) -> Action:
        return costliest_action(self._ui, self._navigation, game)

    def review(self, game: str, deal: int) -> None:
        open_review(self._ui, self._navigation, game, deal)

    async def history(self, page: int = 1) -> None:
        history = await self._session.ask(requests.History(page), replies.History)
        self._ui.open(_HistoryScene(self._ui, self, history))

    async def record(self, name: str = "") -> None:
        player = await self._id_of(name) if name else None
        stats = await self._session.ask(requests.Record(player), replies.Record)
        is_mine = stats.player == self._session.me.id
        show_info(self._ui, partial(_record_page, self._ui.t, stats, is_mine))

    async def _id_of(self, name: str) -> str:
        seated = filter(None, self._session.view.players if self._session.view else ())
        known = [(each.name, each.id) for each in seated]
        known += [(each.name, each.player) for each in await standings(self._session, "all")]
        for known_name, player in known:
            if player and name_key(known_name) == name_key(name):
                return player
        raise Trouble(errors.REFUSALS[Code.NO_SUCH_PLAYER])

    async def _export(self, game: str) -> None:
        export = await self._session.ask(requests.Export(game), replies.Export)
        stem = "donka-" + re.sub(r"[^A-Za-z0-9-]", "_", game)[:40]  # the id comes from the server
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
            options.append(self.ui.action(commands.NEXT, partial(self._turn, 1), t(record.OLDER)))
        if history.page > 1:
            options.append(
                self.ui.action(commands.PREVIOUS, partial(self._turn, -1), t(record.NEWER))
            )
        several = history.pages > 1
        return Page(
            title=t(commands.HISTORY.label),
            corner=t(record.PAGE_OF, page=history.page, pages=history.pages) if several else "",
            blocks=[] if history.games else [Text(t(record.NO_GAMES))],
            options=[*options, self.back()],
        )

    def _game_option(self, game: PastGame) -> Action:
        t, total = self.t, game.totals[game.seat]
        place = sum(other < total for other in game.totals)
        result = [t(play.PLACES[place] if place else record.WON), t(record.POINTS, n=total)]
        if game.gave_up:
            result = [t(record.GAVE_UP)]
        elif game.winner is None:
            result[0] = t(record.UNFINISHED)
        elif _why_not_counted(game):
            result[0] = t(record.NOT_COUNTED)
        casual = record.IN_TOURNAMENT if "tournament" in game.marks else menus.CASUAL
        return Action(
            t.date(game.played),
            lambda: self.ui.open(_GameScene(self.ui, self._records, game)),
            value=t.joined(*result, "" if game.rated else t(casual)),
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
        about = t.joined(
            t(record.DEALS, n=game.deals),
            t(record.BOTS, level=level_name(t, game.level)) if any(game.is_bot) else "",
        )
        said = [
            *filter(None, [_why_not_counted(game)]),
            record.IS_RATED if game.rated else record.IS_CASUAL,
            *(record.MARKS[mark] for mark in game.marks if mark in record.MARKS),
        ]
        lost = {each.deal: t(record.DEAL_LOST, n=each.lost) for each in game.reviews}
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
        costliest = [self._records.costliest_action(game.game)] if game.deals > 1 else []
        export = [self._records.export_action(game.game)] if game.deals else []
        return Page(
            title=t.date(game.played),
            blocks=[
                Grid((), rows, strong_row=game.winner),
                Text(about, "faint"),
                Text(sentences(*map(t, said))),
            ],
            options=[*costliest, *reviews, *export, self.back()],
        )

    def _review_typed(self, typed: str) -> None:
        if typed.isascii() and typed.isdigit() and 1 <= int(typed[:6]) <= self._game.deals:
            self._records.review(self._game.game, int(typed[:6]))
        else:
            self.ui.complain(errors.NUMBER_UP_TO, most=self._game.deals)


def _why_not_counted(game: PastGame) -> Phrase | None:
    """Explains a result that the record counts differently from the score sheet."""
    if game.gave_up:
        return record.WHY_NOT_COUNTED["gave_up"]
    if game.winner is not None and game.won is None:
        return record.WHY_NOT_COUNTED["not_in_it"]
    if game.winner == game.seat and not game.won:
        return record.WHY_NOT_COUNTED["bot_played"]
    return None


def _record_page(t: Words, stats: replies.Record, is_mine: bool) -> Page:
    def share(part: int, whole: int) -> str:
        return f"{part} ({part / whole:.0%})" if whole > 0 else str(part)

    title, rating = t(record.RECORD_OF, name=stats.name), stats.rating
    if not (stats.deals or stats.games):
        return Page(title=title, blocks=[Text(t(record.NO_GAMES))])
    rows = [
        (record.GAMES, str(stats.games)),
        (record.WINS, share(stats.wins, stats.games)),
        (record.RATING, rating and t(record.ABOUT_LEVEL, rating=rating, n=level_for(rating))),
        (record.BEST_LEVEL, stats.best_level and level_name(t, stats.best_level)),
        (record.DEALS_PLAYED, str(stats.deals)),
        (record.POINTS_A_DEAL, stats.deals and t.decimal(stats.points / stats.deals)),
        (record.MOONS, str(stats.moons)),
        (record.QUEENS, share(stats.queens, stats.deals)),
        (record.REVIEWED, stats.reviewed and str(stats.reviewed)),
        (record.LOST, stats.reviewed and t.decimal(stats.lost)),
        (record.LOST_A_DEAL, stats.reviewed and t.decimal(stats.lost / stats.reviewed)),
    ]
    blocks: list[Block] = [Grid((), [(t(label), str(value)) for label, value in rows if value])]
    if len(stats.trend) > 1:
        blocks.append(Chart(t(record.TREND), [("", stats.trend)]))
    blocks += _about_mistakes(t, stats, is_mine)
    return Page(title=title, blocks=blocks)


def _about_mistakes(t: Words, stats: replies.Record, is_mine: bool) -> list[Block]:
    said = [
        t(record.COSTLIEST, kind=t(record.KINDS[worst.kind]), lost=worst.lost, n=worst.mistakes)
        for worst in stats.weaknesses[:1]
        if worst.kind in record.KINDS
    ]
    if stats.puzzles and is_mine:
        said.append(t(coach.PUZZLES_WAIT, n=stats.puzzles, word=t.word(commands.PUZZLE)))
    blocks: list[Block] = [Text(" ".join(said), "strong")] if said else []
    if latest := stats.reviews[-_MOST_BARS:]:
        bars = [Bar(str(each.deal), round(max(each.lost, 0), 1), each.lost > 0) for each in latest]
        title, losses = t(record.LOST_BY_DEAL), "; ".join(t.decimal(each.lost) for each in latest)
        blocks.append(Bars(title, bars, f"{title}: {losses}."))
    return blocks
