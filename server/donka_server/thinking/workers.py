"""A few worker processes, shared fairly between moves, hints and reviews."""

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

WORKERS = min(os.cpu_count() or 1, 4)
_HUNG_AFTER = 30.0
# A move gets its full effort after a wait of up to PROMPT, and none after LATE.
PROMPT, LATE = 0.4, 1.0
_BETWEEN_WARNINGS = 60.0
_BETWEEN_LOOKS = 0.1


class Urgency(IntEnum):
    """The kinds of job. When two kinds have had equal time, the one listed first goes first."""

    MOVE = 0
    HINT = 1
    REVIEW = 2


class WorkerFailed(Exception):
    pass


@dataclass(eq=False)
class _Job:
    urgency: Urgency
    work: Callable[..., Any]
    asked_at: float = field(default_factory=trio.current_time)
    done: trio.Event = field(default_factory=trio.Event)
    result: Any = None
    failure: str | None = None


@dataclass
class _Queue:
    jobs: deque[_Job] = field(default_factory=deque)
    served: float = 0.0  # the seconds that its jobs have taken


def effort_after(wait: float) -> float:
    return min(max((LATE - wait) / (LATE - PROMPT), 0.0), 1.0)


class Workers:
    """Runs next the kind of job that has had least time, so that no kind starves another."""

    def __init__(self, processes: trio_parallel.WorkerContext) -> None:
        self._processes = processes
        self._queues = [_Queue() for _ in Urgency]
        self._least_served = 0.0
        self._idle = trio.lowlevel.ParkingLot()
        self._is_warm = False
        self._warned_at = -math.inf

    async def run(
        self, urgency: Urgency, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """A move's `work` is also given an effort from 1 down to 0: the later it begins, the less.

        Cancelling withdraws a job that has not begun, and drops the answer of one that has.
        """
        self._submit(job := _Job(urgency, partial(work, *arguments)))
        try:
            await job.done.wait()
        except trio.Cancelled:
            with suppress(ValueError):
                self._queues[urgency].jobs.remove(job)
            raise
        if job.failure:
            raise WorkerFailed(job.failure)
        return cast(T, job.result)

    def warm_up(self) -> None:
        """Starts a process ahead of need, so that the first move does not wait for one."""
        if not self._is_warm:
            self._submit(_Job(Urgency.HINT, jobs.warm_up))

    async def until_idle(self) -> None:
        while self._processes.statistics().running_workers:
            await trio.sleep(_BETWEEN_LOOKS)

    async def serve(self) -> None:
        """Keeps one process busy."""
        while True:
            waiting = [queue for queue in self._queues if queue.jobs]
            if not waiting:
                await self._idle.park()
                continue
            queue, began = min(waiting, key=lambda queue: queue.served), trio.current_time()
            self._least_served = queue.served
            await self._do(queue.jobs.popleft())
            queue.served += trio.current_time() - began

    def _submit(self, job: _Job) -> None:
        queue = self._queues[job.urgency]
        queue.served = max(queue.served, self._least_served)  # idle time is not saved up
        queue.jobs.append(job)
        self._idle.unpark_all()
        self._is_warm = True

    async def _do(self, job: _Job) -> None:
        work = partial(job.work, self._effort_for(job)) if job.urgency == Urgency.MOVE else job.work
        try:
            with trio.fail_after(_HUNG_AFTER):
                job.result = await self._processes.run_sync(work, kill_on_cancel=True)
        except Exception as error:  # its text could show a hand, so only its type is kept
            job.failure = type(error).__name__
        job.done.set()

    def _effort_for(self, job: _Job) -> float:
        now = trio.current_time()
        effort = effort_after(now - job.asked_at)
        if effort < 1 and now >= self._warned_at + _BETWEEN_WARNINGS:
            self._warned_at = now
            logger.warning("the workers are %.1f s behind: hard thinks less", now - job.asked_at)
        return effort


@asynccontextmanager
async def open_workers(count: int = WORKERS) -> AsyncIterator[Workers]:
    """Processes start when they are first needed."""
    context = trio_parallel.open_worker_context(
        idle_timeout=math.inf, init=jobs.prepare_worker, grace_period=2.0
    )
    try:
        async with context as processes, trio.open_nursery() as nursery:
            workers = Workers(processes)
            for _ in range(count):
                nursery.start_soon(workers.serve)
            yield workers
            nursery.cancel_scope.cancel()
    except trio_parallel.BrokenWorkerError:
        logger.info("a worker had ended before the server")
