"""Solving one position with many workers."""

import os
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from functools import partial

from .. import _arguments as arguments
from .. import _native
from .._games import Game, line_named, moves_by_name
from .._native import Way
from .._progress import Progress, Report, Reporter
from .._searches import Fields, Resources, convert_moves
from .._solver import Solution, solution_of
from . import tables
from .driver import Driver, Spent
from .journal import Journal, fingerprint
from .nodes import Node, known_of
from .pool import Pool
from .slices import Slice
from .tree import Tree


def solve_split(
    game: Game,
    limits: Fields,
    wanted: Fields,
    resources: Resources,
    *,
    executor: Executor | None,
    journal: str | os.PathLike[str] | None,
    workers: int | None,
    slice_nodes: int | None,
    progress: Report[Progress],
) -> Solution:
    game, history = _native.copy(game), [_native.copy(each) for each in limits["history"]]
    resources.admit(game)
    slice_nodes = arguments.whole_or_none("slice_nodes", slice_nodes, least=1)
    with ExitStack() as stack:
        reporter = stack.enter_context(closing(Reporter(progress)))
        # For a journal alone, one worker does it with the fewest nodes.
        workers = 1 if executor is None and workers is None else workers
        pool = Pool[Slice](executor, workers)
        stack.callback(pool.tell_workers, partial(tables.free, pool.run))
        stack.callback(pool.close)
        opened = None
        if journal is not None:
            job = {"work": "solve", "position": fingerprint(game)}
            earlier = {"history": [fingerprint(each) for each in history]}
            opened = stack.enter_context(closing(Journal(journal, job | earlier)))
        tree = Tree(game, history)
        driver = Driver(tree, limits, resources, slice_nodes, pool, opened, reporter)
        fields = _prove(driver, wanted) | {"seconds": reporter.seconds()}
    return solution_of(game, convert_moves(fields, lambda line: line_named(game, line)))


def _prove(driver: Driver, wanted: Fields) -> Fields:
    """The fields of the solution, with moves by their names."""
    tree, root, is_exact = driver.tree, driver.tree.root, False
    line: list[str] = []
    with suppress(Spent):
        driver.try_whole(root)
        driver.settle(root, wanted["outcome_only"])
        driver.find_move(root)
        if wanted["best_line"] and not wanted["outcome_only"]:
            _follow(driver, root, line)
        if wanted["all_moves"]:
            tree.split(root)
            for branch in root.branches or []:
                driver.settle(branch.node, wanted["outcome_only"])
        is_exact = True
    best_move = root.best_move if root.secured >= root.lower else None
    first = [] if best_move is None else [best_move]
    return known_of(root.game, root.lower, root.upper) | {
        "exact": is_exact,
        "best_move": best_move,
        "best_line": (line or first) if wanted["best_line"] else None,
        "moves": _move_scores(tree) if wanted["all_moves"] else None,
        "hashed_keys": driver.hashed_keys,
        "nodes": driver.nodes,
    }


def _follow(driver: Driver, node: Node, line: list[str]) -> None:
    """Follows best play to the end of the game. Each score on the way is known already."""
    tree = driver.tree
    while node.best_move is not None and node.secured >= node.lower:
        line.append(node.best_move)
        child = tree.at((*node.path, node.best_move))
        if child.is_over:
            return
        child.narrow(*Way(node.game, child.game).down(node.lower, node.lower))
        if tree.twin(child).branches is not None:
            tree.split(child)
        driver.find_move(child)
        node = child


def _move_scores(tree: Tree) -> list[Fields]:
    root = tree.root
    tree.split(root)
    bounds = {branch.name: branch.bounds() for branch in root.branches or []}
    return [
        known_of(root.game, bounds[name][0], min(bounds[name][1], root.upper)) | {"move": name}
        for name in moves_by_name(root.game)
    ]
