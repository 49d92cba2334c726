"""The `donka-web` command."""

import io
import sys
from contextlib import suppress

import trio

from donka_client.ui.glyphs import can_encode
from donka_client.web import launch
from donka_client.web.limits import DEFAULT_PORT
from donka_protocol.text import clean


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        trio.run(_run, launch.parse(sys.argv[1:]))
    except launch.CannotStart as error:
        print(f"donka-web: {clean(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, launch.UsageError) else 1
    except KeyboardInterrupt:  # before it had begun to listen for it
        pass
    return 0


async def _run(given: launch.Flags) -> None:
    async def invite(urls: list[str]) -> None:
        best, *others = urls
        lines = [f"To play on the server at {given.server}, guests open:", "", f"    {best}", ""]
        code = launch.qr_code(best)
        if sys.stdout.isatty() and can_encode(code, sys.stdout.encoding):
            lines += [code, ""]
        if others:
            lines.append(f"If that does not reach it, try: {', '.join(others)}")
        lines.append("Browsers' connections are not encrypted. Ctrl-C stops this.")
        with suppress(OSError):  # nobody is reading
            print("\n".join(lines), flush=True)
        await trio.sleep_forever()

    listeners = await launch.listen(given.host, DEFAULT_PORT if given.port is None else given.port)
    await launch.serve(given, listeners, invite)
