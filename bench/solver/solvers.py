"""The solvers under test. Each empties its table before a position and times only its search."""

import importlib
import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    score: int
    nodes: int
    seconds: float


Solve = Callable[[str], Result]

SECATEUR = os.environ["SECATEUR"]
TARGET = Path(SECATEUR).parent.parent / "bench"


def parse(line: str) -> Result:
    fields = json.loads(line)
    return Result(fields["score"], fields["nodes"], fields["seconds"])


def command(game: str, *flags: str, binary: str = SECATEUR) -> list[str]:
    return [binary, "solve", game, "--json", *flags]


def piped(arguments: list[str]) -> Solve:
    """A program that stays running, and answers each line of its input with one of JSON."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(arguments, stdin=pipe, stdout=pipe, text=True)

    def solve(position: str) -> Result:
        assert process.stdin and process.stdout
        print(position, file=process.stdin, flush=True)
        return parse(process.stdout.readline())

    return solve


def secateur(game: str, binary: str = SECATEUR) -> Solve:
    flags = ["--file", "-", "--fresh", "--threads", "1", "--hash", "64"]
    return piped(command(game, *flags, binary=binary))


def secateur_once(game: str, threads: int = 1, mib: int = 64, binary: str = SECATEUR) -> Solve:
    """A new process for each position, so that all threads work on it."""

    def solve(position: str) -> Result:
        flags = ["--no-best-line", "--threads", str(threads), "--hash", str(mib), "--", position]
        return parse(subprocess.check_output(command(game, *flags, binary=binary), text=True))

    return solve


def connect_four_ai() -> Solve:
    flags = {"RUSTFLAGS": "-C target-cpu=native", "CARGO_TARGET_DIR": str(TARGET / "peer")}
    build = ["cargo", "build", "--quiet", "--locked", "--profile", "peer"]
    subprocess.run(build, env=os.environ | flags, check=True)
    return piped([str(TARGET / "peer" / "peer" / "peer")])


def bitbully(method: str) -> Solve:
    module = importlib.import_module("bitbully")
    solver = module.BitBully(opening_book=None)

    def solve(position: str) -> Result:
        board = module.Board([int(digit) - 1 for digit in position])
        solver.reset_transposition_table()
        solver.reset_node_counter()
        started = time.perf_counter()
        score = getattr(solver, method)(board)
        return Result(score, solver.get_node_counter(), time.perf_counter() - started)

    return solve
