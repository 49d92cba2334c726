"""Answers browsers' requests: with a file, or with a WebSocket if Donka's own page asks."""

import logging
from functools import lru_cache, partial
from http import HTTPStatus
from typing import cast
from urllib.parse import parse_qsl

import trio
from websockets.http11 import Request, Response
from websockets.trio.server import ServerConnection, serve

from donka_client.web import limits
from donka_client.web.files import Files, header
from donka_client.web.gate import UNKNOWN_ADDRESS, Gate, GatedListener, GatedStream
from donka_client.web.guest import GameServer
from donka_client.web.guests import Guests
from donka_client.web.host_names import OwnNames
from donka_client.web.tab import Tab
from donka_protocol.addresses import parse_ip

logger = logging.getLogger(__name__)

SOCKET_NAME = "play"

_OTHER_NAME = (
    "That is no name of this machine. Use the address on the host's screen.\n"
    "The host can allow another name by starting Donka with --url.\n"
)
_OTHER_PAGE = "Only Donka's own page may connect. Behind a proxy, start Donka with --url.\n"
_NO_PAGE = "There is no such page. To serve Donka under a path, start it with --url.\n"
_NO_ADDRESS = (
    "the proxy sends no address in X-Forwarded-For, so its guests all count as one stranger: "
    "have it set that header"
)

# The library would log only browsers that go away and strangers' bad requests.
_UNHEARD = logging.Logger("websockets", logging.CRITICAL)


class Site:
    def __init__(self, server: GameServer, names: OwnNames) -> None:
        self._server, self._names, self._files = server, names, Files()
        self._warn_once = lru_cache(logger.warning)

    async def serve(self, listeners: list[trio.SocketListener]) -> None:
        gate = Gate()
        gated = [GatedListener(listener, gate) for listener in listeners]
        async with trio.open_nursery() as nursery:
            await serve(
                partial(self._talk, Guests(self._server, nursery)),
                listeners=cast(list[trio.SocketListener], gated),
                process_request=self._answer,
                server_header=None,
                compression=None,  # a page holds both secret cards and other players' words
                open_timeout=limits.HELLO_WITHIN,
                ping_interval=10,
                close_timeout=2,
                max_size=limits.MAX_MESSAGE_BYTES,
                max_queue=4,
                logger=_UNHEARD,
            )

    async def _talk(self, guests: Guests, socket: ServerConnection) -> None:
        assert socket.request
        origin = header(socket.request, "Origin").lower()
        tab = Tab(socket, partial(self._names.for_invitations, origin))
        query = dict(parse_qsl(socket.request.path.partition("?")[2]))
        if query.get("version") == self._files.version:
            await tab.serve(query.get("opening", ""), guests.admit)
        else:
            await tab.ask_to_reload()

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """Returns None to let the WebSocket open."""
        stream, url = connection.stream, self._names.url
        assert isinstance(stream, GatedStream)
        host, origin = header(request, "Host").lower(), header(request, "Origin").lower()
        if not self._names.includes(host):
            return connection.respond(HTTPStatus.FORBIDDEN, _OTHER_NAME)
        forwarded = header(request, "X-Forwarded-For")
        is_proxied = stream.is_local and (forwarded or self._names.is_public(origin, host))
        if is_proxied and not stream.count_as(self._last_address(forwarded)):
            return connection.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections.\n")

        path, mark, query = request.path.partition("?")
        if url and f"{path}/" == url.path:  # without the slash, the page would not find its files
            moved = connection.respond(HTTPStatus.TEMPORARY_REDIRECT, "")
            moved.headers["Location"] = f"{url.path}{mark}{query}"
            return moved
        name = path.removeprefix(url.path if url and path.startswith(url.path) else "/")
        if name != SOCKET_NAME:
            found = self._files.answer(request, name, [host, url.host] if url else [host])
            return found or connection.respond(HTTPStatus.NOT_FOUND, _NO_PAGE)
        if not self._names.is_own_page(origin, host):
            if stream.is_local and origin:
                self._warn_once("a page under another name was refused: if it is yours, give --url")
            return connection.respond(HTTPStatus.FORBIDDEN, _OTHER_PAGE)
        if is_proxied and not header(request, "Upgrade"):
            self._warn_once("the proxy drops the Upgrade header, so no guest's WebSocket can open")
        return None

    def _last_address(self, forwarded: str) -> str:
        """Only the last address is the proxy's own word. A guest can make up those before it."""
        if address := parse_ip(forwarded.rpartition(",")[2].strip()):
            return str(address)
        self._warn_once(_NO_ADDRESS)
        return UNKNOWN_ADDRESS
