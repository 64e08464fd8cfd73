"""What a worker does with one slice of a split solve."""

from dataclasses import dataclass

from .. import _native
from .._engine import Engine
from .._games import Game, moves_by_name
from .._native import Position, Stop, Way
from .._searches import Fields, limits, read
from .._solver import wanted
from . import tables

# The share of a slice's nodes that goes to ordering the moves of a position that is split.
ORDERING_SHARE = 100


@dataclass(frozen=True)
class Slice:
    """Is this position worth at least `target`? Without one: what is it worth?"""

    path: tuple[str, ...]
    game: Game
    history: list[Game]
    target: int | None
    nodes: int
    time: float | None
    splits: bool
    """Whether to split the position if the nodes run out, rather than go on with it next time."""
    begun_by: str | None
    """The worker whose table holds the last slice's work on it, if this one carries that on."""
    threads: int
    hash_mib: int


def work(job: Slice, run: str, stop: Stop | None) -> Fields:
    """True bounds, and if the nodes ran out, the moves to split at, most promising first."""
    with tables.solver_of(run, job.threads, job.hash_mib) as (solver, worker):
        return _answer(job, solver, worker, stop)


def _answer(job: Slice, solver: _native.Solver, worker: str, stop: Stop | None) -> Fields:
    allowed = limits(job.game, job.time, job.nodes, stop, job.history)
    report, bounds = solver.solve(job.game, allowed, wanted(False, target=job.target))
    fields = read(report, lambda move: _native.move_name(job.game, move))
    answer = {
        "bounds": bounds,
        "best_move": fields["best_move"],
        "hashed_keys": fields["hashed_keys"],
        "nodes": fields["nodes"],
        "seconds": fields["seconds"],
        "worker": worker,
        "branches": None,
    }
    # Where slices do not come back to their worker, carrying on would do the same work again.
    splits = job.splits or job.begun_by not in (None, worker)
    if splits and not fields["exact"] and fields["nodes"] >= job.nodes:
        answer["branches"], nodes = _branches(job, solver, stop)
        answer["nodes"] += nodes
    return answer


def _branches(
    job: Slice, solver: _native.Solver, stop: Stop | None
) -> tuple[list[tuple[str, tuple[int, int] | None]], int]:
    """Each move with the bounds that the slice has left in the table, and the nodes taken."""
    moves, budget = moves_by_name(job.game, ranked=True), job.nodes // ORDERING_SHARE
    names, nodes = list(moves), 0
    if isinstance(job.game, Position) or callable(getattr(job.game, "evaluate", None)):
        found = Engine(hash_mib=min(job.hash_mib, 4)).search(
            job.game, nodes=budget, lines=len(moves), stop=stop, history=job.history
        )
        best = [_native.move_name(job.game, line.best_move) for line in found.lines or []]
        names, nodes = list(dict.fromkeys(best + names)), found.nodes
    # Where positions can repeat, the table holds for one history only.
    if job.target is None or _native.can_repeat(job.game):
        return [(name, None) for name in names], nodes
    branches: list[tuple[str, tuple[int, int] | None]] = []
    for name in names:
        child = _native.after(job.game, moves[name])
        target = Way(job.game, child).target(job.target)
        allowed = limits(child, None, budget // (4 * len(names)), stop, ())
        report, bounds = solver.solve(child, allowed, wanted(False, target=target))
        branches.append((name, bounds))
        nodes += read(report)["nodes"]
    return branches, nodes
