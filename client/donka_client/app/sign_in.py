"""Signs in to a server, and keeps the session connected to it whatever the network does."""

import random
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import trio

from donka_client.app.trust import ChangedKeyQuestion, Downgraded
from donka_client.net.link import Link
from donka_client.net.routes import Child, Identity, Route
from donka_client.net.session import Refused, Session
from donka_client.profile.keyring import NAMELESS, Keyring, KnownServer
from donka_client.scenes.settings_page import ask_name
from donka_client.text import commands, connection, errors, menus
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import TextQuestion, choose, relabel
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol.errors import Code
from donka_protocol.replies import Reply, Stopping, Welcome

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 4.0
_SAVE_INTERVAL = 5.0
_STEADY = 10.0
"""A connection that lasted this long was sound, so the backoff starts over after it."""


class GaveUp(Exception):
    """The player backed out of a question that stood between them and the server."""

    def __init__(self, quits: bool = False) -> None:
        super().__init__()
        self.quits = quits


class Login(NamedTuple):
    name: str
    password: str | None = None
    is_provisional: bool = False
    """The player has chosen no name yet, and will keep this token when they do."""


class Connector:
    def __init__(
        self,
        ui: Ui,
        session: Session,
        route: Route,
        keyring: Keyring,
        login: Login,
    ) -> None:
        self._ui, self._session, self._route, self._keyring = ui, session, route, keyring
        self._name, self._password, self._is_provisional = login
        self._server: Identity | None = None
        self._token: str | None = None
        self._release_name: Callable[[], None] | None = None
        self._taking_over = self._is_stranger = False
        self._last_word: Stopping | None = None

    async def run(self) -> None:
        """Ends only by `GaveUp`, or by `Trouble` with the very first connection."""
        try:
            link, pause = await self._sign_in(), FIRST_PAUSE
            while True:
                since = trio.current_time()
                ending = await self._converse(link)
                if isinstance(ending, Refused) and ending.code == Code.REPLACED:
                    await self._ask_to_come_back()
                pause = FIRST_PAUSE if trio.current_time() - since > _STEADY else pause
                link, pause = await self._reconnect(pause)
        finally:
            self._release()
            self._keyring.save_again()
            self._ui.set_alert("")

    async def _converse(self, link: Link) -> Trouble:
        ui = self._ui
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._claim_when_free)
                nursery.start_soon(self._save_when_possible)
                ending = await link.run(
                    self._receive, lambda quiet: ui.set_alert(ui.t(errors.QUIET) if quiet else "")
                )
                nursery.cancel_scope.cancel()
        finally:
            self._session.disconnected()
            await link.close()
        return ending

    def _receive(self, reply: Reply) -> None:
        if isinstance(reply, Stopping):
            self._last_word = reply
        else:
            self._session.receive(reply)

    def _why_offline(self) -> str:
        word, self._last_word = self._last_word, None
        if word is None:
            return self._ui.t(errors.RECONNECTING)
        phrase = connection.HOST_STOPPED if word.by else connection.SERVER_STOPPED
        return self._ui.t(phrase, name=word.by)

    async def _reconnect(self, pause: float) -> tuple[Link, float]:
        self._ui.set_alert(self._why_offline())
        while True:
            # The jitter keeps a restarted server's players from all knocking at once.
            await self._route.network.pause(pause * random.uniform(0.7, 1.0))
            pause = min(pause * 2, LONGEST_PAUSE)
            try:
                link = await self._sign_in()
            except Downgraded as trouble:
                self._ui.set_alert(trouble.explain(self._ui.t))
            except Trouble:
                self._ui.set_alert(self._ui.alert or self._why_offline())
            else:
                self._ui.set_alert("")
                self._ui.notify(self._ui.t(errors.RECONNECTED), "good")
                return link, pause

    async def _sign_in(self) -> Link:
        """A server waits only so long for hello, so every question is followed by a new link."""
        while True:
            link = await self._route.open(self._server)
            try:
                obstacle = await self._say_hello(link)
            except BaseException:
                await link.close()
                raise
            if obstacle is None:
                return link
            await link.close()
            await self._ask_past(obstacle, link)

    async def _say_hello(self, link: Link) -> str | None:
        """None once welcomed, or else what the player must be asked about."""
        server, known = link.greeting, self._keyring.server(link.greeting.id)
        if not self._recognise(link, known):
            return "changed_key"
        self._password = self._password or known.password
        if server.password and not self._password:
            return "password"
        self._release_name = self._release_name or self._keyring.claim(server.id, self._name)
        if not self._release_name and not self._taking_over:
            return "name_in_use"
        token = self._token or known.token(self._name)
        password = self._password if server.password else None
        try:
            async with self._route.password_turn() if password else nullcontext():
                welcome = await link.hello(self._name, token, password)
        except Refused as refusal:
            if refusal.code in (Code.WRONG_PASSWORD, Code.NAME_TAKEN, Code.BAD_NAME):
                return refusal.code
            raise
        self._token = welcome.token
        if self._is_worth_remembering:
            address = None if isinstance(self._route, Child) else link.address
            name = NAMELESS if self._is_provisional else self._name
            self._keyring.remember(server.id, address, password, name, welcome.token, token)
        self._welcomed(link, welcome)
        return None

    @property
    def _is_worth_remembering(self) -> bool:
        return not (isinstance(self._route, Child) and self._route.report.temporary)

    def _recognise(self, link: Link, known: KnownServer) -> bool:
        """Whether this server's secrets may go down `link`. Raises `Downgraded`."""
        if self._server is None or self._server.id != known.id:
            self._meet(link, known)
        assert self._server
        pinned = known.key or self._server.key
        self._server = Identity(known.id, pinned)
        if not (self._server.fits(link) or self._route.is_own):
            if link.key is None:
                raise Downgraded(link)
            return False
        if link.key and link.key != known.key:
            self._pin(link.key, instead_of=known.key)
        return True

    def _pin(self, key: str, instead_of: str | None) -> None:
        assert self._server
        self._server = self._server._replace(key=key)
        if self._is_worth_remembering:
            self._keyring.pin(self._server.id, key, instead_of)

    def _meet(self, link: Link, known: KnownServer) -> None:
        if self._server is not None:  # one server's secrets are not for another
            self._ui.tell(self._ui.t(errors.OTHER_SERVER))
            self._token = self._password = None
            self._release()
        self._server = Identity(known.id, known.key)
        # An impostor need not claim a known id to be given a password that is typed.
        self._is_stranger = not known.logins and any(
            earlier.password and earlier.key not in (None, link.key)
            for earlier in self._keyring.servers_at(link.address)
        )
        if self._is_stranger:
            self._password = None

    def _welcomed(self, link: Link, welcome: Welcome) -> None:
        session = self._session
        session.server_id, session.server_name = link.greeting.id, link.greeting.name
        session.key, session.is_exposed = link.key, not (link.key or self._route.is_own)
        if session.is_exposed:
            self._ui.warn(self._ui.t(connection.NOT_ENCRYPTED))
        session.connected(welcome, link.send)

    async def _ask_past(self, obstacle: str, link: Link) -> None:
        self._ui.set_alert("")  # a server has answered, and the question needs the room
        if obstacle in (Code.WRONG_PASSWORD, Code.BAD_NAME):
            self._ui.complain(errors.REFUSALS[obstacle])
        if obstacle == "changed_key":
            await self._ask_about_key(link)
        elif obstacle in ("password", Code.WRONG_PASSWORD):
            await self._ask_for_password(link)
        else:
            await self._ask_for_name(obstacle)

    async def _ask_about_key(self, link: Link) -> None:
        assert self._server and self._server.key and link.key
        if not await ChangedKeyQuestion(self._ui, link, self._server.key, link.key).ask():
            raise GaveUp
        self._pin(link.key, instead_of=self._server.key)

    async def _ask_for_password(self, link: Link) -> None:
        ui = self._ui

        def question() -> str:
            doubts = [connection.ANOTHER_SERVER_HERE] if self._is_stranger else []
            doubts += [] if link.key or self._route.is_own else [connection.NOT_ENCRYPTED]
            values = {"name": link.greeting.name, "address": str(link.address)}
            return " ".join(ui.t(each, **values) for each in (*doubts, menus.ASK_PASSWORD))

        self._password = await TextQuestion(ui, menus.PASSWORD, question, secret=True).ask()
        if self._password is None:
            raise GaveUp

    async def _ask_for_name(self, obstacle: str) -> None:
        ui = self._ui
        if obstacle == "name_in_use":
            question = partial(ui.t, menus.NAME_IN_USE, name=self._name)
            name = await ask_name(ui, question, "", self._take_over_option)
        else:
            phrase = menus.NAME_TAKEN if obstacle == Code.NAME_TAKEN else menus.ASK_NAME
            name = await ask_name(ui, partial(ui.t, phrase, name=self._name), self._name, list)
        if name is None and not self._taking_over:
            raise GaveUp
        if name and name != self._name:
            self._name = name
            self._release()

    def _take_over_option(self) -> list[Action]:
        def take_over() -> None:
            self._taking_over = True
            self._ui.top.close()

        label = self._ui.t(commands.TAKE_OVER.label, name=self._name)
        return [Action(label, take_over, commands.TAKE_OVER)]

    async def _claim_when_free(self) -> None:
        """The client that was taken over from lets go of the name a moment later."""
        while not self._release_name and self._server is not None:
            await trio.sleep(0.5)
            self._release_name = self._keyring.claim(self._server.id, self._name)

    async def _save_when_possible(self) -> None:
        while not self._keyring.save_again():
            await trio.sleep(_SAVE_INTERVAL)

    async def _ask_to_come_back(self) -> None:
        self._release()
        t, back = self._ui.t, relabel(commands.TAKE_OVER, menus.COME_BACK)
        said = [t(errors.REFUSALS[Code.REPLACED])]
        answer = await choose(self._ui, "", said, commands.QUIT, back)
        if answer != back:
            raise GaveUp(quits=answer == commands.QUIT)
        self._taking_over = True

    def _release(self) -> None:
        if self._release_name:
            self._release_name()
        self._release_name = None
