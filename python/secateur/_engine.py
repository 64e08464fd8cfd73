"""The best move within a budget."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any, ClassVar, Literal

from . import _arguments as arguments
from . import _native
from ._database import Database, admit, native_database
from ._games import AnyGame, Game, position_of
from ._model import Model, native_of
from ._native import Stop
from ._progress import Report, Reporter
from ._searches import Fields, Resources, limits, read, with_numbers

Basis = Literal["proof", "evaluation", "model", "playouts", "lookahead"]
Rivals = Literal["maxn", "paranoid", "best-reply"]


@dataclass(frozen=True, kw_only=True)
class Line:
    """A move, the play expected after it, and what that is worth to the side to move."""

    best_move: Any
    score: float
    win_in: int | None
    line: list[Any]


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What the engine makes of a position, for the side to move."""

    position: str | None = field(repr=False)
    """A built-in game's position, in its notation."""
    best_move: Any
    """The move to play. `None` only if the game is over, or chance is to move."""
    score: float
    """The estimate, or with `win_in` the margin of the win or loss, or 1 or -1 without one.

    With chance or more players it is the expected payoff, and player 0's where chance is to move.
    """
    win_in: int | None
    """The plies to a win, negative to a loss. A win that the engine claims is real."""
    line: list[Any] = field(repr=False)
    lines: list[Line] | None = field(default=None, repr=False)
    """The best few moves, if asked for."""
    proved: bool = field(repr=False)
    """Whether a deeper search would change nothing."""
    basis: Basis | None = field(default=None, repr=False, compare=False)
    """What the score rests on. `None` only in a result that an earlier release stored."""
    depth: int
    nodes: int
    seconds: float = field(repr=False)
    error: ClassVar[None] = None
    """Tells it from a `Failure` among the results of `search_many`."""


def analysis_of(game: Game, fields: Fields) -> Analysis:
    with_score = partial(with_numbers, is_expected=fields.pop("is_expected", False))
    lines = fields.get("lines") and [Line(**with_score(each)) for each in fields["lines"]]
    ours: Fields = {"position": position_of(game), "lines": lines}
    return Analysis(**with_score(fields) | ours)


class Engine:
    """Finds best moves, and keeps what it learns until it is given another game.

    Its `depth`, `nodes` and `time` hold for each search that gives no limit itself, as in a match.
    See `secateur.search` for the settings. It serves one call at a time, and pickles as its
    settings, without its table.
    """

    def __init__(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | timedelta | None = None,
        level: int = 10,
        seed: int | None = None,
        lossy: bool = True,
        without: str | Iterable[str] = (),
        rivals: Rivals | None = None,
        threads: int = 1,
        hash_mib: int = 64,
        model: Model | None = None,
        database: Database | None = None,
    ) -> None:
        names = without.split(",") if isinstance(without, str) else without
        self._resources = Resources(threads, hash_mib)
        self._limits: dict[str, Any] = {
            "depth": arguments.whole_or_none("depth", depth, most=arguments.U32),
            "nodes": arguments.whole_or_none("nodes", nodes),
            "time": arguments.seconds(time),
        }
        self._settings: dict[str, Any] = {
            "level": arguments.whole("level", level, most=arguments.U32),
            "seed": arguments.whole_or_none("seed", seed),
            "lossy": bool(lossy),
            "without": [arguments.text("a technique", name) for name in names],
            "threads": self._resources.threads,
            "hash_mib": self._resources.hash_mib,
        }
        self._native = _native.Engine(
            **self._settings,
            rivals=None if rivals is None else arguments.text("rivals", rivals),
            model=native_of(model),
            database=native_database(database),
        )
        if rivals is not None:
            self._settings["rivals"] = rivals
        if model is not None:
            self._settings["model"] = model
        if database is not None:
            self._settings["database"] = database

    def search(
        self,
        game: AnyGame,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | timedelta | None = None,
        stop: Stop | None = None,
        lines: int | None = None,
        history: Iterable[AnyGame] = (),
        clock: arguments.Clock | None = None,
        progress: Report[Analysis] = False,
    ) -> Analysis:
        """Finds the best move within a budget. See `secateur.search`."""
        if depth is None and nodes is None and time is None:
            depth, nodes, time = self._limits.values()
        game = self._resources.admit(game, self.clear)
        admit(self._settings.get("database"), game)
        allowed = limits(game, time, nodes, stop, history)
        depth = arguments.whole_or_none("depth", depth, most=arguments.U32)
        lines = arguments.whole_or_none("lines", lines, least=1)
        with closing(Reporter(progress)) as reporter:

            def hear(text: str, moves: list[Any] | None) -> None:
                reporter.tell(lambda: analysis_of(game, read((text, moves))))

            report = self._native.search(
                game, allowed, depth, lines, arguments.clock(clock), hear if reporter else None
            )
        return analysis_of(game, read(report))

    def clear(self) -> None:
        """Forgets all that it has learned, as for a new game."""
        self._native.clear()

    def __getstate__(self) -> dict[str, Any]:
        return self._limits | self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)

    def __repr__(self) -> str:
        defaults: dict[str, Any] = (Engine.__init__.__kwdefaults__ or {}) | {"without": []}
        changed = (item for item in self.__getstate__().items() if item not in defaults.items())
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in changed)})"


def search(
    game: AnyGame,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | timedelta | None = None,
    stop: Stop | None = None,
    lines: int | None = None,
    history: Iterable[AnyGame] = (),
    level: int = 10,
    seed: int | None = None,
    lossy: bool = True,
    without: str | Iterable[str] = (),
    rivals: Rivals | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    clock: arguments.Clock | None = None,
    progress: Report[Analysis] = False,
    model: Model | None = None,
    database: Database | None = None,
) -> Analysis:
    """Finds the best move within a budget, with a new `Engine`.

    The first limit to be reached ends the search. With none, it takes a second.

    Args:
        game: The position, which is left as it is.
        depth: Search this many plies deep.
        nodes: Stop after this many positions.
        time: Stop after this many seconds.
        stop: Stop when another thread says so.
        lines: Find this many best moves, each with its line.
        history: The earlier positions of a game written in Python, for the rule on repetition.
        level: The strength, from 1 to 10.
        seed: Draw lots among equal moves with this seed.
        lossy: With `False`, the score is that of minimax at the same depth.
        without: Techniques to turn off, such as "killers".
        rivals: How the others are expected to play where each has its own payoff: "maxn",
            "paranoid" or "best-reply".
        threads: How many threads search a built-in game.
        hash_mib: The most memory for remembering positions.
        clock: The seconds left for the game, or those and the increment. It takes its share.
        progress: `True` to print it, or a function that is given the `Analysis` of each depth.
        model: Judge positions by this model from `learn`. Scores are then leads in Elo.
        database: Look positions up in this database or book. If that settles the move, there is
            no search.
    """
    engine = Engine(
        level=level,
        seed=seed,
        lossy=lossy,
        without=without,
        rivals=rivals,
        threads=threads,
        hash_mib=hash_mib,
        model=model,
        database=database,
    )
    return engine.search(
        game,
        depth=depth,
        nodes=nodes,
        time=time,
        stop=stop,
        lines=lines,
        history=history,
        clock=clock,
        progress=progress,
    )
