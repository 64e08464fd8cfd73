"""What a game is, and what the searches have in common."""

import json
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, Protocol, runtime_checkable

from . import _arguments as arguments
from ._native import MAX_THREADS, Outcome, Position, Stop

RULES = ("to_move", "moves", "play", "outcome")


@runtime_checkable
class Game(Protocol):
    """A position of a two-player game without chance or hidden information.

    Any class with these four methods is one; it need not inherit. It may add `evaluate()`,
    `key()`, `undo(move)`, `copy()` and `rank(move)` for strength and speed.
    """

    def to_move(self) -> int:
        """Whose turn it is, 0 or 1. Players need not alternate."""

    def moves(self) -> Iterable[Any]:
        """The legal moves, which may be any objects. Asked only while the game goes on."""

    def play(self, move: Any, /) -> Any:
        """Plays a legal move on this object, or else returns the next position."""

    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""


def game(name: str, position: str = "") -> Position:
    """A position of a built-in game, named and written as on the command line.

    The names are tictactoe, connect4, connect4:WxH, kalah:PITS,SEEDS, othello and chess.
    """
    return Position(arguments.text("name", name), arguments.text("position", position))


class Resources:
    """The threads and table of a solver or engine, and whose positions are in the table."""

    def __init__(self, threads: int, table_mib: int) -> None:
        self.threads = arguments.whole("threads", threads, 1, MAX_THREADS)
        self.table_mib = arguments.whole("table_mib", table_mib, 1, arguments.U32)
        self._class: type | None = None

    def admit(self, game: Game, clear: Callable[[], None]) -> None:
        """Calls `clear` if the keys in the table are those of another game."""
        if self.threads > 1 and not isinstance(game, Position):
            raise ValueError("a game written in Python is searched on one thread: set threads=1")
        if type(game) is not self._class:
            clear()
            self._class = type(game)


def limits(
    game: Game,
    time: float | timedelta | None,
    nodes: int | None,
    stop: Stop | None,
    history: Iterable[Game],
) -> dict[str, Any]:
    earlier = list(history)
    if earlier and isinstance(game, Position):
        raise ValueError("a built-in game knows its own history: leave it out")
    if stop is not None and not isinstance(stop, Stop):
        raise TypeError(f"stop must be a secateur.Stop, not {stop!r}")
    return {
        "time": arguments.seconds(time),
        "nodes": arguments.whole_or_none("nodes", nodes),
        "stop": stop,
        "history": earlier,
    }


class Report:
    """The command line's JSON, in which a number stands for each move of a Python game."""

    def __init__(self, text: str, moves: list[Any] | None) -> None:
        self.fields: dict[str, Any] = json.loads(text)
        self._moves = moves

    def move(self, move: Any) -> Any:
        return move if move is None or self._moves is None else self._moves[move]

    def line(self, line: list[Any]) -> list[Any]:
        return line if self._moves is None else [self._moves[move] for move in line]


def position_of(game: Game) -> str | None:
    return game.position if isinstance(game, Position) else None


def number(value: Any) -> Any:
    """JSON has strings for the infinities."""
    return float(value) if value in ("inf", "-inf") else value
