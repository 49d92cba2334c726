"""What someone who hosts from their client needs to know: how others get in, and who has."""

from contextlib import suppress

import trio

from donka_client.net.address import Address
from donka_client.net.discovery import Network, ServerFinder
from donka_client.net.routes import Child
from donka_client.net.session import Session
from donka_client.text import connection, menus
from donka_client.text.trouble import Trouble
from donka_client.ui.page import Block, QrCode, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.text import clean

_POLL = 1.0
_ANSWER_TIMEOUT = 2.0
_ADDRESSES_SHOWN = 3


class Hosting:
    def __init__(self, ui: Ui, session: Session, child: Child, network: Network) -> None:
        self._ui, self._session, self._child = ui, session, child
        self._finder = ServerFinder(network, ui.display.refresh)
        self._is_alone = True

    async def await_guests(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._finder.run)
            while not await self.guests():
                await trio.sleep(_POLL)
            nursery.cancel_scope.cancel()
        self._is_alone = False
        self._ui.display.refresh()

    def invitation(self) -> list[Block]:
        t, report = self._ui.t, self._child.report
        hosts = report.addresses[:_ADDRESSES_SHOWN]
        if not hosts:
            return [Text(t(menus.NO_NETWORK), "bad")]
        typed = [f"donka-client {Address(host, report.port)}" for host in hosts]
        for_terminals = [
            Text(t(menus.HOSTING), "good"),
            *(Text(line, "strong", bullet=True) for line in typed),
            *self._advice(),
        ]
        return [*(for_terminals if self._is_alone else []), *self._for_browsers()]

    def _advice(self) -> list[Block]:
        t, own_id = self._ui.t, self._session.server_id
        # Of two who began hosting together only one is told to move, or they would swap.
        rivals = [each.greeting for each in self._finder.servers if each.greeting.id < own_id]
        return [
            Text(t(menus.FIREWALL), "faint"),
            *(Text(t(menus.HOSTING_TOO, name=rival.name)) for rival in rivals[:1]),
        ]

    def _for_browsers(self) -> list[Block]:
        """It stays when someone has come in: a phone, unlike a terminal, cannot find the server."""
        t, report, view = self._ui.t, self._child.report, self._session.view
        if report.web_error:
            return [Text(t(connection.NO_BROWSERS, cause=clean(report.web_error)), "faint")]
        if not report.web_urls:
            return []
        url = report.web_urls[0] + (f"?join={view.table}" if view else "")
        heading = Text(t(connection.FROM_A_BROWSER), "good")
        return [heading, Text(url, "strong", bullet=True), QrCode(url)]

    async def guests(self) -> str:
        """Who else is on the server, as a sentence."""
        with trio.move_on_after(_ANSWER_TIMEOUT), suppress(Trouble):
            who, t = await self._session.ask(requests.Who(), replies.Who), self._ui.t
            groups = ((menus.STILL_PLAYING, who.playing), (menus.STILL_HERE, who.others))
            return " ".join(t(what, names=t.listed(names)) for what, names in groups if names)
        return ""
