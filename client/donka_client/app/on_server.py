"""The time that a client spends on one server, during which players may take turns at it."""

from dataclasses import replace

import trio

from donka_client.app.connector import Connector
from donka_client.app.current_place import CurrentPlace
from donka_client.app.environment import Arguments, Environment, GaveUp
from donka_client.app.login import Login
from donka_client.app.trust import Trust
from donka_client.net.address import Address
from donka_client.net.routes import Child, Remote, Route
from donka_client.net.session import Refused
from donka_client.scenes.people.names import ask_who_plays, checked_name
from donka_client.scenes.start import Destination
from donka_client.text import commands, connection, errors, menus, people
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import WaitScene, choose, relabel
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui
from donka_protocol.errors import Code
from donka_protocol.text import name_key


class OnServer:
    """Each player gets a new `CurrentPlace` and session, so nothing of one shows to the next. The
    route lasts throughout, so a hosted server keeps running."""

    def __init__(
        self,
        ui: Ui,
        environment: Environment,
        arguments: Arguments,
        destination: Destination,
        name: str,
    ) -> None:
        self._ui, self._environment, self._arguments = ui, environment, arguments
        self._has_company = destination != "solo"
        self._route = _route(destination, name, arguments, environment)
        self._waiting = ui.t(menus.SHUFFLING if destination == "solo" else menus.OPENING)
        if isinstance(destination, Address):
            self._waiting = ui.t(menus.CONNECTING, address=str(destination))
        settings, keyring = environment.settings, environment.keyring
        trust = Trust(ui, self._route, keyring, arguments.password)
        is_provisional = destination == "solo" and not settings.now.name
        self._login = Login(settings, trust, name, is_provisional)
        self._previous: Login | None = None
        """Whom to go back to if the next player never gets in."""
        self._whole, self._turn = trio.CancelScope(), trio.CancelScope()
        self.place = self._new_place()

    async def run(self) -> None:
        """Returns after `end`, or raises `Trouble` or `GaveUp`."""
        try:
            with self._whole:
                while True:
                    await self._after(await self._play())
                    self.place, self._turn = self._new_place(), trio.CancelScope()
        finally:
            await self._route.close()

    def end(self) -> None:
        self._whole.cancel()

    def actions(self) -> list[Action]:
        ui, actions = self._ui, self.place.actions()
        switch = ui.action(commands.SWITCH, self._switch, with_text=True)
        return [*actions, switch] if actions and self._has_company else actions

    def _new_place(self) -> CurrentPlace:
        return CurrentPlace(self._ui, self._environment, self._route, self._has_company)

    async def _play(self) -> Exception | None:
        """One player's turn at the client. Returns what ended it, or None if they handed over."""
        ui, place, failure = self._ui, self.place, None
        ui.warning = ""
        ui.feed.clear()
        if_slow = ui.t(connection.STILL_STARTING) if isinstance(self._route, Child) else ""
        ui.show(WaitScene(ui, self._waiting, if_slow))
        try:
            with self._turn:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(place.settle_in, self._arguments)
                    await Connector(ui, place.session, self._login).run()
        except* (Trouble, GaveUp) as ended:
            failure = ended.exceptions[0]
        finally:
            ui.session, ui.chat, ui.offers = None, None, list
        self._arguments = replace(self._arguments, table=None, is_resuming=True)
        place.is_shown = False
        return failure

    async def _after(self, failure: Exception | None) -> None:
        """Settles who plays next, or raises the failure."""
        is_signed_out = isinstance(failure, Refused) and failure.code == Code.SIGNED_OUT
        if is_signed_out and await self._ask_who_after_sign_out():
            return
        if failure and self._previous and not self.place.session.me.id:
            if isinstance(failure, Trouble):
                self._ui.report(failure)
            self._login, self._previous = self._previous, None
        elif failure:
            raise GaveUp if is_signed_out else failure

    async def _ask_who_after_sign_out(self) -> bool:
        """False if the player backs out. The dead token stays until they have chosen, so that the
        next start cannot take them for someone new."""
        ui, login = self._ui, self._login
        if not self._has_company:
            login.forget_token()
            return True
        ui.notice, ui.warning = None, ""
        ui.show(WaitScene(ui, ""))
        ui.feed.clear()
        said = [errors.REFUSALS[Code.SIGNED_OUT]]
        again = relabel(commands.OK, people.ASK_TO_COME_IN)
        new = relabel(commands.OTHER_NAME, people.SOMEONE_NEW)
        answer = await choose(ui, people.WHO_PLAYS, said, again, new, name=login.name, guarded=True)
        if answer is None:
            return False
        if answer == again:
            login.is_claiming = login.is_signed_out = True
        elif name := await ask_who_plays(ui, login.other_names()):
            login.forget_token()
            self._login, self._previous = login.switched_to(name), None
        return True

    async def _switch(self, typed: str | None = None) -> None:
        name = typed or await ask_who_plays(self._ui, self._login.other_names())
        if name and name_key(name := checked_name(name)) != name_key(self._login.name):
            self._login, self._previous = self._login.switched_to(name), self._login
            self._turn.cancel()


def _route(
    destination: Destination, name: str, arguments: Arguments, environment: Environment
) -> Route:
    network = environment.network
    if isinstance(destination, Address):
        return Remote(destination, network)
    if destination == "solo":
        deals = [f"--deals={arguments.deals}"] if arguments.deals else []
        # The display sets the pace, so the bots need not.
        return Child(["--solo", "--pace=0", *deals], network)
    flags = [f"--name={name}", "--web", *environment.server_flags]
    return Child(flags, network, arguments.password)
