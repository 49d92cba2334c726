"""Keeps a session connected to its server, whatever the network does."""

import random
from functools import partial

import trio

from donka_client.app.environment import GaveUp
from donka_client.app.login import Login
from donka_client.app.sign_in import SignIn
from donka_client.net.link import Link
from donka_client.net.routes import Child, Route
from donka_client.net.session import Refused, Session
from donka_client.profile.keyring import Keyring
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
    def __init__(
        self, ui: Ui, session: Session, route: Route, keyring: Keyring, login: Login
    ) -> None:
        self._ui, self._session, self._route = ui, session, route
        self._keyring, self._login = keyring, login
        self._sign_in = SignIn(ui, session, route, keyring, login)
        self._pause = FIRST_PAUSE
        self._stopping: Stopping | None = None

    async def run(self) -> None:
        """Ends by `GaveUp`, or by `Trouble` if the player never gets in or is shut out."""
        try:
            link = await self._connect()
            while True:
                since = trio.current_time()
                ending = await self._converse(link)
                if ending.is_final:
                    raise ending
                if isinstance(ending, Refused) and ending.code == Code.REPLACED:
                    await self._ask_to_come_back()
                if trio.current_time() - since > _STEADY:
                    self._pause = FIRST_PAUSE
                link = await self._reconnect()
                self._ui.notify(self._ui.t(errors.RECONNECTED), "good", brief=True)
        finally:
            self._login.unlock()
            self._keyring.save_again()
            self._ui.set_alert("")

    async def _connect(self) -> Link:
        try:
            return await self._sign_in.run()
        except Trouble as trouble:
            if trouble.is_final or not self._login.is_claiming:
                raise
        return await self._reconnect()  # a claim is made again if its link is lost

    async def _converse(self, link: Link) -> Trouble:
        """Carries messages both ways until the connection ends, and returns why it did."""
        ui = self._ui
        try:
            async with trio.open_nursery() as nursery:
                for task in (link.keep_writing, self._lock_when_free, self._save_when_possible):
                    nursery.start_soon(task)
                try:
                    while True:
                        reply = await link.receive(lambda: ui.set_alert(ui.t(errors.QUIET)))
                        ui.set_alert("")
                        self._receive(reply)
                except Trouble as trouble:
                    nursery.cancel_scope.cancel()
                    ending = trouble
        finally:
            self._session.disconnected()
            await link.close()
        return ending

    def _receive(self, reply: Reply) -> None:
        if isinstance(reply, Stopping):
            self._stopping = reply
            return
        if isinstance(reply, Renamed):
            self._login.accept(reply.name, self._session.me.token)
        self._session.receive(reply)

    async def _reconnect(self) -> Link:
        ui, stopping, self._stopping = self._ui, self._stopping, None
        ui.set_alert(why := self._why_offline(stopping))
        advise_at = None
        while True:
            # The jitter keeps a restarted server's players from all knocking at once.
            await self._route.network.pause(self._pause * random.uniform(0.7, 1.0))
            self._pause = min(self._pause * 2, LONGEST_PAUSE)
            advise_at = advise_at or trio.current_time() + _ADVISE_AFTER
            try:
                link = await self._sign_in.run()
            except Trouble as trouble:
                if trouble.is_final:
                    raise
                if trouble.phrase != errors.UNREACHABLE:
                    ui.set_alert(f"{why} {trouble.explain(ui.t)}")
                elif stopping is None and trio.current_time() > advise_at:
                    ui.set_alert(f"{why} {ui.t(connection.WHAT_TO_TRY)}")
                else:
                    ui.set_alert(why)
            else:
                ui.set_alert("")
                return link

    def _why_offline(self, stopping: Stopping | None) -> str:
        if stopping is None:
            return self._ui.t(errors.RECONNECTING)
        phrase = connection.HOST_STOPPED if stopping.by else connection.SERVER_STOPPED
        return self._ui.t(phrase, name=stopping.by)

    async def _lock_when_free(self) -> None:
        """The window that was taken over from lets go of the name a moment later."""
        while not self._login.lock():
            await trio.sleep(_LOCK_INTERVAL)

    async def _save_when_possible(self) -> None:
        while not self._keyring.save_again():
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
