"""An executor, and the jobs that it has been given."""

import itertools
import threading
import uuid
import weakref
from collections.abc import Callable
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, Generic, TypeAlias, TypeVar

from .. import _arguments as arguments
from .._native import Stop, cores
from . import dask

Job = TypeVar("Job")
Work: TypeAlias = Callable[[Job, str, Stop | None], Any]
"""Takes a job, the name of its run, and a stop."""

MAX_WORKERS = 100_000
# A wait without end would not notice a stop, nor on Windows Ctrl-C.
POLL_SECONDS = 0.05
RECOUNT_SECONDS = 5


class Pool(Generic[Job]):
    """Without an executor, it has threads of its own."""

    def __init__(self, executor: Executor | None, workers: int | None) -> None:
        if executor is not None and not isinstance(executor, Executor):
            remedy = ": pass its get_executor()" if hasattr(executor, "get_executor") else ""
            kind = type(executor).__name__
            raise TypeError(f"executor must be a concurrent.futures.Executor, not {kind}{remedy}")
        self._given = arguments.whole_or_none("workers", workers, 1, MAX_WORKERS)
        self._is_own = executor is None
        self._executor = (
            ThreadPoolExecutor(self._given or cores()) if executor is None else executor
        )
        self._client = dask.client_of(self._executor)
        # Only a job in this process can be stopped.
        self._stop = Stop() if isinstance(self._executor, ThreadPoolExecutor) else None
        self._count, self._counted_at = 0, -float("inf")
        self._numbers = itertools.count()
        self.run = uuid.uuid4().hex
        self.running: dict[Future[Any], Job] = {}
        _POOLS.add(self)

    @property
    def workers(self) -> int:
        """How many jobs can run at once. A cluster may grow and shrink."""
        if self._given is None and monotonic() > self._counted_at + RECOUNT_SECONDS:
            self._count, self._counted_at = self._capacity() or cores(), monotonic()
        return self._given or self._count

    @property
    def may_grow(self) -> bool:
        """Whether a backlog may bring more workers, and we would use them."""
        return self._client is not None and self._given is None

    def _capacity(self) -> int:
        """`Executor` has no way to ask, so this looks where the standard pools and Dask keep it."""
        if self._client is not None:
            return sum(self._client.nthreads().values())
        return getattr(self._executor, "_max_workers", 0)

    def submit(self, work: Work[Job], job: Job) -> None:
        # Dask would look for tasks of its own inside arguments, but not inside a function.
        call = partial(_do, job, work, self.run, self._stop, next(self._numbers))
        self.running[self._executor.submit(call)] = job

    def finished(self) -> list[tuple[Job, Future[Any]]]:
        """Waits a moment for jobs to end."""
        done, _ = wait(self.running, POLL_SECONDS, FIRST_COMPLETED)
        if self._stop is not None and self._stop.is_stopped():
            raise CancelledError("Python is shutting down")
        if any(future.cancelled() for future in done):
            raise CancelledError("the executor cancelled a job: is it, or its scheduler, gone?")
        return [(self.running.pop(future), future) for future in [*self.running] if future in done]

    def tell_workers(self, call: Callable[[], None]) -> None:
        """Calls it in this process, and in Dask's. Those of a pool cannot be reached one by one."""
        call()
        if self._client is not None:
            dask.tell_workers(self._client, call)

    def stop(self) -> None:
        if self._stop is not None:
            self._stop.stop()

    def close(self) -> None:
        self.stop()
        for future in self.running:
            future.cancel()
        if self._is_own:
            self._executor.shutdown()


def _do(job: Job, work: Work[Job], run: str, stop: Stop | None, _number: int) -> Any:
    """The number makes each call a new one. Dask answers a repeated call from its memory."""
    return work(job, run, stop)


def _stop_all() -> None:
    for pool in [*_POOLS]:
        pool.stop()


# Python waits for a pool's threads before it runs `atexit`, so a batch that was left unfinished
# would hold up the exit. This is the hook by which `concurrent.futures` itself comes earlier.
_POOLS: weakref.WeakSet[Pool[Any]] = weakref.WeakSet()
with suppress(AttributeError, RuntimeError):
    threading._register_atexit(_stop_all)  # type: ignore[attr-defined]
