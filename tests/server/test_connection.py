"""One connection's stream, over real sockets."""

import operator
import random
import socket
from types import SimpleNamespace

import trio
import trio.testing

from donka_server.net.connection import Connection


async def test_a_slow_reader_gets_every_byte_in_order():
    randomness, (ours, theirs) = random.Random(1), map(trio.SocketStream, trio.socket.socketpair())
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    sent, received = bytearray(), bytearray()
    connection = Connection(ours, "slow", SimpleNamespace(after_sync=operator.call))
    async with connection.running(), theirs:
        for _ in range(300):
            sent += (frame := randomness.randbytes(randomness.choice([10, 1000, 20_000])))
            connection.send_frame(frame)
            lag = randomness.choice([0, 5000, 100_000])
            while len(sent) - len(received) > lag:
                received += await theirs.receive_some(3000)
            if not lag:
                await trio.testing.wait_all_tasks_blocked()
        while len(received) < len(sent):
            received += await theirs.receive_some()
    assert received == sent
