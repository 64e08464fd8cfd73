"""What the solver and the engine have in common."""

import json
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, TypeAlias

from . import _arguments as arguments
from ._foreign import past_of, playable
from ._games import AnyGame, Game
from ._native import MAX_THREADS, Position, Stop

Fields: TypeAlias = dict[str, Any]


class Resources:
    """The threads and table of a solver or engine, and whose positions are in the table."""

    def __init__(self, threads: int, hash_mib: int) -> None:
        self.threads = arguments.whole("threads", threads, 1, MAX_THREADS)
        self.hash_mib = arguments.whole("hash_mib", hash_mib, 1, arguments.U32)
        self._class: type | None = None

    def admit(self, given: AnyGame, clear: Callable[[], None] = lambda: None) -> Game:
        """The game to search. Calls `clear` if the keys in the table may be those of another."""
        game = playable(given)
        if self.threads > 1 and not isinstance(game, Position):
            raise ValueError("a game written in Python is searched on one thread: set threads=1")
        # Another package's game does not say which of its variants it is.
        if type(game) is not self._class or game is not given:
            clear()
            self._class = type(game)
        return game


def limits(
    game: Game,
    time: float | timedelta | None,
    nodes: int | None,
    stop: Stop | None,
    history: Iterable[AnyGame],
) -> Fields:
    earlier = [*map(playable, history)] or past_of(game)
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


def read(
    report: tuple[str, list[Any] | None], show: Callable[[Any], Any] = lambda move: move
) -> Fields:
    """Reads the command line's JSON, in which a number stands for each move of a Python game."""
    text, moves = report
    fields: Fields = json.loads(text)
    if moves is None:
        return fields
    return convert_moves(fields, lambda line: [show(moves[number]) for number in line])


def convert_moves(fields: Fields, convert: Callable[[list[Any]], list[Any]]) -> Fields:
    """The fields of a solution or an analysis, with each line of moves converted."""
    converted = dict(fields)
    for name, value in fields.items():
        if value is None:
            continue
        if name in ("best_move", "move"):
            converted[name] = convert([value])[0]
        elif name in ("best_line", "line"):
            converted[name] = convert(value)
        elif name in ("moves", "lines"):
            converted[name] = [convert_moves(each, convert) for each in value]
    return converted


def with_numbers(fields: Fields, is_expected: bool) -> Fields:
    """Expected payoffs are floats, even where they are whole."""
    read = float if is_expected else number
    scores = [name for name in ("score", "lower", "upper") if fields.get(name) is not None]
    return fields | {name: read(fields[name]) for name in scores}


def number(value: Any) -> Any:
    """JSON has strings for the infinities."""
    return float(value) if value in ("inf", "-inf") else value
