"""Answers browsers: with the page's files, or with a client if it is our own page that asks."""

import logging
import re
import socket
from http import HTTPStatus
from typing import cast

import trio
from websockets.http11 import Request, Response
from websockets.trio.server import ServerConnection, serve

from donka_client.net.address import Address
from donka_client.web import limits
from donka_client.web.files import Files
from donka_client.web.gate import Gate, GatedListener, GatedStream
from donka_client.web.guest import Guest

SOCKET_PATH = "/play"

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")

# What the library would log is browsers going away and strangers' bad requests.
_UNHEARD = logging.Logger("websockets", logging.CRITICAL)


class Site:
    def __init__(self, server: Address, own_name: str | None = None) -> None:
        self._server, self._files = server, Files()
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", machine, short, f"{short}.local", (own_name or "").lower()}

    async def serve(self, listeners: list[trio.SocketListener]) -> None:
        gate = Gate()
        gated = [GatedListener(listener, gate) for listener in listeners]
        await serve(
            lambda socket: Guest(socket, self._server, self._files.version).serve(),
            listeners=cast(list[trio.SocketListener], gated),
            process_request=self._answer,
            server_header=None,
            compression=None,
            open_timeout=limits.HELLO_WITHIN,
            ping_interval=10,
            close_timeout=2,
            max_size=limits.MAX_MESSAGE_BYTES,
            max_queue=4,
            logger=_UNHEARD,
        )

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket open."""
        assert isinstance(connection.stream, GatedStream)
        host = ",".join(request.headers.get_all("Host")).lower()
        # Any site can point a name of its own at this machine, and would then be its own origin.
        parts = _HOST.fullmatch(host)
        named = parts and (parts["v6"] or parts["name"].removesuffix("."))
        if named not in (*self._names, connection.stream.own_address):
            refusal = "That is no name of this machine. Use the address on the host's screen.\n"
            return connection.respond(HTTPStatus.FORBIDDEN, refusal)
        if request.path != SOCKET_PATH:
            found = self._files.answer(request, host)
            return found or connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
        origin = ",".join(request.headers.get_all("Origin")).lower()
        if origin not in (f"http://{host}", f"https://{host}"):
            return connection.respond(HTTPStatus.FORBIDDEN, "Only Donka's own page may connect.\n")
        return None
