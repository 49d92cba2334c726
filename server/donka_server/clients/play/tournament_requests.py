"""The requests that concern a tournament as a whole."""

from collections.abc import Container
from dataclasses import replace

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.options import TournamentOptions
from donka_protocol.tournaments import MIN_ENTRANTS
from donka_server.clients.accounts.names import Names
from donka_server.clients.play.table_requests import valid_table_name
from donka_server.clients.session import Session
from donka_server.net.quota import Quota
from donka_server.table import attendance
from donka_server.table.lookups import Note
from donka_server.tournament.live import Tournament
from donka_server.tournament.tournaments import Tournaments


def host(
    session: Session,
    request: requests.HostTournament,
    tournaments: Tournaments,
    names: Names,
    new_tables: Quota,
) -> None:
    options = TournamentOptions(
        rounds=request.rounds,
        deals=request.deals,
        rules=request.rules,
        level=request.level,
        clock=None if request.no_clock else request.clock,
    )
    name = valid_table_name(request.name)
    invited = {names.find(each).id: None for each in request.invite}
    if session.player.id in invited:
        raise Refusal(Code.BAD_REQUEST, "You cannot challenge yourself.")
    session.require_lobby()
    new_tables.charge(session.connection.address)
    tournaments.host(session, options, name, tuple(invited))


def decline(session: Session, request: requests.Decline, tournaments: Tournaments) -> None:
    tournament = tournaments.under_way(request.tournament)
    if tournament is None or session.player.id not in tournament.state.unanswered:
        raise Refusal(Code.NO_SUCH_TOURNAMENT, "No such challenge is waiting for you.")
    tournament.withdraw(session.player.id)


def enter(session: Session, request: requests.Enter, tournaments: Tournaments) -> None:
    session.require_lobby()
    tournaments.enter(session, request.tournament)


def begin(session: Session, request: requests.Begin) -> None:
    """Ends a hold. Otherwise it begins the first round, or the next without more waiting."""
    tournament = _hosted_by(session)
    state = tournament.state
    if tournament.is_on_hold:
        tournament.set_on_hold(False)
        return
    if state.round and not (state.is_round_over and state.round < state.options.rounds):
        raise Refusal(Code.WRONG_PHASE)
    if not state.round and len(state.remaining) < MIN_ENTRANTS:
        raise Refusal(Code.TOO_FEW_ENTRANTS)
    tournament.begin_next_round()


def last_round(session: Session, request: requests.LastRound) -> None:
    tournament = _hosted_by(session)
    state = tournament.state
    if not state.round:
        raise Refusal(Code.WRONG_PHASE)
    tournament.commit(replace(state, options=replace(state.options, rounds=state.round)))
    tournament.tell(session)


def strike(session: Session, request: requests.Strike, roster: Container[str]) -> None:
    """The host strikes off an entrant who is not connected, and a bot plays on at once."""
    tournament, player = _hosted_by(session), request.player
    if player not in tournament.state.remaining:
        raise Refusal(Code.NO_SUCH_PLAYER, "That player is not in this tournament.")
    if player in roster:
        raise Refusal(Code.TOO_SOON, "Only someone who is not connected can be struck off.")
    tournament.store.devices.add_news(player, Note("struck_off", tournament.state.title))
    tournament.withdraw(player)
    if table := tournament.table_of(player):
        table.act(attendance.evict, player)


async def standings(
    session: Session, request: requests.Standings, tournaments: Tournaments
) -> replies.Tournament:
    return tournaments.report(request.tournament, session.player.id, request.round)


def _hosted_by(session: Session) -> Tournament:
    if (tournament := session.entered()).host() != session.player.id:
        raise Refusal(Code.NOT_HOST)
    return tournament
