"""What `explain`, `generate`, `compare` and `mark` have in common."""

import math
import warnings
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
    algorithm: str | None = None,
    root: str | None,
    cut: str,
    fail: str,
    order: str = "left",
    alpha: float = -math.inf,
    beta: float = math.inf,
    branching: int | Iterable[int] | None = None,
    depth: int | None = None,
    all_steps: bool = False,
    count_leaves: bool = False,
    players: int | None = None,
    bounds: tuple[Any, Any] | None = None,
    sum: Any = None,
    negamax: bool = False,
) -> Options:
    choices = {"algorithm": "alphabeta", "root": "max", "cut": cut, "fail": fail, "order": order}
    if bounds is not None and (not isinstance(bounds, tuple | list) or len(bounds) != 2):
        raise TypeError(f"bounds must be the least and the most, as (0, 9), not {bounds!r}")
    chosen = {
        "algorithm": algorithm,
        "root": root,
        "bounds": None if bounds is None else "..".join(map(number_text, bounds)),
        "sum": None if sum is None else number_text(sum),
        "negamax": "true" if negamax else None,
    }
    return {name: arguments.text(name, choice) for name, choice in choices.items()} | {
        "alpha": number_text(alpha),
        "beta": number_text(beta),
        "branching": levels(branching),
        "depth": arguments.whole_or_none("depth", depth),
        "all_steps": bool(all_steps),
        "count_leaves": bool(count_leaves),
        "players": arguments.whole_or_none("players", players),
        "chosen": [(k, arguments.text(k, v)) for k, v in chosen.items() if v is not None],
    }


def subject_of(tree: Any) -> Any:
    """The text of a tree, or a game of our own, which the caller cannot change later."""
    if isinstance(tree, str):
        return tree
    tree = playable(tree)
    if any(callable(getattr(tree, name, None)) for name in RULES):
        return _native.copy(tree)
    return _native.tree_text(tree)


def warn(notes: Iterable[str]) -> None:
    """Shows notes to the caller of the function that calls this one."""
    for note in notes:
        warnings.warn(note, stacklevel=3)


def rendered(formats: dict[str, str], format: str) -> str:
    text = formats.get(arguments.text("format", format).strip().lower())
    if text is None:
        raise ValueError(f"format: {format!r} is none of {', '.join(sorted(formats))}")
    return text


def number_text(number: Any) -> str:
    return number if isinstance(number, str) else _native.tree_text(number)


def levels(branching: int | Iterable[int] | None) -> tuple[int, ...]:
    if branching is None:
        return ()
    counts = branching if isinstance(branching, Iterable) else [branching]
    return tuple(arguments.whole("branching", count) for count in counts)
