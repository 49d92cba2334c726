"""Servers for tests: in this process, or `donka-server` itself. All listen on loopback only."""

import random
import re
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path

import trio
import trio.testing

from donka_server.deals.dealer import Dealer
from donka_server.net.connection import Connection
from donka_server.net.key import open_key
from donka_server.process.server import Config, open_server
from donka_server.storage.store import Store
from tests.support.peer import Peer, encrypted
from tests.support.power import SimulatedDisk

NAMES = ["Ana", "Bo", "Cvet", "Dan"]


def command(name):
    """The installed script of that name."""
    return str(Path(sys.executable).with_name(name))


@cache
def key_called(name):
    with tempfile.TemporaryDirectory() as folder:
        return open_key(Path(folder))


class Host:
    """What a test can do with any server."""

    async def dial(self, address="127.0.0.1"):
        return await trio.open_tcp_stream("127.0.0.1", self.port)

    async def connect(self, address="127.0.0.1", tls=False, **options):
        stream = await self.dial(address)
        return Peer(await encrypted(stream) if tls else stream, self.nursery, **options)

    async def player(self, name, **fields):
        return await (await self.connect()).hello(name, **fields)

    async def again(self, peer):
        """The same player, on a new connection."""
        return await self.player(peer.name, token=peer.token)

    async def claim(self, name, address="127.0.0.1", **fields):
        """A new device that says it is that player. Its `code` is set if the claim waits."""
        peer = await self.connect(address)
        await peer.ask("claim", protocol=1, name=name, **fields)
        peer.code = next((each["code"] for each in peer.of_type("claim")), None)
        return peer

    async def new_device(self, peer):
        """The same player on another device, which their connected one allows."""
        new = await self.claim(peer.name)
        await peer.ask("allow", code=new.code)
        await new.sync()
        return new

    async def table(self, people=1, start=True, **settings):
        """Players in seats 0 and up, at a new table."""
        peers = [await self.player(name) for name in NAMES[:people]]
        await peers[0].do("create", **settings)
        for peer in peers[1:]:
            await peer.do("join", table=peers[0].view["table"])
        if start:
            await peers[0].do("start")
        for peer in peers:
            await peer.sync()
        return peers


class LocalServer(Host):
    """In this process. Under a mock clock there are no sockets, or time would jump past them."""

    def __init__(self, nursery, folder, deals=(), seed=1, **config):
        self.nursery, self.folder = nursery, folder
        self.in_memory = isinstance(trio.lowlevel.current_clock(), trio.testing.MockClock)
        dealer = Dealer(tuple(deals), random.Random(seed))
        self.config = Config(**{"pace": 0, "dealer": dealer, "key": key_called("usual"), **config})
        self.port = 0
        self._scope = None

    async def start(self):
        await self.nursery.start(self._run)
        return self

    async def stop(self):
        if self._scope:
            self._scope.cancel()
            await self._stopped.wait()

    async def restart(self):
        await self.stop()
        await self.start()

    async def rebuild_record(self):
        """Works every summary out again from the log, and the ledger from those."""
        self.store.rows.db.execute("DELETE FROM summaries")
        self.store.record.build_again()
        self.store.games.sum_up_the_rest()
        await self.store.record.settled()

    async def dial(self, address="127.0.0.1"):
        """Only in memory can a connection come from another `address`."""
        if not self.in_memory:
            return await super().dial()
        ours, theirs = trio.testing.memory_stream_pair()
        self._connections.start_soon(
            self.server.door.serve, Connection(theirs, address, self.store.disk)
        )
        return ours

    async def _run(self, task_status):
        self._stopped = trio.Event()
        with closing(Store(self.folder)) as self.store, trio.CancelScope() as self._scope:
            self.disk = SimulatedDisk(self.store)
            async with (
                open_server(self.config, self.store) as self.server,
                trio.open_nursery() as self._connections,
            ):
                if not self.in_memory:
                    listeners = await trio.open_tcp_listeners(self.port, host="127.0.0.1")
                    self.port = listeners[0].socket.getsockname()[1]
                    serve = self.server.serve_socket
                    await self._connections.start(trio.serve_listeners, serve, listeners)
                task_status.started()
                await trio.sleep_forever()
        self._stopped.set()


@asynccontextmanager
async def local_server(folder, **options):
    async with trio.open_nursery() as nursery:
        server = await LocalServer(nursery, folder, **options).start()
        yield server
        await server.stop()
        nursery.cancel_scope.cancel()


class Service:
    """An installed command on loopback, as a context manager. It comes back on the same port."""

    port = 0

    def launch(self, name, flags, pattern, **popen):
        """Waits for the line that says where it listens, which `pattern` finds with its port."""
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [command(name), *map(str, flags)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                **popen,
            )
        for line in self.process.stdout:
            if found := re.search(pattern, line):
                self.port = int(found[1])
                return self
        raise AssertionError(f"{name} did not start: {self.log.read_text('utf-8')}")

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        code = self.process.wait(timeout=30)
        self.process.stdout.close()
        return code

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class ServerProcess(Service, Host):
    """`donka-server`. `nursery` is needed only for connecting peers."""

    def __init__(self, folder, *flags, nursery=None, **popen):
        self.folder, self.flags, self.nursery, self.popen = Path(folder), flags, nursery, popen
        self.log = self.folder.with_suffix(".log")

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def start(self):
        safe = ["--host", "127.0.0.1", "--no-announce", "--pace", "0"]
        flags = [*safe, "--port", self.port, "--data", self.folder, *self.flags]
        return self.launch("donka-server", flags, r"donka-client 127\.0\.0\.1:(\d+)", **self.popen)
