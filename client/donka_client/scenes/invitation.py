"""How a friend gets to this server, and to this table: a link, its QR code and a command."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from donka_client.net.address import Address
from donka_client.net.session import Session
from donka_client.text import commands, connection
from donka_client.ui.fields import choice_field, verbatim
from donka_client.ui.page import Action, Block, Page, QrCode, Text
from donka_client.ui.stack import Scene, Ui

_ADDRESSES_SHOWN = 3


class WaysIn(NamedTuple):
    """The server's addresses. With a VPN or a virtual machine it has several, and not all work."""

    urls: Sequence[str] = ()
    addresses: Sequence[Address] = ()


class Invitation(Scene):
    """The whole invitation is a page, and parts of it also go on a host's other pages."""

    def __init__(self, ui: Ui, session: Session, ways_in: Callable[[], WaysIn]) -> None:
        super().__init__(ui)
        self._session, self._ways_in, self._chosen = session, ways_in, 0

    def show(self) -> None:
        self.ui.open(self)

    def page(self) -> Page:
        t, field = self.t, self._address_field()
        blocks = [*self.for_browsers(), *self.for_terminals()]
        return Page(
            title=t(commands.INVITE.label),
            blocks=blocks or [Text(t(connection.NO_NETWORK), "bad")],
            options=[*field, self.back()],
            footnote=t(connection.TRY_ANOTHER_ADDRESS) if field else "",
        )

    def for_browsers(self) -> list[Block]:
        if not (urls := self._ways_in().urls):
            return []
        url = urls[self._chosen % len(urls)] + (f"?join={self._table}" if self._table else "")
        heading = Text(self.t(connection.FROM_A_BROWSER), "good")
        return [heading, Text(url, "strong", bullet=True, is_copyable=True), QrCode(url)]

    def for_terminals(self, most: int = _ADDRESSES_SHOWN) -> list[Block]:
        join = f" --join {self._table}" if self._table else ""
        lines = [
            Text(f"donka-client {address}{join}", "strong", bullet=True)
            for address in self._ways_in().addresses[:most]
        ]
        return [Text(self.t(connection.FROM_A_TERMINAL), "good"), *lines] if lines else []

    def _address_field(self) -> list[Action]:
        """Steps through the addresses for the link, if there are several."""
        hosts = [verbatim(urlsplit(url).netloc) for url in self._ways_in().urls]
        if len(hosts) < 2:
            return []
        command = commands.ADDRESS._replace(label=connection.ADDRESS)
        chosen = self._chosen % len(hosts)
        return [choice_field(self.ui, command, chosen, dict(enumerate(hosts)), self._choose)]

    @property
    def _table(self) -> str:
        return self._session.view.table if self._session.view else ""

    def _choose(self, index: int) -> None:
        self._chosen = index
