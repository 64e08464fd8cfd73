"""Strategies that anyone can verify."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from . import _arguments as arguments
from . import _native
from ._errors import Flaw
from ._foreign import playable
from ._games import AnyGame, Game, line_named, move_named
from ._native import Position, Stop
from ._searches import Resources, limits


@dataclass(frozen=True, kw_only=True)
class Proof:
    """What `Strategy.verify` has proved: `player` gets `claim` against every reply."""

    player: int
    claim: str
    positions: int
    longest_line: int | None
    """The most plies that the game can last, or `None` if it can go on for ever."""


class Strategy:
    """One move at each of a player's turns, against every reply.

    `secateur.strategy` finds one, and `Strategy.open` reads one. Its attributes say what it claims,
    and only `verify` shows that to be true.
    """

    game: str
    rules: str
    position: str
    """These three label the start."""
    player: int
    """Who follows it, 0 or 1."""
    claim: str
    """What that player gets, in words."""
    win: bool
    """Whether that is a win, and not only a draw or better."""
    margin: int | None
    """The least margin of the win, if the claim names one."""
    plies: int | None
    """Within how many plies it wins, if the claim says."""
    positions: int

    def __init__(self) -> None:
        raise TypeError("a Strategy comes from secateur.strategy or Strategy.open")

    @staticmethod
    def open(path: str | os.PathLike[str], game: AnyGame | None = None) -> "Strategy":
        """Reads a strategy's file, without verifying it.

        Args:
            path: The file.
            game: Where it starts. The file of a built-in game says so itself.

        Raises:
            ValueError: If the file is no strategy, is damaged or comes from a newer release.
        """
        start = None if game is None else _native.copy(playable(game))
        return _held(_native.Strategy.open(os.fspath(path)), start)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes its file, whole or not at all."""
        self._native.save(os.fspath(path))

    def verify(self) -> Proof:
        """Plays every line to its end by the four rule methods, with no search and no hook.

        Raises:
            Flaw: With the line of play on which the claim fails.
        """
        start = self._start()
        found = json.loads(self._native.verify(start))
        if "message" in found:
            raise _flaw(start, found["message"], found["moves"])
        return Proof(player=self.player, claim=self.claim, positions=self.positions, **found)

    def move_after(self, moves: Iterable[Any] = ()) -> Any:
        """The move to play after these moves by both sides, found with no search.

        Raises:
            ValueError: If the game is over, it is the opponent's turn, or the moves leave the
                strategy.
        """
        game, names = self._start(), []
        for move in moves:
            names.append(_native.move_name(game, move))
            game = _native.after(game, move_named(game, names[-1]))
        if game.outcome() is not None:
            raise ValueError("the game is over")
        if game.to_move() != self.player:
            raise ValueError(
                f"the strategy is for player {self.player}, and it is the other's turn"
            )
        name = self._native.move_after(names)
        if name is None:
            raise ValueError(f"the strategy has no move after {' '.join(names)}")
        return move_named(game, name)

    def draw(self, kind: str = "outline") -> str:
        """Up to 1,000 positions as indented lines ("outline"), or for Graphviz ("dot")."""
        if kind not in ("outline", "dot"):
            raise ValueError(f'kind must be "outline" or "dot", not {kind!r}')
        return self._native.draw(self._start(), kind == "dot")

    def _start(self) -> Game:
        if self._given is not None:
            return self._given
        name = self._native.built_in()
        if name is None:
            raise ValueError(f"`{self.game}` is not built in: give Strategy.open the game too")
        return Position(name, self.position)

    def _hold(self, native: _native.Strategy, start: Game | None) -> None:
        self._native, self._given = native, start
        vars(self).update(json.loads(native.head()))

    def __getstate__(self) -> dict[str, Any]:
        return {"text": self._native.text(), "game": self._given}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._hold(_native.Strategy(state["text"]), state["game"])

    def __repr__(self) -> str:
        return f"<Strategy: player {self.player} {self.claim}; positions: {self.positions}>"


def _held(native: _native.Strategy, start: Game | None) -> Strategy:
    held = Strategy.__new__(Strategy)
    held._hold(native, start)
    return held


def _flaw(start: Game, message: str, names: list[str]) -> Flaw:
    return Flaw(message, message, line_named(start, names))


def strategy(
    game: AnyGame,
    *,
    exact: bool = False,
    max_positions: int = 5_000_000,
    time: float | timedelta | None = None,
    stop: Stop | None = None,
    threads: int = 1,
    hash_mib: int = 64,
) -> Strategy:
    """Finds and verifies a strategy: the side to move's for a win or a draw, else the opponent's.

    Args:
        game: The start, which is taken to have no past.
        exact: Secure the exact score, and not only the win: the best margin or the soonest win.
        max_positions: Give up past this many positions, with `ValueError`.
        time: Give up after this many seconds, with `TimeoutError`.
        stop: Give up in the same way when another thread says so.
        threads: How many threads search a built-in game.
        hash_mib: The most memory for the solver's table.

    Raises:
        Flaw: If the game's `key`, `undo` or `score_bounds` misled the solver.
    """
    start, resources = _native.copy(playable(game)), Resources(threads, hash_mib)
    resources.admit(start)
    most = _native.Strategy.MAX_POSITIONS
    settings = {
        "exact": bool(exact),
        "max_positions": arguments.whole("max_positions", max_positions, 1, most),
        "threads": resources.threads,
        "hash_mib": resources.hash_mib,
    }
    found, flaw = _native.Strategy.export(start, limits(start, time, None, stop, ()), settings)
    if flaw is not None:
        raise _flaw(start, *flaw)
    assert found is not None
    return _held(found, start)
