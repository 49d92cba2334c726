"""Chat, which goes to whoever is in the same place: at a table, or in the lobby."""

from functools import partial

from donka_client.net.session import Session
from donka_client.text import commands, errors, play
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import requests
from donka_protocol.limits import MAX_CHAT


def chat_action(ui: Ui, session: Session) -> Action:
    """`say TEXT` sends the text, and `say` alone shows what has been said."""

    def say(text: str) -> None:
        if len(text) > MAX_CHAT:
            ui.complain(errors.TOO_LONG, most=MAX_CHAT)
        else:
            ui.spawn(partial(session.do, requests.Chat(text)))

    def page() -> Page:
        said = [Text(news.text, bullet=True) for news in ui.feed if news.kind == "chat"]
        blocks = said or [Text(ui.t(play.NO_CHAT), "faint")]
        return Page(title=ui.t(commands.SAY.label), blocks=blocks, from_end=True)

    return ui.action(commands.SAY, partial(show_info, ui, page), take=say)
