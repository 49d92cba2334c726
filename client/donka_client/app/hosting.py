"""What someone who hosts from their client needs to know: how others get in, and who has."""

from contextlib import suppress

import trio

from donka_client.net.address import Address
from donka_client.net.discovery import Network, ServerFinder
from donka_client.net.routes import Child
from donka_client.net.session import Session
from donka_client.text import menus
from donka_client.text.trouble import Trouble
from donka_client.ui.page import Block, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests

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
        """Shown until someone has come in."""
        if not self._is_alone:
            return []
        t, report = self._ui.t, self._child.report
        hosts = report.addresses[:_ADDRESSES_SHOWN]
        if not hosts:
            return [Text(t(menus.NO_NETWORK), "bad")]
        # Of two who began hosting together only one is told to move, or they would swap.
        rivals = [
            s.greeting for s in self._finder.servers if s.greeting.id < self._session.server_id
        ]
        return [
            Text(t(menus.HOSTING), "good"),
            *(
                Text(f"donka-client {Address(h, report.port)}", "strong", bullet=True)
                for h in hosts
            ),
            Text(t(menus.FIREWALL), "faint"),
            *(Text(t(menus.HOSTING_TOO, name=rival.name)) for rival in rivals[:1]),
        ]

    async def guests(self) -> str:
        """Who else is on the server, as a sentence."""
        with trio.move_on_after(_ANSWER_TIMEOUT), suppress(Trouble):
            who, t = await self._session.ask(requests.Who(), replies.Who), self._ui.t
            groups = ((menus.STILL_PLAYING, who.playing), (menus.STILL_HERE, who.others))
            return " ".join(t(what, names=t.listed(names)) for what, names in groups if names)
        return ""
