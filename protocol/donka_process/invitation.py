"""What the server and `donka-web` both need to invite people, on a machine that may move."""

import io
from collections.abc import AsyncIterator
from contextlib import suppress

import trio

from donka_protocol.addresses import reachable_addresses, with_port

WATCH_INTERVAL = 3.0
MOVED = "This machine's addresses have changed."


async def moves(bound: list[str], known: list[str]) -> AsyncIterator[list[str]]:
    """Gives `reachable_addresses` whenever they have changed, from `known` at first."""
    while True:
        await trio.sleep(WATCH_INTERVAL)
        latest = known
        with suppress(OSError):  # with no file to spare, the system cannot be asked
            latest = await trio.to_thread.run_sync(reachable_addresses, bound)
        if latest != known:
            yield (known := latest)


def page_urls(addresses: list[str], port: int, given: object = None) -> list[str]:
    """Where the page for browsers is. The owner's `--url`, if `given`, comes first."""
    urls = [f"http://{with_port(each, port)}/" for each in addresses]
    return [str(given), *urls] if given else urls


def qr_code(url: str) -> str:
    """Draws the code for a terminal. It sets the colours, since a camera needs dark on light."""
    import segno  # imported late: it is slow, and a game alone never needs it

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in drawing.getvalue().splitlines())
