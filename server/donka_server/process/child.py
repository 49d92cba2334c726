"""The server as a client's child, to play alone (`--solo`) or to host. This is internal."""

import os
import sys
import tempfile
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import trio

from donka_process.children import report_to_parent, wait_for_parent
from donka_process.errors import CommandError
from donka_process.listeners import open_listeners
from donka_protocol.limits import DEFAULT_PORT
from donka_server.net.key import open_key
from donka_server.process import flags, launch
from donka_server.process.logs import logging_to
from donka_server.storage.database import StoreError
from donka_server.storage.store import Store

_MAX_LOG_BYTES = 2**20


def main(arguments: list[str]) -> int:
    launch.prepare_process()
    try:
        given = flags.parse([each for each in arguments if each != "--solo"])
        if is_solo := "--solo" in arguments:
            given = replace(
                given, host="127.0.0.1", port=0, no_announce=True, data=given.data / "solo"
            )
        with logging_to(_open_log(given.data)):
            trio.run(_run, given, is_solo)
    except (CommandError, OSError) as error:
        report_to_parent(error=str(error))
        return 1
    return 0


async def _run(given: flags.Flags, is_solo: bool) -> None:
    config = launch.configure(given)
    is_usual = given.port == DEFAULT_PORT
    listeners = await open_listeners(given.host, given.port, or_any_port=is_usual)

    with ExitStack() as stack:
        try:
            folder, store, notice = given.data, Store(given.data), None
        except StoreError as error:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="donka-")))
            store, notice = Store(folder), str(error)
        stack.enter_context(closing(store))
        if not is_solo:
            config = replace(config, key=open_key(folder))
        launch.make_private(folder)

        async def serve_parent(ways: launch.WaysIn) -> None:
            report_to_parent(
                port=ways.port,
                private_port=ways.private_port,
                addresses=ways.addresses,
                web_urls=ways.web.urls,
                web_error=ways.web.error,
                temporary=bool(notice),
                notice=notice,
            )
            await wait_for_parent()

        await launch.serve(given, config, store, listeners, serve_parent, given.name, bool(notice))


def _open_log(folder: Path) -> int:
    path = folder / "server.log"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _MAX_LOG_BYTES
        mode = os.O_WRONLY | os.O_CREAT | os.O_APPEND | (os.O_TRUNC if is_full else 0)
        return os.open(path, mode, 0o600)
    except OSError:
        return os.open(os.devnull, os.O_WRONLY)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
