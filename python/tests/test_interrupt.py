"""Each call here would run for long. A search that ignores Ctrl-C is ended by `faulthandler`."""

import faulthandler
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import secateur
from games import Endless
from secateur import Engine, Solver, game

CHESS, OTHELLO = game("chess"), game("othello")
THREADS = ThreadPoolExecutor(2)
VAST = 1
for _ in range(60):
    VAST = [VAST, VAST, VAST]


CALLS = {
    "alphabeta": lambda: secateur.alphabeta(VAST),
    "minimax": lambda: secateur.minimax(VAST),
    "reading a tree": lambda: secateur.explain(VAST),
    "solve": lambda: secateur.solve(OTHELLO),
    "solve with threads": lambda: secateur.solve(OTHELLO, threads=2),
    "solve with cycles": lambda: secateur.solve(CHESS),
    "search": lambda: secateur.search(CHESS, depth=99),
    "search with threads": lambda: secateur.search(CHESS, depth=99, threads=2),
    "explain": lambda: secateur.explain(CHESS, depth=30, order="best"),
    "check": lambda: secateur.check(CHESS, positions=10_000_000),
    "match": lambda: secateur.match(CHESS, Engine(depth=99), "random"),
    "random match": lambda: secateur.match(game("tictactoe"), "random", "random", games=10**6),
    "strategy": lambda: secateur.strategy(OTHELLO),
    "solve_many": lambda: list(secateur.solve_many([OTHELLO] * 9)),
    "split solve": lambda: secateur.solve(OTHELLO, executor=THREADS, slice_nodes=10**12),
    "strategy in Python": lambda: secateur.strategy(Endless()),
    "solve in Python": lambda: secateur.solve(Endless()),
    "search in Python": lambda: secateur.search(Endless(), depth=99),
    "explain in Python": lambda: secateur.explain(Endless(), depth=40, order="best"),
    "check in Python": lambda: secateur.check(Endless(), positions=10_000_000),
}


def interrupt(call):
    faulthandler.dump_traceback_later(60, exit=True, file=sys.__stderr__)
    # A job in the background starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        call()
    signal.signal(signal.SIGINT, before)
    faulthandler.cancel_dump_traceback_later()


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_stops_it(name):
    interrupt(CALLS[name])


def test_a_solver_and_an_engine_serve_again():
    solver, engine = Solver(), Engine()
    interrupt(lambda: solver.solve(game("connect4:9x7")))
    interrupt(lambda: engine.search(CHESS, depth=99))
    assert solver.solve(game("connect4:9x7", "4455")).win_in == 3
    assert engine.search(game("chess", "f3 e5 g4"), depth=2).best_move == "d8h4"


def test_the_interpreter_exits_while_daemon_threads_search():
    script = """if True:
        import secateur, threading, time
        from test_interrupt import CALLS, OTHELLO
        for name in "solve", "search", "solve in Python", "search in Python":
            threading.Thread(target=CALLS[name], daemon=True).start()
        unfinished = secateur.solve_many([secateur.game("tictactoe"), OTHELLO])
        next(unfinished)
        time.sleep(0.2)
    """
    command = [sys.executable, "-B", "-c", script]
    ended = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")
