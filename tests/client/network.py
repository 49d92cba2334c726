"""A network in memory, so that the mock clock can run it. Its links can be slow, or cut."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

import trio
import trio.testing

from donka_client.net import discovery
from donka_client.net.address import Address
from donka_protocol.addresses import is_loopback
from donka_server.net.connection import Connection


class Network:
    def __init__(self, nursery):
        self.nursery = nursery
        self.listeners = {}
        self.announced = []
        self.latency = 0.0
        self.cut = set()
        self.attempts = []
        self.overheard = bytearray()
        """Every byte that has crossed it, either way."""
        self._wires = defaultdict(list)

    def attach(self, server, host="10.0.0.1", announce=False):
        caller = host if is_loopback(host) else "10.0.0.9"

        async def serve(stream):
            """The server's own nursery runs the connection, so that it ends with the server."""
            connection = Connection(stream, caller, server.store.disk)
            try:
                server._connections.start_soon(server.server.door.serve, connection)
            except RuntimeError:  # it has stopped
                await stream.aclose()

        self.listen(serve, host)
        if announce:
            self.announced.append(Address(host))
        return server

    def listen(self, handler, host="10.0.0.1"):
        self.listeners[host] = handler

    def unplug(self, host="10.0.0.1"):
        """The machine stops answering, and resets its connections."""
        del self.listeners[host]
        self.reset(host)

    def reset(self, machine):
        """Resets the connections of a server's host, or of a caller."""
        for wire in self._wires.pop(machine, []):
            wire.cancel()

    async def browse(self, report):
        while True:
            for address in self.announced:
                report(address)
            await trio.sleep(0.1)

    def reach(self, caller):
        """The network as it is from `caller`'s computer."""
        return discovery.Network(partial(self._dial, caller), self.browse)

    async def _dial(self, caller, host, port):
        self.attempts.append(trio.current_time())
        if caller in self.cut or host.startswith("10.8."):  # a VPN's addresses lead nowhere
            await trio.sleep_forever()
        if host not in self.listeners:
            raise ConnectionRefusedError
        ours, near = trio.testing.memory_stream_pair()
        far, theirs = trio.testing.memory_stream_pair()
        wire = trio.CancelScope()
        self._wires[host].append(wire)
        self._wires[caller].append(wire)
        self.nursery.start_soon(self._carry, wire, caller, near, far, self.listeners[host], theirs)
        return ours

    async def _carry(self, wire, caller, near, far, handler, theirs):
        is_dead = False

        async def pump(source, sink):
            nonlocal is_dead
            with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                async for data in source:
                    self.overheard += data
                    is_dead = is_dead or caller in self.cut
                    await trio.sleep(self.latency)
                    if not is_dead:
                        await sink.send_all(data)
                if not (is_dead or caller in self.cut):
                    await sink.send_eof()

        with wire:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(pump, near, far)
                nursery.start_soon(pump, far, near)
                nursery.start_soon(handler, theirs)
        if wire.cancel_called:
            await near.aclose()
            await far.aclose()
