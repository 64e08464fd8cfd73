"""Solving one position, here or on many machines."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor
from datetime import timedelta

from ._cluster.split import solve_split
from ._database import Database
from ._foreign import playable
from ._games import AnyGame
from ._model import Model
from ._native import Stop
from ._progress import Progress, Report
from ._searches import Resources, limits
from ._solver import Solution, Solver, wanted


def solve(
    game: AnyGame,
    *,
    time: float | timedelta | None = None,
    nodes: int | None = None,
    stop: Stop | None = None,
    outcome_only: bool = False,
    all_moves: bool = False,
    best_line: bool = True,
    history: Iterable[AnyGame] = (),
    threads: int = 1,
    hash_mib: int = 64,
    model: Model | None = None,
    database: Database | None = None,
    executor: Executor | None = None,
    journal: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    slice_nodes: int | None = None,
    progress: Report[Progress] = False,
) -> Solution:
    """Finds a position's exact score, its best move and the best line, with a new `Solver`.

    With an `executor` or a `journal`, it splits the position into jobs.

    Args:
        game: The position, which is left as it is.
        time: Stop after this many seconds, with true bounds.
        nodes: Stop after this many positions, with true bounds.
        stop: Stop when another thread says so, with true bounds.
        outcome_only: Find only who wins, which is faster.
        all_moves: Solve every legal move too.
        best_line: Follow the best line past its first move.
        history: The earlier positions of a game written in Python, for the rule on repetition.
        threads: How many threads search a built-in game, in each job.
        hash_mib: The most memory for remembering positions, on each worker.
        model: Order moves by this model from `learn` too. It never changes a score.
        database: Look positions up in this database or book. It never changes a score.
        executor: Runs the jobs: a pool of threads or processes, or Dask's `client.get_executor()`.
        journal: A SQLite file that keeps each job's answer, so that the same call carries on.
        workers: How many jobs run at once: by default as many as the executor has room for.
        slice_nodes: The most positions in a job: by default about half a second's worth.
        progress: `True` to print it, or a function that is given a `Progress` several times a
            second, or after each job.
    """
    if executor is not None or journal is not None:
        if model is not None or database is not None:
            aid = "database" if model is None else "model"
            raise ValueError(
                f"a solve with a {aid} cannot be split: leave out executor and journal"
            )
        game = playable(game)
        return solve_split(
            game,
            limits(game, time, nodes, stop, history),
            wanted(outcome_only, all_moves, best_line),
            Resources(threads, hash_mib),
            executor=executor,
            journal=journal,
            workers=workers,
            slice_nodes=slice_nodes,
            progress=progress,
        )
    if workers is not None or slice_nodes is not None:
        raise ValueError("workers and slice_nodes need an executor or a journal")
    return Solver(threads=threads, hash_mib=hash_mib, model=model, database=database).solve(
        game,
        time=time,
        nodes=nodes,
        stop=stop,
        outcome_only=outcome_only,
        all_moves=all_moves,
        best_line=best_line,
        history=history,
        progress=progress,
    )
