"""Which leaves to ask about, and in which order."""

import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from .nodes import Node


class Question(NamedTuple):
    """Is this leaf worth at least `target`? Without one: what is it worth?"""

    node: Node
    target: int | None
    need: float
    """The chance that the answer matters."""

    def name(self) -> tuple[tuple[str, ...], int | None]:
        return self.node.path, self.target


def leaves(root: Node, target: int, most: int) -> Iterator[Question]:
    """The questions that may decide whether `root` reaches `target`, the surest to matter first.

    A move matters only if all before it fail, and that grows likelier with each one that has. So
    the first question is the one that alpha-beta would ask next. Then come the younger brothers of
    moves that have failed, and only then guesses. A cutoff ends all the questions below it.
    Of each position it looks at no more than the `most` first moves that are still open.
    """
    order, seen = itertools.count(0, -1), set()
    waiting = [(-1.0, 0, root, target, 0.5)]
    while waiting:
        # `need` is minus the chance that the answer matters, and `doubt` the chance that it is no.
        need, _, node, target, doubt = heapq.heappop(waiting)
        if (node, target) in seen:
            continue
        seen.add((node, target))
        if node.branches is None:
            yield Question(node, target, -need)
            continue
        branches, failed = node.branches.hopeful(target, most)
        # The move that did best against an easier target goes first.
        if node.best_move is not None and node.secured >= target - 2:
            best = node.branches[node.best_move]
            if best.bounds()[1] >= target:
                branches = [best, *(each for each in branches if each is not best)]
        hope = (1 - min(max(doubt, 0.15), 0.85)) / 2 ** min(failed, 20)
        for branch in branches:
            below = branch.way.target(target), hope if branch.way.turns else 1 - hope
            heapq.heappush(waiting, (need, next(order), branch.node, *below))
            need, hope = need * (1 - hope), hope / 2
