"""Showing a search, and checking an answer against it."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from . import _arguments as arguments
from . import _native
from ._model import Model, native_of
from ._searches import number
from ._trees import Options, number_text, options_of, subject_of

_NUMBERS = ("value", "alpha", "beta")


@dataclass(frozen=True, kw_only=True)
class Marks:
    """What is right and wrong in an answer. It is true if all is right, and prints the reasons."""

    right: bool
    findings: list[dict[str, Any]]
    """For each part: the `part`, whether it is `right`, its `node` and the `reason`."""
    convention: dict[str, Any] | None = field(repr=False)
    """The nearest other rules under which a wrong answer is wholly right."""
    rules: dict[str, Any] = field(repr=False)
    _words: str = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return self._words.rstrip("\n")


class Explanation:
    """What a search did, and why. It prints as text, and draws itself in a notebook.

    Its attributes are the fields of the command line's JSON. A node is the list of child indices
    that leads to it, and leaves are numbered from 0.
    """

    value: Any
    bound: str
    """Whether `value` is exact, or only a bound because of the starting window."""
    best_move: int | str | None
    best_line: list[int] | list[str]
    leaves_total: int | None
    leaves_read: list[int]
    cutoffs: list[dict[str, Any]]
    visits: int
    rules: dict[str, Any]
    proofs: list[str] | None
    steps: list[dict[str, Any]] | None
    """`None` for a long search, unless it was explained with `all_steps=True`."""

    def __init__(self, subject: Any, options: Options) -> None:
        self._subject, self._options = subject, options
        self._native = _native.Explanation(subject, options)

    def render(self, format: str = "text") -> str:
        """The explanation as "text", "json", "svg", "dot", "markdown" or "csv"."""
        rendered = self._native.render(arguments.text("format", format), self._options["all_steps"])
        if rendered is None:
            return Explanation(self._subject, self._options | {"all_steps": True}).render(format)
        return rendered

    def check(
        self,
        *,
        value: Any = None,
        best_move: Any = None,
        pruned: Iterable[Any] | None = None,
        value_at: Mapping[Any, Any] | None = None,
        alpha_at: Mapping[Any, Any] | None = None,
        beta_at: Mapping[Any, Any] | None = None,
    ) -> Marks:
        """Marks a student's answer, in as many parts as are given.

        A node is given by its name ("C"), the edge to it ("C-G") or its path ((1, 1)), and a leaf
        also by its value (9) or its number ("#3").

        Args:
            value: The root's value.
            best_move: A child's name or its index from 0, or a game's move.
            pruned: All that is pruned.
            value_at: The numbers that nodes return.
            alpha_at: Alpha at nodes, as the search leaves them.
            beta_at: Beta at nodes, as the search leaves them.
        """
        if isinstance(pruned, str):
            pruned = pruned.split(",")
        elif pruned is not None and not isinstance(pruned, Iterable):
            raise TypeError(f"pruned must be a list of nodes, not {pruned!r}")
        given: dict[str, Any] = {
            "value": None if value is None else number_text(value),
            "best_move": None if best_move is None else str(best_move),
            "pruned": None if pruned is None else [_node_text(node) for node in pruned],
        }
        at_nodes = {"value_at": value_at, "alpha_at": alpha_at, "beta_at": beta_at}
        for name, numbers in at_nodes.items():
            given[name] = [(_node_text(at), number_text(n)) for at, n in (numbers or {}).items()]
        text, words = _native.check_answer(self._subject, self._options, given)
        return Marks(**load(text), _words=words)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return load(self.render("json"))

    def __getattr__(self, name: str) -> Any:
        # A large search is turned into Python objects only if they are wanted.
        if name not in Explanation.__annotations__:
            raise AttributeError(f"an Explanation has no attribute {name!r}")
        return self._fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Explanation.__annotations__]

    def __getstate__(self) -> dict[str, Any]:
        return {"subject": self._subject, "options": self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Explanation.__init__(self, state["subject"], state["options"])

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        bound = "" if self.bound == "exact" else f"bound={self.bound!r}, "
        counts = f"{len(self.leaves_read)} leaves read, {len(self.cutoffs)} cutoffs"
        return f"<Explanation value={self.value!r}, {bound}best_move={self.best_move!r}, {counts}>"

    def _repr_svg_(self) -> str:
        return self.render("svg")


def load(text: str) -> dict[str, Any]:
    """Reads JSON about a tree, with floats for its infinities."""

    def with_floats(item: dict[str, Any]) -> dict[str, Any]:
        return item | {name: number(item[name]) for name in _NUMBERS if name in item}

    fields: dict[str, Any] = json.loads(text, object_hook=with_floats)
    return fields


def _node_text(node: Any) -> str:
    if isinstance(node, list | tuple):
        return "/" + "/".join(map(str, node))
    return number_text(node)


def explain(
    tree: Any,
    *,
    algorithm: str = "alphabeta",
    root: str = "max",
    cut: str = "ge",
    fail: str = "soft",
    order: str = "left",
    alpha: float = -math.inf,
    beta: float = math.inf,
    branching: int | Iterable[int] | None = None,
    depth: int | None = None,
    all_steps: bool = False,
    count_leaves: bool = False,
    model: Model | None = None,
) -> Explanation:
    """Searches a tree, and keeps every step and the reason for every cutoff.

    Args:
        tree: Nested lists, a dict, objects with a `value` or `children`, the text of a tree in any
            form that the command line reads, or a game.
        algorithm: "minimax", "shallow", "alphabeta", "pvs", "mtdf" or "sss".
        root: Who moves first: "max" or "min".
        cut: Stop a node when alpha >= beta ("ge"), or only when alpha > beta ("gt").
        fail: From outside its window a node returns its best value ("soft") or the edge ("hard").
        order: The order of children: "left", "right", "best", "worst" or "estimate".
        alpha: The lower end of the starting window.
        beta: The upper end of the starting window.
        branching: Group a row of leaves by this many children, at every level or at each.
        depth: Stop after this many moves: by default at a tree's end, or after 3 in a game.
        all_steps: List every step, also of a long search.
        count_leaves: Count all the leaves of a game's tree, which takes as long as minimax.
        model: Judge a game's leaves by this model from `learn`, as leads in Elo.
    """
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
        all_steps=all_steps,
        count_leaves=count_leaves,
    )
    if native_of(model) is not None:
        options["model"] = model
    return Explanation(subject_of(tree), options)
