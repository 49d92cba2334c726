"""The requests for the deals of the day."""

from contextlib import suppress
from datetime import date

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.learning import DAILY_DEALS, DailyGame, DailyRow
from donka_protocol.ranking import places
from donka_server.clients.session import Session
from donka_server.clients.study.par import SETTINGS, Par
from donka_server.live import visits
from donka_server.live.tables import Tables
from donka_server.storage.attempts import BEST_BOT, today
from donka_server.storage.games import UNREADABLE
from donka_server.storage.store import Store
from donka_server.table.kinds.daily import SEAT, Daily, attempt_on

MAX_ROWS = 1000


def play_a_day(
    session: Session, request: requests.Daily, store: Store, tables: Tables, par: Par
) -> None:
    player, day = session.player.id, _valid_day(request.day)
    attempts, dealer = store.attempts, tables.context.dealer
    if day != today() and not attempts.can_play(day, player):
        raise Refusal(Code.WRONG_PHASE, "That day's deals can no longer be played.")
    if (daily := attempts.daily(day)) is None:
        attempts.add_daily(
            daily := Daily(day, tuple(dealer.shuffled() for _ in range(DAILY_DEALS)))
        )
    tried = attempts.find(daily.attempt, player)
    own = tables.of_player(player) if tried else []
    if table := next((each for each in own if each.state.kind == daily), None):
        visits.join(table, session, SEAT)
    else:
        try:
            match = store.games.match(tried.game) if tried else None
        except UNREADABLE:
            raise Refusal(Code.NO_SUCH_GAME, "The log of your try is damaged.") from None
        session.open_table(SETTINGS, daily, SEAT, match)
    par.work_out(day)


async def results(
    session: Session, request: requests.DailyResults, store: Store, par: Par
) -> replies.DailyResults:
    player, day = session.player.id, _valid_day(request.day)
    attempts, players = store.attempts, store.players
    tries = sorted(attempts.finished(attempt_on(day)), key=lambda each: sum(each.scores))
    best = next((each for each in tries if each.player == BEST_BOT), None)
    if tries and not best:
        par.work_out(day)
    people = [each for each in tries if players.is_listed(each.player)][:MAX_ROWS]
    rows = (
        DailyRow(each.player, players.name_of(each.player), sum(each.scores), place)
        for each, place in zip(people, places(sum(each.scores) for each in people), strict=True)
    )
    can_play, days = attempts.can_play(day, player), [*attempts.days_played(), today()]
    shown = (
        [] if can_play else sorted([*people, *filter(None, [best])], key=lambda t: sum(t.scores))
    )
    return replies.DailyResults(
        rows=tuple(rows),
        par=sum(best.scores) if best and shown else None,
        streak=attempts.streak(player),
        day=day,
        games=tuple(
            DailyGame(player=t.player or None, game=t.game, scores=t.scores) for t in shown
        ),
        earlier=max((each for each in days if each < day), default=None),
        later=min((each for each in days if day < each <= today()), default=None),
        can_play=can_play,
    )


def _valid_day(given: str | None) -> str:
    with suppress(ValueError):
        if (day := date.fromisoformat(given or today()).isoformat()) <= today():
            return day
    raise Refusal(Code.BAD_REQUEST, "A day is today or an earlier one, in the form 2026-12-31.")
