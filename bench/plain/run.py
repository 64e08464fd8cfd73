"""Plain games, now and in the first release: `cargo xtask bench plain DATA_DIR [SECTION...]`.

DATA_DIR holds Pascal Pons's connect4/Test_L2_R2. Every program runs on one thread.
"""

import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import first_release
from pons import pons

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ["SECATEUR"]).parent.parent / "bench"


@dataclass(frozen=True)
class Run:
    answers: list[dict[str, str | float]]
    seconds: float
    """Of the processor, for the whole program."""

    def total(self, field: str) -> float:
        return sum(float(answer[field]) for answer in self.answers)

    def results(self, question: str) -> list[str]:
        results = [str(answer["result"]) for answer in self.answers]
        return [result.split()[0] if question == "winner" else result for result in results]

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.total('nodes') / 1e6:8.1f} M"


def build(folder: Path, target: str, *flags: str, rustflags: str = "") -> Path:
    environment = os.environ | {"RUSTFLAGS": rustflags, "CARGO_TARGET_DIR": str(TARGET / target)}
    subprocess.run(["cargo", "build", "--quiet", *flags], cwd=folder, env=environment, check=True)
    return TARGET / target


@cache
def current() -> Path:
    return build(HERE, "plain", "--release", "--locked") / "release" / "bench-plain"


@cache
def released() -> Path:
    """This package, unchanged but for its boards, in a copy of the first release."""
    package = first_release.checkout() / "bench" / "plain"
    shutil.copytree(HERE / "src", package / "src", dirs_exist_ok=True)
    manifest = (HERE / "Cargo.toml").read_text().split("secateur-learn")[0]
    (package / "Cargo.toml").write_text(f"{manifest}[features]\nboards = []\n")
    return build(package, "plain-released", "--release") / "release" / "bench-plain"


def run(command: list[object], lines: list[str]) -> Run:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, text = spent(), "".join(f"{line}\n" for line in lines)
    output = subprocess.check_output([*map(str, command)], input=text, text=True)
    return Run([json.loads(line) for line in output.splitlines()], spent() - before)


def problems(data: Path, count: int) -> list[tuple[str, str, list[str]]]:
    return [
        ("connect4", "score", [" ".join(columns) for columns, _ in pons(data, "L2_R2", count)]),
        ("domineering:6", "winner", [""]),
        ("hex:4", "score", [""]),
        ("breakthrough:5x4", "winner", [""]),
        ("clobber:4x5", "winner", [""]),
        ("dots:2x4", "score", [""]),
    ]


def gains(data: Path) -> None:
    """The first release, the same program now, and that with its board."""
    programs = [(released(), []), (current(), []), (current(), ["board"])]
    ratios = []
    for game, question, lines in problems(data, 100):
        runs = [run([path, game, question, 600, 64, *aids], lines) for path, aids in programs]
        if len({tuple(each.results(question)) for each in runs}) > 1:
            sys.exit(f"the answers differ for {game}")
        ratios.append([runs[0].seconds / each.seconds for each in runs[1:]])
        figures = [*map(str, runs), *(f"{ratio:6.1f}" for ratio in ratios[-1])]
        print(f"{game:17}{question:7}", *figures, sep=" | ", flush=True)
    plain, with_board = map(statistics.geometric_mean, zip(*ratios, strict=True))
    print(f"geometric mean: {plain:.1f} times as fast, and {with_board:.1f} with a board")


def proof_numbers(data: Path) -> None:
    """The winners of the same problems by df-pn, with the best of its settings."""
    settings = ["0.25 replies", "1 replies", "0.25 replies weak", "1 weak"]
    for game, _, lines in problems(data, 20):
        ours = run([current(), game, "winner", 600, 64], lines)
        runs = [run([current(), game, "df-pn", 40, 64, *each.split()], lines) for each in settings]
        solved = [each for each in runs if "unsolved" not in each.results("winner")]
        if any(each.results("winner") != ours.results("winner") for each in solved):
            sys.exit(f"the answers differ for {game}")
        best = min(solved or runs, key=lambda each: each.seconds)
        ratio = f"{'' if solved else 'over '}{best.seconds / ours.seconds:.1f}"
        print(f"{game:17}", ours, best, ratio, sep=" | ", flush=True)


def specialist(data: Path) -> None:
    """Connect Four against connect-four-ai, by the time of the searches alone."""
    native = "-C target-cpu=native"
    peer = build(HERE.parent / "solver", "peer", "--profile", "peer", rustflags=native)
    positions, ours = pons(data, "L2_R2", 1000), [current(), "connect4", "score", 600, 64]
    entrants: dict[str, list[object]] = {
        "connect-four-ai": [peer / "peer" / "peer"],
        "plain": [*ours],
        "with a model": [*ours, "board", TARGET / "connect4.model"],
    }
    seconds = dict.fromkeys(entrants, 0.0)
    for start in range(0, len(positions), 50):
        part = positions[start : start + 50]
        for name, command in entrants.items():
            is_peer = name == "connect-four-ai"
            done = run(command, [moves if is_peer else " ".join(moves) for moves, _ in part])
            seconds[name] += done.total("seconds")
            if not is_peer and done.results("score") != [in_words(*each) for each in part]:
                sys.exit(f"{name}: a score from line {start + 1} on is not the published one")
    for name, spent in seconds.items():
        print(f"{name:17}{spent:8.2f} s {spent / seconds['connect-four-ai']:6.2f}")


def in_words(columns: str, score: int) -> str:
    """Pons's score counts the discs that the winner has to spare."""
    if score == 0:
        return "draw"
    plies = 43 - 2 * abs(score) - len(columns)
    plies += plies % 2 != (score > 0)
    return f"{'win' if score > 0 else 'loss'} in {plies} {'ply' if plies == 1 else 'plies'}"


def winners(games: list[str], seconds: int, mib: int, *aids: str) -> None:
    for game in games:
        done = run([current(), game, "winner", seconds, mib, *aids], [""])
        print(
            f"{game:17}{mib:5} MiB {' '.join(aids):6}{done}  {done.answers[0]['result']}",
            flush=True,
        )


def large(_: Path) -> None:
    winners(["hex:5"], 600, 64)
    winners(["hex:5", "domineering:7"], 600, 2048, "board")


def huge(_: Path) -> None:
    winners(["breakthrough:5x5", "domineering:8", "hex:6"], 600, 4096, "board")


def main() -> None:
    sections: list[Callable[[Path], None]] = [gains, proof_numbers, specialist, large, huge]
    by_name = {section.__name__: section for section in sections}
    data, *names = sys.argv[1:]
    if unknown := set(names) - set(by_name):
        sys.exit(f"no section {min(unknown)}; the sections are {', '.join(by_name)}")
    for name in names or by_name:
        by_name[name](Path(data))


if __name__ == "__main__":
    main()
