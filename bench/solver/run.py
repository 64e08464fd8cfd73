"""The solver beside the specialists: `cargo xtask bench solver DATA_DIR [SECTION...]`.

DATA_DIR holds connect4/Test_L1_R1 and Pascal Pons's other sets, and othello/fforum-*.obf.
Solvers take turns at every position, and every score is checked.
"""

import importlib
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import first_release
import published
import solvers
import strategies as strategy_files
from pons import pons
from solvers import Solve

# A position, and its score if that is published.
Problem = tuple[str, int | None]

TIMED_SETS = {"L1_R1": 1000, "L2_R2": 1000, "L1_R2": 100, "L1_R3": 10}


def ffo(data: Path, first: int, last: int) -> list[Problem]:
    files = [data / "othello" / f"fforum-{numbers}.obf" for numbers in ["1-19", "20-39", "40-59"]]
    lines = [line for file in files for line in file.read_text().splitlines() if line.strip()]
    fields = [line.split(";") for line in lines[first - 1 : last]]
    return [(position, int(best.split(":")[1])) for position, best, *_ in fields]


def compare(title: str, problems: Sequence[Problem], entrants: dict[str, Solve]) -> list[float]:
    """Prints and returns each entrant's seconds. Ratios are to the first entrant's."""
    seconds, nodes = dict.fromkeys(entrants, 0.0), dict.fromkeys(entrants, 0)
    for number, (position, score) in enumerate(problems):
        for name in list(entrants)[:: 1 if number % 2 else -1]:
            result = entrants[name](position)
            if score not in (None, result.score):
                sys.exit(f"{name} scores {position} as {result.score}, not {score}")
            score = result.score
            seconds[name] += result.seconds
            nodes[name] += result.nodes
    times = list(seconds.values())
    for name, spent in seconds.items():
        figures = f"{spent:9.3f} s {nodes[name]:16,} nodes {spent / times[0]:7.2f}"
        print(f"{title:22} {name:20} {figures}", flush=True)
    return times


def specialists(data: Path) -> None:
    """Connect Four against connect-four-ai."""
    entrants = {"secateur": solvers.secateur("connect4"), "peer": solvers.connect_four_ai()}
    for name, count in TIMED_SETS.items():
        compare(f"{name}, first {count}", pons(data, name, count), entrants)


def release(data: Path) -> None:
    """Connect Four, Othello and Kalah against the first release."""
    binaries = {"secateur": solvers.SECATEUR, "first release": first_release.binary()}

    def gain(title: str, game: str, problems: Sequence[Problem]) -> float:
        # A file cannot hold the start.
        start = solvers.secateur if problems[0][0] else solvers.secateur_once
        entrants = {name: start(game, binary=binary) for name, binary in binaries.items()}
        now, then = compare(title, problems, entrants)
        return then / now

    gains = [gain(name, "connect4", pons(data, name, count)) for name, count in TIMED_SETS.items()]
    gains.append(gain("empty board, twice", "connect4", [("", 1)] * 2))
    print(f"Connect Four, geometric mean: {statistics.geometric_mean(gains):.2f}")
    for first, last in [(20, 39), (40, 44), (45, 49)]:
        gain(f"Othello {first}-{last}", "othello", ffo(data, first, last))
    gain("Kalah 6,4, twice", "kalah:6,4", [("", 10)] * 2)


def bitbully(_: Path) -> None:
    """Seeded random positions with 9 to 13 discs, in which nobody can win at once."""
    module, rng = importlib.import_module("bitbully"), random.Random(1)
    problems: list[Problem] = []
    while len(problems) < 50:
        board, columns = module.Board(), [rng.randrange(7) for _ in range(9 + len(problems) % 5)]
        if all(board.play(column) and not board.can_win_next() for column in columns):
            problems.append(("".join(str(column + 1) for column in columns), None))
    peers = {f"bitbully {method}": solvers.bitbully(method) for method in ["mtdf", "null_window"]}
    compare("random, 9-13 discs", problems, {"secateur": solvers.secateur("connect4"), **peers})


def tables(_: Path) -> None:
    sizes = {f"{mib} MiB": solvers.secateur_once("connect4", 1, mib) for mib in [64, 16, 1024]}
    compare("empty board, twice", [("", 1)] * 2, sizes)


def threads(data: Path) -> None:
    """Two threads on one position at a time, and then on a batch, by the clock on the wall."""
    rows: list[tuple[str, str, Sequence[Problem]]] = [
        ("empty board, twice", "connect4", [("", 1)] * 2),
        ("L1_R3, first 10, 3x", "connect4", pons(data, "L1_R3", 10) * 3),
        ("Othello 40-44, 3x", "othello", ffo(data, 40, 44) * 3),
    ]
    for title, game, problems in rows:
        entrants = {f"threads: {count}": solvers.secateur_once(game, count) for count in [2, 1]}
        compare(title, problems, entrants)

    batch = "".join(f"{position}\n" for position, _ in pons(data, "L1_R2", 200))
    seconds = {1: 0.0, 2: 0.0}
    for count in [1, 2, 2, 1, 1, 2]:
        command = solvers.command("connect4", "--file", "-", "--fresh", "--threads", str(count))
        started = time.perf_counter()
        subprocess.run(command, input=batch, text=True, check=True, stdout=subprocess.DEVNULL)
        seconds[count] += (time.perf_counter() - started) / 3
    figures = f"{seconds[1]:.3f} s on one thread, {seconds[2]:.3f} s on two"
    print(f"batch, L1_R2 first 200: {figures}, ratio {seconds[1] / seconds[2]:.2f}")


def scores(data: Path) -> None:
    """Every published score, with one thread and with two on each position."""
    entrants = {f"threads: {count}": solvers.secateur_once("connect4", count) for count in [1, 2]}
    for name, count in published.PONS_SETS.items():
        compare(f"{name}, first {count}", pons(data, name, count), entrants)


def boards(_: Path) -> None:
    published.check_boards()


def endgames(data: Path) -> None:
    """Othello's problems and Kalah's known values, but for the rows of `release`."""
    compare("Othello 1-19", ffo(data, 1, 19), {"secateur": solvers.secateur("othello")})
    for game, value in published.kalah_values():
        compare(game, [("", value)], {"secateur": solvers.secateur_once(game)})


def strategies(data: Path) -> None:
    for game in ["tictactoe", "kalah:4,3", "connect4:5x4", "connect4:6x4", "connect4:5x5"]:
        strategy_files.measure(game, game, [""])
    positions = [position for position, _ in pons(data, "L2_R2", 100)]
    strategy_files.measure("L2_R2, first 100", "connect4", positions)


def main() -> None:
    sections: list[Callable[[Path], None]] = [
        specialists,
        bitbully,
        release,
        tables,
        threads,
        scores,
        boards,
        strategies,
        endgames,
    ]
    by_name = {section.__name__: section for section in sections}
    data, *names = sys.argv[1:]
    if unknown := set(names) - set(by_name):
        sys.exit(f"no section {min(unknown)}; the sections are {', '.join(by_name)}")
    for name in names or by_name:
        by_name[name](Path(data))


if __name__ == "__main__":
    main()
