"""The requests by which people find and talk to one another."""

from itertools import islice

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_CHAT
from donka_protocol.text import clean_chat
from donka_server.clients.lobby import MAX_LISTED
from donka_server.clients.session import Session


def ping(session: Session, request: requests.Ping) -> None:
    session.send(replies.Pong(request.ref))


def who(session: Session, request: requests.Who) -> None:
    others = [each for each in islice(session.services.roster, MAX_LISTED) if each is not session]
    playing = tuple(each.player.name for each in others if each.is_playing)
    not_playing = tuple(each.player.name for each in others if not each.is_playing)
    session.send(replies.Who(playing, not_playing, request.ref))


def chat(session: Session, request: requests.Chat) -> None:
    text = clean_chat(request.text)
    if not text.strip() or len(text) > MAX_CHAT:
        raise Refusal(Code.BAD_REQUEST, f"Chat is 1 to {MAX_CHAT} characters.")
    said = replies.Chat(session.player.name, text, lobby=session.table is None)
    (session.table or session.services.lobby).tell_all(said)
