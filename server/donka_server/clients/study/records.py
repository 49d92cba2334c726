"""The requests for the record: a player's history and figures, the leaderboards and exports."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import islice, takewhile
from statistics import fmean

from donka_protocol import replies, requests
from donka_protocol.bots import LADDER, LEVEL_OF, RATINGS, bots_for
from donka_protocol.cards import SEATS
from donka_protocol.errors import Code, Refusal
from donka_protocol.ranking import places
from donka_protocol.records import Month, PastGame, Period, ReviewedDeal, Rival, Standing
from donka_protocol.tournaments import DUEL_ENTRANTS, Placing
from donka_server.clients.accounts.names import Names
from donka_server.clients.session import Session
from donka_server.clients.study.game_loader import GameLoader
from donka_server.clients.study.reviews import Reviews
from donka_server.coach.skill import luck_of, plays_like
from donka_server.history.export import as_deals, as_json
from donka_server.history.sitters import Sitter, names_of
from donka_server.history.summary import Summary
from donka_server.storage.attempts import BEST_BOT
from donka_server.storage.ledger import Appearance, Ending, FinalScore, Ledger
from donka_server.storage.players import Players
from donka_server.storage.ratings import NEWCOMER
from donka_server.storage.store import Store
from donka_server.table.kinds.daily import attempt_on
from donka_server.table.lookups import Title

GAMES_PER_PAGE = 10
TREND_GAMES = 30
MAX_ROWS = 100
"""The most that is listed of a leaderboard, of rivals and of tournaments."""

_LATEST_DEALS = 50
_DEALS_BY_MONTH = 2000
_GAMES_WEIGHED = 4
_BOT_NAMES = {level: word for word, level in LEVEL_OF.items()}


async def history(
    session: Session, request: requests.History, store: Store, reviews: Reviews
) -> replies.History:
    player, page, ledger = session.player.id, request.page, await store.record.settled()
    lines = ledger.lines[player]
    if (game := request.game) is not None:
        reviews.put_first(player, game)
        lines = {game: lines[game]} if game in lines else {}
    shown = islice(reversed(lines.values()), (page - 1) * GAMES_PER_PAGE, page * GAMES_PER_PAGE)
    endings = islice(reversed(ledger.endings[player].values()), MAX_ROWS)
    return replies.History(
        games=tuple(
            _past_game(store, ledger, player, line, row.summary)
            for line in shown
            if (row := store.games.summed_up(line.game)) and row.summary
        ),
        page=page,
        pages=math.ceil(len(lines) / GAMES_PER_PAGE) or 1,
        tournaments=tuple(placing(*each, store.players) for each in endings),
    )


def whose_record(session: Session, request: requests.Record, names: Names) -> str:
    if request.player is None and request.name is None:
        return session.player.id
    return names.find(request.player, request.name).id


async def record(
    session: Session, request: requests.Record, store: Store, names: Names
) -> replies.Record:
    ledger, player = await store.record.settled(), whose_record(session, request, names)
    reviews, lines = store.reviews, list(ledger.lines[player].values())
    counted = [line for line in lines if line.won is not None]
    alone = [line for line in counted if line.place and not line.in_company]
    totals, skill = reviews.totals(player), ledger.skills.get(player)
    measures, days = _unaided_inaccuracies(store, ledger, player), _days_against_par(store, player)
    known = [each for each in days if each is not None]
    return replies.Record(
        player=player,
        name=store.players.name_of(player),
        games=len(counted),
        wins=sum(bool(line.won) for line in counted),
        deals=sum(line.deals for line in lines),
        points=sum(line.points for line in lines),
        moons=sum(line.moons for line in lines),
        queens=sum(line.queens for line in lines),
        reviewed=totals.deals,
        lost=totals.lost,
        rating=skill.rating if skill else None,
        trend=tuple(round(s.points / s.deals, 2) for s in counted[-TREND_GAMES:] if s.deals),
        reviews=reviews.latest(player),
        weaknesses=reviews.weaknesses(player),
        puzzles=reviews.unsolved(player),
        best_level=max((s.level for s in alone if s.won and not s.is_aided), default=None),
        next_level=_next_level(alone),
        rivals=_rivals(store.players, ledger, player),
        plays_like=plays_like([each for _, each in measures[-_LATEST_DEALS:]]),
        months=_months(measures),
        days=len(days),
        streak=store.attempts.streak(player),
        against_par=round(fmean(known), 1) if known else None,
    )


async def leaderboard(
    session: Session, request: requests.Leaderboard, store: Store
) -> replies.Leaderboard:
    ledger, players = await store.record.settled(), store.players
    if request.period:
        return _by_wins(players, ledger, request.period)
    return _by_rating(players, ledger)


async def export(
    session: Session, request: requests.Export, loader: GameLoader, store: Store
) -> replies.Export:
    game = await loader.open_game(request.game, session.player.id)
    if not game.deals:
        raise Refusal(Code.NO_SUCH_DEAL, "That game has no finished deal yet.")
    async with loader.turn():
        json = as_json(game, store.players.name_of)
    async with loader.turn():
        return replies.Export(game=game.match.id, json=json, deals=as_deals(game))


def _by_rating(players: Players, ledger: Ledger) -> replies.Leaderboard:
    """The best people, and the bot levels that have played a rated game."""
    people = sorted(
        filter(players.is_listed, ledger.skills), key=lambda p: -ledger.skills[p].points
    )
    rows = [
        Standing(
            player=player,
            name=players.name_of(player),
            rating=ledger.skills[player].rating,
            games=ledger.rated_games[player],
            wins=ledger.rated_wins[player],
        )
        for player in people[:MAX_ROWS]
    ]
    rows += [
        Standing(
            player=None,
            name=_BOT_NAMES.get(level, f"level {level}"),
            level=level,
            rating=RATINGS[level],
            games=ledger.rated_games[level],
            wins=ledger.rated_wins[level],
        )
        for level in LADDER
        if ledger.rated_games[level]
    ]
    return _board(rows, [(-row.rating,) for row in rows])


def _by_wins(players: Players, ledger: Ledger, period: Period) -> replies.Leaderboard:
    """People only, casual games included. Wins with another person at the table rank first."""
    rows, results, since = [], [], _start_of(period)
    for player, lines in ledger.lines.items():
        counted = [s for s in lines.values() if s.won is not None and s.time >= since]
        if counted and players.is_listed(player):
            won = [line for line in counted if line.won]
            in_company = sum(line.in_company for line in won)
            results.append((-in_company, -len(won)))
            rows.append(
                Standing(
                    player=player,
                    name=players.name_of(player),
                    rating=ledger.skills.get(player, NEWCOMER).rating,
                    games=len(counted),
                    wins=len(won),
                    wins_in_company=in_company,
                )
            )
    return replies.Leaderboard(_board(rows, results).rows[:MAX_ROWS])


def _past_game(
    store: Store, ledger: Ledger, player: str, line: Appearance, summary: Summary
) -> PastGame:
    players, scores = store.players, summary.scores
    sitters = [each.as_now(players.who) for each in summary.sitters]
    for other in map(players.who, summary.people):  # a bot may have finished for them
        if (theirs := ledger.lines[other].get(line.game)) and sitters[theirs.seat].bot:
            sitters[theirs.seat] = Sitter(other)
    sitters[line.seat] = Sitter(player)
    reviews = store.reviews.in_game(player, line.game)
    costs = store.reviews.costs(player, line.game)
    cost = luck = None
    if costs and len(costs) >= line.deals:
        cost = round(sum(costs.values()), 2)
        rows = [row for deal, row in enumerate(scores, 1) if deal in costs]
        luck = luck_of(cost, rows, line.seat)
    return PastGame(
        game=line.game,
        played=line.time,
        seat=line.seat,
        names=names_of(sitters, players.name_of),
        is_bot=tuple(each.player is None for each in sitters),
        bots=bots_for(line.level),
        level=line.level,
        deals=len(scores),
        totals=tuple(sum(row[seat] for row in scores) for seat in SEATS),
        winner=line.seat if line.won else next(iter(summary.winners), None),
        marks=summary.marks,
        rated=summary.is_rated,
        won=line.won,
        gave_up=line.gave_up,
        reviews=tuple(ReviewedDeal(r.game, r.deal, r.lost) for r in reviews if r.choices),
        cost=cost,
        luck=luck,
        plays_like=plays_like([r.inaccuracy for r in reviews if r.inaccuracy is not None]),
        day=summary.day,
    )


def _rivals(players: Players, ledger: Ledger, player: str) -> tuple[Rival, ...]:
    others = [other for other, _ in ledger.met[player].most_common() if players.get(other).name]
    return tuple(
        Rival(other, players.name_of(other), *ledger.head_to_head(player, other))
        for other in others[:MAX_ROWS]
    )


def _unaided_inaccuracies(store: Store, ledger: Ledger, player: str) -> list[tuple[int, float]]:
    """When each reviewed deal was played and how inaccurately, the earliest first."""
    lines = ledger.lines[player]
    return sorted(
        (
            (line.time, each.inaccuracy)
            for each in reversed(store.reviews.measured(player, _DEALS_BY_MONTH))
            if (line := lines.get(each.game)) and not line.is_aided
        ),
        key=lambda each: each[0],
    )


def _days_against_par(store: Store, player: str) -> list[int | None]:
    own, par = map(store.attempts.finished_by, (player, BEST_BOT))
    return [
        sum(own[day].scores) - sum(par[day].scores) if day in par else None
        for day in own
        if day.startswith(attempt_on(""))
    ]


def placing(ending: Ending, own: FinalScore, players: Players) -> Placing:
    duelists = ending.standings if len(ending.standings) <= DUEL_ENTRANTS else ()
    return Placing(
        tournament=ending.tournament,
        name=players.title_of(Title(ending.tournament, ending.maker)),
        played=ending.time,
        place=own.place,
        players=len(ending.standings),
        score=own.score,
        opponents=tuple(players.name_of(each.player) for each in duelists if each != own),
    )


def step_for(places: list[int | None]) -> int:
    """One level up, down or neither, for the places in a run of games at a level, latest first.

    The first game at a level is enough, so that a new player finds theirs quickly. After that it
    takes two wins in three games to go up, and two last places running or four games without a
    win to go down.
    """
    if places[0] == 1 and (len(places) == 1 or 1 in places[1:3]):
        return 1
    if set(places[:2]) == {4} or (len(places) >= _GAMES_WEIGHED and 1 not in places):
        return -1
    return 0


def _next_level(games_alone: list[Appearance]) -> int | None:
    if not games_alone:
        return None
    level = games_alone[-1].level
    run = takewhile(lambda line: line.level == level, reversed(games_alone[-_GAMES_WEIGHED:]))
    return min(max(level + step_for([line.place for line in run]), LADDER[0]), LADDER[-1])


def _months(measures: list[tuple[int, float]]) -> tuple[Month, ...]:
    by_month = defaultdict(list)
    for played, measure in measures:
        by_month[date.fromtimestamp(played).isoformat()[:7]].append(measure)
    levels = {month: plays_like(own) for month, own in by_month.items()}
    return tuple(
        Month(month, level, len(by_month[month])) for month, level in levels.items() if level
    )


def _board(rows: list[Standing], results: Sequence[tuple[int, ...]]) -> replies.Leaderboard:
    placed = [replace(row, place=place) for row, place in zip(rows, places(results), strict=True)]
    return replies.Leaderboard(tuple(sorted(placed, key=lambda r: (r.place, r.games, r.name))))


def _start_of(period: Period) -> float:
    """Days and months begin by the server's own clock."""
    if period == "all":
        return 0
    day = date.fromtimestamp(time.time())
    return time.mktime((day.replace(day=1) if period == "month" else day).timetuple())
