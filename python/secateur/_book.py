"""Saving what solvers have proved."""

import os

from . import _native
from ._database import Database, held, name_of, start_of
from ._foreign import playable
from ._games import AnyGame
from ._native import Position
from ._solver import Solver


class Book:
    """Gathers what solvers have proved, and saves it as a `Database`: an opening book.

    `game` is the start, which `Database.open` takes too. It must have a `key()`.
    """

    def __init__(self, game: AnyGame) -> None:
        self._start = start_of(game)
        self._native = _native.Book(self._start)

    def add(self, solver: Solver, game: AnyGame) -> None:
        """Adds what `solver` remembers of `game`, which it has last worked on, and of what follows.

        Positions that are quick to solve are left out.
        """
        if not isinstance(solver, Solver):
            raise TypeError(f"solver must be a secateur.Solver, not {solver!r}")
        game = playable(game)
        if not isinstance(game, Position) and name_of(game) != name_of(self._start):
            raise ValueError(f"the book is for another game than {name_of(game)}")
        self._native.add(solver._native, game)

    def save(self, path: str | os.PathLike[str]) -> Database:
        """Writes the book whole or not at all. A book that is at `path` already is added to.

        Raises:
            ValueError: If another file is there, which is left as it is.
        """
        return held(self._native.save(self._start, os.fspath(path)), path, self._start)
