"""The Python package beside its peers: `cargo xtask bench python DATA_DIR [SECTION...]`.

DATA_DIR holds connect4/Test_L1_R2. Entrants take turns at every position, times are CPU times,
and every value is checked.
"""

import functools
import importlib
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import board

DEPTH = 8
MOVE_SECONDS = 0.03
ROOT = Path(__file__).resolve().parents[2]


def openings() -> list[list[int]]:
    """The empty board, and four seeded random openings of two moves."""
    rng = random.Random(1)
    return [[rng.randrange(board.WIDTH) for _ in range(plies)] for plies in (0, 2, 2, 2, 2)]


def race(title: str, order: tuple[int, ...], positions: list[list[int]]) -> None:
    entrants = importlib.import_module("entrants").ENTRANTS
    seconds = dict.fromkeys(entrants, 0.0)
    for number, opening in enumerate(positions):
        values = {}
        for name in list(entrants)[:: -1 if number % 2 else 1]:
            started = time.process_time()
            values[name] = entrants[name](opening, order, DEPTH)
            seconds[name] += time.process_time() - started
        if len(set(values.values())) != 1:
            sys.exit(f"the values after {opening} differ: {values}")
        # Only our search would end early at a forced win, and so have an unfair lead.
        assert abs(values["OpenSpiel"]) < 1000, f"the game is decided after {opening}"
    first = next(iter(seconds.values()))
    for name, spent in seconds.items():
        print(f"{title:14} {name:22} {spent:8.3f} s {spent / first:6.1f}", flush=True)


def centre(_: Path) -> None:
    """The rules list the middle columns first, which is the best that the peers can be given."""
    race("centre first", board.CENTRE_FIRST, openings())


def left(_: Path) -> None:
    """The rules list the columns from left to right, as the peers' own games do."""
    race("left first", board.LEFT_FIRST, openings())


def cpu_seconds() -> float:
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def versus(
    title: str, command: list[str], texts: list[str], ask: Callable[[str], Any], rounds: int
) -> None:
    """The whole cost of a batch, with starting the command line or making Python's objects."""
    command = [os.environ["SECATEUR"], *command, "--file", "-", "--threads", "1", "--json"]

    def by_python() -> list[int]:
        return [ask(text).nodes for text in texts]

    def by_command() -> list[int]:
        lines = subprocess.check_output(command, input="\n".join(texts), text=True).splitlines()
        return [json.loads(line)["nodes"] for line in lines]

    seconds, nodes = {by_python: 0.0, by_command: 0.0}, set()
    for entrant in [by_python, by_command, by_command, by_python] * rounds:
        started = cpu_seconds()
        nodes.add(tuple(entrant()))
        seconds[entrant] += (cpu_seconds() - started) / (2 * rounds)
    if len(nodes) != 1:
        sys.exit(f"{title}: Python and the command line enter different numbers of nodes")
    python, line = seconds.values()
    print(f"{title:38} Python {python:.3f} s, command line {line:.3f} s, ratio {python / line:.3f}")


def built_in(data: Path) -> None:
    secateur = importlib.import_module("secateur")
    solver, engine = secateur.Solver(), secateur.Engine(nodes=200_000)

    def solve(text: str) -> Any:
        solver.clear()
        return solver.solve(secateur.game("connect4", text), best_line=False)

    def search(text: str) -> Any:
        engine.clear()
        return engine.search(secateur.game("chess", text))

    lines = (data / "connect4" / "Test_L1_R2").read_text().splitlines()[:200]
    texts = [line.split()[0] for line in lines]
    versus("solve connect4, L1_R2 first 200", ["solve", "connect4", "--fresh"], texts, solve, 2)
    texts = ["e4 e5", "d4 Nf6", "c4 c5", "e4 c5 Nf3"]
    command = ["search", "chess", "--nodes=200000"]
    # Many short turns, since a machine's speed drifts by more than the difference.
    versus("search chess, 4 x 200,000 nodes", command, texts, search, 15)


def playouts(_: Path) -> None:
    """With no evaluation, against plain UCT at equal time on the clock."""
    secateur, uct, plain = map(importlib.import_module, ("secateur", "uct", "plain_games"))
    peer = functools.partial(uct.choose, seconds=MOVE_SECONDS, rng=random.Random(0))
    for game in plain.GAMES:
        engine = secateur.Engine(time=MOVE_SECONDS)
        standing = secateur.match(game(), engine, peer, games=100, random_plies=2)
        print(game.__name__, standing, flush=True)


def install() -> None:
    """Builds the package as `pip install` does, into the benchmark's own environment."""
    tools = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command = [*pip, "--no-build-isolation", "--force-reinstall", str(ROOT)]
    subprocess.run(command, check=True, env=os.environ | {"PATH": tools})
    importlib.invalidate_caches()


def main() -> None:
    sections: list[Callable[[Path], None]] = [left, centre, built_in, playouts]
    by_name = {section.__name__: section for section in sections}
    data, *names = sys.argv[1:]
    if unknown := set(names) - set(by_name):
        sys.exit(f"no section {min(unknown)}; the sections are {', '.join(by_name)}")
    install()
    for name in names or by_name:
        by_name[name](Path(data))


if __name__ == "__main__":
    main()
