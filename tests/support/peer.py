"""A client for tests. It uses msgpack directly, so it checks the wire and not our codec's idea."""

import itertools
import ssl
from contextlib import suppress

import msgpack
import trio

LINK_FAULTS = (trio.BrokenResourceError, trio.ClosedResourceError)


def frame(message):
    payload = msgpack.packb(message)
    return len(payload).to_bytes(4) + payload


async def read_frame(stream):
    """Takes not a byte beyond the frame."""
    data = b""
    while missing := (4 if len(data) < 4 else 4 + int.from_bytes(data[:4])) - len(data):
        data += (more := await stream.receive_some(missing))
        assert more, "it hung up"
    return msgpack.unpackb(data[4:])


async def ask_for_tls(stream):
    assert (await read_frame(stream))["tls"]
    await stream.send_all(frame({"type": "start_tls"}))
    assert await read_frame(stream) == {"type": "start_tls"}


def trusting_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def encrypted(stream):
    await ask_for_tls(stream)
    stream = trio.SSLStream(stream, trusting_context())
    await stream.do_handshake()
    return stream


def next_request(view):
    """The plainest answer to what the table is waiting for."""
    if view["phase"] == "passing":
        return {"type": "pass", "cards": view["hand"][:3], "deal": view["deal"]}
    if view["phase"] == "playing":
        trick = len(view["tricks"]) + 1
        return {"type": "play", "card": view["legal"][0], "deal": view["deal"], "trick": trick}
    return {"type": "ready", "deal": view["deal"]}


class Peer:
    def __init__(self, stream, nursery, pings=True):
        self.stream = stream
        self.frames = []
        """Everything received, but for pongs that were only asked for to keep the link alive."""
        self.view = self.lobby = self.id = self.token = self.name = None
        self.is_closed = self.is_cut = False
        self._news = trio.Event()
        self._sending = trio.Lock()
        self._barriers = itertools.count()
        self._passed = set()
        nursery.start_soon(self._read)
        if pings:
            nursery.start_soon(self._ping)

    async def send(self, type, **fields):
        await self.send_bytes(frame({"type": type, **fields}))

    async def send_bytes(self, data):
        async with self._sending:
            with suppress(*LINK_FAULTS):
                if not self.is_cut:
                    await self.stream.send_all(data)

    async def sync(self):
        """Waits until the server has answered all that was sent, or has hung up."""
        ref = f"_{next(self._barriers)}"
        await self.send("ping", ref=ref)
        await self.until(lambda: ref in self._passed or self.is_closed)

    async def ask(self, type, **fields):
        """Sends a request, and returns what arrived until it had been dealt with."""
        start = len(self.frames)
        await self.send(type, **fields)
        await self.sync()
        return self.frames[start:]

    async def do(self, type, **fields):
        """For a request that must succeed. Returns the first thing that arrived."""
        answers = await self.ask(type, **fields)
        assert answers and not [each for each in answers if each["type"] == "error"], answers
        return answers[0]

    async def refused(self, type, **fields):
        """For a request that must fail. Returns the code."""
        (error,) = [each for each in await self.ask(type, **fields) if each["type"] == "error"]
        return error["code"]

    async def answer(self, type, **fields):
        """For a request that is answered by its own type or an error, perhaps after a while."""
        start = len(self.frames)
        await self.send(type, **fields)

        def answers():
            return [each for each in self.frames[start:] if each["type"] in (type, "error")]

        await self.until(answers)
        return answers()[0]

    async def hello(self, name, **fields):
        await self.do("hello", protocol=1, name=name, **fields)
        return self

    @property
    def welcome(self):
        return self.of_type("welcome")[0]

    async def until(self, condition):
        with trio.fail_after(120):
            while not condition():
                assert not self.is_closed, f"closed after {self.frames[-1:]}"
                await self._news.wait()

    async def closed(self):
        await self.until(lambda: self.is_closed)

    async def close(self):
        await self.stream.aclose()
        await self.closed()

    def cut(self):
        """Nothing gets through any more, and neither end is told."""
        self.is_cut = True

    def of_type(self, type):
        return [each for each in self.frames if each["type"] == type]

    @property
    def events(self):
        return [event for update in self.of_type("table") for event in update["events"]]

    @property
    def is_due(self):
        return bool(self.view) and self.view["seat"] in self.view["waiting_for"]

    def next_request(self):
        return next_request(self.view)

    async def move(self):
        await self.do(**self.next_request())

    async def play_until(self, condition):
        """Makes this seat's moves until `condition` holds for the view."""
        while True:
            await self.until(lambda: self.view and (condition(self.view) or self.is_due))
            if condition(self.view):
                return
            await self.move()

    async def _ping(self):
        while not self.is_closed:
            await trio.sleep(5)
            await self.send("ping", ref="_")

    async def _read(self):
        buffer = bytearray()
        with suppress(*LINK_FAULTS):
            async for data in self.stream:
                if self.is_cut:
                    continue
                buffer += data
                while len(buffer) >= 4 and len(buffer) >= (end := 4 + int.from_bytes(buffer[:4])):
                    self._take(msgpack.unpackb(buffer[4:end]))
                    del buffer[:end]
                self._wake()
        self.is_closed = True
        self._wake()

    def _wake(self):
        self._news.set()
        self._news = trio.Event()

    def _take(self, message):
        ref = message.get("ref")
        if isinstance(ref, str) and ref.startswith("_"):
            self._passed.add(ref)
            return
        self.frames.append(message)
        match message["type"]:
            case "welcome":
                self.id, self.name, self.token = message["id"], message["name"], message["token"]
            case "table":
                self.view, self.lobby = message["view"], None
            case "lobby":
                self.view, self.lobby = None, message


async def play_together(peers, condition):
    async with trio.open_nursery() as nursery:
        for peer in peers:
            nursery.start_soon(peer.play_until, condition)


def in_phase(*phases):
    return lambda view: view["phase"] in phases
