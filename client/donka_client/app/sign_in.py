"""Gets the player welcomed on a link, or finds what they must be asked before the next one."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import TypeAlias

from donka_client.app.environment import GaveUp
from donka_client.app.login import Login
from donka_client.net.link import Link
from donka_client.net.session import Refused, Session
from donka_client.scenes.people.claim_code import show_code
from donka_client.scenes.people.names import ask_name
from donka_client.text import commands, connection, errors, people
from donka_client.text.phrase import Phrase
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.limits import PROTOCOL
from donka_protocol.text import name_key

Remedy: TypeAlias = Callable[[], Awaitable[None]]
"""What must be done before the next attempt. It is usually a question."""


class SignIn:
    def __init__(self, ui: Ui, session: Session, login: Login) -> None:
        self._ui, self._session, self._login = ui, session, login
        self._trust, self._route = login.trust, login.trust.route

    async def attempt(self, link: Link) -> Remedy | None:
        """Returns None once the player is welcomed, or raises `Trouble`."""
        trust, login = self._trust, self._login
        known = login.keyring.server(link.greeting.id)
        if not trust.recognises(link, known):
            return partial(trust.ask_about_key, link)
        if link.greeting.password and not (trust.password or self._route.secret):
            return partial(trust.ask_for_password, link)
        login.look_up(known)
        if not (login.lock() or login.may_take_over):
            return self._ask_about_other_window
        answer: replies.Welcome | replies.Claim | None = None
        try:
            answer = await self._introduce(link)
            if isinstance(answer, replies.Claim):
                answer = await show_code(self._ui, link, login.name, answer)
        except Refused as refusal:
            if refusal.code == Code.CLAIM_REFUSED and answer is None:  # it never had a code
                return partial(self._ask_another_name, people.NAME_IS_GONE)
            return self._remedy_for(refusal, link)
        if answer is None:
            return self._ask_another_name
        self._welcomed(link, answer)
        return None

    async def _introduce(self, link: Link) -> replies.Welcome | replies.Claim:
        login, network, secret = self._login, self._route.network, self._route.secret
        password, guest = self._trust.password, network.guest()
        device = "terminal" if guest is None else "browser"
        request: requests.Request = requests.Hello(
            PROTOCOL,
            login.name_to_send,
            login.token,
            password,
            exact=True,
            secret=secret,
            guest=guest,
            device=device,
            known=login.name_to_send is None,
        )
        if self._login.is_claiming:
            request = requests.Claim(PROTOCOL, login.name, password, secret, guest, device)
        async with network.password_turn() if password else nullcontext():
            return await link.sign_in(request)

    def _welcomed(self, link: Link, welcome: replies.Welcome) -> None:
        session = self._session
        session.was_claimed = self._login.is_claiming
        if session.me.id:
            self._ui.notify(self._ui.t(errors.RECONNECTED), "good", brief=True)
        if session.has_company and name_key(welcome.name) != name_key(self._login.name):
            self._ui.notify(self._ui.t(people.RENAMED, name=welcome.name), "strong")
        self._login.accept(welcome.name, welcome.token)
        session.server_name = link.greeting.name
        is_inside_the_host = self._route.is_own and self._route.network.trusts_loopback
        session.key = None if is_inside_the_host else link.key
        session.connected(welcome, link.send)

    def _remedy_for(self, refusal: Refused, link: Link) -> Remedy:
        """Raises the refusal again if nothing that the player can do gets past it."""
        match refusal.code:
            case Code.WRONG_PASSWORD:
                return partial(self._trust.ask_for_password, link)
            case Code.BAD_NAME:
                self._ui.report(refusal)
                return partial(self._ask_another_name, people.ASK_NAME)
            case Code.NAME_TAKEN:
                return self._ask_if_that_is_you
            case Code.CLAIM_REFUSED | Code.TOO_FAST if self._login.is_claiming:
                is_refused = refusal.code == Code.CLAIM_REFUSED
                why = refusal if is_refused else Trouble(connection.TOO_MANY_CLAIMS)
                return partial(self._ask_if_that_is_you, why)
        raise refusal

    async def _ask_if_that_is_you(self, why: Trouble | None = None) -> None:
        if why:
            self._ui.report(why)
        elif not self._session.has_company:  # nobody else has ever played here
            self._login.is_claiming = True
            return
        said, name = [people.NAME_IS_KNOWN, people.IS_THAT_YOU], self._login.name
        yes, no = relabel(commands.OK, people.IT_IS_ME), commands.OTHER_NAME
        answer = await choose(self._ui, commands.NAME.label, said, yes, no, name=name, guarded=True)
        self._login.is_claiming = answer == yes
        if not self._login.is_claiming:
            await self._ask_another_name()

    async def _ask_another_name(self, question: Phrase = people.ASK_ANOTHER_NAME) -> None:
        ui, self._login.is_claiming = self._ui, False
        if not (name := await ask_name(ui, question, self._login.name)):
            raise GaveUp
        self._login.try_name(name)

    async def _ask_about_other_window(self) -> None:
        ui, login = self._ui, self._login

        def take_over() -> None:
            login.may_take_over = True
            ui.top.close()

        label = partial(ui.t, commands.TAKE_OVER.label, name=login.name)
        name = await ask_name(
            ui,
            people.NAME_IN_USE,
            login.name,
            extras=lambda _: [ui.action(commands.TAKE_OVER, take_over, label())],
        )
        if name:
            login.try_name(name, is_someone_else=True)
        elif not login.may_take_over:
            raise GaveUp
