"""The top of a game's tree, which the driver of a split solve keeps."""

from typing import Any

from .. import _native
from .._games import Game, move_named, moves_by_name
from .._native import Past, Way
from .._searches import Fields, limits
from .._solver import wanted
from .nodes import Branch, Branches, Node


class Tree:
    def __init__(self, game: Game, history: list[Game]) -> None:
        self._prober = _native.Solver(1, 1, is_split=True)
        self._by_path: dict[tuple[str, ...], Node] = {}
        self._by_key: dict[_native.Key, Node] = {}
        self._can_repeat = _native.can_repeat(game)
        history = history if self._can_repeat else []
        self.root = self._add((), game, history, Past().then(history))

    def at(self, path: tuple[str, ...]) -> Node:
        known = next(n for n in range(len(path), -1, -1) if path[:n] in self._by_path)
        node = self._by_path[path[:known]]
        for name in path[known:]:
            node = self._child(node, name, move_named(node.game, name))
        return node

    def twin(self, node: Node) -> Node:
        """The node that stands for all with this one's key. Its moves may be a mirror image."""
        return node if node.key is None else self._by_key[node.key]

    def learn(self, node: Node, answer: Fields) -> None:
        """Takes in what a slice has found."""
        node.slices += 1
        node.narrow(answer["bounds"][0], answer["bounds"][1], answer["best_move"])
        if answer["branches"] is not None:
            self.split(node, [name for name, _ in answer["branches"]])
            for name, bounds in answer["branches"]:
                child = self.twin(self.at((*node.path, name)))
                if bounds is not None and child.narrow(*bounds):
                    child.back_up()
        node.back_up()

    def split(self, node: Node, order: list[str] | None = None) -> None:
        if node.branches is not None or node.is_over:
            return
        moves, branches = moves_by_name(node.game, ranked=True), []
        if order is not None and set(order) != set(moves):
            raise ValueError("a worker or a journal has other legal moves: are the rules the same?")
        if not moves:
            raise ValueError("a position has no moves and no outcome")
        for name in order or moves:
            child = self._child(node, name, moves[name])
            branches.append(Branch(name, Way(node.game, child.game), self.twin(child)))
        node.branches = Branches(branches)
        for branch in branches:
            branch.node.parents.append((node, branch))
            node.take_from(branch)
        node.back_up()

    def _child(self, parent: Node, name: str, move: Any) -> Node:
        path = (*parent.path, name)
        history = [*parent.history, parent.game] if self._can_repeat else []
        return self._by_path.get(path) or self._add(
            path, _native.after(parent.game, move), history, parent.past
        )

    def _add(self, path: tuple[str, ...], game: Game, history: list[Game], past: Past) -> Node:
        if self._can_repeat and path and past.draws(game):
            lower, upper, is_over = 0, 0, True
        else:
            # With no nodes to spend, the solver says what the game itself knows.
            _, (lower, upper) = self._prober.solve(
                game, limits(game, None, 0, None, history), wanted(True)
            )
            is_over = game.outcome() is not None
        past, key = (
            (past.then([game]), None) if self._can_repeat else (past, _native.shared_key(game))
        )
        node = self._by_path[path] = Node(path, game, history, past, key, lower, upper, is_over)
        if key is not None:
            self._by_key.setdefault(key, node)
        return node
