"""Having a learner's games played in other processes."""

import importlib
import importlib.util
import multiprocessing
import pickle
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait as readable
from time import sleep
from typing import Any, TypeAlias

from . import _native
from ._cluster.pool import POLL_SECONDS, Pool
from ._engine import search
from ._games import Game
from ._native import Stop

Task: TypeAlias = tuple[_native.Model, _native.Model | None, int, int]
Harvest: TypeAlias = tuple[int, int, bytes]
Length: TypeAlias = tuple[float | None, int | None]
"""A run's limits in seconds and in games."""

NOTHING: Harvest = 0, 0, b""
# Each worker has two courts, so that its next task is on the way while it plays.
COURTS_EACH = 2
MOST_COURTS = 512
TASK_SECONDS = 0.2
POSITIONS_ALONE = 500
CTRL_C_SECONDS = 1.0


@dataclass(frozen=True)
class Abroad:
    """What `learn.rs` takes."""

    courts: list[Callable[[Task, Stop], Harvest]]
    plays_too: bool
    task_positions: int


class RemoteTraceback(Exception):
    """Stands as the cause of an exception from another process."""


@contextmanager
def on_executor(game: Game, executor: Any, length: Length) -> Iterator[Abroad]:
    if not isinstance(executor, Executor) and hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    pool = Pool[Task](executor, None)
    courts = min(COURTS_EACH * pool.workers, MOST_COURTS)
    positions = _task_positions(game, length, courts)
    yield Abroad([partial(_submit, executor, game)] * courts, False, positions)


def _submit(executor: Executor, game: Game, task: Task, stop: Stop) -> Harvest:
    # Dask would look for tasks of its own inside arguments, but not inside a function.
    future = executor.submit(partial(_practise, game, task))
    while not wait([future], POLL_SECONDS).done and not future.cancelled():
        if stop.is_stopped():
            future.cancel()
            return NOTHING
    try:
        return _taken(future.result())
    except (KeyboardInterrupt, BrokenExecutor):
        # Ctrl-C reaches a local pool's workers too, perhaps before the learner has heard of it.
        for _ in range(round(CTRL_C_SECONDS / POLL_SECONDS)):
            if stop.is_stopped():
                return NOTHING
            sleep(POLL_SECONDS)
        raise


@contextmanager
def on_processes(game: Game, threads: int, length: Length = (None, None)) -> Iterator[Abroad]:
    """The trainer's own process is one of the `threads`."""
    if threads == 1:
        # Nothing that is timed may bear on the model.
        yield Abroad([], True, POSITIONS_ALONE)
        return
    # A fork needs no pickle, so it takes any game, as from a notebook, and a script needs no guard.
    forks = sys.platform == "linux"
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    positions = _task_positions(game, length, COURTS_EACH * threads)
    given = game if forks else _pickled(game)
    courts: list[Callable[[Task, Stop], Harvest]] = []
    ours: list[Any] = []
    with ExitStack() as stack:
        for _ in range(threads - 1):
            near, far = zip(*(context.Pipe() for _ in range(COURTS_EACH)), strict=True)
            ours += map(stack.enter_context, near)
            worker = context.Process(target=_serve, args=(given, far, ours * forks), daemon=True)
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
            for end in far:
                end.close()
            courts += (partial(_ask, worker, end) for end in near)
        yield Abroad(courts, True, positions)


def _pickled(game: Game) -> bytes:
    """Only cloudpickle can send a class that the other process cannot import."""
    module = "cloudpickle" if importlib.util.find_spec("cloudpickle") else "pickle"
    return bytes(importlib.import_module(module).dumps(game))


def _ask(worker: Any, pipe: Any, task: Task, stop: Stop) -> Harvest:
    try:
        pipe.send(task)
        while not pipe.poll(POLL_SECONDS):
            if stop.is_stopped():
                # Its other court may be stuck in sending.
                worker.kill()
                return NOTHING
        answer = pipe.recv()
    except (EOFError, OSError) as error:
        if stop.is_stopped():
            return NOTHING
        raise ChildProcessError("a process that played the learner's games has died") from error
    return _taken(answer)


def _serve(given: Game | bytes, pipes: list[Any], inherited: list[Any]) -> None:
    """Ends when the learner's process does, which closes the pipes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for end in inherited:
        end.close()
    game = pickle.loads(given) if type(given) is bytes else given
    with suppress(EOFError, OSError):
        while True:
            ready: list[Any] = readable(pipes)
            for pipe in ready:
                pipe.send(_practise(game, pipe.recv()))


def _practise(game: Any, task: Task) -> Harvest | tuple[Exception, str]:
    """An exception comes with its traceback, and as one that can be unpickled."""
    try:
        return _native.practise(game, task)
    except Exception as error:
        where = "".join(traceback.format_exception(error))
        try:
            return pickle.loads(pickle.dumps(error)), where
        except Exception:
            return RuntimeError(repr(error)), where


def _taken(answer: Harvest | tuple[Exception, str]) -> Harvest:
    if len(answer) == 2:
        raise answer[0] from RemoteTraceback(f"\n{answer[1]}")
    return answer


def _task_positions(game: Game, length: Length, courts: int) -> int:
    """Enough to be worth the journey, but in a short run the model must stay fresh."""
    time, games = length
    seconds = TASK_SECONDS if time is None else min(TASK_SECONDS, time / 100)
    # A position costs a node for each of its moves.
    found = search(game, depth=4, time=0.02, hash_mib=1)
    moves = 1 if found.best_move is None else sum(1 for _ in _native.copy(game).moves())
    positions = round(seconds * found.nodes / max(found.seconds, 1e-4) / moves)
    return max(1, min(positions, positions if games is None else games // courts))
