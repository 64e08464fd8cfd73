"""Handing out a batch in chunks, and putting its results back in order."""

import math
import pickle
from collections import deque
from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, CancelledError, Future
from typing import Any

from .._engine import Engine
from .._progress import Progress, Reporter
from .._searches import Fields
from .._solver import Solver
from .chunks import Chunk, Item, work
from .ledger import Ledger
from .pool import Pool

# A chunk is to take this long: much longer than sending it does.
CHUNK_SECONDS = 1.0
LARGEST_CHUNK = 500
# For each worker, the most positions that are read ahead of the results. It bounds the memory.
READ_AHEAD = 2_000
# Dask's `adapt` wants a worker for each 5 s of work that it has been given. With this much waiting
# for each worker, a cluster that may grow doubles.
BACKLOG_SECONDS, MOST_CHUNKS = 12.0, 64
# So many more may be read for that: several seconds of all that one driver can hand out.
BACKLOG_POSITIONS = 100_000


class Batch:
    def __init__(
        self,
        games: Iterable[Any],
        searcher: Solver | Engine,
        options: Fields,
        pool: Pool[Chunk],
        ledger: Ledger | None,
        reporter: Reporter[Progress],
    ) -> None:
        self._total = len(games) if isinstance(games, Sized) else None
        self._input: Iterator[Any] | None = iter(games)
        self._input_error: Exception | None = None
        self._searcher, self._options = searcher, options
        self._pool, self._ledger, self._reporter = pool, ledger, reporter
        self._waiting: deque[Item] = deque()
        self._suspects: deque[Item] = deque()
        """Those of a chunk that the executor failed on. They go out again one by one."""
        self._warned: set[int] = set()
        self._results: dict[int, Any] = {}
        self._recent: deque[tuple[int, float]] = deque(maxlen=8)
        self._chunk_size = 1
        self._read = self._given = self._nodes = 0

    def results(self) -> Iterator[Any]:
        while self._input is not None or self._given < self._read:
            done = self._done()
            self._hand_out()
            if self._given not in self._results:
                for chunk, future in self._pool.finished():
                    self._take_in(chunk, future)
            if self._ledger is not None:
                self._ledger.write()
            if self._done() > done:
                self._reporter.tell(self._progress)
            while self._given in self._results:
                self._given += 1
                yield self._results.pop(self._given - 1)
        if self._input_error is not None:
            raise self._input_error

    def _hand_out(self) -> None:
        most = self._chunks_each() * self._pool.workers
        while len(self._pool.running) < most and (items := self._next_chunk()):
            chunk = Chunk(self._searcher, self._options, items)
            try:
                self._pool.submit(work, chunk)
            except (pickle.PicklingError, TypeError, AttributeError) as error:
                self._blame(chunk, error)

    def _chunks_each(self) -> int:
        """Each worker has at least a second chunk waiting, so that it need not wait for us."""
        if not self._pool.may_grow or not self._recent:
            return 2
        seconds = self._chunk_size * self._seconds_each()
        return max(2, min(math.ceil(BACKLOG_SECONDS / seconds), MOST_CHUNKS))

    def _seconds_each(self) -> float:
        """The last few chunks together give the pace, since positions differ widely."""
        count, seconds = sum(n for n, _ in self._recent), sum(s for _, s in self._recent)
        return max(seconds, 1e-6) / count

    def _next_chunk(self) -> list[Item]:
        if self._suspects:
            return [self._suspects.popleft()]
        most = self._given + READ_AHEAD * self._pool.workers
        most += BACKLOG_POSITIONS if self._pool.may_grow else 0
        shares = 4 * self._pool.workers
        while (
            (len(self._waiting) < shares * self._chunk_size or self._is_behind_journal())
            and self._read < most
            and self._read_one()
        ):
            pass
        # Towards the end of the input the chunks shrink, so that all workers finish together.
        share = math.ceil(len(self._waiting) / shares)
        return [self._waiting.popleft() for _ in range(min(self._chunk_size, share))]

    def _is_behind_journal(self) -> bool:
        """Until we have read as far as the last run did, no result can be saved."""
        return self._ledger is not None and not self._ledger.has_matched()

    def _read_one(self) -> bool:
        if self._input is None:
            return False
        try:
            item = Item(self._read, next(self._input))
        except Exception as error:
            # The results so far come before an error in the input.
            self._input_error = None if isinstance(error, StopIteration) else error
            self._input = None
            return False
        self._read += 1
        failure = None
        try:
            item = item.copy()
        except Exception as error:
            item, failure = Item(item.number, None), item.failure(error)
        if self._ledger is not None and (known := self._ledger.look_up(item)) is not None:
            self._keep(item, known)
        elif failure is not None:
            self._settle(item, failure)
        else:
            self._waiting.append(item)
        return True

    def _take_in(self, chunk: Chunk, future: Future[Any]) -> None:
        try:
            results, seconds = future.result()
        except (BrokenExecutor, CancelledError):
            raise
        except Exception as error:
            self._blame(chunk, error)
            return
        for item, result in zip(chunk.items, results, strict=False):
            self._settle(item, result)
        self._waiting.extendleft(reversed(chunk.items[len(results) :]))
        self._recent.append((len(results), seconds))
        fitting = int(CHUNK_SECONDS / self._seconds_each())
        self._chunk_size = max(1, min(fitting, 2 * self._chunk_size, LARGEST_CHUNK))

    def _blame(self, chunk: Chunk, error: Exception) -> None:
        """A position that cannot be sent, or that kills its worker, must fail alone.

        Each gets a second chance, since Dask blames all that was waiting on a worker that died.
        """
        for item in chunk.items:
            if item.number in self._warned:
                self._settle(item, item.failure(error))
            else:
                self._warned.add(item.number)
                self._suspects.append(item)

    def _settle(self, item: Item, result: Any) -> None:
        self._warned.discard(item.number)
        if self._ledger is not None:
            self._ledger.note(item, result)
        self._keep(item, result)

    def _keep(self, item: Item, result: Any) -> None:
        self._results[item.number] = result
        self._nodes += result.nodes if result.error is None else 0

    def _done(self) -> int:
        return self._given + len(self._results)

    def _progress(self) -> Progress:
        seconds = self._reporter.seconds()
        return Progress(done=self._done(), total=self._total, nodes=self._nodes, seconds=seconds)
