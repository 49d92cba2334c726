"""A player's record: whom they beat, their figures, and how their play is coming on."""

from collections.abc import Sequence

from donka_client.scenes.coach.advice import about_level
from donka_client.scenes.describe import FEWEST_IN_A_CHART, level_name
from donka_client.text import coach, record
from donka_client.text.words import Words
from donka_client.ui.page import Bar, Bars, Block, Chart, Grid, Page, Text
from donka_protocol.bots import LADDER, level_for
from donka_protocol.records import Rival
from donka_protocol.replies import Record

_RIVALS_FIRST = 6
"""This many rivals come before the figures, and any others end the page."""


def record_page(t: Words, stats: Record, me: str) -> Page:
    title = t(record.RECORD_OF, name=stats.name)
    if not (stats.deals or stats.games or stats.days or stats.rivals):
        return Page(title=title, blocks=[Text(t(record.NO_GAMES))])
    has_trend = len(stats.trend) >= FEWEST_IN_A_CHART
    blocks = [
        *_rivals(t, stats.rivals[:_RIVALS_FIRST], me),
        _figures(t, stats),
        *([Chart(t(record.TREND), [("", stats.trend)])] if has_trend else []),
        *_level_by_month(t, stats),
        *_about_mistakes(t, stats, stats.player == me),
        *_rivals(t, stats.rivals[_RIVALS_FIRST:], me),
    ]
    return Page(title=title, blocks=blocks)


def _rivals(t: Words, rivals: Sequence[Rival], me: str) -> list[Block]:
    header = [*map(t, (record.RIVAL, record.GAMES, record.AHEAD, record.BEHIND))]
    rows = [(each.name, *map(str, (each.games, each.ahead, each.behind))) for each in rivals]
    mine = next((row for row, each in enumerate(rivals) if each.player == me), None)
    return [Grid(header, rows, strong_row=mine)] if rows else []


def _figures(t: Words, stats: Record) -> Grid:
    def share(part: int, whole: int) -> str:
        return f"{part} ({part / whole:.0%})" if whole > 0 else str(part)

    rating, par = stats.rating, stats.against_par
    rows = [
        (record.GAMES, str(stats.games)),
        (record.WINS, share(stats.wins, stats.games)),
        (record.RATING, rating and t(record.ABOUT_LEVEL, rating=rating, n=level_for(rating))),
        (record.PLAYS_LIKE, stats.plays_like and about_level(t, stats.plays_like)),
        (record.BEST_LEVEL, stats.best_level and level_name(t, stats.best_level)),
        (record.DEALS_PLAYED, stats.deals),
        (record.POINTS_A_DEAL, stats.deals and t.decimal(stats.points / stats.deals)),
        (record.MOONS, stats.deals and str(stats.moons)),
        (record.QUEENS, stats.deals and share(stats.queens, stats.deals)),
        (record.REVIEWED, stats.reviewed),
        (record.LOST, stats.reviewed and t.decimal(stats.lost)),
        (record.LOST_A_DEAL, stats.reviewed and t.decimal(stats.lost / stats.reviewed)),
        (record.DAYS, stats.days),
        (record.STREAK, stats.streak),
        (record.AGAINST_PAR, par is not None and ("+" if par > 0 else "") + t.decimal(par)),
    ]
    return Grid((), [(t(label), str(value)) for label, value in rows if value])


def _level_by_month(t: Words, stats: Record) -> list[Block]:
    months, title = stats.months[-12:], t(record.LEVEL_BY_MONTH)
    levels = "; ".join(f"{each.month}: {t.decimal(each.plays_like)}" for each in months)
    if len(months) < FEWEST_IN_A_CHART:
        return []
    bars = [Bar(each.month[-2:], round(each.plays_like, 1), marked=True) for each in months]
    return [Bars(title, bars, f"{title}. {levels}.", scale=max(LADDER))]


def _about_mistakes(t: Words, stats: Record, is_mine: bool) -> list[Block]:
    said = [
        t(record.COSTLIEST, kind=t(record.KINDS[worst.kind]), lost=worst.lost, n=worst.mistakes)
        for worst in stats.weaknesses[:1]
        if worst.kind in record.KINDS
    ]
    if stats.puzzles and is_mine:
        said.append(t(coach.PUZZLES_WAIT, n=stats.puzzles))
    return [Text(" ".join(said), "strong")] if said else []
