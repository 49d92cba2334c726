"""`donka-server`."""

import sys
from contextlib import closing
from dataclasses import replace

import trio

from donka_process.command import run_command, say
from donka_process.listeners import open_listeners
from donka_protocol import tls
from donka_protocol.addresses import is_loopback
from donka_protocol.limits import DEFAULT_PORT
from donka_server.net.key import open_key
from donka_server.process import flags, launch
from donka_server.process.logs import logging_to
from donka_server.storage.store import Store


def main() -> int:
    return run_command("donka-server", _serve)


def _serve(words: list[str]) -> None:
    launch.prepare_process()
    with logging_to(sys.stderr.fileno()):
        trio.run(_run, flags.parse(words))


async def _run(given: flags.Flags) -> None:
    config = launch.configure(given)
    listeners = await open_listeners(given.host, given.port)
    with closing(Store(given.data)) as store:
        key = open_key(given.data)
        launch.make_private(given.data)

        async def invite(ways: launch.WaysIn) -> None:
            say(invitation(given, ways, key.fingerprint, sys.stdout.isatty()))
            await trio.sleep_forever()

        await launch.serve(given, replace(config, key=key), store, listeners, invite)


def invitation(given: flags.Flags, ways: launch.WaysIn, fingerprint: str, draws: bool) -> str:
    """With `draws`, it has the QR code too."""
    best, *others = (_as_typed(each, ways.port) for each in ways.addresses or ["localhost"])
    if not ways.addresses:
        who = "This machine is on no network, so nobody else can come in yet. On it,"
    else:
        who = "On this machine only," if is_loopback(ways.addresses[0]) else "To play, others"
    lines = [f"Donka server {given.name!r} is up. {who} type:", "", f"    donka-client {best}", ""]
    if others:
        lines.append(f"If that does not reach it, try: {', '.join(others)}")
    if ways.web.urls:
        lines += [
            "From a phone or a browser, unencrypted, open:",
            "",
            f"    {ways.web.urls[0]}",
            "",
        ]
        lines += [ways.web.code, ""] if draws else []
    if ways.web.error:
        lines.append(f"Browsers cannot play: {ways.web.error}")
    if given.password:
        lines.append("They will be asked for the password.")
    lines.append(f"Its key's fingerprint is {tls.shortened(fingerprint)}.")
    return "\n".join([*lines, f"Games are kept in {given.data}. Ctrl-C stops the server."])


def _as_typed(address: str, port: int) -> str:
    if port == DEFAULT_PORT:
        return address
    return f'"[{address}]:{port}"' if ":" in address else f"{address}:{port}"
