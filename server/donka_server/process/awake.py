"""Keeps the machine from going to sleep while people are playing on it."""

import logging
import threading
from collections.abc import Callable

import trio

from donka_server.storage.disk import Disk

logger = logging.getLogger(__name__)

CHECK_INTERVAL = 20.0
QUIET_AFTER = 15 * 60.0
"""People are playing until nothing has been stored for this long. Connections would be a poor
sign: a phone drops its own whenever it locks, and a forgotten terminal keeps one for ever."""


async def stay_awake_during_play(disk: Disk) -> None:
    """Runs as long as the server."""
    while True:
        await _until_a_change(disk)
        is_quiet = threading.Event()
        threading.Thread(target=_stay_awake, args=(is_quiet.wait,), daemon=True).start()
        try:
            with trio.move_on_after(QUIET_AFTER) as playing:
                while True:
                    await _until_a_change(disk)
                    playing.relative_deadline = QUIET_AFTER
        finally:
            is_quiet.set()


async def _until_a_change(disk: Disk) -> None:
    changes = disk.changes
    while disk.changes == changes:
        await trio.sleep(CHECK_INTERVAL)


def _stay_awake(until: Callable[[], object]) -> None:
    """This has a thread of its own, because wakepy blocks while it talks to the system."""
    from wakepy import keep  # imported late: it is slow, and a game alone never needs it

    with keep.running(on_fail="pass"):  # a machine with no desktop has no way, and does not sleep
        until()
