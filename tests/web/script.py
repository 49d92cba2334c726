"""What the page's script does, without a browser: for the guards, and for guests by the hundred."""

import json
import re

import trio
from noise.connection import NoiseConnection
from websockets.trio.client import connect

PATIENCE = 60
LONGEST_NOISE_MESSAGE = 65535


def noise(role):
    """An independent library plays one side, so every test holds the other to the standard."""
    side = NoiseConnection.from_name(b"Noise_NN_25519_ChaChaPoly_SHA256")
    side.set_as_initiator() if role == "initiator" else side.set_as_responder()
    side.start_handshake()
    return side


def unseal(side, sealed):
    starts = range(0, len(sealed), LONGEST_NOISE_MESSAGE)
    return b"".join(side.decrypt(sealed[at : at + LONGEST_NOISE_MESSAGE]) for at in starts)


async def open_stream(port, source="127.0.0.1"):
    return await trio.open_tcp_stream("127.0.0.1", port, local_address=source)


async def get(port, path="/", **headers):
    """The status, the head and the body."""
    headers = {"Host": f"127.0.0.1:{port}", **headers}
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    async with await open_stream(port) as stream:
        await stream.send_all(f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode())
        head, _, body = b"".join([data async for data in stream]).partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


async def version_at(port):
    return re.search(r'data-version="(\w+)"', (await get(port))[2].decode())[1]


async def open_socket(nursery, port, query, source="127.0.0.1", path="/", host=None, **headers):
    host = host or f"127.0.0.1:{port}"
    headers = {"Origin": f"http://{host}", **headers}
    opening = connect(
        f"ws://{host}{path}play?{query}",
        stream=await open_stream(port, source),
        additional_headers={name.replace("_", "-"): value for name, value in headers.items()},
        proxy=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    )
    return await opening.connect(nursery)


class Script:
    def __init__(self):
        self.noise, self.frame, self.kept = noise("initiator"), {}, {}

    @classmethod
    async def connect(cls, nursery, port, version, **options):
        script = cls()
        query = f"version={version}&opening={script.noise.write_message().hex()}"
        script.socket = await open_socket(nursery, port, query, **options)
        script.noise.read_message(await script.socket.recv())
        return script

    async def send(self, type, **fields):
        await self.send_bytes(json.dumps({"type": type, **fields}).encode())

    async def send_bytes(self, data):
        await self.socket.send(self.noise.encrypt(data))

    async def hear(self):
        message = json.loads(unseal(self.noise, await self.socket.recv()))
        self.frame |= message.pop("frame", {})
        self.kept |= message

    async def until(self, condition):
        with trio.fail_after(PATIENCE):
            while not (self.frame and condition()):
                await self.hear()

    async def last_word(self):
        with trio.fail_after(PATIENCE):
            while not (words := self.kept.get("ending") or self.kept.get("retry")):
                await self.hear()
        return words

    @property
    def page(self):
        return self.frame["cover"] or self.frame["base"]

    def option(self, word):
        return next((each for each in self.page["options"] if each["key"] == word), None)

    async def tap(self, word, **fields):
        await self.until(lambda: self.option(word))
        await self.send("tap", handle=self.option(word)["handle"], **fields)

    async def answer(self, text):
        await self.until(lambda: self.page["prompt"])
        asked = self.page["prompt"]["handle"]
        await self.send("tap", handle=asked, text=text)
        await self.until(lambda: (self.page["prompt"] or {}).get("handle") != asked)

    async def complaint(self, line):
        """What the client says to a line that it will not act on."""
        self.frame["notice"] = None
        await self.send("line", text=line)
        await self.until(lambda: self.frame["notice"])
        return self.frame["notice"]["text"]
