"""One game of the history: its row in the list, and its own page."""

from collections.abc import Callable
from functools import partial

from donka_client.net.followed import Followed
from donka_client.scenes.coach.advice import skill_and_luck
from donka_client.scenes.coach.review import costliest_action, open_review
from donka_client.scenes.describe import level_name
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.record.day_results import results_action
from donka_client.text import commands, daily, menus, play, record, review
from donka_client.text.phrase import Phrase
from donka_client.text.words import Words
from donka_client.ui.dialogs import open_page
from donka_client.ui.fields import number_up_to
from donka_client.ui.page import Action, Block, Grid, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.cards import SEATS
from donka_protocol.ranking import places
from donka_protocol.records import PastGame

_MOST_DEALS_LISTED = 500


def followed_game(game: str, *known: PastGame) -> Followed[replies.History]:
    """A scene can show what is `known` at once. The server's answer then takes its place."""
    return Followed(requests.History(game=game), replies.History(games=known, page=1, pages=1))


def skill_line(t: Words, game: PastGame) -> list[Block]:
    said = skill_and_luck(t, game.cost, game.luck, game.plays_like)
    return [Text(said)] if said else []


def game_row(t: Words, game: PastGame, open_it: Callable[[], object]) -> Action:
    place, points = places(game.totals)[game.seat], t(record.POINTS, n=game.totals[game.seat])
    result = [t(record.WON if place == 1 else play.PLACES[place - 1]), points]
    if game.day:
        result[0] = t(daily.LABEL)
    elif game.gave_up:
        result = [t(record.GAVE_UP)]
    elif game.winner is None:
        result[0] = t(record.UNFINISHED)
    elif _why_not_counted(game):
        result[0] = t(record.NOT_COUNTED)
    casual = record.IN_TOURNAMENT if "tournament" in game.marks else menus.CASUAL
    others = [t.name(game.names[seat], game.is_bot[seat]) for seat in SEATS if seat != game.seat]
    has_company = any(not game.is_bot[seat] for seat in SEATS if seat != game.seat)
    return Action(
        t.date(game.played),
        open_it,
        value=t.joined(*result, "" if game.rated or game.day else t(casual)),
        details=[t(record.AGAINST, names=t.listed(others))] if has_company else [],
        subject=game.game,
    )


def open_game(ui: Ui, navigation: Navigation, listed: PastGame, export: Action) -> None:
    t, answer = ui.t, followed_game(listed.game, listed)

    def page(back: Action) -> Page:
        game = next(iter(answer.now.games), listed)

        async def open_typed(typed: str) -> None:
            open_review(ui, navigation, game.game, number_up_to(game.deals, typed))

        lost = {each.deal: t(record.DEAL_LOST, n=each.lost) for each in game.reviews}
        reviews = [
            Action(
                t(review.REVIEW_OF, n=deal),
                partial(open_review, ui, navigation, game.game, deal),
                commands.REVIEW,
                take=partial(ui.spawn, open_typed),
                value=lost.get(deal, ""),
                subject=str(deal),
            )
            for deal in range(1, min(game.deals, _MOST_DEALS_LISTED) + 1)
        ]
        options = [
            *([costliest_action(ui, navigation, game.game)] if game.deals > 1 else []),
            *reviews,
            *([results_action(ui, navigation, game.day)] if game.day else []),
            *([export] if game.deals else []),
        ]
        return Page(title=t.date(game.played), blocks=_facts(t, game), options=[*options, back])

    open_page(ui, page, answer)


def _facts(t: Words, game: PastGame) -> list[Block]:
    rows = [(t.name(game.names[s], game.is_bot[s]), str(game.totals[s])) for s in SEATS]
    bots = t(record.BOTS, level=level_name(t, game.level)) if any(game.is_bot) else ""
    said = [
        *filter(None, [_why_not_counted(game)]),
        record.IS_RATED if game.rated else record.IS_CASUAL,
        *(record.MARKS[mark] for mark in game.marks if mark in record.MARKS),
    ]
    return [
        Grid((), rows, strong_row=game.seat),
        Text(t.joined(t(record.DEALS, n=game.deals), bots), "faint"),
        Text(t(record.WAS_DAILY, day=game.day) if game.day else " ".join(map(t, said))),
        *skill_line(t, game),
    ]


def _why_not_counted(game: PastGame) -> Phrase | None:
    """Explains a result that the record counts differently from the score sheet."""
    if game.gave_up:
        return record.WHY_NOT_COUNTED["gave_up"]
    if game.winner is not None and game.won is None:
        return record.WHY_NOT_COUNTED["not_in_it"]
    if game.winner == game.seat and not game.won:
        return record.WHY_NOT_COUNTED["bot_played"]
    return None
