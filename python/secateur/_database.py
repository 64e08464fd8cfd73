"""The scores of many positions, in a file."""

import json
import os
import pickle
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from . import _arguments as arguments
from . import _native
from ._errors import Flaw
from ._foreign import playable
from ._games import AnyGame, Game
from ._native import Position, Stop
from ._progress import Progress, Report, Reporter
from ._searches import Fields, Resources, limits


@dataclass(frozen=True, kw_only=True)
class Tally:
    """How many positions are won, drawn and lost for the side to move, and the greatest win."""

    positions: int
    """Those that share an entry count as one."""
    won: int
    drawn: int
    lost: int
    longest_win: int | None
    """The most plies that a side to move needs for a win without a margin."""
    largest_margin: int | None


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What a position is worth to its side to move. The fields are as in `Solution`."""

    outcome: Literal["win", "draw", "loss"]
    score: int
    win_in: int | None


class Database:
    """The scores of many positions, from `database`, `Book.save` or `Database.open`.

    Its file is mapped into memory, so nothing may write into it while it is open. It pickles as its
    path.
    """

    path: str
    game: str
    """The name of the game that it is for."""
    material: str
    """The numbered set, or the position that the others come from."""
    tally: Tally
    parts: dict[str, Tally]
    """The same for each ending of a numbered set."""
    _native: _native.Database
    _given: Game | None

    def __init__(self) -> None:
        raise TypeError("a Database comes from secateur.database or Database.open")

    @staticmethod
    def open(path: str | os.PathLike[str], game: AnyGame | None = None) -> "Database":
        """Opens a database's file, without verifying its entries.

        Args:
            path: The file.
            game: The start that it was built from. The file of a built-in game says so itself.

        Raises:
            ValueError: If the file is no database, is damaged, comes from a newer release, or is
                for another game or other rules.
        """
        start = None if game is None else start_of(game)
        return held(_native.Database.open(os.fspath(path), start), path, start)

    def score(self, game: AnyGame) -> Entry | None:
        """What a position without a past is worth, or `None` if the database does not have it."""
        game = playable(game)
        admit(self, game)
        found = self._native.score(game)
        return None if found is None else _filled(Entry, json.loads(found))

    def verify(
        self, *, threads: int = 1, stop: Stop | None = None, progress: Report[Progress] = False
    ) -> None:
        """Tests every entry against the four rule methods, in one pass and with no search.

        Raises:
            Flaw: With the first entry that is not what its moves give.
        """
        start = Position(self.game, "") if self._given is None else self._given
        with _terms(start, threads, None, stop, progress) as terms:
            flaw = self._native.verify(start, terms)
        if flaw is not None:
            raise Flaw(flaw, flaw, [])

    def __getstate__(self) -> Fields:
        return {"path": self.path, "game": self._given}

    def __setstate__(self, state: Fields) -> None:
        file = os.stat(state["path"])
        version = file.st_ino, file.st_size, file.st_mtime_ns
        vars(self).update(vars(_reopened(state["path"], pickle.dumps(state["game"]), version)))

    def __repr__(self) -> str:
        material = f" with {self.material!r}" if self.material else ""
        return f"<Database of {self.game}{material}; positions: {self.tally.positions:,}>"


@lru_cache(maxsize=1)
def _reopened(path: str, game: bytes, _version: object) -> Database:
    """A worker is sent the database with each chunk, and opening it reads the whole file."""
    return Database.open(path, pickle.loads(game))


def _filled(kind: Any, fields: Fields) -> Any:
    return kind(**{name: fields[name] for name in kind.__dataclass_fields__})


def start_of(game: AnyGame) -> Game:
    start: Game = _native.copy(playable(game))
    return start


def held(native: _native.Database, path: str | os.PathLike[str], start: Game | None) -> Database:
    made, summary = object.__new__(Database), json.loads(native.summary)
    made._native, made._given = native, None if isinstance(start, Position) else start
    made.path, made.game, made.material = (
        os.path.abspath(path),
        summary["game"],
        summary["material"],
    )
    made.tally = _filled(Tally, summary)
    made.parts = {part["material"]: _filled(Tally, part) for part in summary["parts"]}
    return made


def native_database(given: Any) -> _native.Database | None:
    if given is None:
        return None
    if not isinstance(given, Database):
        remedy = ": open it with Database.open" if isinstance(given, str | os.PathLike) else ""
        raise TypeError(f"database must be a secateur.Database, not {given!r}{remedy}")
    return given._native


def admit(given: Database | None, game: Game) -> None:
    """To the searches, all games written in Python are one."""
    if given is not None and not isinstance(game, Position) and name_of(game) != given.game:
        raise ValueError(f"the database is for {given.game}, and not for {name_of(game)}")


def name_of(game: Game) -> str:
    return str(getattr(game, "_secateur_name", type(game).__name__))


@contextmanager
def _terms(
    game: Game, threads: int, memory_mib: int | None, stop: Stop | None, progress: Report[Progress]
) -> Iterator[Fields]:
    resources = Resources(threads, 1)
    resources.admit(game)
    with closing(Reporter(progress)) as reporter:

        def hear(stage: str, done: int, total: int) -> None:
            time = reporter.seconds()
            reporter.tell(
                lambda: Progress(stage=stage, done=done, total=total, nodes=done, seconds=time)
            )

        yield {
            "threads": resources.threads,
            "memory_mib": arguments.whole_or_none("memory_mib", memory_mib, 1, arguments.U32),
            "stop": limits(game, None, None, stop, ())["stop"] or Stop(),
            "hear": hear,
        }


def database(
    game: AnyGame,
    out: str | os.PathLike[str],
    *,
    material: str | int = "",
    threads: int = 1,
    memory_mib: int | None = None,
    stop: Stop | None = None,
    progress: Report[Progress] = False,
) -> Database:
    """Solves backwards all the positions that `game` can lead to, or else its endings.

    The work is kept in a folder whose name is that of the file with `.partial`, so that after an
    exception or a crash the same call carries on.

    Args:
        game: The start. Positions are told apart by a board that is declared whole, or else by
            `key()`, or else by all that they hold.
        out: The database's file, which is written whole or not at all.
        material: For chess an ending such as "KRvK", and for Kalah the most seeds in play.
        threads: How many threads work on a built-in game.
        memory_mib: Give up with `MemoryError` if it needs more. By default all that is free.
        stop: Give up with `TimeoutError` when another thread says so.
        progress: `True` to print it, or a function that is given a `Progress` several times a
            second.
    """
    start = start_of(game)
    if not isinstance(material, str):
        material = str(arguments.whole("material", material))
    with _terms(start, threads, memory_mib, stop, progress) as terms:
        return held(_native.Database.build(start, material, os.fspath(out), terms), out, start)
