"""Reading and searching large trees: `cargo xtask bench trees DATA_DIR [DEPTH...]`.

The trees are made here, so DATA_DIR may be any folder. They have ten children at each node and
seeded random leaves. Times are CPU seconds, the median of runs in which the programs take turns.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ROUNDS = 5

Leaf = Callable[[random.Random], float]
LEAVES: dict[str, Leaf] = {
    "0 to 99": lambda rng: int(rng.random() * 100),
    "-9,999 to 9,999": lambda rng: int(rng.random() * 19_999) - 9_999,
    "decimals": lambda rng: int(rng.random() * 20_000 - 10_000) / 100,
}


class Run(NamedTuple):
    first_word: str
    seconds: float
    mib: float


def nested(depth: int, leaf: Leaf, rng: random.Random) -> Iterator[str]:
    """The tree as `json.dump` writes it, in pieces: a child's peak memory includes its parent's."""
    if depth == 1:
        yield str([leaf(rng) for _ in range(10)])
        return
    for child in range(10):
        yield ", " if child else "["
        yield from nested(depth - 1, leaf, rng)
    yield "]"


def outline(depth: int, leaf: Leaf, rng: random.Random, margin: str = "") -> Iterator[str]:
    yield f"{margin}{'node' if depth else leaf(rng)}\n"
    for _ in range(10 if depth else 0):
        yield from outline(depth - 1, leaf, rng, margin + " ")


def write(path: Path, pieces: Iterator[str]) -> Path:
    with path.open("w", encoding="ascii") as file:
        file.writelines(pieces)
    return path


def run(*command: str | Path) -> tuple[Run, str]:
    """The whole process's cost, and the first line that it prints."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as out:
        child = subprocess.Popen(command, stdout=out)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"{command} failed")
        out.seek(0)
        line = out.readline(100)
    mib = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return Run(line.split()[0], usage.ru_utime + usage.ru_stime, mib), line


def explain(path: Path, *flags: str) -> Run:
    return run(os.environ["SECATEUR"], "explain", path, *flags)[0]


def python(path: Path) -> Run:
    whole, line = run(sys.executable, "-B", "peer.py", path)
    return whole._replace(seconds=float(line.split()[1]))


def show(title: str, runs: list[Run]) -> float:
    seconds = statistics.median(each.seconds for each in runs)
    print(f"  {title:44} {seconds:7.3f} s {max(each.mib for each in runs):6.0f} MiB", flush=True)
    return seconds


def value_only(kind: str, path: Path) -> None:
    rounds = [(explain(path, "--value-only"), python(path)) for _ in range(ROUNDS)]
    if len({float(each.first_word) for pair in rounds for each in pair}) > 1:
        sys.exit(f"the values differ: {rounds}")
    ours = show(f"{kind}: --value-only", [pair[0] for pair in rounds])
    theirs = show(f"{kind}: Python", [pair[1] for pair in rounds])
    print(f"  {kind + ': ratio':44} {theirs / ours:7.1f}")


def measure(depth: int, folder: Path) -> None:
    print(f"{10**depth:,} leaves")
    for kind, leaf in LEAVES.items():
        value_only(kind, write(folder / f"{kind}.json", nested(depth, leaf, random.Random(1))))

    kind = "-9,999 to 9,999"
    tree = folder / f"{kind}.json"
    row = (piece.strip("[]") for piece in nested(depth, LEAVES[kind], random.Random(1)))
    for path, flags in [
        (tree, ["--format", "text"]),
        (tree, ["--json"]),
        (tree, ["--algorithm", "minimax", "--json"]),
        (write(folder / "row.txt", row), ["--branching", "10"]),
    ]:
        show(f"{kind}: {' '.join(flags)}", [explain(path, *flags) for _ in range(3)])
    path = write(folder / "outline.txt", outline(depth, LEAVES[kind], random.Random(1)))
    show(f"{kind}: an outline", [explain(path) for _ in range(3)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each_depth in sys.argv[2:] or ["6", "7"]:
            measure(int(each_depth), Path(scratch))
