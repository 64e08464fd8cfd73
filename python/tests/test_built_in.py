import copy
import dataclasses
import pickle
import random
import threading
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from math import inf, nan
from multiprocessing import get_context

import pytest
import secateur
from secateur import Engine, Outcome, Solver, game, search, solve

MIDGAME = "2252576253462244111563365343671351441"
OBF = "-" * 27 + "OX------XO" + "-" * 27 + " X"
FEN = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"


def without_seconds(fields):
    return {name: value for name, value in fields.items() if name != "seconds"}


def test_a_board_reads_back_and_can_be_played_on():
    drawn = str(game("connect4", "4455"))
    cells = [[0] * 7] * 4 + [[0, 0, 0, 2, 2, 0, 0], [0, 0, 0, 1, 1, 0, 0]]
    for name, given, moves in [
        ("connect4", drawn, "4455"),
        ("connect4", drawn.removesuffix("X to move"), "4455"),
        ("connect4", cells, "4455"),
        ("connect4", [4, 4, 5, 5], "4455"),
        ("kalah", str(game("kalah", "36")), "36"),
        ("chess", str(game("chess", "e4")), "e4"),
        ("chess", '[Event "?"]\n1. e4 ; best', "e4"),
    ]:
        board, played = game(name, given), game(name, moves)
        for _ in range(3):
            assert board == played == game(name, board.position)
            move = played.moves()[-1]
            board.play(move)
            played.play(move)


def test_a_solution_has_the_fields_of_the_json(json_of):
    solution = solve(game("connect4", MIDGAME), all_moves=True)
    expected = json_of("solve", "connect4", MIDGAME, "--all-moves", "--threads=1")
    assert without_seconds(dataclasses.asdict(solution)) == without_seconds(expected) | {
        "advice": (),
        "winning_chance": None,
    }
    # The first of Pascal Pons's test positions.
    assert (solution.outcome, solution.score) == ("loss", -1)


def test_an_analysis_has_the_fields_of_the_json(json_of):
    options = {"level": 8, "seed": 5, "without": "killers"}
    analysis = search(game("othello", "f5d6"), depth=3, lines=2, **options)
    flags = [f"--{name}={value}" for name, value in options.items()]
    expected = json_of("search", "othello", "f5d6", "--depth=3", "--lines=2", "--threads=1", *flags)
    assert without_seconds(dataclasses.asdict(analysis)) == without_seconds(expected)


def test_playing_a_game():
    board = game("tictactoe")
    assert isinstance(board, secateur.Game)
    while board.outcome() is None:
        board.play(solve(board).best_move)
    assert (board.outcome(), board.moves()) == (Outcome.DRAW, [])
    assert str(board).endswith("The game is drawn")

    board = game("connect4", "121212")
    before = board.copy()
    board.play(1)
    assert (board.outcome().winner, before.outcome(), before.to_move()) == (0, None, 0)
    assert search(board).best_move is None
    assert solve(board).outcome == "loss"
    assert game("connect4", "1234") == game("connect4:7x6", "3214") != game("connect4", "2134")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tictactoe", ""),
        ("connect4:9x7", "4 4"),
        ("kalah:4,3", "2"),
        ("othello", "f5"),
        ("othello", f"{OBF}; F5:+0;"),
        ("chess", "1. e4 e5"),
        ("chess", FEN),
        ("chess", f"{FEN} 3 20"),
        ("chess", f'{FEN} bm O-O; id "castle";'),
    ],
)
def test_a_position_pickles_at_every_move(name, text):
    board, rng = game(name, text), random.Random(1)
    for _ in range(70):
        for twin in pickle.loads(pickle.dumps(board)), copy.copy(board), eval(repr(board)):
            assert (twin, str(twin), twin.moves()) == (board, str(board), board.moves())
        if board.outcome() is not None:
            break
        board.play(rng.choice(board.moves()))


def test_a_position_keeps_its_history():
    board = pickle.loads(pickle.dumps(game("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")))
    board.play("Ng8")
    assert board.outcome() == Outcome.DRAW


def test_results_pickle_and_say_what_they_hold():
    solution, analysis = (
        solve(game("connect4", "4455"), all_moves=False),
        search(game("kalah:4,3"), depth=2, lines=2),
    )
    for result in solution, analysis, Outcome.DRAW, Outcome.win(1), Outcome.margin(0, -4):
        assert pickle.loads(pickle.dumps(result)) == result
        assert b"secateur._" not in pickle.dumps(result)
    assert repr(solution).startswith("Solution(outcome='win', score=18, win_in=3, best_move='3'")
    assert repr(analysis).startswith(f"Analysis(best_move='{analysis.best_move}', score=")


def test_a_search_keeps_its_table():
    board = game("connect4:4x4")
    for searcher, ask in (Solver(), Solver.solve), (Engine(depth=6), Engine.search):
        first = ask(searcher, board).nodes
        assert ask(searcher, board).nodes < first / 2
        assert ask(pickle.loads(pickle.dumps(searcher)), board).nodes == first
        searcher.clear()
        assert ask(searcher, board).nodes == first
        for other in game("tictactoe"), game("kalah:3,2"), game("kalah:2,3"):
            assert ask(searcher, other).score == ask(copy.copy(searcher), other).score


def test_limits_give_true_bounds_and_a_legal_move():
    board = game("connect4")
    for limit in {"nodes": 1e3}, {"time": 0}, {"time": timedelta(milliseconds=1)}:
        solution = solve(board, **limit)
        assert not solution.exact and solution.score is None
        assert solution.lower <= 1 <= solution.upper
        assert search(board, **limit).best_move in board.moves()
    assert solve(game("connect4:4x4"), time=inf, outcome_only=True, threads=2).outcome == "draw"


@pytest.mark.parametrize("ask", [Solver().solve, Engine(depth=99).search])
def test_python_runs_during_a_search(ask):
    """Only a thread that gets the GIL can stop the search, which no other call may enter."""
    stop, results = secateur.Stop(), []
    thread = threading.Thread(target=lambda: results.append(ask(game("othello"), stop=stop)))
    thread.start()
    with pytest.raises(RuntimeError, match="already searching"):
        while thread.is_alive():
            thread.join(0.01)
            ask.__self__.clear()
    stop.stop()
    thread.join()
    assert results[0].position == ""


def test_work_goes_to_other_processes():
    boards = [game("connect4", MIDGAME), game("tictactoe")]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert [solution.score for solution in pool.map(Solver().solve, boards)] == [-1, 0]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: game("go"), ValueError, "unknown game `go`"),
        (lambda: game("connect4", "448"), ValueError, "move 3"),
        (lambda: game("connect4", 4453), TypeError, "position must be a str"),
        (lambda: game("connect4").play("8"), ValueError, "8"),
        (lambda: game("connect4").play("44"), ValueError, "44"),
        (lambda: game("connect4").play(None), TypeError, "a move is a str"),
        (lambda: game("connect4", "1212121").play(3), ValueError, "after the end"),
        (lambda: solve("connect4"), TypeError, "to_move"),
        (lambda: solve(game("tictactoe"), time=nan), ValueError, "time"),
        (lambda: solve(game("tictactoe"), time="1s"), TypeError, "seconds"),
        (lambda: solve(game("tictactoe"), nodes=-1), ValueError, "nodes"),
        (lambda: solve(game("tictactoe"), threads=0), ValueError, "threads"),
        (lambda: solve(game("tictactoe"), hash_mib=2**31), MemoryError, "cannot allocate"),
        (lambda: solve(game("tictactoe"), history=[game("tictactoe")]), ValueError, "history"),
        (lambda: search(game("tictactoe"), depth=2.5), TypeError, "depth"),
        (lambda: search(game("tictactoe"), level=11), ValueError, "level"),
        (lambda: search(game("tictactoe"), without=["luck"]), ValueError, "luck"),
        (lambda: Outcome.margin(2, 1), ValueError, "0 or 1"),
        (lambda: Outcome.margin(0, 10**6), ValueError, "at most"),
    ],
)
def test_bad_input_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
