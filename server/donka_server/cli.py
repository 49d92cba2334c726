"""`donka-server`."""

import io
import sys
from contextlib import closing, suppress

import trio

from donka_protocol.addresses import is_loopback
from donka_protocol.limits import DEFAULT_PORT
from donka_protocol.text import clean
from donka_server import flags, launch
from donka_server.logs import logging_to
from donka_server.net.listening import open_listeners
from donka_server.storage.store import Store


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with logging_to(sys.stderr.fileno()):
            trio.run(_run, flags.parse(sys.argv[1:]))
    except launch.CANNOT_START as error:
        print(f"donka-server: {clean(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, flags.UsageError) else 1
    except KeyboardInterrupt:  # before the server had begun to listen for it
        pass
    return 0


async def _run(given: flags.Flags) -> None:
    async def invite(port: int, addresses: list[str]) -> None:
        with suppress(OSError):  # nobody is reading
            print(invitation(given, port, addresses), flush=True)
        await trio.sleep_forever()

    config = launch.configure(given)
    listeners = await open_listeners(given.host, given.port)
    with closing(Store(given.data)) as store:
        await launch.serve(config, store, listeners, not given.no_announce, invite)


def invitation(given: flags.Flags, port: int, addresses: list[str]) -> str:
    best, *others = (_as_typed(address, port) for address in addresses)
    who = "On this machine only," if is_loopback(addresses[0]) else "To play, others"
    lines = [f"Donka server {given.name!r} is up. {who} type:", "", f"    donka-client {best}", ""]
    if others:
        lines.append(f"If that does not reach it, try: {', '.join(others)}")
    if given.password:
        lines.append("They will be asked for the password.")
    return "\n".join([*lines, f"Games are kept in {given.data}. Ctrl-C stops the server."])


def _as_typed(address: str, port: int) -> str:
    if port == DEFAULT_PORT:
        return address
    return f'"[{address}]:{port}"' if ":" in address else f"{address}:{port}"
