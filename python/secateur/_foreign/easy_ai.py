"""easyAI's `TwoPlayerGame`."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

from .._native import Outcome
from .adapter import Adapter, has_methods, printed


class EasyAI(Adapter):
    @staticmethod
    def takes(given: Any) -> bool:
        return has_methods(given, "possible_moves", "make_move", "is_over", "switch_player")

    def __init__(self, given: Any) -> None:
        if not any(has_methods(given, name) for name in ("scoring", "lose", "win")):
            raise TypeError(f"{type(given).__name__} needs scoring(), to tell who has won")
        self.game = _without_searches(given)
        self.game.is_over()  # Some games work out here what `scoring` returns.

    def to_move(self) -> int:
        return int(self.game.current_player) - 1

    def moves(self) -> Iterable[Any]:
        moves: Iterable[Any] = self.game.possible_moves()
        return moves

    def play(self, move: Any) -> None:
        self.game.make_move(move)
        self.game.switch_player()

    def outcome(self) -> Outcome | None:
        game = self.game
        if not game.is_over():
            return None
        if has_methods(game, "scoring"):
            score = game.scoring()
            lead = score if abs(score) >= getattr(game, "secateur_win_score", 0) else 0
        elif has_methods(game, "lose") and game.lose():
            lead = -1
        else:
            lead = int(has_methods(game, "win") and bool(game.win()))
        if lead == 0:
            return Outcome.DRAW
        return Outcome.win(self.to_move() if lead > 0 else 1 - self.to_move())

    def copy(self) -> "EasyAI":
        return self.changed(game=self.game.copy())

    def original(self) -> Any:
        return self.game.copy()

    @property
    def undo(self) -> Callable[[Any], None] | None:
        return self._undo if hasattr(self.game, "unmake_move") else None

    def _undo(self, move: Any) -> None:
        self.game.switch_player()
        self.game.unmake_move(move)

    @property
    def evaluate(self) -> Any:
        return getattr(self.game, "scoring", None)

    @property
    def key(self) -> Any:
        return getattr(self.game, "ttentry", None)

    @property
    def _secateur_name(self) -> str:
        return type(self.game).__name__

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("secateur_"):
            raise AttributeError(name)
        return getattr(self.game, name)

    def __str__(self) -> str:
        return printed(self.game.show) if has_methods(self.game, "show") else ""


def _without_searches(game: Any) -> Any:
    """A copy. Games keep scores and pieces in their players, whose AI may have huge tables."""
    if not type(game).copy.__module__.startswith("easyAI."):
        return game.copy()
    searches = (getattr(each, "AI_algo", None) for each in getattr(game, "players", None) or ())
    return copy.deepcopy(game, {id(search): None for search in searches})
