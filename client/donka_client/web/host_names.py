"""The names under which the page may be opened.

Any site that a guest visits can aim a WebSocket at the LAN, and can point a name of its own at
it. So `Origin` must agree with `Host`, and a name must be this machine's or the owner's. A bare
address cannot be pointed elsewhere, so any will do: it may be a router's, with a port forwarded.
"""

import socket
from collections.abc import Callable

from donka_process.urls import PublicUrl, name_in
from donka_protocol.addresses import is_loopback, parse_ip


class OwnNames:
    """`host` and `origin` are always a request's headers, in lower case."""

    def __init__(
        self,
        best_url: Callable[[], str],
        listening_on: str | None = None,
        url: PublicUrl | None = None,
    ) -> None:
        self.url, self._best_url = url, best_url
        given = [(listening_on or "").lower(), name_in(url.host) if url else ""]
        self._given = {"localhost", *filter(None, given)}

    def includes(self, host: str) -> bool:
        """The machine's name is asked for each time, since a new network can give it another."""
        name, machine = name_in(host), socket.gethostname().lower()
        short = machine.partition(".")[0]
        return name in (*self._given, machine, short, f"{short}.local") or bool(parse_ip(name))

    def is_own_page(self, origin: str, host: str) -> bool:
        """A proxy may put its own idea of `Host` in a request, so the owner's URL needs none."""
        given = [self.url.origin] if self.url else []
        return origin in (f"http://{host}", f"https://{host}", *given)

    def is_public(self, origin: str, host: str) -> bool:
        """Whether the request came by the name in `--url`."""
        if self.url is None:
            return False
        name = name_in(self.url.host)
        return origin == self.url.origin or (name == name_in(host) and not is_loopback(name))

    def for_invitations(self, origin: str) -> str:
        """The address that worked for a guest will work for their friends, unless it is local."""
        if self.url:
            return str(self.url)
        return self._best_url() if is_loopback(name_in(origin.partition("//")[2])) else f"{origin}/"
