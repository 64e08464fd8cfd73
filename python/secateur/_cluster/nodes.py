"""The nodes of a split solve, and how bounds pass between them.

Scores are the whole numbers of `python/src/scores.rs`, of which only the order counts here.
"""

import heapq
import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from .. import _native
from .._games import Game
from .._native import WIN, Past, Way
from .._searches import Fields


def known_of(game: Game, lower: int, upper: int) -> Fields:
    """The fields of a solution that its bounds decide."""
    fields: Fields = json.loads(_native.known(game, lower, upper))
    return fields


@dataclass(eq=False)
class Node:
    path: tuple[str, ...]
    """The names of the moves that lead here."""
    game: Game
    history: list[Game]
    past: Past
    """The history and the game, as the rule on repetition knows them."""
    key: _native.Key | None
    lower: int
    upper: int
    is_over: bool
    best_move: str | None = None
    secured: int = -WIN - 1
    """What the best move is proved to get."""
    branches: "Branches | None" = None
    """`None` until it is split."""
    parents: "list[tuple[Node, Branch]]" = field(default_factory=list)
    """Each with its move to here."""
    slices: int = 0
    """How many have ended here."""

    def narrow(self, lower: int, upper: int, move: str | None = None) -> bool:
        """Takes in bounds, and a move that gets the lower one. Returns whether they narrowed."""
        if move is not None and lower > self.secured:
            self.best_move, self.secured = move, lower
        before = self.lower, self.upper
        self.lower, self.upper = max(self.lower, lower), min(self.upper, upper)
        return before != (self.lower, self.upper)

    def take_from(self, branch: "Branch") -> bool:
        """Minimax on bounds, after those of one move have narrowed."""
        assert self.branches is not None
        return self.narrow(branch.bounds()[0], self.branches.upper(), branch.name)

    def back_up(self) -> None:
        """Passes its bounds to all that lies above."""
        waiting = [*self.parents]
        while waiting:
            parent, branch = waiting.pop()
            if parent.take_from(branch):
                waiting += parent.parents


@dataclass(frozen=True)
class Branch:
    name: str
    way: Way
    node: Node
    """The child, or another position that is the same game."""

    def bounds(self) -> tuple[int, int]:
        return self.way.up(self.node.lower, self.node.upper)


class Branches:
    """A node's moves, most promising first.

    There may be thousands, so an answer about one must not cost a pass over all. Bounds only
    narrow, and so what was noted of a move needs checking only when that move comes to the top.
    """

    def __init__(self, branches: list[Branch]) -> None:
        self._by_name = {branch.name: branch for branch in branches}
        self._by_upper = sorted((-branch.bounds()[1], branch.name) for branch in branches)
        self._hopeful: dict[int, list[Branch]] = {}
        """For each target, the moves that may reach it, the first one last."""

    def __iter__(self) -> Iterator[Branch]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Branch:
        return self._by_name[name]

    def upper(self) -> int:
        while True:
            noted, name = self._by_upper[0]
            upper = self[name].bounds()[1]
            if upper == -noted:
                return upper
            heapq.heapreplace(self._by_upper, (-upper, name))

    def hopeful(self, target: int, most: int) -> tuple[list[Branch], int]:
        """The first few moves that may reach `target`, and how many have been seen to fail."""
        if target not in self._hopeful:
            self._hopeful[target] = [each for each in self if each.bounds()[1] >= target][::-1]
        waiting, found = self._hopeful[target], list[Branch]()
        while waiting and len(found) < most:
            if (branch := waiting.pop()).bounds()[1] >= target:
                found.append(branch)
        waiting += reversed(found)
        return found, len(self._by_name) - len(waiting)
