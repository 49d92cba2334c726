"""Keeps a session connected to its server, whatever the network does."""

import random
from contextlib import aclosing
from functools import partial

import trio

from donka_client.app.environment import GaveUp
from donka_client.app.login import Login
from donka_client.app.sign_in import SignIn
from donka_client.net.link import Link
from donka_client.net.routes import Child
from donka_client.net.session import Refused, Session
from donka_client.text import commands, connection, errors
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_client.ui.stack import Ui
from donka_protocol.errors import Code
from donka_protocol.replies import Renamed, Reply, Stopping

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 4.0
_SAVE_INTERVAL = 5.0
_LOCK_INTERVAL = 0.5
_STEADY = 10.0
"""A connection that lasted this long was sound, so the backoff starts over after it."""
_ADVISE_AFTER = 45.0


class Connector:
    def __init__(self, ui: Ui, session: Session, login: Login) -> None:
        self._ui, self._session, self._login = ui, session, login
        self._route, self._sign_in = login.trust.route, SignIn(ui, session, login)
        self._pause = FIRST_PAUSE
        self._stopping: Stopping | None = None
        self._offline_since: float | None = None

    async def run(self) -> None:
        """Ends by `GaveUp`, or by `Trouble` if the player never gets in or is shut out."""
        try:
            while True:
                try:
                    await self._try_a_link()
                except Trouble as trouble:
                    if trouble.is_final or not (self._session.me.id or self._login.is_claiming):
                        raise
                    await self._wait_after(trouble)
        finally:
            self._login.unlock()
            self._login.keyring.save_again()
            self._ui.set_alert("")

    async def _try_a_link(self) -> None:
        """A server waits only so long for a hello, so a question is asked with the link closed."""
        async with aclosing(await self._route.open(self._login.trust.server)) as link:
            remedy = await self._sign_in.attempt(link)
            self._ui.set_alert("")
            if remedy is None:
                raise await self._converse(link)
        await remedy()

    async def _converse(self, link: Link) -> Trouble:
        """Carries messages both ways until the connection ends, and returns why it did."""
        ui, since = self._ui, trio.current_time()
        self._stopping = self._offline_since = None
        async with trio.open_nursery() as nursery:
            nursery.start_soon(link.keep_writing)
            nursery.start_soon(self._lock_when_free)
            nursery.start_soon(self._save_when_possible)
            try:
                while True:
                    reply = await link.receive(lambda: ui.set_alert(ui.t(errors.QUIET)))
                    ui.set_alert("")
                    self._receive(reply)
            except Trouble as trouble:
                if trio.current_time() - since > _STEADY:
                    self._pause = FIRST_PAUSE
                return trouble
            finally:
                self._session.disconnected()
                nursery.cancel_scope.cancel()

    def _receive(self, reply: Reply) -> None:
        if isinstance(reply, Stopping):
            self._stopping = reply
            return
        if isinstance(reply, Renamed):
            self._login.accept(reply.name, self._session.me.token)
        self._session.receive(reply)

    async def _wait_after(self, trouble: Trouble) -> None:
        if isinstance(trouble, Refused) and trouble.code == Code.REPLACED:
            await self._ask_to_come_back()
        self._ui.set_alert(self._why_offline(trouble))
        # The jitter keeps a restarted server's players from all knocking at once.
        await self._route.network.pause(self._pause * random.uniform(0.7, 1.0))
        self._pause = min(self._pause * 2, LONGEST_PAUSE)
        self._offline_since = self._offline_since or trio.current_time()

    def _why_offline(self, trouble: Trouble) -> str:
        t, stopping, since = self._ui.t, self._stopping, self._offline_since
        why = t(errors.RECONNECTING)
        if stopping:
            phrase = connection.HOST_STOPPED if stopping.by else connection.SERVER_STOPPED
            why = t(phrase, name=stopping.by)
        if since and trouble.phrase != errors.UNREACHABLE:
            return f"{why} {trouble.explain(t)}"
        if since and not stopping and trio.current_time() - since > _ADVISE_AFTER:
            return f"{why} {t(connection.WHAT_TO_TRY)}"
        return why

    async def _lock_when_free(self) -> None:
        """The window that was taken over from lets go of the name a moment later."""
        while not self._login.lock():
            await trio.sleep(_LOCK_INTERVAL)

    async def _save_when_possible(self) -> None:
        while not self._login.keyring.save_again():
            await trio.sleep(_SAVE_INTERVAL)

    async def _ask_to_come_back(self) -> None:
        """Enter takes neither answer, so that a key meant for a card cannot pull the game off the
        other device."""
        self._login.unlock()
        said, leave = [errors.REFUSALS[Code.REPLACED]], commands.QUIT
        if is_hosting := isinstance(self._route, Child) and self._session.has_company:
            said, leave = [*said, connection.STILL_HOSTING], relabel(leave, connection.STOP_HOSTING)
        again = relabel(commands.TAKE_OVER, connection.COME_BACK)
        ask = partial(choose, self._ui, "", said, again, leave, guarded=True, has_default=False)
        while (answer := await ask(danger=leave if is_hosting else None)) != again:
            if answer or not is_hosting:  # a stray Esc must not stop everyone's game
                raise GaveUp(quits=answer == leave)
        self._login.may_take_over, self._pause = True, FIRST_PAUSE
