"""The one table of requests: what handles each, and how often it may be sent."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, NamedTuple, NoReturn, TypeAlias

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_server.clients.accounts import account_requests as accounts
from donka_server.clients.play import chat_requests, table_requests, tournament_requests
from donka_server.clients.rate_limits import ACCOUNTS, CHAT, LOOK_UPS, PINGS, REQUESTS, Limit
from donka_server.clients.services import Services
from donka_server.clients.session import Session
from donka_server.clients.study import daily_requests, lesson_requests, records, review_requests
from donka_server.storage.change_notices import DAYS, PEOPLE, RESULTS
from donka_server.table import attendance, play

Handler: TypeAlias = Callable[..., Any]
"""Is called as `Services.call` says. One that waits may return the reply to send."""
Topic: TypeAlias = str | Callable[..., str]


class Route(NamedTuple):
    handle: Handler
    limit: Limit = REQUESTS
    is_due: Callable[[Session], bool] = lambda _: False
    """Whether the table is waiting for this request, in which case no limit applies."""
    follows: tuple[Topic, ...] = ()
    """For a page that can be followed: the changes after which it is worked out again."""


def _in_seat(action: Callable[..., None]) -> Handler:
    """Makes a handler from an action that takes a draft, the sender's seat and the request."""

    def handle(session: Session, request: requests.Request) -> None:
        table, seat = session.seated()
        table.act(action, seat, request)

    return handle


def _own(session: Session, request: requests.Request) -> str:
    return session.player.id


def _tournament(session: Session, request: requests.Standings) -> str:
    return request.tournament.strip().lower()


def _unfollow(session: Session, request: requests.Unfollow) -> None:
    session.following.unfollow(request.request)
    session.send(replies.Unfollowed(ref=request.ref))


def _only_at_the_door(session: Session, request: requests.Request) -> NoReturn:
    raise Refusal(Code.BAD_REQUEST, "You have said hello already.")


ROUTES: dict[type[requests.Request], Route] = {
    requests.Hello: Route(_only_at_the_door),
    requests.Claim: Route(_only_at_the_door),
    requests.StartTls: Route(_only_at_the_door),
    requests.Ping: Route(chat_requests.ping, PINGS),
    requests.Who: Route(chat_requests.who, follows=(PEOPLE,)),
    requests.Unfollow: Route(_unfollow),
    requests.Chat: Route(chat_requests.chat, CHAT),
    # Names and devices
    requests.Allow: Route(accounts.allow),
    requests.Refuse: Route(accounts.refuse),
    requests.Rename: Route(accounts.rename, ACCOUNTS),
    requests.Devices: Route(accounts.devices, follows=(_own,)),
    requests.SignOut: Route(accounts.sign_out, ACCOUNTS),
    # Admins
    requests.Players: Route(accounts.administer, LOOK_UPS, follows=(PEOPLE, RESULTS)),
    requests.RenamePlayer: Route(accounts.administer, ACCOUNTS),
    requests.Merge: Route(accounts.administer, ACCOUNTS),
    requests.Ban: Route(accounts.administer, ACCOUNTS),
    requests.Unban: Route(accounts.administer, ACCOUNTS),
    requests.RenameTable: Route(accounts.administer, ACCOUNTS),
    requests.CloseTable: Route(accounts.administer, ACCOUNTS),
    # Finding a place
    requests.Create: Route(table_requests.create),
    requests.Join: Route(table_requests.join),
    requests.Watch: Route(table_requests.watch),
    requests.Leave: Route(table_requests.leave),
    requests.GiveUp: Route(table_requests.give_up),
    requests.Retry: Route(table_requests.retry, LOOK_UPS),
    # In a seat
    requests.Configure: Route(table_requests.configure),
    requests.ChangeSeat: Route(_in_seat(attendance.change_seat)),
    requests.Start: Route(_in_seat(play.start)),
    requests.Pass: Route(_in_seat(play.pass_cards), is_due=table_requests.is_move_due),
    requests.Play: Route(_in_seat(play.play_card), is_due=table_requests.is_move_due),
    requests.Undo: Route(_in_seat(play.undo)),
    requests.Ready: Route(table_requests.ready, is_due=table_requests.is_ready_due),
    requests.LastDeal: Route(_in_seat(play.call_last_deal)),
    requests.Nudge: Route(table_requests.nudge),
    requests.StandIn: Route(table_requests.stand_in),
    requests.Resume: Route(_in_seat(attendance.resume)),
    requests.Remove: Route(table_requests.remove),
    # Tournaments
    requests.HostTournament: Route(tournament_requests.host),
    requests.Enter: Route(tournament_requests.enter),
    requests.Decline: Route(tournament_requests.decline),
    requests.Begin: Route(tournament_requests.begin),
    requests.LastRound: Route(tournament_requests.last_round),
    requests.Strike: Route(tournament_requests.strike),
    requests.Standings: Route(tournament_requests.standings, LOOK_UPS, follows=(_tournament,)),
    # Lessons and the deals of the day
    requests.Learn: Route(lesson_requests.learn, LOOK_UPS),
    requests.Lessons: Route(lesson_requests.progress, LOOK_UPS, follows=(_own,)),
    requests.Daily: Route(daily_requests.play_a_day, LOOK_UPS),
    requests.DailyResults: Route(daily_requests.results, LOOK_UPS, follows=(DAYS,)),
    # The coach and the record
    requests.Hint: Route(table_requests.hint, is_due=table_requests.is_hint_due),
    requests.Review: Route(review_requests.review, LOOK_UPS),
    requests.Solve: Route(review_requests.solve, LOOK_UPS),
    requests.Puzzle: Route(review_requests.puzzle, LOOK_UPS),
    requests.History: Route(records.history, LOOK_UPS, follows=(_own,)),
    requests.Record: Route(records.record, LOOK_UPS, follows=(records.whose_record, DAYS)),
    requests.Leaderboard: Route(records.leaderboard, LOOK_UPS, follows=(RESULTS,)),
    requests.Export: Route(records.export, LOOK_UPS),
}


def handle(
    services: Services, session: Session, request: requests.Request
) -> Awaitable[None] | None:
    """Most requests are answered at once. For the others, this returns what to wait for."""
    route = ROUTES[type(request)]
    if not route.is_due(session):
        session.limits.charge(route.limit)
    answer = partial(services.call, route.handle, session, request)
    if not iscoroutinefunction(route.handle):
        answer()
        return None
    topics = [
        t if isinstance(t, str) else services.call(t, session, request) for t in route.follows
    ]
    return session.following.answer(request, answer, topics)
