"""The server as a client's child, to play alone (`--solo`) or to host. This is internal."""

import logging
import os
import secrets
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import trio

from donka_process.children import run_as_child, serve_parent
from donka_process.command import CommandError, first_of
from donka_process.listeners import open_listeners
from donka_protocol.limits import DEFAULT_PORT
from donka_server.net.key import open_key
from donka_server.owner import layout
from donka_server.owner.folder import read_password
from donka_server.process import flags, launch
from donka_server.process.logs import logging_to
from donka_server.storage.database import StoreError

logger = logging.getLogger(__name__)

_MAX_LOG_BYTES = 2**20


def _main(words: list[str]) -> None:
    launch.prepare_process()
    given = flags.parse([each for each in words if each != "--solo"])
    assert isinstance(given, flags.Flags)
    given = replace(given, password=os.environ.pop("DONKA_PASSWORD", given.password))
    if is_solo := "--solo" in words:
        given = replace(given, host="127.0.0.1", port=0, no_announce=True, data=given.data / "solo")
    with logging_to(_open_log(given.data)):
        try:
            trio.run(_run, given, is_solo)
        except* CommandError as errors:  # after the first report, only the log can tell
            logger.error("%s", first_of(errors))
            raise


async def _run(given: flags.Flags, is_solo: bool) -> None:
    config = replace(launch.configure(given), owner_secret=secrets.token_urlsafe(24))
    is_usual = given.port == DEFAULT_PORT
    listeners = await open_listeners(given.host, given.port, or_any_port=is_usual)

    with ExitStack() as stack:
        try:
            store, notice = stack.enter_context(launch.open_data(given.data)), None
        except StoreError as error:
            logger.error("%s", error)
            spare = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="donka-")))
            store, notice = stack.enter_context(launch.open_data(spare)), str(error)
        if not is_solo:
            password = given.password or read_password(given.data)
            config = replace(config, key=open_key(store.path.parent), password=password)

        async def report(ways: launch.WaysIn) -> None:
            await serve_parent(
                port=ways.port,
                private_port=ways.private_port,
                secret=config.owner_secret,
                web_error=ways.web_error,
                notice=notice,
            )

        await launch.serve(given, config, store, listeners, report, given.name, bool(notice))


def _open_log(folder: Path) -> int:
    path = folder / layout.LOG
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _MAX_LOG_BYTES
        mode = os.O_WRONLY | os.O_CREAT | os.O_APPEND | (os.O_TRUNC if is_full else 0)
        return os.open(path, mode, 0o600)
    except OSError:
        return os.open(os.devnull, os.O_WRONLY)


if __name__ == "__main__":
    sys.exit(run_as_child(lambda: _main(sys.argv[1:])))
