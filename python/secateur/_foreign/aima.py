"""The `Game` of Artificial Intelligence: A Modern Approach, with one of its states."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from .._native import Outcome
from .adapter import Adapter, has_methods, printed

METHODS = ("actions", "result", "utility", "terminal_test", "to_move")
BOARD = {f"secateur_{name}" for name in ("board", "counters", "pieces", "symmetries", "hexagonal")}
MAX_MARGIN = 20_000


class Aima(Adapter):
    @staticmethod
    def takes(given: Any) -> bool:
        game = given[0] if type(given) is tuple and len(given) == 2 else given
        return not isinstance(game, type) and has_methods(game, *METHODS)

    def __init__(self, given: Any) -> None:
        game, name = given[0] if type(given) is tuple else given, "initial"
        if has_methods(game, "chances"):
            raise ValueError(f"{type(game).__name__} cannot be searched: it has chance")
        if game is given and not hasattr(game, name):
            raise TypeError(f"{type(game).__name__} has no initial state: give (game, state)")
        self.game, self.state = game, game.initial if game is given else given[1]
        self._judge = game.to_move(self.state)
        """AIMA's searches ask only for the utility of the player who is to move at their root."""
        self._players: tuple[Any, ...] = (game.to_move(getattr(game, name, self.state)),)
        self._is_plain = _is_plain(self.state)

    def to_move(self) -> int:
        return int(self.game.to_move(self.state) != self._players[0])

    def moves(self) -> Iterable[Any]:
        moves: Iterable[Any] = self.game.actions(self.state)
        return moves

    def play(self, move: Any) -> "Aima":
        mover, players = self.game.to_move(self.state), self._players
        if mover not in players:
            players = (*players, mover)
        if len(players) > 2:
            raise ValueError(f"{type(self.game).__name__} has over two players: {players}")
        return self.changed(state=self.game.result(self.state, move), _players=players)

    def outcome(self) -> Outcome | None:
        if not self.game.terminal_test(self.state):
            return None
        judge = int(self._judge != self._players[0])
        utility = self.game.utility(self.state, self._judge)
        if math.isinf(utility):
            return Outcome.win(judge if utility > 0 else 1 - judge)
        if not abs(utility) <= MAX_MARGIN or utility != round(utility):
            raise ValueError(
                f"{type(self.game).__name__}.utility() must return a whole number within "
                f"±{MAX_MARGIN}, or an infinity, not {utility}"
            )
        return Outcome.margin(judge, round(utility))

    def copy(self) -> "Aima":
        return self.changed()

    def original(self) -> tuple[Any, Any]:
        return self.game, self.state

    def ask(self, player: Callable[..., Any]) -> Any:
        return player(self.game, self.state)

    @property
    def key(self) -> Callable[[], Any] | None:
        return self._key if self._is_plain else None

    def _key(self) -> tuple[Any]:
        return (self.state,)

    @property
    def _secateur_name(self) -> str:
        return type(self.game).__name__

    def __getattr__(self, name: str) -> Any:
        """The board's methods take the state, as all of AIMA's do."""
        if name not in BOARD:
            raise AttributeError(name)
        given = getattr(self.game, name)
        return partial(given, self.state) if callable(given) else given

    def __str__(self) -> str:
        if has_methods(self.game, "display"):
            return printed(lambda: self.game.display(self.state))
        return str(self.state)


def _is_plain(state: Any, depth: int = 20) -> bool:
    """Whether a key sees all of it. An object of another class may keep something out of sight."""
    kind = type(state)
    is_record = isinstance(state, tuple) and not hasattr(state, "__dict__")
    if is_record or kind in (list, set, frozenset, dict):
        parts = state.items() if kind is dict else state
        return depth > 0 and all(_is_plain(part, depth - 1) for part in parts)
    if kind.__module__ == "numpy":
        return not state.dtype.hasobject
    return state is None or kind in (bool, int, float, str, bytes)
