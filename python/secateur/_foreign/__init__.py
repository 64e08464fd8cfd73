"""The games of other packages, which are known by their methods and never imported."""

from typing import Any

from .._games import RULES, Game
from .._native import Position
from .adapter import Adapter
from .aima import Aima
from .easy_ai import EasyAI
from .python_chess import PythonChess


def playable(given: Any) -> Game:
    """`given` as a `Game`: itself, unless it is another package's and lacks the four rules."""
    game: Game = given
    if isinstance(given, Position | type) or all(callable(getattr(given, n, None)) for n in RULES):
        return game
    return next((kind(given) for kind in (EasyAI, Aima, PythonChess) if kind.takes(given)), game)


def original(game: Game) -> Any:
    """A position in the form in which its game was given."""
    return game.original() if isinstance(game, Adapter) else game


def past_of(game: Game) -> list[Game]:
    """The earlier positions that came with the game, and that it could come back to."""
    return game.past() if isinstance(game, Adapter) else []


def origin_of(game: Game) -> tuple[Game, list[Any]]:
    """The start and the moves that came with a game written in Python."""
    return game.origin() if isinstance(game, Adapter) else (game, [])
