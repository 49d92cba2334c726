"""Gives back the memory of connections that have gone."""

import ctypes
import gc
import sys
from collections.abc import Awaitable, Callable

import trio

OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
"""With thousands of connections, any collection stops every table for a tenth of a second."""
_FEW_CONNECTIONS = 100

Handler = Callable[[trio.SocketStream], Awaitable[None]]


def giving_memory_back(serve: Handler) -> Handler:
    """A closed TLS stream is a reference cycle of 35 KB, most of which Python cannot see.

    So garbage is also collected whenever more connections have gone than are left.
    """
    present = gone = 0

    async def serve_and_count(stream: trio.SocketStream) -> None:
        nonlocal present, gone
        present += 1
        await serve(stream)
        present, gone = present - 1, gone + 1
        if gone > max(present, _FEW_CONNECTIONS):
            gone = 0
            gc.collect()
            _return_free_memory()

    return serve_and_count


def _return_free_memory() -> None:
    """GNU's C library keeps what has been freed until it is asked to return it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
