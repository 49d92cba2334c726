"""The score sheet: between deals and at the end of a game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from donka_client.scenes.describe import SeatNames
from donka_client.text import play
from donka_client.text.direction import isolated
from donka_client.text.words import Words
from donka_client.ui.page import Block, Chart, Grid, Text
from donka_protocol.cards import SEATS
from donka_protocol.views import Player, View


def score_sheet(t: Words, view: View) -> Grid:
    """Every deal so far, with the points of the one under way."""
    view = _as_it_ended(view)
    rows = [(t(play.DEAL, n=n), row) for n, row in enumerate(view.scores, 1)]
    if view.phase == "playing":
        rows.append((f"({t(play.SO_FAR)})", view.points))
    rows.append((t(play.TOTAL_ROW), view.totals))
    seats = SeatNames(t, view)
    return Grid(
        ("", *map(seats.name, seats.clockwise)),
        [(label, *(str(row[seat]) for seat in seats.clockwise)) for label, row in rows],
        summed=True,
    )


def after_deal(t: Words, view: View) -> list[Block]:
    blocks = _sheet_or_totals(t, view)
    if view.seat is not None and view.scores:
        blocks.insert(0, Text(t(play.YOU_SCORED, n=view.scores[-1][view.seat]), only="seen"))
    if len(view.scores) == 1:
        blocks.append(Text(t(play.LOWEST_WINS), "faint", only="seen"))
    if view.tied:
        blocks.append(Text(t(play.TIED)))
    return blocks


def after_game(t: Words, view: View, remarks: Sequence[Block]) -> list[Block]:
    view = _as_it_ended(view)
    return [*_winner_and_places(t, view), *remarks, *_sheet_or_totals(t, view), *_charts(t, view)]


def _charts(t: Words, view: View) -> list[Block]:
    """One deal makes no line worth drawing."""
    if len(view.scores) < 2:
        return []
    seats, title = SeatNames(t, view), t(play.TOTALS_CHART)
    totals = {seat: list(accumulate(row[seat] for row in view.scores)) for seat in seats.clockwise}
    return [
        Chart(title, [(seats.name(seat), [0, *line]) for seat, line in totals.items()], "seen"),
        Chart(title, [(seats.name(seat), line) for seat, line in totals.items()], "heard"),
    ]


def _as_it_ended(view: View) -> View:
    """The sheet names those who played, whoever has left or sat down since."""
    if len(view.finishers) != len(SEATS):
        return view
    players = tuple(
        Player(id=each.id, name=each.name, bot=each.id is None, connected=True, stand_in=False)
        for each in view.finishers
    )
    me = None if view.seat is None else view.players[view.seat]
    seat = next((seat for seat in SEATS if me and players[seat].id == me.id), None)
    return replace(view, players=players, seat=seat)


def _sheet_or_totals(t: Words, view: View) -> list[Block]:
    """Plain mode gets only the totals, because it has just narrated this deal's scores."""
    sheet = score_sheet(t, view)
    return [sheet._replace(only="seen"), sheet._replace(rows=sheet.rows[-1:], only="heard")]


def _winner_and_places(t: Words, view: View) -> list[Block]:
    if view.winner is None:
        return [Text(t(play.GAME_OVER), "strong")]
    name, totals = SeatNames(t, view).name, view.totals
    others = sorted(set(SEATS) - {view.winner}, key=totals.__getitem__)
    places = (
        f"{t(play.PLACES[sorted(totals).index(total)])}: {t.listed(map(name, tied))}"
        for total, tied in groupby(others, key=totals.__getitem__)
    )
    won = t(play.WON, name=name(view.winner), n=totals[view.winner])
    return [
        Text(won, "strong", names_winner=True, is_headline=True),
        Text(", ".join(places) + "."),
        *_tally(t, view),
    ]


def _tally(t: Words, view: View) -> list[Block]:
    """After the first game it would only repeat who won."""
    if sum(each.wins for each in view.tally) < 2:
        return []
    winners = [each for each in view.tally if each.wins]
    wins = (f"{isolated(t.name(each.name, each.id is None))} {each.wins}" for each in winners)
    return [Text(t(play.TALLY, wins=", ".join(wins)), "good")]
