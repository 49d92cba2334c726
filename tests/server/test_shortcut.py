"""Frames that skip the writer, over real sockets."""

import random
import socket

import trio
import trio.testing

from donka_server.net.connection import Connection
from donka_server.net.shortcut import shortcut_to


def socket_pair():
    pair = [trio.SocketStream(end) for end in trio.socket.socketpair()]
    pair[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return pair


async def test_a_slow_reader_gets_every_byte_in_order():
    randomness, (ours, theirs) = random.Random(1), socket_pair()
    sent, received, shares = bytearray(), bytearray(), []

    def watched(data):
        shares.append((count := shortcut(data)) / len(data))
        return count

    with shortcut_to(ours) as shortcut:
        connection = Connection(ours, "slow", watched)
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
    assert 1 in shares and any(0 < share < 1 for share in shares)


async def test_nothing_reaches_whoever_is_given_a_closed_sockets_number():
    ours, theirs = socket_pair()
    with shortcut_to(ours) as shortcut:
        number = ours.socket.fileno()
        await ours.aclose()
        await theirs.aclose()
        heir, stranger = socket_pair()
        async with heir, stranger:
            assert number in (heir.socket.fileno(), stranger.socket.fileno())
            assert shortcut(b"a hand") == 0


async def test_a_broken_link_is_left_for_the_writer_to_find():
    ours, theirs = socket_pair()
    await theirs.aclose()
    async with ours:
        with shortcut_to(ours) as shortcut:
            assert shortcut(b"a frame") == 0
        assert ours.socket.getsockopt(socket.SOL_SOCKET, socket.SO_TYPE) == socket.SOCK_STREAM
