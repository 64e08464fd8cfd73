"""Reviewing a game that has been played."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from numbers import Real
from typing import Any, Literal

from . import _arguments as arguments
from . import _native
from ._engine import Basis
from ._foreign import origin_of, playable
from ._games import AnyGame
from ._model import Model, native_of
from ._native import Position, Stop
from ._record import Record
from ._searches import Fields, Resources, limits, number


@dataclass(frozen=True, kw_only=True)
class Worth:
    """A move, and what it gets for the player who makes it."""

    move: Any
    outcome: Literal["win", "draw", "loss"] | None
    """`None` unless it is proved."""
    score: float
    """The solver's score if there is an outcome, and otherwise an estimate."""
    win_in: int | None
    basis: Basis | None = field(default=None, repr=False, compare=False)
    """What the score rests on, as in an `Analysis`."""


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """A move that was played, beside the best one."""

    ply: int
    """Its place in the game, from 1."""
    player: int
    played: Worth
    best: Worth
    """The played move itself, unless another was found to be better."""
    mistake: bool
    blunder: bool
    """Whether it is a mistake that gives away a win or a draw."""
    exact: bool
    """Whether both scores are exact."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Review:
    """Each move of a game, judged. It prints as a table."""

    moves: list[Judgement]
    mistakes: list[int]
    """How many each player made."""
    complete: bool
    """`False` if it was stopped, and so lacks the first moves."""
    margin: float | None
    """The most that an estimate may fall without a mistake, if any move needed estimates."""
    _words: str = field(compare=False)

    def __repr__(self) -> str:
        return self._words


def review(
    game: AnyGame | Record,
    moves: Iterable[Any] = (),
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | timedelta | None = None,
    stop: Stop | None = None,
    margin: float | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    model: Model | None = None,
) -> Review:
    """Scores each move of a game beside the best move, and marks the mistakes.

    Scores are exact as far back as the solver finishes within the limits. These hold for each
    search, and with none it takes 0.2 seconds.

    Args:
        game: Where the game started, or a `Record`. A record, a built-in position and a board of
            python-chess bring their own moves, which come first.
        moves: The moves that were played.
        depth: Search each move this many plies deep.
        nodes: Stop each search after this many positions.
        time: Stop each search after this many seconds.
        stop: Stop when another thread says so, with the last moves judged.
        margin: A move that lowers the estimate by more than this is a mistake. By default it is
            what a middling move loses.
        threads: How many threads search a built-in game.
        hash_mib: The most memory for remembering positions.
        model: Estimate by this model from `learn`. Estimates and the margin are then in Elo.
    """
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise TypeError(f"moves must be a list of moves, not {moves!r}")
    if margin is not None and not (isinstance(margin, Real) and 0 <= float(margin) < math.inf):
        raise ValueError(f"margin must be a number from 0 up, not {margin!r}")
    if isinstance(game, Record):
        game, moves = game.game, [*game.moves, *moves]
    start, earlier = origin_of(_native.copy(playable(game)))
    line, resources = [*earlier, *moves], Resources(threads, hash_mib)
    resources.admit(start)
    while line and isinstance(start, Position):
        start.play(line.pop(0))
    settings = {
        "depth": arguments.whole_or_none("depth", depth, most=arguments.U32),
        "margin": margin,
        "threads": resources.threads,
        "hash_mib": resources.hash_mib,
        "model": native_of(model),
    }
    allowed = limits(start, time, nodes, stop, ())
    (text, numbered), words = _native.review(start, line, allowed, settings)

    def worth(fields: Fields) -> Worth:
        move = fields["move"] if numbered is None else numbered[fields["move"]]
        return Worth(**fields | {"move": move, "score": number(fields["score"])})

    fields = json.loads(text)
    judged = [
        Judgement(**each | {"played": worth(each["played"]), "best": worth(each["best"])})
        for each in fields["moves"]
    ]
    return Review(**fields | {"moves": judged}, _words=words)
