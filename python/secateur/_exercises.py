"""Making exercises, and comparing the algorithms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _arguments as arguments
from . import _native
from ._explain import Explanation, load
from ._trees import levels, options_of, subject_of


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A random tree. It prints as a nested list, and draws itself unsolved in a notebook."""

    tree: Any
    """Nested lists."""
    seed: int
    """What makes this tree again."""
    rules: dict[str, Any] = field(repr=False)
    _recipe: dict[str, Any] = field(repr=False)

    @property
    def key(self) -> Explanation:
        """The answer key."""
        return Explanation(subject_of(self.tree), self._recipe["options"])

    def render(self, format: str = "text", *, key: bool = False) -> str:
        """The exercise in a format of `Explanation.render`, and with `key` its answers too."""
        return _native.generate(self._recipe, arguments.text("format", format), bool(key))

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.render("svg")


def generate(
    branching: int | Iterable[int] = 2,
    depth: int | None = None,
    *,
    seed: int | None = None,
    order: str = "random",
    values: tuple[int, int] | None = None,
    deep_cutoff: bool = False,
    root: str = "max",
    cut: str = "ge",
    fail: str = "soft",
) -> Exercise:
    """Makes an exercise: a random tree with its answer key.

    Args:
        branching: The number of children, at every level or at each from the root down.
        depth: The number of levels: as many as `branching` lists, or 4.
        seed: Which tree to make: by default a new one.
        order: With "best" alpha-beta reads the fewest leaves, and with "worst" all.
        values: Draw leaves from the first to the second inclusive. By default all are different.
        deep_cutoff: Make sure of a deep cutoff that skips something.
        root: As for `explain`.
        cut: As for `explain`.
        fail: As for `explain`.
    """
    recipe = {
        "branching": levels(branching),
        "depth": arguments.whole_or_none("depth", depth),
        "seed": _native.new_seed() if seed is None else arguments.whole("seed", seed),
        "order": arguments.text("order", order),
        "values": None if values is None else _ends(values),
        "deep_cutoff": bool(deep_cutoff),
        "options": options_of(root=root, cut=cut, fail=fail),
    }
    try:
        fields = load(_native.generate(recipe, "json", False))
    except RecursionError:
        raise ValueError("the tree is too deep for nested lists: lower the depth") from None
    return Exercise(tree=fields["tree"], seed=fields["seed"], rules=fields["rules"], _recipe=recipe)


def _ends(values: Any) -> tuple[int, int]:
    if not isinstance(values, tuple | list) or len(values) != 2:
        raise TypeError(f"values must be the lowest and the highest, as (0, 9), not {values!r}")
    low, high = (arguments.whole("values", end, -(2**63), 2**63 - 1) for end in values)
    return low, high


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How many leaves each algorithm and ordering reads. It prints, and plots in a notebook."""

    title: str
    rules: dict[str, Any] = field(repr=False)
    algorithms: list[dict[str, Any]] = field(repr=False)
    """For each `algorithm`: the `leaves` read and the `visits`, the `value` and `best_move`."""
    depths: list[int]
    series: list[dict[str, Any]] = field(repr=False)
    """For each ordering: its `name`, the `leaves` at each depth and the `depth_on_budget`."""
    budget: int = field(repr=False)
    horizon: list[dict[str, Any]] = field(repr=False)
    """How the answer changes with the depth."""
    notes: list[str] = field(repr=False)
    _formats: dict[str, str] = field(repr=False, compare=False)

    def render(self, format: str = "text") -> str:
        """The comparison as "text", "json", "svg", "markdown" or "csv"."""
        rendered = self._formats.get(arguments.text("format", format).strip().lower())
        if rendered is None:
            raise ValueError(f"format: {format!r} is none of {', '.join(sorted(self._formats))}")
        return rendered

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.render("svg")


def compare(
    tree: Any = None,
    *,
    branching: int | Iterable[int] | None = None,
    depth: int | None = None,
    trials: int | None = None,
    seed: int | None = None,
    budget: int | None = None,
    root: str = "max",
    cut: str = "ge",
    fail: str = "soft",
    order: str = "left",
) -> Comparison:
    """Compares the algorithms and orderings on a tree, a game or random trees.

    Args:
        tree: As for `explain`. Without one, `branching` and `depth` shape the random trees.
        branching: As for `explain`.
        depth: As for `explain`.
        trials: How many random trees to average over: 200, or fewer large ones.
        seed: Which random trees to take.
        budget: Show the depth reached on this many leaves.
        root: As for `explain`.
        cut: As for `explain`.
        fail: As for `explain`.
        order: As for `explain`.
    """
    if tree is not None and (trials is not None or seed is not None):
        raise ValueError("trials and seed choose random trees: leave them out, or the tree")
    formats = _native.compare(
        None if tree is None else subject_of(tree),
        options_of(root=root, cut=cut, fail=fail, order=order, branching=branching, depth=depth),
        arguments.whole_or_none("trials", trials, most=arguments.U32),
        arguments.whole_or_none("seed", seed) or 0,
        arguments.whole_or_none("budget", budget),
    )
    return Comparison(**load(formats["json"]), _formats=formats)
