"""Opens a port, and makes room for the connections that come to it."""

import errno
import socket
import sys

import trio

from donka_process.command import CommandError


async def open_listeners(
    host: str | None, port: int, *, or_any_port: bool = False
) -> list[trio.SocketListener]:
    """Listens on one port, over IPv4 and IPv6. With `or_any_port`, a free one will do as well."""
    try:
        listeners = await trio.open_tcp_listeners(port, host=host)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"cannot listen on {host!r}: it is no address or known name") from None
    except OSError as error:
        if port and or_any_port:
            return await open_listeners(host, 0)
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"port {port} is in use; stop the other program, or choose another",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine",
        }
        reason = reasons.get(error.errno, f"port {port}: {error.strerror}")
        raise CommandError(f"cannot listen: {reason}") from None
    if port == 0 and len(listeners) > 1:  # IPv4 and IPv6 were each given a port of their own
        port = port_of(listeners)
        for listener in listeners:
            await listener.aclose()
        return await open_listeners(host, port, or_any_port=True)
    return listeners


def port_of(listeners: list[trio.SocketListener]) -> int:
    return int(listeners[0].socket.getsockname()[1])


def bound_addresses(listeners: list[trio.SocketListener]) -> list[str]:
    return [listener.socket.getsockname()[0] for listener in listeners]


def allow_open_files(wanted: int) -> int:
    """Raises the limit on open files, which starts at 256 on macOS. Returns how many it allows."""
    if sys.platform == "win32":
        return wanted
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            return wanted
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (ValueError, OSError):
            return soft
        return allowed
