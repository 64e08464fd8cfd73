"""What `explain`, `generate` and `compare` have in common."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _arguments as arguments
from . import _native
from ._foreign import playable
from ._games import RULES

Options: TypeAlias = dict[str, Any]
"""How to read and search a tree, as the command line spells it."""


def options_of(
    *,
    algorithm: str = "alphabeta",
    root: str,
    cut: str,
    fail: str,
    order: str = "left",
    alpha: float = -math.inf,
    beta: float = math.inf,
    branching: int | Iterable[int] | None = None,
    depth: int | None = None,
    all_steps: bool = False,
    count_leaves: bool = False,
) -> Options:
    choices = {"algorithm": algorithm, "root": root, "cut": cut, "fail": fail, "order": order}
    return {name: arguments.text(name, choice) for name, choice in choices.items()} | {
        "alpha": number_text(alpha),
        "beta": number_text(beta),
        "branching": levels(branching),
        "depth": arguments.whole_or_none("depth", depth),
        "all_steps": bool(all_steps),
        "count_leaves": bool(count_leaves),
    }


def subject_of(tree: Any) -> Any:
    """The text of a tree, or a game of our own, which the caller cannot change later."""
    if isinstance(tree, str):
        return tree
    tree = playable(tree)
    if any(callable(getattr(tree, name, None)) for name in RULES):
        return _native.copy(tree)
    return _native.tree_text(tree)


def number_text(number: Any) -> str:
    return number if isinstance(number, str) else _native.tree_text(number)


def levels(branching: int | Iterable[int] | None) -> tuple[int, ...]:
    if branching is None:
        return ()
    counts = branching if isinstance(branching, Iterable) else [branching]
    return tuple(arguments.whole("branching", count) for count in counts)
