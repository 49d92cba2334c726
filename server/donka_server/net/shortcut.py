"""Sending without a task switch, for which Trio has no call of its own.

Nearly every frame fits in the system's buffer at once. Waking a task to put each one there takes
the time that a busy server needs for catching up.
"""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import trio

Shortcut: TypeAlias = Callable[[bytes], int]
"""Sends as much as goes without waiting, and says how many bytes that was. Never raises."""


def no_shortcut(data: bytes) -> int:
    return 0


@contextmanager
def shortcut_to(stream: trio.SocketStream) -> Iterator[Shortcut]:
    owner = stream.socket
    twin = socket.socket(owner.family, owner.type, fileno=owner.fileno())

    def send(data: bytes) -> int:
        if owner.fileno() == -1:  # closed, and its number may be another player's by now
            return 0
        try:
            return twin.send(data)
        except OSError:  # full or broken: the stream's own send will find out which
            return 0

    try:
        twin.setblocking(False)
        yield send
    finally:
        twin.detach()
