"""Signs in to a server, and keeps the session connected to it whatever the network does."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import trio

from donka_client.net.link import Link
from donka_client.net.routes import Child, Route
from donka_client.net.session import Refused, Session
from donka_client.profile.keyring import NAMELESS, Keyring
from donka_client.scenes.settings_page import ask_name
from donka_client.text import commands, errors, menus
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import TextQuestion, choose, relabel
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol.errors import Code
from donka_protocol.replies import Greeting, Welcome

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 4.0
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
        self._server_id: str | None = None
        self._token: str | None = None
        self._release_name: Callable[[], None] | None = None
        self._taking_over = False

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
            self._ui.set_alert("")

    async def _converse(self, link: Link) -> Trouble:
        ui = self._ui
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._claim_when_free)
                ending = await link.run(
                    self._session.receive,
                    lambda quiet: ui.set_alert(ui.t(errors.QUIET) if quiet else ""),
                )
                nursery.cancel_scope.cancel()
        finally:
            self._session.disconnected()
            await link.close()
        return ending

    async def _reconnect(self, pause: float) -> tuple[Link, float]:
        self._ui.set_alert(self._ui.t(errors.RECONNECTING))
        while True:
            # The jitter keeps a restarted server's players from all knocking at once.
            await trio.sleep(pause * random.uniform(0.7, 1.0))
            pause = min(pause * 2, LONGEST_PAUSE)
            try:
                link = await self._sign_in()
            except Trouble:
                continue
            self._ui.set_alert("")
            self._ui.notify(self._ui.t(errors.RECONNECTED), "good")
            return link, pause

    async def _sign_in(self) -> Link:
        """A server waits only so long for hello, so every question is followed by a new link."""
        while True:
            link = await self._route.open(self._server_id)
            try:
                obstacle = await self._say_hello(link)
            except BaseException:
                await link.close()
                raise
            if obstacle is None:
                return link
            await link.close()
            await self._ask_past(obstacle, link.greeting)

    async def _say_hello(self, link: Link) -> str | None:
        """None once welcomed, or else what the player must be asked about."""
        server = link.greeting
        if server.id != self._server_id:
            self._meet(server)
        self._password = self._password or self._keyring.password(server.id)
        if server.password and not self._password:
            return "password"
        self._release_name = self._release_name or self._keyring.claim(server.id, self._name)
        if not self._release_name and not self._taking_over:
            return "name_in_use"
        token = self._token or self._keyring.token(server.id, self._name)
        try:
            welcome = await link.hello(
                self._name, token, self._password if server.password else None
            )
        except Refused as refusal:
            if refusal.code in (Code.WRONG_PASSWORD, Code.NAME_TAKEN, Code.BAD_NAME):
                return refusal.code
            raise
        self._welcomed(link, welcome)
        return None

    def _meet(self, server: Greeting) -> None:
        if self._server_id is not None:  # one server's secrets are not for another
            self._ui.tell(self._ui.t(errors.OTHER_SERVER))
            self._token = self._password = None
            self._release()
        self._server_id = server.id

    def _welcomed(self, link: Link, welcome: Welcome) -> None:
        self._token, server, route = welcome.token, link.greeting, self._route
        if not (isinstance(route, Child) and route.report.temporary):
            address = None if isinstance(route, Child) else link.address
            password = self._password if server.password else None
            name = NAMELESS if self._is_provisional else self._name
            self._keyring.remember(server.id, address, password, name, welcome.token)
        self._session.server_id, self._session.server_name = server.id, server.name
        self._session.connected(welcome, link.send)

    async def _ask_past(self, obstacle: str, server: Greeting) -> None:
        ui = self._ui
        if obstacle in (Code.WRONG_PASSWORD, Code.BAD_NAME):
            ui.complain(errors.REFUSALS[obstacle])
        if obstacle in ("password", Code.WRONG_PASSWORD):
            question = partial(ui.t, menus.ASK_PASSWORD, name=server.name)
            self._password = await TextQuestion(ui, menus.PASSWORD, question, secret=True).ask()
            if self._password is None:
                raise GaveUp
            return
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
        while not self._release_name and self._server_id is not None:
            await trio.sleep(0.5)
            self._release_name = self._keyring.claim(self._server_id, self._name)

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
