"""The tables on a worker. Each thread has one at a time, for no longer than its run."""

import threading
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from .. import _native
from . import dask

# A run cannot tell each process of a pool that it has ended, and its driver may die.
IDLE_SECONDS = 30.0


class Kept:
    """The solver that serves one thread for every slice of one run."""

    def __init__(self, run: str, solver: _native.Solver) -> None:
        self.run, self.name = run, uuid.uuid4().hex[:8]
        self.solver: _native.Solver | None = solver
        self.idle_since: float | None = None
        self._is_freed = threading.Event()
        watched = weakref.ref(self), self._is_freed
        threading.Thread(target=_free_once_idle, args=watched, daemon=True).start()

    def free(self) -> None:
        self.solver = None
        self._is_freed.set()

    def __del__(self) -> None:
        self.free()


_mine = threading.local()
_ALL: weakref.WeakSet[Kept] = weakref.WeakSet()
_ALL_LOCK = threading.Lock()


def make_room(hash_mib: int) -> int:
    """Frees this thread's table, and returns the size for its next."""
    _mine.kept = None
    return dask.fitting_mib(hash_mib)


@contextmanager
def solver_of(run: str, threads: int, hash_mib: int) -> Iterator[tuple[_native.Solver, str]]:
    """This thread's solver, and a name that it keeps as long as its table."""
    kept: Kept | None = getattr(_mine, "kept", None)
    solver = kept.solver if kept is not None and kept.run == run else None
    if kept is None or solver is None:
        del kept
        solver = _native.Solver(threads, make_room(hash_mib), is_split=True)
        kept = _mine.kept = Kept(run, solver)
        with _ALL_LOCK:
            _ALL.add(kept)
    kept.idle_since = None
    try:
        yield solver, kept.name
    finally:
        kept.idle_since = monotonic()


def free(run: str) -> None:
    """Frees the tables of a run in this process. One that is in use goes when its slice ends."""
    with _ALL_LOCK:
        ours = [kept for kept in _ALL if kept.run == run]
    for kept in ours:
        kept.free()


def _free_once_idle(watched: weakref.ref[Kept], is_freed: threading.Event) -> None:
    while not is_freed.wait(IDLE_SECONDS / 4) and (kept := watched()) is not None:
        since = kept.idle_since
        if since is not None and monotonic() > since + IDLE_SECONDS:
            kept.free()
        del kept
