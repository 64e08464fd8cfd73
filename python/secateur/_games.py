"""What a game is."""

import json
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias, runtime_checkable

from . import _arguments as arguments
from . import _native
from ._native import Outcome, Position

RULES = ("to_move", "moves", "play", "outcome")


@runtime_checkable
class Game(Protocol):
    """A position of a turn-based game without hidden information.

    Any class with these four methods is one; it need not inherit. It may add `evaluate()`, `key()`,
    `undo(move)`, `copy()`, `rank(move)`, `score_bounds()` and `banked()` for strength and
    speed, and hooks such as `secateur_board()` and `secateur_noisy_moves()`. A game with dice may
    add `secateur_weight(move)`, and one that is not for two sets `secateur_players`.
    """

    def to_move(self) -> int:
        """Whose turn it is, counted from 0, or `CHANCE` for a roll. Players need not alternate."""

    def moves(self) -> Iterable[Any]:
        """The legal moves, which may be any objects. Asked only while the game goes on."""

    def play(self, move: Any, /) -> Any:
        """Plays a legal move on this object, or else returns the next position."""

    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""


AnyGame: TypeAlias = Game | Any
"""A `Game`, or one of easyAI, AIMA or python-chess."""


def game(name: str, position: str | Iterable[Any] = "") -> Position:
    """A position of a built-in game, named and written as on the command line.

    The names are tictactoe, connect4, connect4:WxH, kalah:PITS,SEEDS, othello, chess, pig and
    pig:GOAL. The position may also be a list or an array of moves, cells or rows.
    """
    listed = getattr(position, "tolist", lambda: position)()
    if isinstance(listed, list | tuple):
        position = json.dumps(listed, ensure_ascii=False, default=_plain)
    return Position(arguments.text("name", name), arguments.text("position", position))


def _plain(item: Any) -> Any:
    """A row or a number of NumPy's, or any other cell, as JSON can write it."""
    return item.tolist() if hasattr(item, "tolist") else str(item)


def position_of(game: Any) -> str | None:
    return game.position if isinstance(game, Position) else None


def moves_by_name(game: Game, *, ranked: bool = False) -> dict[str, Any]:
    """The legal moves, under the names by which files and other processes know them."""
    listed = _native.named_moves(game)
    if ranked:
        listed.sort(key=lambda entry: -entry[2])
    moves: dict[str, Any] = {}
    for name, move, _ in listed:
        if name in moves:
            raise ValueError(f"two moves are called `{name}`: str(move) must tell them apart")
        moves[name] = move
    return moves


def move_named(game: Game, name: str) -> Any:
    moves = moves_by_name(game)
    if name not in moves:
        raise ValueError(f"`{name}` is not a legal move by this game's rules")
    return moves[name]


def line_named(game: Game, names: list[str]) -> list[Any]:
    """The moves that have these names, one after another from `game`."""
    if isinstance(game, Position):
        return names
    line = []
    for name in names:
        line.append(move_named(game, name))
        game = _native.after(game, line[-1])
    return line
