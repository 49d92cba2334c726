"""The two ways to a server. Each can be taken again after the connection is lost."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from donka_client.net.address import Address
from donka_client.net.discovery import Network, find_by_id
from donka_client.net.link import Link, open_for_play
from donka_client.text import errors
from donka_client.text.trouble import Trouble
from donka_process import children
from donka_protocol.addresses import is_loopback

_RETRY_TIMEOUT = 3.0
_SEARCH_TIME = 2.5


class Identity(NamedTuple):
    """Tells one server from another. An impostor can copy the id, but not the key."""

    id: str
    key: str | None

    def fits(self, link: Link) -> bool:
        return link.greeting.id == self.id and self.key in (None, link.key)


class Remote:
    """Someone else's server, which is found again by its id if its address changes."""

    secret, is_lasting = None, True

    def __init__(self, address: Address, network: Network) -> None:
        self.address, self.network = address, network
        self.is_own = is_loopback(address.host) and network.trusts_loopback
        """Whether the server is on this machine, and so is trusted whatever its key."""
        self._impostors: set[Address] = set()

    async def open(self, expected: Identity | None) -> Link:
        """Falls back on whatever answers at the old address if `expected` cannot be found."""
        if expected is None:
            return await open_for_play(self.network.dial, self.address)
        if link := await self._open_if_it_is(expected, self.address):
            return link
        if not is_loopback(self.address.host):
            found = await find_by_id(self.network, expected.id, _SEARCH_TIME, self._impostors)
            if found is None:
                self._impostors.clear()  # an address can change hands
            elif link := await self._open_if_it_is(expected, found):
                self.address = found
                return link
            else:
                self._impostors.add(found)
        return await open_for_play(self.network.dial, self.address, _RETRY_TIMEOUT)

    async def _open_if_it_is(self, expected: Identity, address: Address) -> Link | None:
        with suppress(Trouble):
            link = await open_for_play(self.network.dial, address, _RETRY_TIMEOUT)
            if expected.fits(link):
                return link
            await link.aclose()
        return None

    async def close(self) -> None:
        """Does nothing, since a remote server has no process here to stop."""


@dataclass(frozen=True)
class ChildReport:
    """The one line that the child prints."""

    port: int = 0
    private_port: int = 0
    """The port for this client. Another program may hold `port` on 127.0.0.1."""
    secret: str | None = None
    """Proves to the server that a connection is its owner's."""
    web_error: str | None = None
    notice: str | None = None
    """Why the server is temporary, if it is."""


class Child:
    """The client's own server, for playing alone or hosting. It is restarted if it dies."""

    is_own, address = True, None

    def __init__(self, flags: Sequence[str], network: Network, password: str | None = None) -> None:
        self.report, self.network = ChildReport(), network
        self.secret: str | None = None
        self.is_lasting = True
        self._flags, self._password = flags, password
        self._process: children.Child[ChildReport] | None = None

    async def open(self, expected: Identity | None) -> Link:
        if not (self._process and self._process.is_running):
            await self.close()
            await self._start()
        address = Address("127.0.0.1", self.report.private_port)
        # A server for playing alone has no key.
        return await open_for_play(self.network.dial, address, in_clear="--solo" in self._flags)

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            await process.aclose()

    async def _start(self) -> None:
        variables = {"DONKA_PASSWORD": self._password} if self._password else {}
        try:
            self._process = await children.start_child(
                "donka_server.process.child", self._flags, ChildReport, environment=variables
            )
        except children.ChildFailed as failure:
            phrase = errors.CHILD_FAILED if str(failure) else errors.CHILD_SILENT
            raise Trouble(phrase, cause=str(failure)) from None
        report = self.report = self._process.report
        self.secret, self.is_lasting = report.secret, not report.notice


Route = Remote | Child
