"""Many workers on one core: each job is really run, and its CPU time moves a simulated clock."""

import heapq
import importlib
import itertools
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

# What Dask adds to a job on loopback.
LATENCY = 0.01


class Simulation(Executor):
    """The real driver chooses the jobs, and hears of each when the clock says that it has ended.

    Each worker has a table of its own, and the driver's own time counts too.
    """

    def __init__(self, workers: int) -> None:
        self.now = 0.0
        self._idle = [SimpleNamespace() for _ in range(workers)]
        self._ends: list[tuple[float, int, Future[Any], SimpleNamespace]] = []
        self._order = itertools.count()
        self._driving_since = time.process_time()

    def solve(self, game: Any, **options: Any) -> Any:
        secateur = importlib.import_module("secateur")
        with patch("secateur._cluster.pool.wait", self._wait):
            return secateur.solve(game, executor=self, workers=len(self._idle), **options)

    def submit(self, work: Callable[..., Any], /, *_: Any, **__: Any) -> Future[Any]:
        self._count_driving()
        worker, future = self._idle.pop(0), Future[Any]()
        with patch("secateur._cluster.slices._kept", worker):
            future.set_result(work())
        seconds, self._driving_since = self._lap(), time.process_time()
        heapq.heappush(
            self._ends, (self.now + seconds + LATENCY, next(self._order), future, worker)
        )
        return future

    def _wait(self, *_: Any) -> tuple[set[Future[Any]], None]:
        self._count_driving()
        self.now, done = max(self.now, self._ends[0][0]), set()
        while self._ends and self._ends[0][0] <= self.now:
            _end, _order, future, worker = heapq.heappop(self._ends)
            self._idle.append(worker)
            done.add(future)
        return done, None

    def _count_driving(self) -> None:
        self.now += self._lap()
        self._driving_since = time.process_time()

    def _lap(self) -> float:
        return time.process_time() - self._driving_since
