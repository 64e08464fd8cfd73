"""Pickles of OpenSpiel's states.

OpenSpiel's own pickle of most games holds only the moves, and plays them from the usual start. A
state that was made from text would come back as another.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any


def start_of(state: Any) -> str | None:
    """The text that may make this state again, if no move has led to it from the usual start."""
    if state.history() or _looks(state) == _looks(state.get_game().new_initial_state()):
        return None
    # Dots and Boxes reads another text than it prints.
    return str(getattr(state, "dbn_string", state.__str__)())


def faithful(state: Any, start: str | None) -> Any:
    """What to pickle for `state`: it loads as the same position, or refuses to be used."""
    game, moves = state.get_game(), state.history()
    holds_only_moves = state.serialize().split() == [str(move) for move in moves]
    if not holds_only_moves or _is_made_by(Replay(game, None, moves), state):
        return state
    if start is not None and _is_made_by(replay := Replay(game, start, moves), state):
        return replay
    return Lost(str(game), _looks(state), moves)


@dataclass(frozen=True)
class Replay:
    """Loads as the state that these moves lead to."""

    game: Any
    start: str | None
    moves: list[int]

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self.start, self.moves)


@dataclass(frozen=True)
class Lost:
    """Raises when it is used, since an error in loading would break a whole pool of processes."""

    game: str
    looks: tuple[Any, ...]
    moves: list[int]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise ValueError(
            f"this state of {self.game} was made from text, which OpenSpiel does not pickle: give "
            "it to from_open_spiel before any move is played, or search it in its own process"
        )


def _replayed(game: Any, start: str | None, moves: list[int]) -> Any:
    state = game.new_initial_state() if start is None else game.new_initial_state(start)
    for move in moves:
        # OpenSpiel may crash on an illegal move.
        if move not in state.legal_actions():
            return None
        state.apply_action(move)
    return state


def _is_made_by(replay: Replay, state: Any) -> bool:
    # OpenSpiel refuses a text with a RuntimeError.
    with suppress(RuntimeError):
        made = _replayed(replay.game, replay.start, replay.moves)
        return made is not None and _looks(made) == _looks(state)
    return False


def _looks(state: Any) -> tuple[Any, ...]:
    return str(state), state.current_player(), state.returns()
