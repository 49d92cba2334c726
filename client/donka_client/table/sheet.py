"""The score sheet: between deals, at the end of a game, and after a deal tried again."""

from itertools import accumulate

from donka_client.page import Block, Chart, Grid, Text
from donka_client.table.roster import Roster
from donka_client.text import coach, play
from donka_client.text.words import Words
from donka_protocol.views import Original, Scores, View


def score_sheet(t: Words, view: View) -> Grid:
    """Every deal so far, with the points of the one under way."""
    rows = [(t(play.DEAL, n=n), row) for n, row in enumerate(view.scores, 1)]
    if view.phase == "playing":
        rows.append((f"({t(play.SO_FAR)})", view.points))
    return _by_seat(t, view, [*rows, (t(play.TOTAL_ROW), view.totals)], summed=True)


def after_deal(t: Words, view: View) -> list[Block]:
    sheet = score_sheet(t, view)
    # The narration has just told this deal's scores, and the earlier ones are a command away.
    blocks: list[Block] = [sheet._replace(rows=sheet.rows[-1:]) if t.spoken else sheet]
    if view.seat is not None and view.scores and not t.spoken:
        blocks.insert(0, Text(t(play.YOU_SCORED, n=view.scores[-1][view.seat])))
    if view.last_deal or max(view.totals) >= view.rules.target:
        lead_is_tied = view.totals.count(min(view.totals)) > 1
        blocks += [Text(t(play.TIED))] if lead_is_tied else []
    return blocks


def after_game(t: Words, view: View) -> list[Block]:
    roster = Roster(t, view)
    series = [
        (roster.name(seat), list(accumulate((row[seat] for row in view.scores), initial=0)))
        for seat in roster.clockwise
    ]
    sheet = score_sheet(t, view)
    if t.spoken:
        return [
            _winner_line(t, view),
            sheet._replace(rows=sheet.rows[-1:]),
            Chart(t(play.TOTALS_CHART), [(name, totals[1:]) for name, totals in series]),
        ]
    return [_winner_line(t, view), sheet, Chart(t(play.TOTALS_CHART), series)]


def _winner_line(t: Words, view: View) -> Text:
    if view.winner is None:
        return Text(t(play.GAME_OVER), "strong")
    name = Roster(t, view).name(view.winner)
    return Text(t(play.WON, name=name, n=view.totals[view.winner]), "strong")


def after_retry(t: Words, view: View, original: Original) -> list[Block]:
    scores = view.scores[-1] if view.scores else view.points
    gain = original.scores[view.seat or 0] - scores[view.seat or 0]
    verdict = coach.RETRY_BETTER if gain > 0 else coach.RETRY_WORSE if gain else coach.RETRY_SAME
    return [
        Text(t(verdict, n=abs(gain)), "good" if gain > 0 else "strong"),
        _by_seat(t, view, [(t(coach.FIRST_TIME), original.scores), (t(coach.THIS_TIME), scores)]),
        Text(t(coach.NOT_COUNTED), "faint"),
    ]


def _by_seat(t: Words, view: View, rows: list[tuple[str, Scores]], summed: bool = False) -> Grid:
    roster = Roster(t, view)
    return Grid(
        ("", *map(roster.name, roster.clockwise)),
        [(label, *(str(row[seat]) for seat in roster.clockwise)) for label, row in rows],
        summed=summed,
    )
