"""The requests for the deals of the day."""

import itertools
from contextlib import suppress
from datetime import timedelta

import trio

from donka_protocol import replies, requests
from donka_protocol.bots import LADDER
from donka_protocol.errors import Code, Refusal
from donka_protocol.learning import DAILY_DEALS, DailyGame, DailyRow
from donka_protocol.rules import MAX_TARGET, Rules
from donka_server.clients.at_tables import open_table
from donka_server.clients.session import Services, Session
from donka_server.engine.view import view_of
from donka_server.live import visits
from donka_server.storage import attempts
from donka_server.storage.attempts import BEST_BOT
from donka_server.storage.store import UNREADABLE
from donka_server.table import play
from donka_server.table.kinds.daily import SEAT, Daily, attempt_on
from donka_server.table.seating import Seating
from donka_server.table.state import Draft, TableSettings, TableState

OPPONENTS_LEVEL = 5
"""These bots draw on no randomness, so they answer the same play in the same way."""
MAX_ROWS = 1000

_PAR_WITHIN = 20.0
_RULES = Rules(target=MAX_TARGET)  # out of reach, so that the bots play for points


def play_today(session: Session, request: requests.Daily) -> None:
    services, player = session.services, session.player.id
    daily = _todays_deals(services)
    tried = services.store.attempts.find(daily.attempt, player)
    tables = services.tables.of_player(player) if tried else []
    if table := next((each for each in tables if each.state.kind == daily), None):
        visits.join(table, session, SEAT)
        session.move_to(table)
    else:
        try:
            match = services.store.match(tried.game) if tried else None
        except UNREADABLE:
            raise Refusal(Code.NO_SUCH_GAME, "The log of your try is damaged.") from None
        open_table(session, _settings(session.player.name), daily, SEAT, match)
    session.nursery.start_soon(_play_for_par, services, daily)


async def results(session: Session, request: requests.DailyResults) -> None:
    stored, day = session.services.store.attempts, attempts.today()
    own = stored.finished_by(session.player.id)
    has_finished = attempt_on(day.isoformat()) in own
    if has_finished:
        with trio.move_on_after(_PAR_WITHIN):
            await _play_for_par(session.services, _todays_deals(session.services))
    tries = stored.finished(attempt_on(day.isoformat()))
    tries = sorted(tries, key=lambda each: sum(each.result or ()))[:MAX_ROWS]
    rows = [DailyRow(t.player, t.name, sum(t.result or ())) for t in tries if t.name]
    games = [
        DailyGame(player=each.player or None, game=each.game, scores=each.result or ())
        for each in (tries if has_finished else ())
    ]
    par = next((sum(game.scores) for game in games if game.player is None), None)
    # A streak is not broken until today has passed without a try.
    days = (day - timedelta(days=ago) for ago in itertools.count(0 if has_finished else 1))
    streak = sum(1 for _ in itertools.takewhile(lambda d: attempt_on(d.isoformat()) in own, days))
    reply = replies.DailyResults(tuple(rows), par, streak, day.isoformat(), tuple(games))
    session.answer(request, reply)


def _settings(name: str) -> TableSettings:
    return TableSettings(name=name, rules=_RULES, level=OPPONENTS_LEVEL, latecomers=False)


def _todays_deals(services: Services) -> Daily:
    day, dealer = attempts.today().isoformat(), services.tables.context.dealer
    if (daily := services.store.attempts.daily(day)) is None:
        daily = Daily(day, tuple(dealer.shuffled() for _ in range(DAILY_DEALS)))
        services.store.attempts.add_daily(daily)
    return daily


async def _play_for_par(services: Services, daily: Daily) -> None:
    """The best bot plays the day's deals once, in the people's seat, and its game is stored."""
    store, context = services.store, services.tables.context
    async with services.playing_for_par:
        with suppress(Refusal):  # the store has logged why, and the next request tries again
            if store.attempts.find(daily.attempt, BEST_BOT):
                return
            draft = Draft(TableState("", 0, _settings(""), Seating(""), daily), context.dealer)
            play.begin_game(draft)
            while draft.state.is_running:
                if not (game := draft.state.game).to_move:
                    play.deal(draft)
                    continue
                level = LADDER[-1] if (seat := game.to_move[0]) == SEAT else OPPONENTS_LEVEL
                chosen = await context.bot_move(level, view_of(game, seat))
                if chosen.is_substitute:
                    return
                play.move_for_bot(draft, seat, chosen)
                await trio.lowlevel.checkpoint()
            with store.transaction():
                for entry, match in draft.entries:
                    store.append(entry, match)
                store.attempts.note(daily.attempt, BEST_BOT, match.id, daily.result(match))
