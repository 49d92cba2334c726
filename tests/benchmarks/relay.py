"""The floor for the load benchmark: a bare Trio server, with a queue and a writer a connection.

Connections form tables of four as they arrive. Each frame in sends one of SIZE bytes to all four.
"""

import sys
import tempfile
from pathlib import Path

import trio

from donka_server.net.key import open_key


async def main(size, tls):
    answer = (size - 4).to_bytes(4) + bytes(size - 4)
    queues = []

    async def write(stream, queue):
        async for data in queue:
            await stream.send_all(data)

    async def handle(stream):
        mine, outgoing = trio.open_memory_channel(64)
        first = len(queues) // 4 * 4
        queues.append(mine)
        mine.send_nowait(answer)
        buffer = bytearray()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(write, stream, outgoing)
            async for data in stream:
                buffer += data
                while len(buffer) >= 4 and len(buffer) >= (end := 4 + int.from_bytes(buffer[:4])):
                    del buffer[:end]
                    for queue in queues[first : first + 4]:
                        queue.send_nowait(answer)

    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(listeners[0].socket.getsockname()[1], flush=True)
    if tls:
        with tempfile.TemporaryDirectory() as folder:
            listeners = [trio.SSLListener(listeners[0], open_key(Path(folder)).context)]
    await trio.serve_listeners(handle, listeners)


if __name__ == "__main__":
    trio.run(main, int(sys.argv[1]), sys.argv[2:] == ["tls"])
