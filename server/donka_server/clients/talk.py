"""The requests by which people find and talk to one another."""

from contextlib import suppress
from itertools import islice

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_CHAT
from donka_protocol.text import clean_chat
from donka_server.clients.lobby import MAX_LISTED
from donka_server.clients.session import Session


def ping(session: Session, request: requests.Ping) -> None:
    session.services.store.players.note_news_heard(session.player.id, session.device)
    session.send(replies.Pong(request.ref))


def who(session: Session, request: requests.Who) -> None:
    connected = islice(session.services.roster.values(), MAX_LISTED)
    others = [each for each in connected if each is not session]
    playing = tuple(each.player.name for each in others if each.is_playing)
    not_playing = tuple(each.player.name for each in others if not each.is_playing)
    session.send(replies.Who(playing, not_playing, request.ref))


def chat(session: Session, request: requests.Chat) -> None:
    text = clean_chat(request.text)
    if not text.strip() or len(text) > MAX_CHAT:
        raise Refusal(Code.BAD_REQUEST, f"Chat is 1 to {MAX_CHAT} characters.")
    table = session.table
    if table:
        audience = table.state.seating.expected.union(table.viewers)
        with suppress(Refusal):  # people must be able to talk about a full disk
            session.services.store.chat.add(table.id, session.player, text, audience)
    said = replies.Chat(session.player.name, text, lobby=table is None)
    (table or session.services.lobby).tell_all(said)
