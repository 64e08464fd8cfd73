"""What a worker does with a chunk of a batch."""

import pickle
import reprlib
import traceback
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from .. import _native
from .._engine import Analysis, Engine
from .._foreign import playable
from .._foreign.adapter import Adapter
from .._games import Game, position_of
from .._native import Position, Stop
from .._searches import Fields
from .._solver import Solution, Solver
from . import tables

# After this long a worker hands back the rest of its chunk, which others may have time for.
LONGEST_SECONDS = 3.0


@dataclass(frozen=True, kw_only=True)
class Failure:
    """Stands in a batch for the result of a position that is bad, or whose game raised an error."""

    position: str | None
    """A built-in game's position, as it was given."""
    error: Exception
    traceback: str = field(repr=False)
    """Where the error was raised, which may have been on another machine."""


@dataclass(frozen=True)
class Item:
    number: int
    given: Any
    """A game, or the name and position of a built-in one."""

    def is_text(self) -> bool:
        return self._is_data() and [isinstance(part, str) for part in self.given] == [True, True]

    def _is_data(self) -> bool:
        """An immutable game may be a tuple too."""
        return isinstance(self.given, (tuple, list)) and not hasattr(self.given, "to_move")

    def copy(self) -> "Item":
        """The input may give one object again and again, and change it in between."""
        if self.is_text():
            return Item(self.number, tuple(self.given))
        if isinstance(game := playable(self.given), Adapter):
            return Item(self.number, _native.copy(game))
        if self._is_data() or type(self.given) is str:
            raise TypeError(
                "an item is a game, or two strings such as ('connect4', '4453'), "
                f"not {reprlib.repr(self.given)}"
            )
        return Item(self.number, _native.copy(self.given))

    def game(self) -> Game:
        game: Game = Position(*self.given) if self.is_text() else self.given
        return game

    def failure(self, error: Exception) -> Failure:
        position = self.given[1] if self.is_text() else position_of(self.given)
        where = "".join(traceback.format_exception(error))
        return Failure(position=position, error=error, traceback=where)


@dataclass(frozen=True)
class Chunk:
    searcher: Solver | Engine
    options: Fields
    items: list[Item]


def work(
    chunk: Chunk, _run: str, stop: Stop | None
) -> tuple[list[Solution | Analysis | Failure], float]:
    """The results of the first few items or all, and the seconds that they took."""
    started, settings = monotonic(), chunk.searcher.__getstate__()
    settings["hash_mib"] = tables.make_room(settings["hash_mib"])
    searcher = type(chunk.searcher)(**settings)
    ask = searcher.solve if isinstance(searcher, Solver) else searcher.search
    results: list[Solution | Analysis | Failure] = []
    for item in chunk.items:
        # With an empty table, a result does not depend on which worker got which positions.
        searcher.clear()
        try:
            results.append(ask(item.game(), stop=stop, **chunk.options))
        except Exception as error:
            failure = item.failure(error)
            results.append(failure if stop is not None else _fit_to_send(failure))
        if monotonic() > started + LONGEST_SECONDS:
            break
    # A failure's traceback holds on to the searcher, but must not keep its table.
    searcher.__setstate__(settings)
    return results, monotonic() - started


def _fit_to_send(failure: Failure) -> Failure:
    """An exception that cannot be unpickled would break a pool of processes."""
    try:
        pickle.loads(pickle.dumps(failure))
    except Exception:
        error = RuntimeError(repr(failure.error))
        return Failure(position=failure.position, error=error, traceback=failure.traceback)
    return failure
