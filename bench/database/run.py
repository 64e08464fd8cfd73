"""Games solved backwards: `cargo xtask bench database DATA_DIR [SECTION...]`.

It needs GNU time. `gaviota` needs Gaviota's three-man tables in DATA_DIR/gaviota, or
Debian's package gaviotatb.
"""

import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import chess
import chess.gaviota
import first_release

HERE = Path(__file__).resolve().parent
SECATEUR = Path(os.environ["SECATEUR"])
TARGET = SECATEUR.parent.parent / "bench"


@dataclass(frozen=True)
class Run:
    answer: dict[str, Any]
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        spent = f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU"
        return f"{spent}, {self.peak_bytes / 2**20:,.0f} MiB"


def run(*command: object) -> Run:
    """By GNU time, since a child of this process would count our memory as its own."""
    timed = ["time", "--format=%e %U %S %M", *map(str, command)]
    finished = subprocess.run(timed, capture_output=True, text=True, check=True)
    seconds, user, system, kib = map(float, finished.stderr.split()[-4:])
    return Run(json.loads(finished.stdout), seconds, user + system, int(kib) << 10)


def build(folder: Path, target: Path) -> Path:
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=folder, check=True)
    return target / "release"


@cache
def program() -> Path:
    return build(HERE, TARGET) / "bench-database"


def database(game: str, material: object, file: Path) -> Run:
    return run(SECATEUR, "database", game, material, "--out", file, "--threads=1", "--json")


def dodgem(_: Path) -> None:
    for each in [run(program(), "dodgem") for _ in range(3)]:
        assert each.answer["result"] == "draw"
        print(f"Dodgem 4x4: {each.answer['nodes']:,} nodes, {each}")


def morris(file: Path) -> None:
    for way, threads in ("plain", 1), ("board", 2):
        built = run(program(), "morris", 6, way, "build", file, threads)
        verified = run(program(), "morris", 6, way, "verify", file, threads)
        assert built.answer["result"] == "draw"
        print(f"Six Men's Morris, {way}, {threads} threads: {built.answer}")
        print(f"  building {built}; verifying {verified}; {file.stat().st_size:,} bytes")


def growth(file: Path) -> None:
    runs = {
        f"Morris, {men} men": run(program(), "morris", men, "plain", "build", file, 1)
        for men in (4, 6)
    }
    runs |= {f"Kalah, {seeds} seeds": database("kalah:6,4", seeds, file) for seeds in (12, 16)}
    for name, each in runs.items():
        count = each.answer["positions"]
        share = f"{each.cpu_seconds / count * 1e9:.0f} ns and {each.peak_bytes / count:.1f} bytes"
        print(f"{name}: {count:,} positions, {each}; {share} each")


def endings(file: Path) -> None:
    for material, moves in ("KPvK", 28), ("KBNvK", 33):
        built = database("chess", material, file)
        verified = run(SECATEUR, "verify", file, "--json")
        assert verified.answer["passed"]
        assert built.answer["parts"][-1]["longest_win"] == 2 * moves - 1
        print(f"{material}: {built.answer['positions']:,} positions, the longest mate in {moves}")
        print(f"  building {built}; verifying {verified}")


def gaviota(file: Path) -> None:
    """Every legal position, and the same with the colours exchanged."""
    folders = [Path(sys.argv[1], "gaviota"), Path("/usr/share/gaviotatb/gtb4")]
    tables = chess.gaviota.PythonTablebase()
    tables.add_directory(str(next(folder for folder in folders if folder.is_dir())))
    database("chess", "KPvK", file)
    for man in "QRP":
        fens, expected = [], []
        board, men = chess.Board(None), [*map(chess.Piece.from_symbol, f"Kk{man}")]
        for squares in itertools.permutations(chess.SQUARES, 3):
            board.set_piece_map(dict(zip(squares, men, strict=True)))
            for board.turn in chess.COLORS:
                if board.is_valid():
                    plies = tables.probe_dtm(board)
                    sign = (plies > 0) - (plies < 0) if plies else -board.is_checkmate()
                    fen = board.fen()
                    rows = "/".join(fen.split()[0].swapcase().split("/")[::-1])
                    fens += [fen, f"{rows} {'b' if board.turn else 'w'} - - 0 1"]
                    expected += [f"{sign} {abs(plies)}"] * 2
        command = [str(program()), "chess", "KPvK", str(file)]
        found = subprocess.check_output(command, input="\n".join(fens), text=True).splitlines()
        wrong = sum(ours != theirs for ours, theirs in zip(found, expected, strict=True))
        print(f"K{man}vK: {wrong} of {len(fens):,} positions differ")
        assert wrong == 0


def kalah(file: Path) -> None:
    solve = ["solve", "kalah:6,4", "--threads=1", "--json"]
    ratios = []
    for _ in range(3):
        old, alone = run(first_release.binary(), *solve), run(SECATEUR, *solve)
        built, aided = database("kalah:6,4", "", file), run(SECATEUR, *solve, "--database", file)
        assert [each.answer["score"] for each in (old, alone, aided)] == [10] * 3
        print(f"released {old}; alone {alone}; building {built}, and then {aided}")
        spent = alone.cpu_seconds, built.cpu_seconds + aided.cpu_seconds
        ratios.append([old.cpu_seconds / each for each in spent])
    medians = [statistics.median(each) for each in zip(*ratios, strict=True)]
    print("kalah:6,4 is {:.2f} times as fast alone, and {:.2f} with a database".format(*medians))


def kalah_6_5(file: Path) -> None:
    built = database("kalah:6,5", "", file)
    options = ["--threads=1", "--hash=4096", "--json", "--database", file]
    solved = run(SECATEUR, "solve", "kalah:6,5", *options)
    assert solved.answer["score"] == 12
    print(f"kalah:6,5: building {built.answer['material']} seeds {built}")
    print(f"  solving {solved}, {solved.answer['nodes']:,} nodes")


def main() -> None:
    sections = [dodgem, morris, growth, endings, gaviota, kalah, kalah_6_5]
    known = {section.__name__: section for section in sections}
    if unknown := set(sys.argv[2:]) - set(known):
        sys.exit(f"there is no section {', '.join(unknown)}; choose from {', '.join(known)}")
    TARGET.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=TARGET))
    try:
        for name in sys.argv[2:] or known:
            known[name](folder / f"{name}.db")
    finally:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
