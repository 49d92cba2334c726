"""What someone who hosts from their client needs to know: how others get in, and who has."""

from contextlib import suppress

import trio

from donka_client.net.address import Address
from donka_client.net.discovery import Browse, Scout
from donka_client.net.routes import Child
from donka_client.page import Block, Text
from donka_client.session import Session
from donka_client.text import places
from donka_client.ui import Trouble, Ui
from donka_protocol import replies, requests

_POLL = 1.0
_ANSWER_TIMEOUT = 2.0
_ADDRESSES_SHOWN = 3


class Hosting:
    def __init__(self, ui: Ui, session: Session, child: Child, browse: Browse) -> None:
        self._ui, self._session, self._child = ui, session, child
        self._scout = Scout(browse, ui.display.refresh)
        self._is_alone = True

    async def await_visitors(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._scout.run)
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
            return [Text(t(places.NO_NETWORK), "bad")]
        # Of two who began hosting together only one is told to move, or they would swap.
        rivals = [
            s.greeting for s in self._scout.servers if s.greeting.id < self._session.server_id
        ]
        return [
            Text(t(places.HOSTING), "good"),
            *(
                Text(f"donka-client {Address(h, report.port)}", "strong", bullet=True)
                for h in hosts
            ),
            Text(t(places.FIREWALL), "faint"),
            *(Text(t(places.HOSTING_TOO, name=rival.name)) for rival in rivals[:1]),
        ]

    async def guests(self) -> str:
        """Who else is on the server, as a sentence."""
        with trio.move_on_after(_ANSWER_TIMEOUT), suppress(Trouble):
            who, t = await self._session.ask(requests.Who(), replies.Who), self._ui.t
            groups = ((places.STILL_PLAYING, who.playing), (places.STILL_HERE, who.others))
            return " ".join(t(what, names=t.listed(names)) for what, names in groups if names)
        return ""
