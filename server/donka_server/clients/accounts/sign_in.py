"""From `hello` or `claim` to `welcome`: which player a connection is, and under what name."""

import logging
import math
from functools import partial

import trio

from donka_protocol import codec, replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import PROTOCOL
from donka_protocol.text import clean
from donka_server.clients.accounts.claims import CLAIM_WAITS, Claim
from donka_server.clients.accounts.missed_news import news_for
from donka_server.clients.accounts.names import valid_name
from donka_server.clients.services import Services
from donka_server.clients.session import Session
from donka_server.history.sitters import Sitter
from donka_server.live.table import Viewer
from donka_server.net.admission import Admission
from donka_server.net.connection import Connection
from donka_server.storage.devices import Device
from donka_server.storage.players import Player
from donka_server.table.lookups import Note

logger = logging.getLogger(__name__)

HELLO_WITHIN = 30.0
MAX_DEVICE_LABEL = 40


class SignIn:
    def __init__(self, services: Services, admission: Admission, connection: Connection) -> None:
        self.session: Session | None = None
        self._services, self._admission, self._connection = services, admission, connection
        self._players, self._devices = services.store.players, services.store.devices
        self._names = services.names
        self._claim: Claim | None = None
        self._patience = trio.CancelScope(deadline=connection.accepted_at + HELLO_WITHIN)

    async def keep_time(self, nursery: trio.Nursery, task_status: trio.TaskStatus[None]) -> None:
        """Turns away a connection that is not welcome in time. `nursery` is for its session."""
        self._nursery = nursery
        task_status.started()
        try:
            with self._patience:
                await trio.sleep_forever()
        finally:  # silence can end the connection at this same moment, and it must still be told
            if trio.current_time() >= self._patience.deadline:
                too_late = codec.BadFrame(f"no hello was accepted within {HELLO_WITHIN:g} s")
                self._connection.refuse(Refusal(Code.CLAIM_REFUSED) if self._claim else too_late)

    def end(self) -> None:
        self._withdraw_claim()
        if self.session:
            self.session.end()

    async def hello(self, hello: requests.Hello) -> None:
        if hello.name is None and not hello.token:
            raise Refusal(Code.BAD_REQUEST, "Bad request: name is missing.")
        self._withdraw_claim()
        device = self._devices.with_token(token := hello.token or "")
        await self._check(hello, device.player if device else None)
        # Checking a password takes time, in which the device may have been signed out.
        if device := self._devices.with_token(token):
            self._welcome_back(hello, device, token)
        elif hello.known:
            raise Refusal(Code.SIGNED_OUT)
        else:
            self._welcome_newcomer(hello)

    async def claim(self, request: requests.Claim) -> None:
        self._withdraw_claim()
        await self._check(request, None)
        account = self._names.owner(valid_name(request.name))
        if account is None:
            raise Refusal(Code.CLAIM_REFUSED, "Nobody here has that name: say hello with it.")
        self._refuse_if_banned(request, account)
        let_in = partial(self._let_in, request, account.id)
        if self._admission.is_owner(request):
            let_in(None)
            return
        claim = Claim(account, self._connection, let_in)
        self._services.claims.add(claim)
        self._claim, self._patience.relative_deadline = claim, CLAIM_WAITS

    async def _check(self, request: requests.Hello | requests.Claim, player: str | None) -> None:
        if not 1 <= request.protocol <= PROTOCOL:
            message = f"This server speaks protocol {PROTOCOL}: upgrade whichever side is older."
            raise Refusal(Code.UNSUPPORTED_PROTOCOL, message)
        await self._admission.check(self._connection, request, player)

    def _refuse_if_banned(self, request: requests.Hello | requests.Claim, account: Player) -> None:
        if account.is_banned and not self._admission.is_owner(request):
            raise Refusal(Code.BANNED)

    def _welcome_newcomer(self, hello: requests.Hello) -> None:
        name = valid_name(hello.name or "")
        owner = self._names.owner(name)
        if owner and (hello.exact or owner.id in self._services.roster):
            raise Refusal(Code.NAME_TAKEN)
        self._services.new_players.charge(self._connection.address)
        with self._services.store.transaction():
            player = self._players.add(self._names.nearest_free(name))
            device, token = self._devices.add(player, _label(hello))
        self._welcome(hello, device, token)

    def _welcome_back(self, hello: requests.Hello, device: Device, token: str) -> None:
        known = self._players.get(device.player)
        self._refuse_if_banned(hello, known)
        earlier = self._services.roster.get(known.id)
        if earlier and earlier.connection.serial > self._connection.serial:
            raise Refusal(Code.REPLACED)  # this hello came late, on a link that was given up
        name = valid_name(known.name if hello.name is None else hello.name)
        if self._names.owner(name, other_than=known.id):
            if hello.exact:
                raise Refusal(Code.NAME_TAKEN)
            name = self._names.nearest_free(known.name or name, known.id)
        self._players.update(known.id, name=name)
        self._devices.note_seen(device, _label(hello))
        self._welcome(hello, device, token)
        self._names.tell_of_change(known)

    def _let_in(self, request: requests.Claim, player: str, by: Viewer | None) -> None:
        account = self._names.find(player)
        name = self._names.nearest_free(account.name, account.id)
        by_themselves = by is not None and by.player.id == account.id
        note = Note("device_let_in", who=Sitter(by.player.id) if by else None)
        with self._services.store.transaction():
            self._players.update(account.id, name=name)
            for other in () if by_themselves else self._devices.of(account.id):
                self._devices.add_news(account.id, note, other.id)
            device, token = self._devices.add(account.id, _label(request))
        session = self._welcome(request, device, token)
        if not by_themselves:
            session.send(news := replies.LetIn(name, by.player.name if by else None))
            for table in self._services.tables.of_player(account.id):
                table.tell_all(news, but=session)

    def _welcome(
        self, request: requests.Hello | requests.Claim, device: Device, token: str
    ) -> Session:
        services, connection = self._services, self._connection
        self._players.note_seen(id := self._players.who(device.player))
        session = Session(services, connection, id, device.id, self._nursery)
        session.is_owner, player = self._admission.is_owner(request), session.player
        welcome = replies.Welcome(
            player.id,
            player.name,
            token,
            services.tables.context.grace,
            replies.FEATURES,
            admin=session.is_admin,
            meanwhile=news_for(session, services.store, services.tables),
            urls=tuple(services.page_urls),
            addresses=tuple(services.addresses),
        )
        if earlier := services.roster.get(player.id):
            earlier.give_way()
        logger.info("%s is %r (player %s)", connection.address, player.name, player.id)
        self.session, self._patience.deadline = session, math.inf
        connection.send(welcome)
        session.arrive()
        return session

    def _withdraw_claim(self) -> None:
        if self._claim:
            self._services.claims.withdraw(self._claim)


def _label(request: requests.Hello | requests.Claim) -> str:
    return clean(request.device or "")[:MAX_DEVICE_LABEL]
