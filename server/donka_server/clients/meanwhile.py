"""What a player who comes back has missed."""

from contextlib import suppress

from donka_protocol.cards import Seat
from donka_protocol.people import BotPlayed, News
from donka_server.clients.session import Session
from donka_server.history import log
from donka_server.storage.store import UNREADABLE


def news_for(session: Session) -> tuple[News, ...]:
    """Damaged data must not keep anyone out, so it only costs them the news."""
    store, player = session.services.store, session.player.id
    news: list[News] = []
    with suppress(*UNREADABLE):
        news += store.players.news(player, session.device)
        table = session.services.tables.last_of(player)
        if table and table.state.match and (seat := table.seat_of(session)) is not None:
            person = table.state.seating.people[seat]
            if person.stand_in == "while_away" or person.time_outs:
                moves = _moves_by_bot(store.entries(table.state.match.id), seat)
                news += [BotPlayed(moves)] if moves else []
    return tuple(news)


def _moves_by_bot(entries: list[log.Entry], seat: Seat) -> int:
    """Counts back to the seat's last move by a person."""
    moves = [
        each for each in reversed(entries) if isinstance(each, log.Moved) and each.seat == seat
    ]
    own = (count for count, move in enumerate(moves) if not isinstance(move, log.StandInMoved))
    return next(own, len(moves))
