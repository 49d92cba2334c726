"""Decides whether a server is the one met before, and so may be sent its password and tokens.

A server's key is pinned at the first meeting, as in SSH.
"""

from functools import partial

from donka_client.app.environment import GaveUp
from donka_client.net.link import Link
from donka_client.net.routes import Identity, Route
from donka_client.profile.keyring import Keyring, KnownServer
from donka_client.text import commands, connection, errors
from donka_client.ui.dialogs import Question, ask_text, show_info
from donka_client.ui.page import Action, Page, Prompt, Text
from donka_client.ui.stack import Ui
from donka_protocol.errors import Code
from donka_protocol.tls import shortened


class Trust:
    def __init__(self, ui: Ui, route: Route, keyring: Keyring, password: str | None) -> None:
        self._ui, self.route, self.keyring = ui, route, keyring
        self.server: Identity | None = None
        self._password, self._is_locked = password, False
        self._once_right: str | None = None
        """The password that last let the player in."""
        self._is_stranger = False
        """Whether it is a new server at the address of one whose password the player knows."""

    def recognises(self, link: Link, known: KnownServer) -> bool:
        """False if the server's key has changed."""
        if self.server is None or self.server.id != known.id:
            self.server = self._meet(link, known)
        self.server = Identity(known.id, known.key or self.server.key)
        if not (self.server.fits(link) or self.route.is_own):
            return False
        if link.key and link.key != known.key:
            self._pin(Identity(known.id, link.key), instead_of=known.key)
        self._password = self._password or known.password
        self._once_right = known.password or self._once_right
        self._is_locked = link.greeting.password
        return True

    @property
    def password(self) -> str | None:
        """None if the server asks for none."""
        return self._password if self._is_locked else None

    def remember(self, name: str, token: str, instead_of: str | None, alias: str | None) -> None:
        """Saves all that is needed to come back, unless the server itself will not last."""
        assert self.server
        self._once_right = self.password
        if self.route.is_lasting:
            self.keyring.remember(
                self.server.id, self.route.address, self.password, name, token, instead_of, alias
            )

    async def ask_about_key(self, link: Link) -> None:
        assert self.server and self.server.key and link.key
        if not await _accepts_key(self._ui, link, shortened(self.server.key), shortened(link.key)):
            raise GaveUp
        self._pin(self.server._replace(key=link.key), instead_of=self.server.key)

    async def ask_for_password(self, link: Link) -> None:
        ui, wrong = self._ui, self._password
        if wrong and wrong == self._once_right:
            ui.complain(connection.PASSWORD_CHANGED)
        elif wrong:
            has_space = wrong != wrong.strip()
            ui.complain(
                connection.PASSWORD_HAS_SPACE if has_space else errors.REFUSALS[Code.WRONG_PASSWORD]
            )

        def question() -> str:
            doubt = ui.t(connection.ANOTHER_SERVER_HERE, address=str(link.address))
            asked = ui.t(connection.ASK_PASSWORD, name=link.greeting.name)
            return f"{doubt} {asked}" if self._is_stranger else asked

        self._password = await ask_text(ui, connection.PASSWORD, question, secret=True)
        if self._password is None:
            raise GaveUp

    def _meet(self, link: Link, known: KnownServer) -> Identity:
        # An impostor with a new id would otherwise be handed the password on the command line.
        self._is_stranger = not known.logins and any(
            earlier.password and earlier.key not in (None, link.key)
            for earlier in self.keyring.servers_at(link.address)
        )
        if self.server is not None:
            self._ui.tell(self._ui.t(errors.OTHER_SERVER))
        if self.server is not None or self._is_stranger:
            self._password = None
        return Identity(known.id, known.key)

    def _pin(self, server: Identity, instead_of: str | None) -> None:
        self.server = server
        if self.route.is_lasting and server.key:
            self.keyring.pin(server.id, server.key, instead_of)


async def _accepts_key(ui: Ui, link: Link, old: str, new: str) -> bool | None:
    """The answer includes part of the new key, so nothing typed ahead can accept it."""
    t, start = ui.t, new.partition("-")[0]

    def consider(line: str) -> None:
        if line.casefold().split() in ([word, start] for word in connection.ACCEPT_WORD):
            question.settle(True)
        else:
            ui.complain(connection.NOT_ACCEPTED)

    def page(back: Action) -> Page:
        why = t(connection.WHY_KEY_CHANGED, name=link.greeting.name, address=str(link.address))
        return Page(
            title=t(connection.KEY_CHANGED),
            blocks=[
                Text(why, "bad"),
                Text(t(connection.OLD_KEY, key=old), bullet=True),
                Text(t(connection.NEW_KEY, key=new), "strong", bullet=True),
                Text(t(connection.HOW_TO_ACCEPT, answer=f"{t(connection.ACCEPT_WORD)} {start}")),
            ],
            options=[back],
            default=None,
            prompt=Prompt(consider),
        )

    question = Question[bool](ui, page)
    return await question.ask()


def key_action(ui: Ui, key: str) -> Action:
    """Shows the server's key, for the player to compare with the host's."""

    def page() -> Page:
        blocks = [
            Text(ui.t(connection.ENCRYPTED)),
            Text(shortened(key), "strong", bullet=True),
            Text(ui.t(connection.COMPARE)),
        ]
        return Page(title=ui.t(commands.KEY.label), blocks=blocks)

    return ui.action(commands.KEY, partial(show_info, ui, page))
