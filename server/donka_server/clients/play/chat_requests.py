"""The requests by which people find and talk to one another."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_CHAT
from donka_protocol.text import clean_chat
from donka_server.clients.play.lobby import MAX_LISTED, Lobby
from donka_server.clients.session import Session
from donka_server.storage.store import Store

MAX_LINE_ID = 64


def ping(session: Session, request: requests.Ping, store: Store) -> None:
    store.devices.note_news_heard(session.player.id, session.device)
    session.send(replies.Pong(ref=request.ref))


async def who(
    session: Session, request: requests.Who, roster: Mapping[str, Session]
) -> replies.Who:
    connected = islice(roster.values(), MAX_LISTED)
    others = [each for each in connected if each is not session]
    others.sort(key=lambda each: each.player.name)
    playing = tuple(each.player.name for each in others if each.is_playing)
    not_playing = tuple(each.player.name for each in others if not each.is_playing)
    return replies.Who(playing, not_playing)


def chat(session: Session, request: requests.Chat, store: Store, lobby: Lobby) -> None:
    text = clean_chat(request.text)
    if not text.strip() or len(text) > MAX_CHAT:
        raise Refusal(Code.BAD_REQUEST, f"Chat is 1 to {MAX_CHAT} characters.")
    if len(id := request.id or secrets.token_hex(6)) > MAX_LINE_ID:
        raise Refusal(Code.BAD_REQUEST, f"A line's id is at most {MAX_LINE_ID} characters.")
    table, player, stored = session.table, session.player, store.chat
    said = replies.Chat(player.name, text, lobby=table is None, player=player.id, id=id)
    if stored.has(session.place, player.id, id):
        session.send(said)  # their link died before they had heard it
        return
    audience = table.state.seating.expected.union(table.viewers) if table else ()
    with suppress(Refusal):  # people must be able to talk about a full disk
        stored.add(session.place, player.id, id, text, audience)
    (table or lobby).tell_all(said)
