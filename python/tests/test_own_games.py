import enum
import gc
import subprocess
import sys
import weakref
from collections import deque, namedtuple
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from pathlib import Path

import numpy
import pytest
import secateur
from games import (
    BoundedMaze,
    FrozenNim,
    FullNim,
    KeyedMaze,
    Maze,
    Nim,
    Ring,
    UndoneMaze,
    after,
    minimax,
    worth,
)
from secateur import Engine, Outcome, Solver, search, solve

MAZES = [Maze, KeyedMaze, UndoneMaze, BoundedMaze]


@pytest.mark.parametrize("maze", MAZES)
def test_the_solver_agrees_with_minimax(maze):
    for game in map(maze, range(30)):
        solution = solve(game, all_moves=True)
        assert solution.score == minimax(game) == worth(game, solution.best_move)
        assert {each.move: each.score for each in solution.moves} == {
            move: worth(game, move) for move in game.moves()
        }
        assert game.path == [(0, 0)]


@pytest.mark.parametrize("maze", MAZES)
def test_the_engine_agrees_with_minimax_on_floats_of_any_size(maze):
    for game in map(maze, range(30)):
        analysis = search(game, depth=4, lossy=False)
        assert analysis.score == pytest.approx(minimax(game, 4), rel=1e-6, abs=0)
        assert worth(game, analysis.best_move, 4) == minimax(game, 4)


@pytest.mark.parametrize(
    "value", [0, 1, -7, 2**24, 0.1, -1234.567, 1e-15, 1e15, inf, -inf, numpy.float32(0.5)]
)
def test_an_evaluation_comes_back_as_it_was(value):
    class Level(Nim):
        def evaluate(self):
            return value

    analysis = search(Level(99), depth=2)
    assert (analysis.score, analysis.win_in) == (value, None)


@pytest.mark.parametrize("nim", [Nim, FullNim, FrozenNim])
def test_the_winner_hurries(nim):
    for result in solve(nim(10)), search(nim(10), nodes=100_000):
        assert (result.best_move, result.score, result.win_in, result.position) == (2, 1, 5, None)
    assert sum(solve(nim(10)).best_line) == 10


def test_each_hook_saves_work():
    class Keyed(Nim):
        key = FullNim.key

    class Ranked(Nim):
        def rank(self, take):
            return take == self.stones % 4

    class Undone(Nim):
        undo, copies = FullNim.undo, 0

        def copy(self):
            Undone.copies += 1
            return FullNim.copy(self)

    plain = solve(Nim(15)).nodes
    assert solve(Keyed(15)).nodes < plain / 2
    assert solve(Ranked(15)).nodes < plain
    assert solve(Undone(15)).nodes == plain > 10 * Undone.copies


class Plain:
    def __init__(self, take):
        self.take = take


class Circular(Plain):
    def __init__(self, take):
        self.take, self.ring = take, [self, self]


Take = enum.Enum("Take", "ONE TWO THREE")
Pair = namedtuple("Pair", "take other")
Frozen = dataclass(frozen=True)(type("Frozen", (), {"__annotations__": {"take": int}}))
MANY_OBJECTS = [Pair(0, 0)] * 20

# How to make a move, and how to read it.
MOVES = {
    "str": (str, int),
    "None": (lambda take: take - 1 or None, lambda move: (move or 0) + 1),
    "list": (lambda take: [take], sum),
    "dict": (lambda take: {"take": take}, lambda move: move["take"]),
    "enum": (Take, lambda move: move.value),
    "array": (lambda take: numpy.array([take, 0]), lambda move: int(move[0])),
    "plain": (Plain, lambda move: move.take),
    "circular": (Circular, lambda move: move.take),
    "large": (lambda take: (*MANY_OBJECTS, take), lambda move: move[-1]),
}


@pytest.mark.parametrize("kind", MOVES)
def test_moves_are_any_objects(kind):
    make, read = MOVES[kind]

    class Dressed(Nim):
        def moves(self):
            yield from map(make, super().moves())

        def play(self, move):
            super().play(read(move))

    assert read(solve(Dressed(6)).best_move) == read(search(Dressed(6)).best_move) == 2
    assert [each.score for each in solve(Dressed(6), all_moves=True).moves] == [-1, 1, -1]
    assert secateur.check(Dressed(6), positions=30).positions >= 30
    standing = secateur.match(Dressed(6), Engine(depth=6), "random", games=2, random_plies=0)
    assert standing.forfeits == [0, 0]


@pytest.mark.parametrize(
    "dress",
    [
        lambda n: -n,
        lambda n: n * (2**61 - 1),
        lambda n: n << 200,
        lambda n: ("a" * n, "a" * (20 - n)),
        lambda n: [[0] * n, [0] * (20 - n)],
        lambda n: {-n, "x", None, 0.5},
        lambda n: {"stones": bytearray(n)},
        lambda n: Frozen(-n),
        lambda n: Pair(-n, Take.ONE),
        lambda n: deque([Fraction(1, n + 1)]),
        lambda n: numpy.arange(20) < n,
        Plain,
    ],
)
def test_keys_are_told_apart_by_what_they_hold(dress):
    class Keyed(Nim):
        def key(self):
            return dress(self.stones)

    solution, expected = solve(Keyed(13)), solve(FullNim(13))
    assert (solution.win_in, solution.best_line[0]) == (expected.win_in, 1)
    assert solution.nodes < solve(Nim(13)).nodes / 2


def test_the_next_position_may_be_of_another_class():
    class Opening(FrozenNim):
        pass

    assert solve(Opening(6)).win_in == search(Opening(6), depth=6).win_in == 3


def test_a_large_variant_is_read_to_its_end():
    class Either(FullNim):
        def outcome(self):
            return Outcome.win(self.turn ^ self.variant[-1]) if self.stones == 0 else None

    solver, start = Solver(), Either(13)
    for last_wins, outcome in enumerate(["loss", "win"]):
        start.variant = (*MANY_OBJECTS, last_wins)
        assert solver.solve(start).outcome == outcome


def test_a_refused_call_does_not_claim_the_table():
    class Misere(FullNim):
        def outcome(self):
            return Outcome.win(self.turn) if self.stones == 0 else None

    class Nosy(FullNim):
        def key(self):
            with pytest.raises(RuntimeError, match="already searching"):
                solver.solve(Misere(13))
            return super().key()

    solver = Solver()
    assert (solver.solve(Nosy(13)).outcome, solver.solve(Misere(13)).outcome) == ("win", "loss")


def test_a_table_is_kept_for_one_game_only():
    class Misere(FullNim):
        variant = "last loses"

        def outcome(self):
            winner = self.turn if self.variant == "last loses" else 1 - self.turn
            return Outcome.win(winner) if self.stones == 0 else None

    normal = Misere(12)
    normal.variant = "last wins"
    for ask in Solver().solve, Engine(depth=20).search:
        first = ask(FullNim(12))
        assert ask(FullNim(12)).nodes < first.nodes
        assert [first.score, ask(Misere(12)).score, ask(normal).score] == [-1, 1, -1]


def test_repetition_is_a_draw():
    solution = solve(Ring())
    assert (solution.outcome, solution.best_move) == ("draw", "pass")

    class Thrice(Ring):
        drawn_at_occurrence = 3

    def score(ring, plies):
        history = [ring(ply % 2) for ply in range(plies)]
        return search(ring(plies % 2), depth=1, lossy=False, history=history).score

    assert [score(Ring, 0), score(Ring, 1), score(Thrice, 1), score(Thrice, 3)] == [-5, 0, -5, 0]


def test_a_long_game_is_solved_and_an_endless_one_refused():
    class Corridor(FullNim):
        never_repeats = True

        def moves(self):
            return [1]

    assert solve(Corridor(3001)).win_in == 3001
    with pytest.raises(ValueError, match="did not end"):
        solve(Corridor(-1))


def test_a_small_stack_crashes_nothing():
    script = """if True:
        import threading, games, secateur
        class Corridor(games.FullNim):
            def moves(self):
                return [1]
        def ask():
            long = Corridor(301)
            print(secateur.search(long, depth=127).depth, secateur.solve(long).win_in)
            print(secateur.explain(long, depth=100).visits, secateur.strategy(long).positions)
        threading.stack_size(128 << 10)
        threading.Thread(target=ask).start()
    """
    command = [sys.executable, "-B", "-c", script]
    printed = subprocess.check_output(command, cwd=Path(__file__).parent)
    assert printed.split() == [b"127", b"301", b"101", b"301"]


def test_a_search_keeps_no_position_alive():
    alive = weakref.WeakSet()

    class Counted(Nim):
        def play(self, take):
            alive.add(self)
            super().play(take)

    solver, engine = Solver(), Engine(depth=4)
    assert solver.solve(Counted()).best_move == 2 and engine.search(after(Counted(), 1)).line
    gc.collect()
    assert len(alive) == 0


@pytest.mark.parametrize("maze", [KeyedMaze, BoundedMaze])
def test_bounds_on_a_margin_are_true_wherever_the_solver_stops(maze):
    for game in map(maze, range(10)):
        stopped = [solve(game, nodes=nodes, all_moves=True) for nodes in range(0, 90, 6)]
        for solution in [*stopped, solve(game, outcome_only=True, all_moves=True)]:
            assert solution.lower <= minimax(game) <= solution.upper
            assert solution.score in (None, minimax(game))
            assert all(
                each.lower <= worth(game, each.move) <= each.upper for each in solution.moves
            )


def test_bounds_save_work():
    plain, bounded = (sum(solve(maze(n)).nodes for n in range(9)) for maze in MAZES[1::2])
    assert bounded < plain


def test_the_engine_evaluates_a_position_once():
    seen = []

    class Counted(FullNim):
        never_repeats = True

        def evaluate(self):
            seen.append((self.stones, self.turn))
            return super().evaluate()

    assert search(Counted(99), depth=8, lossy=False).score == 1.5
    assert len(seen) == len(set(seen)) > 10
