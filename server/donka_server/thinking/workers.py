"""A few worker processes, which always take the most urgent job first."""

import logging
import math
import os
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

import trio
import trio_parallel  # type: ignore[import-untyped]

from donka_server.thinking import jobs

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_HUNG_AFTER = 30.0


class Urgency(IntEnum):
    MOVE = 0
    HINT = 1
    REVIEW = 2


class WorkerFailed(Exception):
    pass


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    done: trio.Event = field(default_factory=trio.Event)
    result: Any = None
    failure: str | None = None


class Workers:
    def __init__(self, processes: trio_parallel.WorkerContext) -> None:
        self._processes = processes
        self._queues: list[deque[_Job]] = [deque() for _ in Urgency]
        self._idle = trio.lowlevel.ParkingLot()
        self._is_warm = False

    async def run(
        self, urgency: Urgency, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Cancelling withdraws a job that has not begun, and drops the answer of one that has."""
        job = self._submit(urgency, partial(work, *arguments))
        try:
            await job.done.wait()
        except trio.Cancelled:
            with suppress(ValueError):
                self._queues[urgency].remove(job)
            raise
        if job.failure:
            raise WorkerFailed(job.failure)
        return cast(T, job.result)

    def warm_up(self) -> None:
        """Starts a process ahead of need, so that the first move does not wait for one."""
        if not self._is_warm:
            self._submit(Urgency.MOVE, jobs.warm_up)

    def _submit(self, urgency: Urgency, work: Callable[[], Any]) -> _Job:
        job = _Job(work)
        self._queues[urgency].append(job)
        self._idle.unpark_all()
        self._is_warm = True
        return job

    async def serve(self, down_to: Urgency) -> None:
        """Keeps one process busy with jobs that are at least this urgent."""
        while True:
            queue = next(filter(None, self._queues[: down_to + 1]), None)
            if queue is None:
                await self._idle.park()
                continue
            job = queue.popleft()
            try:
                with trio.fail_after(_HUNG_AFTER):
                    job.result = await self._processes.run_sync(job.work, kill_on_cancel=True)
            except Exception as error:  # only its kind is told: its text could show a hand
                job.failure = type(error).__name__
            job.done.set()


@asynccontextmanager
async def open_workers(count: int | None = None) -> AsyncIterator[Workers]:
    """Processes start when they are first needed."""
    count = count or min(os.cpu_count() or 1, 4)
    context = trio_parallel.open_worker_context(
        idle_timeout=math.inf, init=jobs.prepare_worker, grace_period=2.0
    )
    try:
        async with context as processes, trio.open_nursery() as nursery:
            workers = Workers(processes)
            for index in range(count):
                is_kept_for_live_play = index == 0 and count > 1
                nursery.start_soon(
                    workers.serve, Urgency.HINT if is_kept_for_live_play else Urgency.REVIEW
                )
            yield workers
            nursery.cancel_scope.cancel()
    except trio_parallel.BrokenWorkerError:
        logger.info("a worker had ended before the server")
