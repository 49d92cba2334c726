"""The score sheet: between deals and at the end of a game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from donka_client.scenes.describe import FEWEST_IN_A_CHART, SeatNames
from donka_client.text import play
from donka_client.text.direction import isolated
from donka_client.text.words import Words
from donka_client.ui.page import Block, Chart, Grid, Text
from donka_protocol.cards import SEATS
from donka_protocol.ranking import places
from donka_protocol.views import Player, View, fall_to_half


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


def whole_sheet(t: Words, view: View) -> list[Block]:
    return [score_sheet(t, view), *_notes(t, _as_it_ended(view), 1, len(view.scores))]


def after_deal(t: Words, view: View) -> list[Block]:
    deal = len(view.scores)
    blocks = _sheet_or_totals(t, view)
    if view.seat is not None and view.scores:
        fall = fall_to_half(view.rulings, deal, view.seat)
        blocks.insert(0, Text(t(play.YOU_SCORED, n=view.scores[-1][view.seat] - fall), only="seen"))
    if said := _moon_and_rulings(t, view, deal):
        blocks.append(Text(said, "strong"))
    if len(view.scores) == 1:
        blocks.append(Text(t(play.LOWEST_WINS), "faint", only="seen"))
    if view.tied:
        blocks.append(Text(t(play.TIED)))
    return blocks


def after_game(t: Words, view: View, remarks: Sequence[Block]) -> list[Block]:
    """`remarks` go under the result. So does any note on the last deal, which may explain it."""
    between, view, last = rivalries(t, view), _as_it_ended(view), len(view.scores)
    return [
        *_winner_and_places(t, view),
        *_notes(t, view, last, last),
        *between,
        *remarks,
        *_sheet_or_totals(t, view),
        *_charts(t, view),
        *_notes(t, view, 1, last - 1),
    ]


def rivalries(t: Words, view: View) -> list[Block]:
    """How each two people at the table stand. The viewer comes first in their own pairs."""
    name, pairs = SeatNames(t, view).name, []
    for pair in view.rivalries:
        sides = [(pair.seat, pair.ahead), (pair.other, pair.behind)]
        (seat, ahead), (other, behind) = sides[::-1] if pair.other == view.seat else sides
        said = t(play.RIVALRY, name=name(seat), other=name(other), ahead=ahead, behind=behind)
        pairs.append((seat != view.seat, said))
    line = ", ".join(said for _, said in sorted(pairs))
    return [Text(t(play.RIVALRIES, pairs=line), "good")] if pairs else []


def _notes(t: Words, view: View, first: int, last: int) -> list[Block]:
    return [
        Text(t(play.IN_DEAL, n=deal, said=said), bullet=True)
        for deal in range(first, last + 1)
        if (said := _moon_and_rulings(t, view, deal))
    ]


def _moon_and_rulings(t: Words, view: View, deal: int) -> str:
    """Says who shot the moon in a deal, and what the house rules made of its scores."""
    name, rules = SeatNames(t, view).name, view.rules
    shooters = [seat for seat in view.shooters[deal - 1 : deal] if seat is not None]
    said = [t(play.SHOT_MOON, name=name(seat)) for seat in shooters] + [
        t(phrase, name=name(each.seat), points=each.points, target=rules.target, half=rules.half)
        for each in view.rulings
        if each.deal == deal and (phrase := play.RULINGS.get(each.rule))
    ]
    return " ".join(said)


def _charts(t: Words, view: View) -> list[Block]:
    if len(view.scores) < FEWEST_IN_A_CHART:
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
    if not view.winners:
        return [Text(t(play.GAME_OVER), "strong")]
    seats, place_of = SeatNames(t, view), places(view.totals).__getitem__
    others = sorted(set(SEATS) - set(view.winners), key=place_of)
    said = (
        f"{t(play.PLACES[n - 1])}: {seats.names(tied)}" for n, tied in groupby(others, place_of)
    )
    won = t(play.WON, name=seats.names(view.winners), n=view.totals[view.winners[0]])
    return [
        Text(won, "strong", names_winner=True, is_headline=True),
        Text(", ".join(said) + "."),
        *_tally(t, view),
    ]


def _tally(t: Words, view: View) -> list[Block]:
    """After the first game it would only repeat who won."""
    if sum(each.wins for each in view.tally) < 2:
        return []
    winners = [each for each in view.tally if each.wins]
    wins = (f"{isolated(t.name(each.name, each.id is None))} {each.wins}" for each in winners)
    return [Text(t(play.TALLY, wins=", ".join(wins)), "good")]
