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

_HUNG_AFTER = 30.0
# A job that can be hurried gets its full effort after a wait of up to PROMPT, and none after LATE.
PROMPT, LATE = 0.4, 1.0
_BETWEEN_WARNINGS = 60.0


class Urgency(IntEnum):
    """The kinds of job. When two kinds have had equal time, the one listed first goes first."""

    MOVE = 0
    HINT = 1
    REVIEW = 2


class WorkerFailed(Exception):
    pass


@dataclass(eq=False)
class _Job:
    work: Callable[..., Any]
    can_hurry: bool = False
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

    def __init__(
        self, processes: trio_parallel.WorkerContext, giving_way_to: "Workers | None" = None
    ) -> None:
        self._processes, self._giving_way_to = processes, giving_way_to
        self._under_way = 0
        self._job_ended = trio.lowlevel.ParkingLot()
        self._queues = [_Queue() for _ in Urgency]
        self._least_served = 0.0
        self._idle = trio.lowlevel.ParkingLot()
        self._is_warm = False
        self._warned_at = -math.inf

    async def run(
        self, urgency: Urgency, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Cancelling withdraws a job that has not begun, and drops the answer of one that has."""
        if self._giving_way_to:
            await self._giving_way_to.until_idle()
        return cast(T, await self._answer(urgency, _Job(partial(work, *arguments))))

    async def run_promptly(
        self, urgency: Urgency, work: Callable[[*Arguments, float], T], *arguments: *Arguments
    ) -> T:
        """Also gives `work` an effort from 1 down to 0: the longer it has waited, the less."""
        job = _Job(partial(cast(Callable[..., T], work), *arguments), can_hurry=True)
        return cast(T, await self._answer(urgency, job))

    def warm_up(self) -> None:
        """Starts a process ahead of need, so that the first move does not wait for one."""
        if not self._is_warm:
            self._submit(Urgency.MOVE, _Job(jobs.warm_up))

    async def until_idle(self) -> None:
        while self._under_way or any(queue.jobs for queue in self._queues):
            await self._job_ended.park()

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

    async def _answer(self, urgency: Urgency, job: _Job) -> Any:
        self._submit(urgency, job)
        try:
            await job.done.wait()
        except trio.Cancelled:
            with suppress(ValueError):
                self._queues[urgency].jobs.remove(job)
            raise
        if job.failure:
            raise WorkerFailed(job.failure)
        return job.result

    def _submit(self, urgency: Urgency, job: _Job) -> None:
        queue = self._queues[urgency]
        queue.served = max(queue.served, self._least_served)  # idle time is not saved up
        queue.jobs.append(job)
        self._idle.unpark_all()
        self._is_warm = True

    async def _do(self, job: _Job) -> None:
        work = partial(job.work, self._effort_for(job)) if job.can_hurry else job.work
        self._under_way += 1
        try:
            with trio.fail_after(_HUNG_AFTER):
                job.result = await self._processes.run_sync(work, kill_on_cancel=True)
        except Exception as error:  # its text could show a hand, so only its type is kept
            job.failure = type(error).__name__
        self._under_way -= 1
        job.done.set()
        self._job_ended.unpark_all()

    def _effort_for(self, job: _Job) -> float:
        now = trio.current_time()
        effort = effort_after(now - job.asked_at)
        if effort < 1 and now >= self._warned_at + _BETWEEN_WARNINGS:
            self._warned_at = now
            logger.warning("the workers are %.1f s behind: hard thinks less", now - job.asked_at)
        return effort


@asynccontextmanager
async def open_workers(
    count: int | None = None, giving_way_to: Workers | None = None
) -> AsyncIterator[Workers]:
    """Processes start when they are first needed. Those that give way to others stop when idle."""
    niceness, idle_timeout = (19, 60.0) if giving_way_to else (5, math.inf)
    count = count or min(os.cpu_count() or 1, 4)
    context = trio_parallel.open_worker_context(
        idle_timeout=idle_timeout, init=partial(jobs.prepare_worker, niceness), grace_period=2.0
    )
    try:
        async with context as processes, trio.open_nursery() as nursery:
            workers = Workers(processes, giving_way_to)
            for _ in range(count):
                nursery.start_soon(workers.serve)
            yield workers
            nursery.cancel_scope.cancel()
    except trio_parallel.BrokenWorkerError:
        logger.info("a worker had ended before the server")
