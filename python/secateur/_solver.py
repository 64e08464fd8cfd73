"""Exact values."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from . import _native
from ._games import Game, Report, Resources, limits, position_of
from ._native import Stop


@dataclass(frozen=True, kw_only=True)
class MoveScore:
    """What one move gets for the side that plays it. The fields are as in `Solution`."""

    move: Any
    outcome: Literal["win", "draw", "loss"] | None
    score: int | None
    lower: int = field(repr=False)
    upper: int = field(repr=False)
    win_in: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution:
    """What the solver proved, for the side to move. All of it is true, even if stopped early."""

    position: str | None
    """A built-in game's position, in its notation."""
    exact: bool
    """Whether all that was asked for was found."""
    outcome: Literal["win", "draw", "loss"] | None
    score: int | None
    """The margin, or 1, 0 or -1 in a game without. `None` if only its bounds are known."""
    lower: int
    upper: int
    win_in: int | None
    """The plies to a win, negative to a loss."""
    best_move: Any
    """A move that gets at least `lower`, or `None`."""
    best_line: list[Any] | None = None
    moves: list[MoveScore] | None = None
    """Every legal move, if asked for."""
    hashed_keys: bool
    """Whether the proof rests on hashed keys, and so has a tiny chance of error."""
    nodes: int
    seconds: float

    def __repr__(self) -> str:
        names = ["outcome", *(["lower", "upper"] if self.score is None else ["score"])]
        names += ["win_in", "best_move", *([] if self.exact else ["exact"]), "nodes"]
        known = [name for name in names if getattr(self, name) is not None]
        return f"Solution({', '.join(f'{name}={getattr(self, name)!r}' for name in known)})"


class Solver:
    """Solves positions, and remembers what it has proved until it is given another game.

    It serves one call at a time. It pickles as its settings, without its table.
    """

    def __init__(self, *, threads: int = 1, table_mib: int = 64) -> None:
        self._resources = Resources(threads, table_mib)
        self._native = _native.Solver(self._resources.threads, self._resources.table_mib)

    def solve(
        self,
        game: Game,
        *,
        time: float | timedelta | None = None,
        nodes: int | None = None,
        stop: Stop | None = None,
        outcome_only: bool = False,
        all_moves: bool = False,
        line: bool = True,
        history: Iterable[Game] = (),
    ) -> Solution:
        """Finds the score, the best move and the best line. See `secateur.solve`."""
        allowed = limits(game, time, nodes, stop, history)
        self._resources.admit(game, self.clear)
        wanted = bool(outcome_only), bool(all_moves), bool(line)
        report = Report(*self._native.solve(game, allowed, *wanted))
        fields = report.fields
        fields["best_move"] = report.move(fields["best_move"])
        if line:
            fields["best_line"] = report.line(fields["best_line"])
        if all_moves:
            moves = (each | {"move": report.move(each["move"])} for each in fields["moves"])
            fields["moves"] = [MoveScore(**each) for each in moves]
        return Solution(position=position_of(game), **fields)

    def clear(self) -> None:
        """Forgets all that it has proved."""
        self._native.clear()

    def __getstate__(self) -> dict[str, int]:
        return {"threads": self._resources.threads, "table_mib": self._resources.table_mib}

    def __setstate__(self, settings: dict[str, int]) -> None:
        Solver.__init__(self, **settings)

    def __repr__(self) -> str:
        return "Solver(threads={threads}, table_mib={table_mib})".format(**self.__getstate__())


def solve(
    game: Game,
    *,
    time: float | timedelta | None = None,
    nodes: int | None = None,
    stop: Stop | None = None,
    outcome_only: bool = False,
    all_moves: bool = False,
    line: bool = True,
    history: Iterable[Game] = (),
    threads: int = 1,
    table_mib: int = 64,
) -> Solution:
    """Finds a position's exact score, its best move and the best line, with a new `Solver`.

    Args:
        game: The position, which is left as it is.
        time: Stop after this many seconds, with true bounds.
        nodes: Stop after this many positions, with true bounds.
        stop: Stop when another thread says so, with true bounds.
        outcome_only: Find only who wins, which is faster.
        all_moves: Solve every legal move too.
        line: Follow the best line past its first move.
        history: The earlier positions of a game written in Python, for the rule on repetition.
        threads: How many threads search a built-in game.
        table_mib: The most memory for remembering positions.
    """
    return Solver(threads=threads, table_mib=table_mib).solve(
        game,
        time=time,
        nodes=nodes,
        stop=stop,
        outcome_only=outcome_only,
        all_moves=all_moves,
        line=line,
        history=history,
    )
