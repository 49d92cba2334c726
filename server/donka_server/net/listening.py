"""Opening the port, and making room for those who come to it."""

import errno
import socket
import sys

import trio

MAX_CONNECTIONS = 10_000
_SPARE_FILES = 64
"""Kept for the store, the workers, and telling those who do not fit that the server is full."""


class ListenError(Exception):
    """The message is one line, for whoever runs the server."""


async def open_listeners(host: str | None, port: int) -> list[trio.SocketListener]:
    try:
        listeners = await trio.open_tcp_listeners(port, host=host)
        if port == 0 and len(listeners) > 1:  # IPv4 and IPv6 were each given a port of their own
            port = port_of(listeners)
            for listener in listeners:
                await listener.aclose()
            listeners = await trio.open_tcp_listeners(port, host=host)
    except (socket.gaierror, UnicodeError):
        raise ListenError(f"--host {host!r} is not an address or a known name") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"port {port} is in use: stop the other program, or choose another --port"
        elif error.errno == errno.EADDRNOTAVAIL:
            message = f"--host {host} is not an address of this machine"
        else:
            message = f"cannot listen on port {port}: {error.strerror}"
        raise ListenError(message) from None
    return listeners


def port_of(listeners: list[trio.SocketListener]) -> int:
    return int(listeners[0].socket.getsockname()[1])


def bound_addresses(listeners: list[trio.SocketListener]) -> list[str]:
    return [listener.socket.getsockname()[0] for listener in listeners]


def make_room_for_connections() -> int:
    """Raises the open-file limit as far as is allowed, and says how many connections then fit."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    else:
        import resource

        wanted = MAX_CONNECTIONS + _SPARE_FILES
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            return MAX_CONNECTIONS
        try:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (ValueError, OSError):
            allowed = soft
        return max(allowed - _SPARE_FILES, allowed // 2)
