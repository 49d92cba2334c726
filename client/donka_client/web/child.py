"""`donka-web` as a server runs it, for `--web`. This is internal.

It takes `donka-web`'s flags, prints one line of JSON, and ends when its standard input closes, so
that it cannot outlive the server.
"""

import json
import os
import sys
from contextlib import suppress

import trio

from donka_client.web import launch
from donka_client.web.limits import DEFAULT_PORT


def main(arguments: list[str]) -> int:
    try:
        trio.run(_run, launch.parse(arguments))
    except launch.CannotStart as error:
        _report(error=str(error))
        return 1
    return 0


async def _run(given: launch.Flags) -> None:
    async def serve_parent(urls: list[str]) -> None:
        _report(urls=urls, code=launch.qr_code(urls[0]))
        # The parent writes nothing, so the read returns only at the end.
        await trio.to_thread.run_sync(os.read, sys.stdin.fileno(), 1, abandon_on_cancel=True)

    try:
        listeners = await launch.listen(
            given.host, DEFAULT_PORT if given.port is None else given.port
        )
    except launch.CannotStart:
        if given.port is not None:
            raise
        listeners = await launch.listen(given.host, 0)
    await launch.serve(given, listeners, serve_parent)


def _report(**fields: object) -> None:
    with suppress(OSError):  # the parent has gone already
        print(json.dumps(fields), flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
