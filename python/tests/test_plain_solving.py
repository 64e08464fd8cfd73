"""Solving from the rules alone, and with a board or a model."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import secateur
from games import Noughts
from secateur import Outcome, Solver, learn, solve


class Domineering:
    never_repeats = True

    def __init__(self, size, covered=frozenset(), turn=0):
        self.size, self.covered, self.turn = size, covered, turn

    def to_move(self):
        return self.turn

    def moves(self):
        down, right = 1 - self.turn, self.turn
        starts = [(row, at) for row in range(self.size - down) for at in range(self.size - right)]
        pairs = [((row, at), (row + down, at + right)) for row, at in starts]
        return [pair for pair in pairs if self.covered.isdisjoint(pair)]

    def play(self, pair):
        return type(self)(self.size, self.covered | set(pair), 1 - self.turn)

    def outcome(self):
        return None if self.moves() else Outcome.win(1 - self.turn)

    def key(self):
        return sum(1 << (row * 8 + at) for row, at in self.covered)


class Drawn(Domineering):
    secateur_symmetries = ("left_right", "diagonal swapping_sides")

    def secateur_board(self):
        cells = range(self.size)
        return [[int((row, at) in self.covered) for at in cells] for row in cells]


class Whole(Drawn):
    secateur_whole_board = True


def test_a_whole_board_spares_the_mirror_images():
    solver = Solver()
    plain, whole = (solver.solve(kind(5), outcome_only=True) for kind in (Domineering, Whole))
    assert plain.outcome == whole.outcome == "loss"
    # In the order of the moves, it takes over 100,000.
    assert whole.nodes * 1.5 < plain.nodes < 40_000
    assert whole.hashed_keys and not plain.hashed_keys


def test_a_stopped_solve_says_what_would_help():
    advice = [solve(kind(7), nodes=200).advice for kind in (Domineering, Drawn, Whole)]
    assert advice == [("board",), ("symmetry",), ()]
    assert "advice=('board',)" in repr(solve(Domineering(7), nodes=200))
    assert solve(Domineering(2)).advice == ()


def test_progress_guesses_the_nodes_that_are_left():
    stop, guesses = secateur.Stop(), []

    def hear(progress):
        if progress.nodes_left:
            guesses.append(progress)
            stop.stop()

    solve(Domineering(7), outcome_only=True, stop=stop, progress=hear)
    assert guesses[0].nodes_left > guesses[0].nodes
    assert "to go" in str(guesses[0])


def test_a_model_orders_the_moves_of_its_own_game_alone():
    model = learn(Noughts(), games=20, threads=1)
    solver = pickle.loads(pickle.dumps(Solver(model=model)))
    found = solver.solve(Noughts(), all_moves=True)
    assert [each.score for each in found.moves] == [0] * 9
    assert found.nodes != solve(Noughts(), all_moves=True).nodes
    with pytest.raises(ValueError, match="model"):
        solver.solve(Drawn(4))
    with pytest.raises(ValueError, match="model"):
        solve(secateur.game("connect4"), model=model, nodes=10)
    with ThreadPoolExecutor(1) as pool, pytest.raises(ValueError, match="cannot be split"):
        solve(Noughts(), model=model, executor=pool)
