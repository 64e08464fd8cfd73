"""The searches under test. Each gives the value of a board for the side to move."""

import importlib
from collections.abc import Callable
from typing import Any

from board import Board

easy_ai = importlib.import_module("easyAI")
minimax = importlib.import_module("open_spiel.python.algorithms.minimax")
pyspiel = importlib.import_module("pyspiel")
secateur = importlib.import_module("secateur")

WIN = 100_000

Search = Callable[[list[int], tuple[int, ...], int], float]


class Copied(Board):
    never_repeats = True

    def outcome(self) -> Any:
        if self.won:
            return secateur.Outcome.win(1 - self.to_move())
        return secateur.Outcome.DRAW if self.is_over() else None


class Undone(Copied):
    undo = Board.take_back


def ours(game: type[Copied]) -> Search:
    def search(opening: list[int], order: tuple[int, ...], depth: int) -> float:
        found = secateur.search(game(opening, order), depth=depth, lossy=False)
        return float(found.score * (1 if found.win_in is None else WIN))

    return search


class EasyCopied(Board):
    possible_moves = Board.moves
    make_move = Board.play
    ttentry = Board.key

    def switch_player(self) -> None:
        pass

    def scoring(self) -> float:
        return -WIN if self.won else self.evaluate()


class EasyUndone(EasyCopied):
    unmake_move = Board.take_back


def easy(game: type[EasyCopied], table: bool) -> Search:
    def search(opening: list[int], order: tuple[int, ...], depth: int) -> float:
        kept = easy_ai.TranspositionTable() if table else None
        negamax = easy_ai.Negamax(depth, scoring=game.scoring, tt=kept)
        negamax(game(opening, order))
        # It adds a little for a nearer win.
        return float(max(-WIN, min(negamax.alpha, WIN)))

    return search


class State(Board):
    """What OpenSpiel's search asks of a state, without the cost of going through its C++."""

    current_player = Board.to_move
    legal_actions = Board.moves
    apply_action = Board.play
    is_terminal = Board.is_over
    clone = Board.copy

    def player_return(self, player: int) -> float:
        return 0 if not self.won else -WIN if player == self.to_move() else WIN


def open_spiel(opening: list[int], order: tuple[int, ...], depth: int) -> float:
    state = State(opening, order)
    # With an even depth, the side to move at the horizon is the one at the root.
    assert depth % 2 == 0
    rules = pyspiel.load_game("connect_four")
    return float(minimax.alpha_beta_search(rules, state, State.evaluate, depth)[0])


ENTRANTS: dict[str, Search] = {
    "secateur, undo": ours(Undone),
    "secateur, copy": ours(Copied),
    "easyAI, copy": easy(EasyCopied, table=False),
    "easyAI, copy, table": easy(EasyCopied, table=True),
    "easyAI, unmake, table": easy(EasyUndone, table=True),
    "OpenSpiel": open_spiel,
}
