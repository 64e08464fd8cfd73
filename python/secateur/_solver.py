"""Exact values."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any, ClassVar, Literal

from . import _native
from ._database import Database, admit, native_database
from ._games import AnyGame, Game, position_of
from ._model import Model, native_of
from ._native import Stop
from ._progress import Progress, Report, Reporter
from ._searches import Fields, Resources, limits, read, with_numbers


@dataclass(frozen=True, kw_only=True)
class MoveScore:
    """What one move gets for the side that plays it. The fields are as in `Solution`."""

    move: Any
    outcome: Literal["win", "draw", "loss"] | None
    score: float | None
    lower: float = field(repr=False)
    upper: float = field(repr=False)
    win_in: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution:
    """What the solver proved, for the side to move. All of it is true, even if stopped early."""

    position: str | None
    """A built-in game's position, in its notation."""
    exact: bool
    """Whether all that was asked for was found."""
    outcome: Literal["win", "draw", "loss"] | None
    """`None` unless it is known, and with chance or more players."""
    score: float | None
    """The margin, or 1, 0 or -1 in a game without, as an int. `None` if only its bounds are known.

    With chance or more players it is the expected payoff, and player 0's where chance is to move.
    """
    lower: float
    upper: float
    winning_chance: float | None = None
    """In a game of two with chance that is always won or lost, the probability of a win."""
    win_in: int | None
    """The plies to a win, negative to a loss."""
    best_move: Any
    """A move that gets at least `lower`, or `None`."""
    best_line: list[Any] | None = None
    moves: list[MoveScore] | None = None
    """Every legal move, if asked for."""
    advice: tuple[Literal["key", "memory", "board", "symmetry"], ...] = ()
    """If it was stopped, what would make it faster, the most useful first."""
    hashed_keys: bool
    """Whether the proof rests on hashed keys, and so has a tiny chance of error."""
    nodes: int
    seconds: float
    error: ClassVar[None] = None
    """Tells it from a `Failure` among the results of `solve_many`."""

    def __repr__(self) -> str:
        names = ["outcome", *(["lower", "upper"] if self.score is None else ["score"])]
        names += [
            "winning_chance",
            "win_in",
            "best_move",
            *([] if self.exact else ["exact"]),
            "nodes",
        ]
        names += ["advice"] if self.advice else []
        known = [name for name in names if getattr(self, name) is not None]
        return f"Solution({', '.join(f'{name}={getattr(self, name)!r}' for name in known)})"


def solution_of(game: Game, fields: Fields) -> Solution:
    with_scores = partial(with_numbers, is_expected=fields.pop("is_expected", False))
    moves = fields.get("moves") and [MoveScore(**with_scores(each)) for each in fields["moves"]]
    advice = tuple(fields.get("advice", ()))
    ours: Fields = {"position": position_of(game), "moves": moves, "advice": advice}
    return Solution(**with_scores(fields) | ours)


def wanted(
    outcome_only: bool, all_moves: bool = False, best_line: bool = False, target: int | None = None
) -> Fields:
    return {
        "outcome_only": bool(outcome_only),
        "all_moves": bool(all_moves),
        "best_line": bool(best_line),
        "target": target,
    }


class Solver:
    """Solves positions, and remembers what it has proved until it is given another game.

    It serves one call at a time. It pickles as its settings, without its table.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mib: int = 64,
        model: Model | None = None,
        database: Database | None = None,
    ) -> None:
        self._resources = Resources(threads, hash_mib)
        threads, hash_mib = self._resources.threads, self._resources.hash_mib
        self._native = _native.Solver(
            threads, hash_mib, native_of(model), native_database(database)
        )
        self._settings: Fields = {"threads": threads, "hash_mib": hash_mib}
        if model is not None:
            self._settings["model"] = model
        if database is not None:
            self._settings["database"] = database

    def solve(
        self,
        game: AnyGame,
        *,
        time: float | timedelta | None = None,
        nodes: int | None = None,
        stop: Stop | None = None,
        outcome_only: bool = False,
        all_moves: bool = False,
        best_line: bool = True,
        history: Iterable[AnyGame] = (),
        progress: Report[Progress] = False,
    ) -> Solution:
        """Finds the score, the best move and the best line. See `secateur.solve`."""
        game = self._resources.admit(game, self.clear)
        admit(self._settings.get("database"), game)
        allowed = limits(game, time, nodes, stop, history)
        asked = wanted(outcome_only, all_moves, best_line)
        with closing(Reporter(progress)) as reporter:

            def hear(lower: int, upper: int, nodes: int, left: int | None) -> None:
                time = reporter.seconds()
                now = Progress(
                    done=0, nodes=nodes, seconds=time, lower=lower, upper=upper, nodes_left=left
                )
                reporter.tell(lambda: now)

            report, _ = self._native.solve(game, allowed, asked, hear if reporter else None)
        return solution_of(game, read(report))

    def clear(self) -> None:
        """Forgets all that it has proved and learned."""
        self._native.clear()

    def __getstate__(self) -> Fields:
        return dict(self._settings)

    def __setstate__(self, settings: Fields) -> None:
        Solver.__init__(self, **settings)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self._settings.items())
        return f"Solver({settings})"
