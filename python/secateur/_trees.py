"""What `explain`, `generate` and `compare` have in common."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from . import _arguments as arguments
from . import _native
from ._games import RULES


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to read and search a tree, as the command line spells it."""

    algorithm: str = "alphabeta"
    root: str
    cut: str
    fail: str
    order: str = "left"
    alpha: str = str(-math.inf)
    beta: str = str(math.inf)
    branching: tuple[int, ...] = ()
    depth: int | None = None
    steps: bool = False
    count_leaves: bool = False

    def __post_init__(self) -> None:
        for each in fields(self):
            if each.type is str:
                arguments.text(each.name, getattr(self, each.name))


def subject_of(tree: Any) -> Any:
    """The text of a tree, or a game of our own, which the caller cannot change later."""
    if isinstance(tree, str):
        return tree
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
