"""The loop that does things when their time comes, for a table or for a tournament."""

import logging
import math
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, Protocol

import trio

from donka_protocol.views import Stall
from donka_server.live.interruptions import Interruptions
from donka_server.storage.rows import StorageFailed

logger = logging.getLogger(__name__)

AT_ONCE = -math.inf
RETRY_DELAY = 2.0


class Deadline(NamedTuple):
    at: float
    take: Callable[[], Awaitable[None] | None]


class Schedule(Protocol):
    def steps(self) -> Iterable[Deadline]:
        """Everything that is still to be done. Of two steps with one time, the first goes first."""

    def stalled(self, why: Stall) -> None:
        """A step could not be stored, and will be tried again."""


class Deadlines:
    def __init__(self, name: str, interruptions: Interruptions) -> None:
        self._name, self._interruptions = name, interruptions
        self._life, self._sleep = trio.CancelScope(), trio.CancelScope()

    def wake(self, by: float = AT_ONCE) -> None:
        """Makes the loop look at its schedule again, no later than `by`."""
        self._sleep.deadline = min(self._sleep.deadline, by)

    def stop(self) -> None:
        self._life.cancel()

    async def run(self, schedule: Schedule) -> None:
        with self._life:
            while True:
                try:
                    await self._take_next_step(schedule)
                except StorageFailed as failure:
                    schedule.stalled(failure.stall)
                    await trio.sleep(RETRY_DELAY)
                except Exception:
                    logger.exception("%s failed", self._name)
                    await trio.sleep(RETRY_DELAY)

    async def _take_next_step(self, schedule: Schedule) -> None:
        """The steps are worked out afresh each time, so one that is no longer due is not taken."""
        self._interruptions.check()
        step = min(schedule.steps(), key=lambda step: step.at, default=None)
        if step and step.at <= trio.current_time():
            if under_way := step.take():
                await under_way
            await trio.lowlevel.checkpoint()
        else:
            with trio.CancelScope(deadline=step.at if step else math.inf) as self._sleep:
                await trio.sleep_forever()
