"""Real mDNS, kept to the loopback interface."""

import socket
from functools import partial

import pytest
import trio
import zeroconf

from donka_client.net.address import Address
from donka_client.net.discovery import LAN, browse_network, find_by_id
from donka_client.net.link import open_link
from donka_protocol.limits import SERVICE_TYPE


@pytest.fixture
def on_loopback(monkeypatch):
    monkeypatch.setattr(zeroconf, "Zeroconf", partial(zeroconf.Zeroconf, interfaces=["127.0.0.1"]))


async def test_an_announced_server_is_found(serve, on_loopback):
    server = await serve()
    link = await open_link(LAN.dial, Address("127.0.0.1", server.port))
    await link.aclose()
    info = zeroconf.ServiceInfo(
        SERVICE_TYPE,
        f"test-{server.port}.{SERVICE_TYPE}",
        port=server.port,
        addresses=[socket.inet_aton("127.0.0.1")],
        server=f"test-{server.port}.local.",
    )
    announcer = await trio.to_thread.run_sync(partial(zeroconf.Zeroconf, use_asyncio=False))
    try:
        register = partial(announcer.register_service, info, cooperating_responders=True)
        await trio.to_thread.run_sync(register)
        assert await find_by_id(LAN, link.greeting.id, 60) == link.address
    finally:
        await trio.to_thread.run_sync(announcer.close)


async def test_without_multicast_browsing_goes_on_quietly(monkeypatch):
    tried = trio.Event()

    def refuse(**_):
        trio.from_thread.run_sync(tried.set)
        raise OSError("No route to host")

    monkeypatch.setattr(zeroconf, "Zeroconf", refuse)
    heard = []
    async with trio.open_nursery() as nursery:
        nursery.start_soon(browse_network, heard.append)
        await tried.wait()
        nursery.cancel_scope.cancel()
    assert heard == [Address("127.0.0.1")]
