"""Solving and searching many positions."""

import os
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from datetime import timedelta
from typing import Any

from .. import _arguments as arguments
from .._database import Database
from .._engine import Analysis, Engine, Rivals, analysis_of
from .._games import AnyGame
from .._model import Model, digest
from .._progress import Progress, Report, Reporter
from .._searches import Fields
from .._solver import Solution, Solver, solution_of
from .batch import Batch
from .chunks import Chunk, Failure
from .journal import Journal
from .ledger import Ledger
from .pool import Pool


def solve_many(
    games: Iterable[AnyGame | tuple[str, str]],
    executor: Executor | None = None,
    journal: str | os.PathLike[str] | None = None,
    *,
    workers: int | None = None,
    progress: Report[Progress] = False,
    time: float | timedelta | None = None,
    nodes: int | None = None,
    outcome_only: bool = False,
    all_moves: bool = False,
    best_line: bool = True,
    threads: int = 1,
    hash_mib: int = 64,
    database: Database | None = None,
) -> Generator[Solution | Failure, None, None]:
    """Yields for each position, in order, what `solve` gives for it, or else a `Failure`.

    The other keywords are those of `solve`, and hold for each position.

    Args:
        games: Any iterable of games, or of the `(name, position)` of built-in ones.
        executor: Runs the work: a pool of threads or processes, or Dask's `client.get_executor()`.
            By default there is a thread for each core.
        journal: A SQLite file that keeps the results, so that the same call carries on.
        workers: How many positions are solved at once: by default as the executor has room for.
        progress: `True` to print it, or a function that is given a `Progress` after each chunk.
    """
    options = {
        "time": arguments.seconds(time),
        "nodes": arguments.whole_or_none("nodes", nodes),
        "outcome_only": bool(outcome_only),
        "all_moves": bool(all_moves),
        "best_line": bool(best_line),
    }
    solver = Solver(threads=threads, hash_mib=hash_mib, database=database)
    return _begun(_run(games, solver, options, executor, journal, workers, progress))


def search_many(
    games: Iterable[AnyGame | tuple[str, str]],
    executor: Executor | None = None,
    journal: str | os.PathLike[str] | None = None,
    *,
    workers: int | None = None,
    progress: Report[Progress] = False,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | timedelta | None = None,
    lines: int | None = None,
    level: int = 10,
    seed: int | None = None,
    lossy: bool = True,
    without: str | Iterable[str] = (),
    rivals: Rivals | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    model: Model | None = None,
    database: Database | None = None,
) -> Generator[Analysis | Failure, None, None]:
    """Yields for each position, in order, what `search` gives for it, or else a `Failure`.

    The first five arguments are those of `solve_many`. The others are those of `search`, and hold
    for each position.
    """
    engine = Engine(
        depth=depth,
        nodes=nodes,
        time=time,
        level=level,
        seed=seed,
        lossy=lossy,
        without=without,
        rivals=rivals,
        threads=threads,
        hash_mib=hash_mib,
        model=model,
        database=database,
    )
    options = {"lines": arguments.whole_or_none("lines", lines, least=1)}
    return _begun(_run(games, engine, options, executor, journal, workers, progress))


def _begun(results: Generator[Any, None, None]) -> Generator[Any, None, None]:
    """Bad arguments are refused at the call, and not at the first result."""
    next(results)
    return results


def _run(
    games: Iterable[Any],
    searcher: Solver | Engine,
    options: Fields,
    executor: Executor | None,
    journal: str | os.PathLike[str] | None,
    workers: int | None,
    progress: Report[Progress],
) -> Generator[Any, None, None]:
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise TypeError(f"games must be a list or other iterable of games, not {games!r}")
    with ExitStack() as stack:
        reporter = stack.enter_context(closing(Reporter(progress)))
        pool = stack.enter_context(closing(Pool[Chunk](executor, workers)))
        ledger = None
        if journal is not None:
            opened = stack.enter_context(closing(Journal(journal, _job(searcher, options))))
            ledger = Ledger(opened, solution_of if isinstance(searcher, Solver) else analysis_of)
        batch = Batch(games, searcher, options, pool, ledger, reporter)
        yield None
        yield from batch.results()


def _job(searcher: Solver | Engine, options: Fields) -> Fields:
    """A run may carry on with other threads and tables, but must ask the same."""
    job = {"work": "solve_many" if isinstance(searcher, Solver) else "search_many"}
    settings: Fields = searcher.__getstate__() | options
    if "model" in settings:
        settings["model"] = digest(settings["model"])
    if "database" in settings:
        settings["database"] = repr(settings["database"])
    return job | {name: settings[name] for name in settings if name not in ("threads", "hash_mib")}
