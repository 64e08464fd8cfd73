"""The `Board` of python-chess, and those of its variants."""

import sys
from collections.abc import Callable
from typing import Any

from .._games import Game
from .._native import Outcome
from . import chess_judgement
from .adapter import Adapter

FIFTY_MOVES, SEVENTY_FIVE_MOVES = 100, 150


class PythonChess(Adapter):
    """Draws that a player may claim count, by threefold repetition and by fifty moves.

    Where no key can be trusted, only the board's own rules end the game, from its move stack.
    """

    secateur_pieces = tuple(zip("PNBRQK", "pnbrqk", strict=True))

    @staticmethod
    def takes(given: Any) -> bool:
        return isinstance(given, getattr(sys.modules.get("chess"), "Board", ()))

    def __init__(self, given: Any) -> None:
        self._given = given.copy()
        self._played: tuple[Any, ...] = ()
        self._has_key = _has_known_rules(given) and not given.is_game_over()
        self.drawn_at_occurrence = 3 if self._has_key else None
        self._counts_moves = self._has_key and _has_fifty_move_rule(given)
        self.board = given.copy(stack=not self._has_key)

    def to_move(self) -> int:
        return int(not self.board.turn)

    def moves(self) -> list[Any]:
        return list(self.board.generate_legal_moves())

    def play(self, move: Any) -> None:
        self.board.push(move)
        self._played += (move,)

    def undo(self, _: Any) -> None:
        self.board.pop()
        self._played = self._played[:-1]

    def outcome(self) -> Outcome | None:
        end = self.board.outcome()
        # With a key, repetitions are the searches' business.
        if end is None or (self._has_key and end.termination.name == "FIVEFOLD_REPETITION"):
            return Outcome.DRAW if self.secateur_plies_left() == 0 else None
        return Outcome.DRAW if end.winner is None else Outcome.win(int(not end.winner))

    def secateur_plies_left(self) -> int | None:
        if not self._counts_moves:
            return None
        clock, given = self.board.halfmove_clock, self._given.halfmove_clock
        # The players have let the claim pass, and the caller still wants a move.
        is_waived = given >= FIFTY_MOVES and clock == given + len(self._played)
        return max((SEVENTY_FIVE_MOVES if is_waived else FIFTY_MOVES) - int(clock), 0)

    @property
    def key(self) -> Callable[[], Any] | None:
        """What python-chess itself compares for repetitions, with each variant's additions."""
        return self.board._transposition_key if self._has_key else None

    def copy(self) -> "PythonChess":
        return self.changed(board=self.board.copy(stack=not self._has_key))

    def evaluate(self) -> int:
        return chess_judgement.evaluate(self.board)

    def secateur_noisy_moves(self) -> list[Any]:
        return chess_judgement.noisy_moves(self.board)

    def secateur_threatened(self) -> bool:
        return bool(self.board.is_check())

    def secateur_board(self) -> list[list[str]]:
        squares = [str(self.board.piece_at(square) or ".") for square in range(64)]
        return [squares[first : first + 8] for first in range(56, -8, -8)]

    @property
    def _secateur_name(self) -> str:
        return str(self.board.uci_variant)

    def original(self) -> Any:
        board = self._given.copy()
        for move in self._played:
            board.push(move)
        return board

    def past(self) -> list[Game]:
        board, earlier = self._given.copy(), list[Game]()
        while self._has_key and board.move_stack and not board.is_irreversible(board.pop()):
            earlier.append(self.changed(board=board.copy(stack=False)))
        return earlier[::-1]

    def origin(self) -> tuple[Game, list[Any]]:
        board, moves = self.original(), []
        # A null move is false, and no legal game leads through it.
        while board.move_stack and board.peek():
            moves.append(board.pop())
        return PythonChess(board), moves[::-1]

    def _identity(self) -> tuple[Any, ...]:
        return self.board.epd(), self.board.halfmove_clock, () if self._has_key else self._played

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PythonChess) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return str(self.board.fen())


def _has_known_rules(board: Any) -> bool:
    """A subclass that overrides anything may have rules of which the key knows nothing."""
    theirs = [kind for kind in type(board).__mro__ if kind.__module__ in ("chess", "chess.variant")]
    added = (name for kind in type(board).__mro__ if kind not in theirs for name in vars(kind))
    return not any(hasattr(theirs[0], name) for name in added if not name.startswith("__"))


def _has_fifty_move_rule(board: Any) -> bool:
    late = board.copy(stack=False)
    late.halfmove_clock = FIFTY_MOVES
    return bool(late.is_fifty_moves())
