import dataclasses
import itertools
import os
import threading
from collections import namedtuple
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from multiprocessing import get_context

import numpy
import pytest
from games import KeyedMaze, Nim, minimax, random_positions
from secateur import Failure, game, search, search_many, solve, solve_many

POSITIONS = random_positions("connect4:5x4", 60, plies=8)


def timeless(results):
    return [dataclasses.replace(result, seconds=0) for result in results]


class Unsendable(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} {second}")


class Raising(Nim):
    def outcome(self):
        raise Unsendable("no", "way") if self.stones == 1 else LookupError("mine")


class Fatal(Nim):
    def outcome(self):
        os._exit(1)


def test_results_are_those_of_single_calls(executor):
    games = [*POSITIONS, *map(KeyedMaze, range(20))]
    solutions = list(solve_many(iter(games), executor, all_moves=True))
    assert timeless(solutions) == timeless(solve(each, all_moves=True) for each in games)
    assert [each.score for each in solutions[-20:]] == [minimax(each) for each in games[-20:]]
    options = {"depth": 3, "lines": 2, "seed": 1}
    analyses = search_many(games, executor, **options)
    assert timeless(analyses) == timeless(search(each, **options) for each in games)


def test_a_bad_position_fails_alone(executor):
    games = [("connect4", "448"), Nim(), "44", Raising(), ("go", ""), ["tictactoe", "1"]]
    results = list(solve_many(games, executor))
    errors = [ValueError, type(None), TypeError, LookupError, ValueError, type(None)]
    assert [type(result.error) for result in results] == errors
    assert isinstance(results[0], Failure) and results[0].position == "448"
    assert "in outcome" in results[3].traceback
    assert (results[1].outcome, results[5].outcome) == ("win", "draw")


def test_a_position_may_be_a_line_of_a_file_or_a_row_of_a_table():
    row = namedtuple("Row", "game position")
    items = [("connect4", "\ufeff4455\r\n"), row("connect4", numpy.str_("4, 4, 5, 5"))]
    *good, number, bare = solve_many([*items, ("connect4", 4455), "4455"])
    assert [each.score for each in good] == [18, 18]
    assert "two strings" in str(number.error) and "not '4455'" in str(bare.error)


def test_a_cancelled_job_ends_the_batch():
    class Gone(Executor):
        def submit(self, work):
            future = Future()
            future.cancel()
            future.set_running_or_notify_cancel()
            return future

    with pytest.raises(CancelledError, match="scheduler"):
        list(solve_many([Nim()], Gone()))


def test_what_cannot_be_pickled_fails_alone(processes):
    local = Nim()
    local.rule = lambda: None
    results = list(solve_many([*[Nim(3)] * 40, local, Raising(1), *[Nim(4)] * 9], processes))
    assert [n for n, result in enumerate(results) if result.error] == [40, 41]
    assert "pickle" in str(results[40].error) and "no way" in str(results[41].error)


def test_a_broken_pool_is_no_error_of_a_position():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, pytest.raises(BrokenExecutor):
        list(solve_many([Fatal()], pool))


def test_an_endless_input_goes_out_in_chunks_and_is_read_only_so_far():
    read, chunks, gate = itertools.count(), itertools.count(), threading.Event()

    class Counting(ThreadPoolExecutor):
        def submit(self, work):
            next(chunks)
            return super().submit(work)

    class Slow(Nim):
        def outcome(self):
            gate.wait()
            return super().outcome()

    def open_gate(progress):
        if progress.done == 3_999:
            ahead.append(next(read))
            gate.set()

    ahead, games = [], (("tictactoe", "1245") if number else Slow(1) for number in read)
    with Counting(2) as pool:
        results = solve_many(games, pool, progress=open_gate)
        assert {each.outcome for each in itertools.islice(results, 4_500)} == {"win"}
        results.close()
    assert ahead == [4_000] and next(chunks) < 500


def test_a_slow_chunk_is_handed_back(monkeypatch):
    monkeypatch.setattr("secateur._cluster.chunks.LONGEST_SECONDS", -1)
    assert [each.position for each in solve_many(POSITIONS)] == [p.position for p in POSITIONS]


def test_the_input_may_reuse_its_object_and_may_fail():
    def games():
        nim = Nim(8)
        for _ in range(4):
            yield nim
            nim.play(1)
        raise EOFError

    outcomes = []
    with pytest.raises(EOFError):
        outcomes.extend(each.outcome for each in solve_many(games()))
    assert outcomes == ["loss", "win", "win", "win"]


def test_progress(capsys):
    seen = []
    nodes = sum(each.nodes for each in solve_many(POSITIONS, progress=seen.append))
    assert [each.done for each in seen] == sorted({each.done for each in seen})
    assert (seen[-1].done, seen[-1].total, seen[-1].nodes) == (60, 60, nodes)
    assert capsys.readouterr().err == ""
    list(solve_many(POSITIONS, progress=True))
    assert f"60 of 60 done, {nodes:,} nodes" in capsys.readouterr().err


def test_closing_the_results_ends_the_searches():
    before = set(threading.enumerate())
    results = solve_many([game("tictactoe"), game("othello"), game("othello")], workers=2)
    assert next(results).outcome == "draw"
    results.close()
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: solve_many(Nim()), TypeError, "iterable of games"),
        (lambda: solve_many("4453"), TypeError, "iterable of games"),
        (lambda: solve_many([], 4), TypeError, "Executor"),
        (lambda: solve_many([], workers=0), ValueError, "workers"),
        (lambda: solve_many([], progress="yes"), TypeError, "progress"),
        (lambda: search_many([], level=11), ValueError, "level"),
        (lambda: solve(Nim(), workers=2), ValueError, "need an executor"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
