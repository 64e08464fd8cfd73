import copy
import cProfile
import itertools
import pstats
import random
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest
import secateur
from games import (
    BoundedMaze,
    Endless,
    FrozenNim,
    FullNim,
    KeyedMaze,
    Maze,
    Nim,
    Ring,
    after,
    minimax,
    random_positions,
    worth,
)
from secateur import Outcome, game, solve

KNOWN = ("exact", "outcome", "score", "lower", "upper", "win_in")


class Inline(Executor):
    """Runs each job at once, so that a run is the same every time."""

    def submit(self, work):
        future = Future()
        future.set_result(work())
        return future


class Watched(Inline):
    """Notes the moves that lead to each job's position."""

    def __init__(self):
        self.paths = []

    def submit(self, work):
        self.paths.append(work.args[0].path)
        return super().submit(work)


def known(solution):
    moves = [(each.move, each.score, each.win_in) for each in solution.moves or []]
    return [getattr(solution, name) for name in KNOWN], moves


def assert_is_best_play(position, solution):
    """Each move of the line keeps the score, and the line goes to the end of the game."""
    assert solution.best_line[:1] in ([solution.best_move], [])
    for move in solution.best_line:
        whole = solve(position, all_moves=True)
        assert (move, whole.score, whole.win_in) in known(whole)[1]
        position = after(position, move)
    assert position.outcome() is not None


@pytest.mark.parametrize(
    ("name", "plies"), [("tictactoe", 1), ("connect4:5x4", 2), ("kalah:3,3", 2), ("othello", 50)]
)
def test_a_built_in_game_gets_the_values_of_one_process(name, plies, executor):
    for position in random_positions(name, 2, plies):
        seen, whole = [], solve(position, all_moves=True)
        options = {"slice_nodes": whole.nodes // 40 + 5, "progress": seen.append}
        split = solve(position, executor=executor, all_moves=True, **options)
        assert known(split) == known(whole)
        assert_is_best_play(position, split)
        assert (seen[-1].lower, seen[-1].nodes) == (whole.score, split.nodes)
        assert all(each.lower <= whole.score <= each.upper for each in seen)


@pytest.mark.parametrize("maze", [Maze, KeyedMaze, BoundedMaze])
def test_random_games_agree_with_minimax(maze):
    for seed, start in enumerate(map(maze, range(12))):
        options = {"workers": seed % 4 + 1, "slice_nodes": seed + 1}
        solution = solve(start, executor=Inline(), all_moves=True, **options)
        assert solution.score == minimax(start) == worth(start, solution.best_move)
        assert known(solution)[1] == [(m, worth(start, m), None) for m in start.moves()]
        weak = solve(start, executor=Inline(), outcome_only=True, **options)
        assert weak.outcome == solution.outcome and worth(start, weak.best_move) >= weak.lower


@pytest.mark.parametrize("nim", [Nim, FullNim, FrozenNim])
def test_the_winner_hurries(nim, executor):
    for stones in 0, 1, 8, 10:
        solution = solve(nim(stones), executor=executor, slice_nodes=10, all_moves=True)
        assert known(solution) == known(solve(nim(stones), all_moves=True))
        assert_is_best_play(Nim(stones), solution)


class Tangle:
    """A seeded random game with cycles, and wins with or without a margin."""

    def __init__(self, seed):
        rng, self.room = random.Random(seed), 0
        self.rooms = [(rng.randrange(2), rng.sample(range(8), 2)) for _ in range(6)]
        self.ends = [Outcome.margin(n, 2 + n) if seed % 2 else Outcome.win(n) for n in (0, 1)]

    def to_move(self):
        return self.rooms[self.room % 6][0]

    def moves(self):
        return self.rooms[self.room][1]

    def play(self, room):
        self.room = room

    def outcome(self):
        return self.ends[self.room - 6] if self.room >= 6 else None

    def key(self):
        return self.room


def on_path(tangle, path):
    """Minimax for the first player, where coming back to a room is a draw."""
    if (outcome := tangle.outcome()) is not None:
        return (outcome.winning_margin or 1) * (1 - 2 * outcome.winner)
    if tangle.room in path:
        return 0
    values = [on_path(after(tangle, move), {*path, tangle.room}) for move in tangle.moves()]
    return min(values) if tangle.to_move() else max(values)


def test_games_that_repeat_agree_with_minimax_on_paths():
    for seed, earlier in itertools.product(range(30), ([], [3])):
        start = Tangle(seed)
        history, sign = [after(start, room) for room in earlier], 1 - 2 * start.to_move()
        solution = solve(start, executor=Inline(), workers=2, slice_nodes=2, history=history)
        assert sign * solution.score == on_path(start, earlier)
        assert sign * solution.score == on_path(after(start, solution.best_move), [*earlier, 0])
    assert solve(Ring(), executor=Inline(), slice_nodes=1).best_line == ["pass", "pass"]


def test_a_mate_in_chess():
    position = game("chess", "k7/8/2K5/8/8/8/8/7R w - -")
    split = solve(position, executor=Inline(), slice_nodes=20_000)
    assert split.win_in == solve(position).win_in == len(split.best_line) == 3


def test_it_may_stop_anywhere():
    for start in game("connect4:4x4", "1"), KeyedMaze(4):
        whole = solve(start, all_moves=True)
        scores, widths = {each.move: each.score for each in whole.moves}, set()
        for nodes in [0, *(2**n for n in range(15))]:
            part = solve(start, executor=Inline(), nodes=nodes, slice_nodes=30, all_moves=True)
            assert part.lower <= whole.score <= part.upper and part.nodes <= nodes + 200
            assert part.best_move is None or scores[part.best_move] >= part.lower
            assert all(each.lower <= scores[each.move] <= each.upper for each in part.moves)
            assert not part.exact or known(part) == known(whole)
            widths.add(part.upper - part.lower)
        assert len(widths) > 1 and 0 in widths


def test_time_and_a_stop_end_it(executor):
    stop = secateur.Stop()
    for limit in {"time": 0}, {"time": 0.05}, {"stop": stop, "progress": lambda _: stop.stop()}:
        part = solve(game("connect4"), executor=executor, slice_nodes=5_000, **limit)
        assert not part.exact and part.lower < -1 and part.upper > 1


def test_a_worker_keeps_its_table():
    class Forgetful(Executor):
        def submit(self, work):
            with ThreadPoolExecutor(1) as fresh:
                return fresh.submit(work)

    start = game("connect4:5x4")
    kept, lost = (
        solve(start, executor=executor, workers=1, slice_nodes=1_000).nodes
        for executor in (Inline(), Forgetful())
    )
    assert kept < 0.8 * lost


def test_a_busy_worker_carries_on_with_its_leaf():
    start = game("connect4:5x4")
    whole, seen = solve(start, best_line=False), Watched()
    split = solve(start, executor=seen, workers=1, slice_nodes=whole.nodes // 8, best_line=False)
    assert len(seen.paths) > 4 and set(seen.paths) == {()} and split.nodes < 1.5 * whole.nodes


def test_a_long_game_is_split_no_deeper_than_the_limit():
    class Corridor(Nim):
        def moves(self):
            return [1]

    seen = Watched()
    split = solve(Corridor(401), executor=seen, workers=2, slice_nodes=1, best_line=False)
    assert (split.outcome, split.win_in) == ("win", 401)
    assert max(map(len, seen.paths)) == 100


def test_the_drivers_work_grows_as_the_moves_do():
    class Wide(Nim):
        max_margin = 1

        def moves(self):
            return range(self.stones if self.stones > 3 else 2)

        def play(self, _):
            self.stones, self.turn = min(self.stones, 4) - 1, 1 - self.turn

        def outcome(self):
            return Outcome.margin(1, 1) if self.stones == 0 else None

        def copy(self):
            return copy.copy(self)

    def calls(width):
        with cProfile.Profile() as profile:
            options = {"workers": 2, "slice_nodes": 30, "all_moves": True}
            assert solve(Wide(width), executor=Inline(), **options).score == -1
        return pstats.Stats(profile).total_calls

    assert calls(400) < 4.5 * calls(100)


def test_jobs_run_side_by_side():
    meeting, calls = threading.Barrier(2, timeout=60), itertools.count()

    class Meeting(ThreadPoolExecutor):
        def submit(self, work):
            meets = next(calls) in (1, 2)
            return super().submit(lambda: (meets and meeting.wait(), work())[1])

    with Meeting(2) as pool:
        assert solve(game("connect4:5x4"), executor=pool, slice_nodes=500).outcome == "draw"


def test_a_fault_in_the_game_reaches_the_caller():
    class Broken(Nim):
        def outcome(self):
            return 1 / 0 if self.stones == 2 else super().outcome()

    class Corridor(Endless):
        def moves(self):
            return [0]

        def outcome(self):
            return None

    with ThreadPoolExecutor(2) as pool:
        with pytest.raises(ZeroDivisionError):
            solve(Broken(), executor=pool)
        with pytest.raises(ValueError, match="did not end"):
            solve(Corridor(), executor=pool, slice_nodes=10)
