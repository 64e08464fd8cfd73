"""Plain UCT: one random game from each new leaf, and the most visited move."""

import math
import random
import time
from typing import Any

from plain_games import Grid

CURIOSITY = 0.7
"""The constant of UCB1, for points from 0 to 1."""


class Node:
    __slots__ = ("children", "games", "move", "mover", "points", "untried")

    def __init__(self, move: Any, mover: int) -> None:
        self.move, self.mover = move, mover
        self.games, self.points = 0, 0.0
        self.children: list[Node] = []
        self.untried: list[Any] | None = None


def choose(root: Grid, seconds: float, rng: random.Random) -> Any:
    deadline, top = time.perf_counter() + seconds, Node(None, 0)
    while not top.children or time.perf_counter() < deadline:
        game = root.copy()
        descent = descend(top, game, rng)
        while (outcome := game.outcome()) is None:
            game.play(rng.choice(game.moves()))
        winner = outcome.winner
        for node in descent:
            node.games += 1
            node.points += 0.5 if winner is None else winner == node.mover
    return max(top.children, key=lambda child: child.games).move


def descend(node: Node, game: Grid, rng: random.Random) -> list[Node]:
    """Plays down the tree, and adds a leaf to it."""
    descent = [node]
    while game.outcome() is None:
        if node.untried is None:
            node.untried = game.moves()
            rng.shuffle(node.untried)
        if node.untried:
            leaf = Node(node.untried.pop(), game.to_move())
            node.children.append(leaf)
            game.play(leaf.move)
            return [*descent, leaf]
        node = most_promising(node)
        game.play(node.move)
        descent.append(node)
    return descent


def most_promising(node: Node) -> Node:
    spread = CURIOSITY * math.sqrt(math.log(node.games))
    return max(
        node.children, key=lambda child: child.points / child.games + spread / child.games**0.5
    )
