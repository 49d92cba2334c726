"""How a command reaches the running server: over loopback, with a secret from a private file.

Each side sends one JSON object, and then closes its half of the connection.
"""

import hmac
import json
import logging
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio

from donka_process.errors import CommandError
from donka_process.listeners import open_listeners, port_of
from donka_protocol import schema
from donka_server.owner import layout

logger = logging.getLogger(__name__)

_MAX_REQUEST_BYTES = 2**16
_REQUEST_WITHIN = 30.0


@dataclass(frozen=True)
class _Request:
    secret: str
    words: tuple[str, ...]


Perform = Callable[[tuple[str, ...]], Awaitable[str]]


async def serve(folder: Path, perform: Perform, task_status: trio.TaskStatus[None]) -> None:
    """Runs as long as the server. `perform` returns what to print, or raises `CommandError`."""
    secret, path = secrets.token_hex(32), folder / layout.CHANNEL

    async def answer(stream: trio.SocketStream) -> None:
        with suppress(trio.BrokenResourceError, trio.TooSlowError, ValueError, RecursionError):
            request = await _receive(stream)
            if hmac.compare_digest(request.secret.encode(), secret.encode()):
                await stream.send_all(json.dumps(await _outcome(perform, request.words)).encode())

    listeners = await open_listeners("127.0.0.1", 0)
    try:
        try:
            path.touch(mode=0o600)
            path.write_text(json.dumps({"port": port_of(listeners), "secret": secret}), "ascii")
        except OSError as error:
            logger.error("the owner's commands cannot reach this server: %s", error.strerror)
        task_status.started()
        await trio.serve_listeners(answer, listeners)
    finally:
        with suppress(OSError):
            path.unlink()


def find(folder: Path) -> Callable[[tuple[str, ...]], str] | None:
    """Connects to the running server, and gives a function that has it perform one command."""
    try:
        way_in = json.loads((folder / layout.CHANNEL).read_text("ascii"))
        link = socket.create_connection(("127.0.0.1", way_in["port"]))
    except (OSError, ValueError):
        return None
    return partial(_ask, link, way_in["secret"])


def _ask(link: socket.socket, secret: str, words: tuple[str, ...]) -> str:
    try:
        with link, link.makefile("rb") as answer:
            link.sendall(json.dumps({"secret": secret, "words": words}).encode())
            link.shutdown(socket.SHUT_WR)
            outcome = json.load(answer)
    except (OSError, ValueError):
        raise CommandError("the server stopped before it answered") from None
    if "error" in outcome:
        raise CommandError(outcome["error"])
    return str(outcome["said"])


async def _receive(stream: trio.SocketStream) -> _Request:
    data = b""
    with trio.fail_after(_REQUEST_WITHIN):
        while len(data) < _MAX_REQUEST_BYTES and (more := await stream.receive_some()):
            data += more
    request: _Request = schema.reader(_Request)(json.loads(data))
    return request


async def _outcome(perform: Perform, words: tuple[str, ...]) -> dict[str, str]:
    try:
        return {"said": await perform(words)}
    except CommandError as error:
        return {"error": str(error)}
    except Exception:
        logger.exception("the owner's command %r failed", words[:1])
        return {"error": "the server failed to do that: its log says where"}
