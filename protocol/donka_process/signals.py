"""Runs a program until it is told to stop."""

import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import trio

Task = Callable[[], Awaitable[object]]


@contextmanager
def stop_signals() -> Iterator[Task]:
    """Gives a task that returns at the first signal. Later ones cannot cut the clean-up short."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` asks to ignore it
        numbers.append(signal.SIGHUP)
    with trio.open_signal_receiver(*numbers) as received:
        yield received.__anext__


async def until_first_ends(*tasks: Task) -> None:
    """Runs the tasks together, and cancels the rest when one returns."""
    async with trio.open_nursery() as nursery:

        async def run(task: Task) -> None:
            await task()
            nursery.cancel_scope.cancel()

        for task in tasks:
            nursery.start_soon(run, task)
