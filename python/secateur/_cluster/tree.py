"""The top of a game's tree, which the driver of a split solve keeps."""

from dataclasses import dataclass, field
from typing import Any

from .. import _native
from .._games import Game, move_named, moves_by_name
from .._native import WIN, Outcome, Position
from .._searches import Fields, limits
from .._solver import wanted
from .scores import Way
from .slices import can_repeat


@dataclass(eq=False)
class Node:
    path: tuple[str, ...]
    """The names of the moves that lead here."""
    game: Game
    history: list[Game]
    key: _native.Key | None
    lower: int
    upper: int
    is_over: bool
    best_move: str | None = None
    secured: int = -WIN - 1
    """What the best move is proved to get."""
    branches: "list[Branch] | None" = None
    """`None` until it is split."""
    parents: "list[Node]" = field(default_factory=list)
    slices: int = 0
    """How many have ended here."""

    def narrow(self, lower: int, upper: int, move: str | None = None) -> bool:
        """Takes in bounds, and a move that gets the lower one. Returns whether they narrowed."""
        if move is not None and lower > self.secured:
            self.best_move, self.secured = move, lower
        before = self.lower, self.upper
        self.lower, self.upper = max(self.lower, lower), min(self.upper, upper)
        return before != (self.lower, self.upper)


@dataclass(frozen=True)
class Branch:
    name: str
    way: Way
    node: Node
    """The child, or another position that is the same game."""

    def bounds(self) -> tuple[int, int]:
        return self.way.up((self.node.lower, self.node.upper))


class Tree:
    def __init__(self, game: Game, history: list[Game]) -> None:
        self._prober = _native.Solver(1, 1)
        self._by_path: dict[tuple[str, ...], Node] = {}
        self._by_key: dict[_native.Key, Node] = {}
        self._can_repeat = can_repeat(game)
        self._earlier_keys = [_native.key(each) for each in history]
        self.root = self._add((), game, history if self._can_repeat else [])

    def at(self, path: tuple[str, ...]) -> Node:
        known = next(n for n in range(len(path), -1, -1) if path[:n] in self._by_path)
        node = self._by_path[path[:known]]
        for name in path[known:]:
            node = self._child(node, name, move_named(node.game, name))
        return node

    def twin(self, node: Node) -> Node:
        """The node that stands for all with this one's key. Its moves may be a mirror image."""
        return node if node.key is None or self._can_repeat else self._by_key[node.key]

    def learn(self, node: Node, answer: Fields) -> None:
        """Takes in what a slice has found."""
        node.slices += 1
        node.narrow(answer["bounds"][0], answer["bounds"][1], answer["best_move"])
        changed = [node]
        if answer["branches"] is not None:
            self.split(node, [name for name, _ in answer["branches"]])
            for name, bounds in answer["branches"]:
                child = self.twin(self.at((*node.path, name)))
                if bounds is not None and child.narrow(*bounds):
                    changed.append(child)
        self._back_up(changed)

    def split(self, node: Node, order: list[str] | None = None) -> None:
        if node.branches is not None or node.is_over:
            return
        moves, node.branches = moves_by_name(node.game, ranked=True), []
        if order is not None and set(order) != set(moves):
            raise ValueError("a worker or a journal has other legal moves: are the rules the same?")
        for name in order or moves:
            child = self._child(node, name, moves[name])
            way, twin = Way(child.game.to_move() != node.game.to_move()), self.twin(child)
            node.branches.append(Branch(name, way, twin))
            twin.parents.append(node)
        self._back_up([node])

    def _back_up(self, changed: list[Node]) -> None:
        """Minimax, on bounds."""
        waiting = [each for node in changed for each in (*node.parents, node)]
        while waiting:
            node = waiting.pop()
            if node.branches:
                best = max(node.branches, key=lambda branch: branch.bounds()[0])
                upper = max(branch.bounds()[1] for branch in node.branches)
                if node.narrow(best.bounds()[0], upper, best.name):
                    waiting += node.parents

    def _child(self, parent: Node, name: str, move: Any) -> Node:
        path, history = (*parent.path, name), [*parent.history, parent.game]
        return self._by_path.get(path) or self._add(
            path, _native.after(parent.game, move), history if self._can_repeat else []
        )

    def _add(self, path: tuple[str, ...], game: Game, history: list[Game]) -> Node:
        key = _native.key(game)
        if path and self._is_repetition(path, game, key):
            lower, upper, is_over = 0, 0, True
        else:
            # With no nodes to spend, the solver says what the game itself knows.
            _, (lower, upper) = self._prober.solve(
                game, limits(game, None, 0, None, history), wanted(True)
            )
            is_over = game.outcome() is not None
        node = self._by_path[path] = Node(path, game, history, key, lower, upper, is_over)
        if key is not None:
            self._by_key.setdefault(key, node)
        return node

    def _is_repetition(self, path: tuple[str, ...], game: Game, key: _native.Key | None) -> bool:
        if isinstance(game, Position):
            return game.outcome() == Outcome.DRAW
        if not self._can_repeat or game.outcome() is not None:
            return False
        earlier = self._earlier_keys + [self._by_path[path[:n]].key for n in range(len(path))]
        return earlier.count(key) + 1 >= (getattr(game, "drawn_at_occurrence", None) or 2)
