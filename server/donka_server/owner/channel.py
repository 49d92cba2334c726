"""How a command reaches the running server: over loopback, with a secret from a private file.

Each side sends one JSON object, and then closes its half of the connection.
"""

import hmac
import json
import logging
import secrets
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

import trio

from donka_process.command import CommandError
from donka_process.listeners import open_listeners, port_of
from donka_server.owner import layout
from donka_server.storage import files

logger = logging.getLogger(__name__)

_MAX_REQUEST_BYTES = 2**16
_REQUEST_WITHIN = 30.0

Perform = Callable[[Sequence[str]], Awaitable[str]]


async def serve(folder: Path, perform: Perform, task_status: trio.TaskStatus[None]) -> None:
    """Runs as long as the server. `perform` returns what to print, or raises `CommandError`."""
    secret, path = secrets.token_hex(32), folder / layout.CHANNEL

    def is_secret(given: str) -> bool:
        return hmac.compare_digest(given.encode(), secret.encode())

    async def answer(stream: trio.SocketStream) -> None:
        with suppress(trio.BrokenResourceError, trio.TooSlowError, ValueError, RecursionError):
            match json.loads(await _receive(stream)):
                case {"secret": str(given), "words": list(words)} if is_secret(given):
                    await stream.send_all(json.dumps(await _outcome(perform, words)).encode())

    listeners = await open_listeners("127.0.0.1", 0)
    try:
        try:
            with files.writing_whole(path) as file:
                file.write(json.dumps({"port": port_of(listeners), "secret": secret}).encode())
        except OSError as error:
            logger.error("the owner's commands cannot reach this server: %s", error.strerror)
        task_status.started()
        await trio.serve_listeners(answer, listeners)
    finally:
        with suppress(OSError):
            path.unlink()


def ask(folder: Path, *words: str) -> str:
    """Has the running server perform one command. Raises `CommandError`."""
    try:
        way_in = json.loads((folder / layout.CHANNEL).read_bytes())
        link = socket.create_connection(("127.0.0.1", way_in["port"]))
        with link, link.makefile("rb") as answer:
            link.sendall(json.dumps({"secret": way_in["secret"], "words": words}).encode())
            link.shutdown(socket.SHUT_WR)
            outcome = json.load(answer)
    except (OSError, ValueError):
        raise CommandError("the server stopped before it answered") from None
    if "error" in outcome:
        raise CommandError(outcome["error"])
    return str(outcome["said"])


async def _receive(stream: trio.SocketStream) -> bytes:
    data = b""
    with trio.fail_after(_REQUEST_WITHIN):
        while len(data) < _MAX_REQUEST_BYTES and (more := await stream.receive_some()):
            data += more
    return data


async def _outcome(perform: Perform, words: Sequence[str]) -> dict[str, str]:
    try:
        return {"said": await perform(words)}
    except CommandError as error:
        return {"error": str(error)}
    except Exception:
        logger.exception("the owner's command %r failed", words[:1])
        return {"error": "the server failed to do that: its log says where"}
