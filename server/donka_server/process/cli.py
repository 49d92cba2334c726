"""The `donka-server` command."""

import sys
from dataclasses import replace

import trio

from donka_process.command import run_command, say
from donka_process.invitation import MOVED, qr_code
from donka_process.listeners import open_listeners
from donka_protocol import tls
from donka_protocol.addresses import is_loopback, is_public_ipv4
from donka_server.net.key import open_key
from donka_server.owner.folder import command_line, read_password
from donka_server.process import as_owner, flags, launch
from donka_server.process.logs import logging_to, show_slow_work
from donka_server.process.server import Config


def main() -> int:
    return run_command("donka-server", _run)


def _run() -> None:
    launch.prepare_process()
    given = flags.parse(sys.argv[1:])
    if isinstance(given, flags.Call):
        show_slow_work()
        say(as_owner.run(given))
    else:
        with logging_to(sys.stderr.fileno()):
            trio.run(_serve, given)


async def _serve(given: flags.Flags) -> None:
    config = launch.configure(given)
    listeners = await open_listeners(given.host, given.port)
    with launch.open_data(given.data) as store:
        password = given.password or read_password(given.data)
        config = replace(config, key=open_key(given.data), password=password)

        async def invite(ways: launch.WaysIn) -> None:
            say(invitation(given, config, ways, sys.stdout.isatty()))
            await trio.sleep_forever()

        def invite_again(ways: launch.WaysIn) -> None:
            say(f"\n{MOVED}\n{invitation(given, config, ways, sys.stdout.isatty())}")

        await launch.serve(given, config, store, listeners, invite, on_move=invite_again)


def invitation(given: flags.Flags, config: Config, ways: launch.WaysIn, draws: bool) -> str:
    """What the server prints when it is up. With `draws`, that includes the QR code."""
    best, *others = ways.as_typed()
    if not ways.addresses:
        who = "This machine is on no network, so nobody else can come in yet. On it,"
    else:
        who = "On this machine only," if is_loopback(ways.addresses[0]) else "To play, others"
    lines = [f"Donka server {given.name!r} is up. {who} type:", "", f"    donka-client {best}", ""]
    if others:
        lines.append(f"If that does not reach it, try: {', '.join(others)}")
    if ways.urls:
        where = "a phone or a browser" if ways.addresses else "a browser on it"
        lines += [f"From {where}, open:", "", f"    {ways.urls[0]}", ""]
        lines += [qr_code(ways.urls[0]), ""] if draws and ways.addresses else []
    if ways.web_error:
        lines.append(f"Browsers cannot play: {ways.web_error}")
    if ways.needs_password:
        lines.append("They will be asked for the password.")
    elif any(map(is_public_ipv4, ways.addresses[:1])):
        how = command_line(given.data, "password")
        lines.append(f"That address is public, so nobody gets in by it without a password: {how}")
    if config.key:
        lines.append(f"Its key's fingerprint is {tls.shortened(config.key.fingerprint)}.")
    return "\n".join([*lines, f"Games are kept in {given.data}. Ctrl-C stops the server."])
