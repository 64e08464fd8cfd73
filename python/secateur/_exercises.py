"""Making exercises, and comparing the algorithms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from . import _arguments as arguments
from . import _native
from ._explain import Explanation, load
from ._trees import levels, options_of, rendered, subject_of


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A random tree. It prints as a nested list, and draws itself unsolved in a notebook."""

    tree: Any
    """Nested lists, with dicts for chance nodes and payoffs."""
    seed: int
    """What makes this tree again."""
    rules: dict[str, Any] = field(repr=False)
    _recipe: dict[str, Any] = field(repr=False)

    @property
    def key(self) -> Explanation:
        """The answer key."""
        options = self._recipe["options"]
        chosen = [*options.get("chosen", []), ("algorithm", self.rules["algorithm"])]
        return Explanation(subject_of(self.tree), options | {"chosen": chosen})

    def variants(self, count: int) -> "Variants":
        """This exercise and others of the same kind, all different."""
        recipe = self._recipe | {"count": arguments.whole("count", count)}
        lines = _native.generate(recipe, "json", False).splitlines()
        return Variants(exercises=[_exercise(line, self._recipe) for line in lines], _recipe=recipe)

    def render(self, format: str = "text", *, key: bool = False) -> str:
        """The exercise in a format of `Explanation.render`, and with `key` its answers too."""
        return _native.generate(self._recipe, arguments.text("format", format), bool(key))

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.render("svg")


@dataclass(frozen=True, kw_only=True)
class Variants:
    """Different exercises for a class, numbered from 1. `mark` takes them."""

    exercises: list[Exercise]
    _recipe: dict[str, Any] = field(repr=False)

    def render(self, format: str = "text", *, key: bool = False) -> str:
        """All of them, and with `key` their answers. As "tikz" they are a sheet to print."""
        return _native.generate(self._recipe, arguments.text("format", format), bool(key))

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self.exercises)

    def __len__(self) -> int:
        return len(self.exercises)

    def __str__(self) -> str:
        return self.render().rstrip("\n")


def _exercise(line: str, recipe: dict[str, Any]) -> Exercise:
    try:
        fields = load(line)
    except RecursionError:
        raise ValueError("the tree is too deep for nested lists: lower the depth") from None
    tree, seed, rules = fields["tree"], fields["seed"], fields["rules"]
    return Exercise(tree=tree, seed=seed, rules=rules, _recipe=recipe | {"seed": seed})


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
    pruned: int | None = None,
    chance: bool = False,
    algorithm: str | None = None,
    players: int | None = None,
    bounds: tuple[Any, Any] | None = None,
    sum: Any = None,
    negamax: bool = False,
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
        pruned: Make sure that exactly this many leaves are pruned.
        chance: Give every second level to chance.
        algorithm: As for `explain`.
        players: Give each leaf a payoff for each of this many players.
        bounds: As for `explain`.
        sum: As for `explain`.
        negamax: As for `explain`.
    """
    options = options_of(
        algorithm=algorithm,
        root=root,
        cut=cut,
        fail=fail,
        players=players,
        bounds=bounds,
        sum=sum,
        negamax=negamax,
    )
    recipe = {
        "branching": levels(branching),
        "depth": arguments.whole_or_none("depth", depth),
        "seed": _native.new_seed() if seed is None else arguments.whole("seed", seed),
        "order": arguments.text("order", order),
        "values": None if values is None else _ends(values),
        "deep_cutoff": bool(deep_cutoff),
        "pruned": arguments.whole_or_none("pruned", pruned),
        "chance": bool(chance),
        "options": options,
    }
    return _exercise(_native.generate(recipe, "json", False), recipe)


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
        """The comparison as "text", "json", "svg", "tikz", "markdown" or "csv"."""
        return rendered(self._formats, format)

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
    root: str | None = None,
    cut: str = "ge",
    fail: str = "soft",
    order: str = "left",
    chance: bool = False,
    players: int | None = None,
    bounds: tuple[Any, Any] | None = None,
    sum: Any = None,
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
        chance: Give every second level of the random trees to chance.
        players: As for `explain`, or for random trees as for `generate`.
        bounds: As for `explain`.
        sum: As for `explain`.
    """
    if tree is not None and (trials is not None or seed is not None or chance):
        raise ValueError("trials, seed and chance choose random trees: leave them out, or the tree")
    formats = _native.compare(
        None if tree is None else subject_of(tree),
        options_of(
            root=root,
            cut=cut,
            fail=fail,
            order=order,
            branching=branching,
            depth=depth,
            players=players,
            bounds=bounds,
            sum=sum,
        ),
        arguments.whole_or_none("trials", trials, most=arguments.U32),
        arguments.whole_or_none("seed", seed) or 0,
        arguments.whole_or_none("budget", budget),
        bool(chance),
    )
    return Comparison(**load(formats["json"]), _formats=formats)
