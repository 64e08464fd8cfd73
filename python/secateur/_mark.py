"""Marking a class's answers."""

import json
import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native
from ._exercises import Exercise, Variants
from ._trees import options_of, rendered, warn


@dataclass(frozen=True, kw_only=True)
class MarkSheet:
    """Each student's points, first mistake and convention. It prints as a table."""

    rows: list[dict[str, Any]] = field(repr=False)
    """For each `student`: the `points` for each part, the `total` and the `first_mistake`."""
    notes: list[str]
    """What was guessed at or passed over, in the trees and in the sheet."""
    _formats: dict[str, str] = field(repr=False, compare=False)

    def render(self, format: str = "text") -> str:
        """The marks as "text", "csv", "markdown" or "json"."""
        return rendered(self._formats, format)

    def __str__(self) -> str:
        return self.render().rstrip("\n")


def mark(
    tree: Any,
    answers: str | os.PathLike[str],
    *,
    algorithm: str | None = None,
    root: str | None = None,
    cut: str = "ge",
    fail: str = "soft",
    order: str = "left",
    alpha: float = -math.inf,
    beta: float = math.inf,
    branching: int | Iterable[int] | None = None,
    depth: int | None = None,
    players: int | None = None,
    bounds: tuple[Any, Any] | None = None,
    sum: Any = None,
    negamax: bool = False,
) -> MarkSheet:
    """Marks a spreadsheet of answers, with a row for each student and a point for each part.

    The keyword arguments are those of `explain`.

    Args:
        tree: An `Exercise`, its `Variants`, their text, a `Path` to that, or a tree.
        answers: The path of a CSV file, or its text of several lines.
    """
    if isinstance(tree, Exercise | Variants):
        tree = tree.render("json")
    elif isinstance(tree, os.PathLike):
        tree = _read(tree)
    elif not isinstance(tree, str):
        tree = _native.tree_text(tree)
    text = answers if isinstance(answers, str) and "\n" in answers else _read(answers)
    options = options_of(
        algorithm=algorithm,
        root=root,
        cut=cut,
        fail=fail,
        order=order,
        alpha=alpha,
        beta=beta,
        branching=branching,
        depth=depth,
        players=players,
        bounds=bounds,
        sum=sum,
        negamax=negamax,
    )
    formats, notes = _native.mark(tree, text, options)
    warn(notes)
    rows = [json.loads(line) for line in formats["json"].split("\n") if line]
    return MarkSheet(rows=rows, notes=notes, _formats=formats)


def _read(path: str | os.PathLike[str]) -> str:
    return _native.decode(Path(path).read_bytes())
