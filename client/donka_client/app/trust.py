"""Whether a server is the one met before. Its key is pinned at the first meeting, as in SSH."""

from functools import partial

from donka_client.net.link import Link
from donka_client.net.session import Session
from donka_client.text import commands, connection
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import Question, show_info
from donka_client.ui.page import Action, Block, Page, Prompt, Text
from donka_client.ui.stack import Ui
from donka_protocol.tls import shortened


class Downgraded(Trouble):
    """There is no way past this: a server's secrets never again travel in clear."""

    def __init__(self, link: Link) -> None:
        super().__init__(connection.NO_LONGER_ENCRYPTS, name=link.greeting.name)


class ChangedKeyQuestion(Question[bool]):
    """The answer has part of the new key in it, so that nothing typed ahead can be the answer."""

    def __init__(self, ui: Ui, link: Link, old: str, new: str) -> None:
        super().__init__(ui)
        self._link, self._old, self._new = link, shortened(old), shortened(new)
        self._start = self._new.partition("-")[0]

    def page(self) -> Page:
        t, name, address = self.t, self._link.greeting.name, str(self._link.address)
        answer = f"{t(connection.ACCEPT_WORD)} {self._start}"
        return Page(
            title=t(connection.KEY_CHANGED),
            blocks=[
                Text(t(connection.WHY_KEY_CHANGED, name=name, address=address), "bad"),
                Text(t(connection.OLD_KEY, key=self._old), bullet=True),
                Text(t(connection.NEW_KEY, key=self._new), "strong", bullet=True),
                Text(t(connection.HOW_TO_ACCEPT, answer=answer)),
            ],
            options=[self.back()],
            default=None,
            prompt=Prompt(self._consider),
        )

    def _consider(self, line: str) -> None:
        if line.casefold().split() in ([word, self._start] for word in connection.ACCEPT_WORD):
            self.settle(True)
        else:
            self.ui.complain(connection.NOT_ACCEPTED)


def exposure(ui: Ui, session: Session) -> list[Block]:
    """A reminder that outlasts the warning at sign-in. For those who listen, once is enough."""
    said = ui.t(connection.NOT_ENCRYPTED)
    return [Text(said, "bad", only="seen")] if session.is_exposed and ui.warning != said else []


def key_actions(ui: Ui, session: Session, is_host: bool) -> list[Action]:
    """None where the server is on this machine and has no key to show."""
    if not (session.key or session.is_exposed):
        return []
    page = partial(_key_page, ui.t, session, is_host)
    return [ui.action(commands.KEY, partial(show_info, ui, page))]


def _key_page(t: Words, session: Session, is_host: bool) -> Page:
    title = t(commands.KEY.label)
    if session.key is None:
        return Page(title=title, blocks=[Text(t(connection.NOT_ENCRYPTED), "bad")])
    blocks = [
        Text(t(connection.ENCRYPTED)),
        Text(shortened(session.key), "strong", bullet=True),
        Text(t(connection.COMPARE_AS_HOST if is_host else connection.COMPARE)),
    ]
    return Page(title=title, blocks=blocks)
