"""Finds servers by mDNS, and believes only those that answer with a greeting."""

from collections import deque
from collections.abc import Awaitable, Callable, Container, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import trio

from donka_client.net.address import Address, Dial
from donka_client.text.trouble import Trouble
from donka_protocol.limits import SERVICE_TYPE

if TYPE_CHECKING:
    from zeroconf import Zeroconf

    from donka_protocol.replies import Greeting

Browse: TypeAlias = Callable[[Callable[[Address], None]], Awaitable[None]]
"""Reports addresses where a server may be, until it is cancelled."""

PROBE_TIMEOUT = 2.5
PROBE_INTERVAL = 3.0
_BROWSE_AFRESH = 15.0
"""The search restarts this often, so that it covers networks that the machine has since joined."""
_MOST_ADDRESSES = 100
_POLL = 0.1


class Network(NamedTuple):
    """A client's only ways to other machines."""

    dial: Dial
    browse: Browse
    trusts_loopback: bool = False
    """`donka-web` sets this, and then asks no guest about the key of a server on its machine."""
    password_turn: Callable[[], AbstractAsyncContextManager[object]] = nullcontext
    """The client holds this while it tries a password, so that `donka-web` can slow guessing."""
    pause: Callable[[float], Awaitable[None]] = trio.sleep
    """Waits before each attempt to reconnect."""
    guest: Callable[[], str | None] = lambda: None
    """The address of the person for whom `donka-web` speaks."""


class ServerFinder:
    """Keeps `servers` up to date while it runs."""

    def __init__(self, network: Network, on_change: Callable[[], None]) -> None:
        self._network, self._on_change = network, on_change
        self._watched: set[Address] = set()
        self.answers: dict[Address, Greeting] = {}

    @property
    def servers(self) -> list[Address]:
        """Lists each server once, in the order found, at the address that answered first."""
        first: dict[str, Address] = {}
        for address, greeting in self.answers.items():
            first.setdefault(greeting.id, address)
        return list(first.values())

    async def run(self, known: Iterable[Address] = ()) -> None:
        async with trio.open_nursery() as nursery:

            def watch(address: Address) -> None:
                if address not in self._watched and len(self._watched) < _MOST_ADDRESSES:
                    self._watched.add(address)
                    nursery.start_soon(self._keep_probing, address)

            for address in known:
                watch(address)
            await self._network.browse(watch)

    async def _keep_probing(self, address: Address) -> None:
        # The protocol's messages are slow to import, and the first screen needs none.
        from donka_client.net.link import open_link

        while True:
            before = self.answers.get(address)
            try:
                link = await open_link(self._network.dial, address, PROBE_TIMEOUT)
            except Trouble:
                self.answers.pop(address, None)
            else:
                self.answers[address] = link.greeting
                await link.aclose()
            if self.answers.get(address) != before:
                self._on_change()
            await trio.sleep(PROBE_INTERVAL)


async def find_by_id(
    network: Network, server_id: str, patience: float, but: Container[Address] = ()
) -> Address | None:
    """Searches the network for a server that gives that id, and returns its address."""

    def found() -> Address | None:
        addresses = (at for at, said in finder.answers.items() if said.id == server_id)
        return next((each for each in addresses if each not in but), None)

    with trio.move_on_after(patience) as search:
        finder = ServerFinder(network, lambda: search.cancel() if found() else None)
        await finder.run()
    return found()


async def browse_network(report: Callable[[Address], None]) -> None:
    report(Address("127.0.0.1"))  # a server on this machine needs no multicast
    heard = deque[Address](maxlen=_MOST_ADDRESSES)  # zeroconf's threads add to it
    while True:
        browsers = []
        try:
            for ip_version in ("V4Only", "V6Only"):  # one socket for both fails on some systems
                browsers.append(
                    await trio.to_thread.run_sync(_start_browser, heard.append, ip_version)
                )
            with trio.move_on_after(_BROWSE_AFRESH):
                while True:
                    while heard:
                        report(heard.popleft())
                    await trio.sleep(_POLL)
        finally:
            for zeroconf in filter(None, browsers):  # no player should wait while it closes
                trio.lowlevel.start_thread_soon(zeroconf.close, lambda outcome: None)


def _start_browser(report: Callable[[Address], None], ip_version: str) -> "Zeroconf | None":
    """Returns None if there is no network or no multicast."""
    import zeroconf as mdns  # slow to import, and most runs never need it

    class Listener(mdns.ServiceListener):
        def add_service(self, zc: mdns.Zeroconf, type_: str, name: str) -> None:
            with suppress(mdns.Error, OSError, RuntimeError):  # a bad record, or closed meanwhile
                info = zc.get_service_info(type_, name, timeout=1500)
                if info and info.port:
                    for host in info.parsed_scoped_addresses():
                        report(Address(host, info.port))

        update_service = add_service

        def remove_service(self, zc: mdns.Zeroconf, type_: str, name: str) -> None:
            """Does nothing, because the next probe will find that the server has gone."""

    try:
        zeroconf = mdns.Zeroconf(ip_version=mdns.IPVersion[ip_version], use_asyncio=False)
    except (mdns.Error, OSError, RuntimeError):
        return None
    zeroconf.add_service_listener(SERVICE_TYPE, Listener())
    return zeroconf


LAN = Network(trio.open_tcp_stream, browse_network)
