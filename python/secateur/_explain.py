"""Showing a search, and checking an answer against it."""

import json
import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from . import _arguments as arguments
from . import _native
from ._model import Model, native_of
from ._searches import number
from ._trees import Options, number_text, options_of, subject_of, warn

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
    notes: Sequence[str] = field(default=(), repr=False)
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
    """A number, or with more players a list of payoffs."""
    exact: Any
    """The same as a `Fraction`, or `None` if it is not finite or has been rounded."""
    bound: str
    """Whether `value` is exact, or only a bound because of the starting window."""
    best_move: int | str | None
    best_line: list[int] | list[str]
    leaves_total: int | None
    leaves_read: list[int]
    cutoffs: list[dict[str, Any]]
    visits: int
    rules: dict[str, Any]
    notes: list[str]
    """What was guessed at or passed over in reading the tree."""
    proofs: list[str] | None
    steps: list[dict[str, Any]] | None
    """`None` for a long search, unless it was explained with `all_steps=True`."""

    def __init__(self, subject: Any, options: Options) -> None:
        self._subject, self._options = subject, options
        self._native = _native.Explanation(subject, options)

    def render(self, format: str = "text", *, step: int | None = None) -> str:
        """The explanation as "text", "json", "svg", "dot", "tikz", "markdown" or "csv".

        With `step` it is the picture after that many steps.
        """
        format, step = arguments.text("format", format), arguments.whole_or_none("step", step)
        rendered = self._native.render(format, step, self._options["all_steps"])
        if rendered is None:
            in_full = Explanation(self._subject, self._options | {"all_steps": True})
            return in_full.render(format, step=step)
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
        also by its value (9) or its number ("#3"). A part may be text as a student wrote it,
        such as "≥ 17", and what cannot be understood is wrong.

        Args:
            value: The root's value, or its payoffs.
            best_move: A child's name or its index from 0, or a game's move.
            pruned: All that is pruned.
            value_at: The numbers that nodes return.
            alpha_at: Alpha at nodes, as the search leaves them.
            beta_at: Beta at nodes, as the search leaves them.
        """
        if pruned is not None and not isinstance(pruned, Iterable):
            raise TypeError(f"pruned must be a list of nodes, not {pruned!r}")
        pruned_text, pruned = (pruned, None) if isinstance(pruned, str) else (None, pruned)
        given: dict[str, Any] = {
            "value": None if value is None else number_text(value),
            "best_move": None if best_move is None else str(best_move),
            "pruned": None if pruned is None else [_node_text(node) for node in pruned],
            "pruned_text": pruned_text,
        }
        at_nodes = {"value_at": value_at, "alpha_at": alpha_at, "beta_at": beta_at}
        for name, numbers in at_nodes.items():
            given[name] = [(_node_text(at), number_text(n)) for at, n in (numbers or {}).items()]
        text, words = _native.check_answer(self._subject, self._options, given)
        return Marks(**load(text), _words=words)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        fields = load(self.render("json"))
        return fields | {"exact": _fractions(fields["exact"])}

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
        return item | {name: _floats(item[name]) for name in _NUMBERS if name in item}

    fields: dict[str, Any] = json.loads(text, object_hook=with_floats)
    return fields


def _floats(value: Any) -> Any:
    return [number(each) for each in value] if isinstance(value, list) else number(value)


def _fractions(exact: Any) -> Any:
    if isinstance(exact, list):
        return [_fractions(each) for each in exact]
    return None if exact is None else Fraction(exact)


def value_of_another_form(tree: Any, found: Any, window: Any, is_max: bool) -> Any:
    """What `alphabeta` and `minimax` give in place of `found`, which is no number, if anything."""
    if isinstance(tree, str) or (isinstance(found, str) and _is_number(found)):
        return None
    if (isinstance(found, dict) and found is not tree) or hasattr(found, "ndim"):
        kind = type(found).__name__
        warnings.warn(f"this {kind} is taken for a leaf: explain reads it as a node", stacklevel=2)
        return None
    alpha, beta = window or (-math.inf, math.inf)
    try:
        root = None if is_max else "min"
        options = options_of(root=root, cut="ge", fail="soft", alpha=alpha, beta=beta)
        search = Explanation(_native.tree_text(tree), options)
    except (TypeError, ValueError) as error:
        if isinstance(found, dict):
            warnings.warn(f"a dict is taken for a leaf, since it is no tree: {error}", stacklevel=2)
        return None
    if search.visits == 1:
        return None
    for note in search.notes:
        warnings.warn(note, stacklevel=2)
    return search.value


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _node_text(node: Any) -> str:
    if isinstance(node, list | tuple):
        return "/" + "/".join(map(str, node))
    return number_text(node)


def explain(
    tree: Any,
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
    all_steps: bool = False,
    count_leaves: bool = False,
    model: Model | None = None,
    players: int | None = None,
    bounds: tuple[Any, Any] | None = None,
    sum: Any = None,
    negamax: bool = False,
) -> Explanation:
    """Searches a tree, and keeps every step and the reason for every cutoff.

    Whatever is guessed at in reading the tree gives a warning, and is in the result's `notes`.

    Args:
        tree: Nested lists, a dict, objects with a `value` or `children`, the text of a tree in any
            form that the command line reads, or a game.
        algorithm: "minimax", "shallow", "alphabeta", "pvs", "mtdf" or "sss"; with chance
            "expectimax", "star1" or "star2"; with payoffs "maxn", "shallow" or "paranoid". The
            default is "alphabeta", or else the first of these.
        root: Who moves first: "max" or "min". By default as the tree says, or "max".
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
        players: Read each leaf as this many payoffs, one for each player.
        bounds: The least and the most that a leaf can be, for "star1" and "star2".
        sum: The most that a leaf's payoffs sum to, which makes "maxn" prune.
        negamax: Give each node's value, alpha and beta for the player who moves there.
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
        players=players,
        bounds=bounds,
        sum=sum,
        negamax=negamax,
    )
    if native_of(model) is not None:
        options["model"] = model
    explanation = Explanation(subject_of(tree), options)
    warn(explanation._native.notes())
    return explanation
