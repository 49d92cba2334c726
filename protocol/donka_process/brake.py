"""The brake on guessing a password."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import trio


class Brake:
    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._queues: WeakValueDictionary[str, trio.Lock] = WeakValueDictionary()
        self._barred_until: dict[str, float] = {}

    @asynccontextmanager
    async def turn(self, guesser: str) -> AsyncIterator[None]:
        """Lets `guesser` make one try at a time, however many connections they use.

        If the body raises, their next try waits for the pause. So it does if the body is
        cancelled, or hanging up before the answer would get round the brake.
        """
        async with self._queues.setdefault(guesser, trio.Lock()):
            if guesser in self._barred_until:
                await trio.sleep_until(self._barred_until[guesser])
            try:
                yield
            except BaseException:
                self._bar(guesser)
                raise

    def _bar(self, guesser: str) -> None:
        now, barred = trio.current_time(), self._barred_until
        barred.pop(guesser, None)
        while barred and barred[oldest := next(iter(barred))] <= now:
            del barred[oldest]
        barred[guesser] = now + self._pause
