"""Measures chess through the command line. `cargo xtask bench chess DATA_DIR --help` lists how."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine
import first_release

SECATEUR = os.environ["SECATEUR"]
# Each opponent's settings.
OPPONENTS = {
    "release": "arg=uci",
    "stockfish": "Threads=1,UCI_LimitStrength=true,UCI_Elo=2700,Move Overhead=40",
    "toga2": "OwnBook=false",
}
MOST_LEAVES = 250_000_000


def lines(args: argparse.Namespace, name: str) -> list[str]:
    text = (args.data / "chess" / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip()][: args.first]


def secateur(*args: object) -> str:
    command = [SECATEUR, *map(str, args)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def answers(command: str, boards: list[chess.Board], seconds: float) -> Iterator[Any]:
    """One process and one thread for each position, so that none profits from another."""
    for board in boards:
        options = ["--threads", 1, "--time", f"{seconds}s", "--json"]
        yield json.loads(secateur(command, "chess", board.fen(), *options))


def perft(args: argparse.Namespace) -> bool:
    """Every count of perft.epd up to 250 million leaves."""
    counts = [
        (line.split(";")[0], depth, int(count))
        for line in lines(args, "perft.epd")
        for depth, count in re.findall(r"D(\d+) +(\d+)", line)
        if int(count) <= MOST_LEAVES
    ]
    began = time.monotonic()
    wrong = [
        case for case in counts if int(secateur("perft", "chess", case[1], case[0])) != case[2]
    ]
    leaves, seconds = sum(count for _, _, count in counts), time.monotonic() - began
    right = len(counts) - len(wrong)
    print(f"{right} of {len(counts)} counts agree: {leaves:,} leaves in {seconds:.0f} s")
    for fen, depth, _ in wrong:
        print(f"wrong: {fen} at depth {depth}")
    return not wrong


def wac(args: argparse.Namespace) -> bool:
    """The positions of wac.epd in which the engine plays a listed move, at 1 s each."""
    problems = [chess.Board.from_epd(line) for line in lines(args, "wac.epd")]
    found = list(answers("search", [board for board, _ in problems], args.seconds or 1))
    missed = [
        str(operations["id"])
        for (_, operations), answer in zip(problems, found, strict=True)
        if isinstance(best := operations["bm"], list)
        and chess.Move.from_uci(answer["best_move"]) not in best
    ]
    rate = sum(answer["nodes"] for answer in found) / sum(answer["seconds"] for answer in found)
    print(f"{len(problems) - len(missed)} of {len(problems)} solved, at {rate:,.0f} nodes a second")
    print("missed:", *missed)
    return len(missed) <= 0.05 * len(problems)


def ends_in_mate(board: chess.Board, line: list[str], moves: int) -> bool:
    board = board.copy()
    for move in line:
        board.push_uci(move)
    return board.is_checkmate() and len(line) == 2 * moves - 1


def mates(args: argparse.Namespace) -> bool:
    """The mates of mates-1-5.epd that the solver proves in 10 s each, and none falsely."""
    problems = [line.split(" bm #") for line in lines(args, "mates-1-5.epd")]
    boards = [chess.Board(fen) for fen, _ in problems]
    lengths = [int(rest.split(";")[0]) for _, rest in problems]
    proved: Counter[int] = Counter()
    false, seconds = 0, 0.0
    for board, moves, answer in zip(
        boards, lengths, answers("solve", boards, args.seconds or 10), strict=True
    ):
        seconds += answer["seconds"]
        if (
            answer["exact"]
            and answer["outcome"] == "win"
            and ends_in_mate(board, answer["best_line"], moves)
        ):
            proved[moves] += 1
        elif answer["exact"] or answer["outcome"] not in (None, "win"):
            false += 1
            print(f"not the stated mate in {moves}: {answer}")
    for moves, count in sorted(Counter(lengths).items()):
        print(f"mate in {moves}: {proved[moves]} of {count}")
    print(f"{proved.total()} of {len(boards)} proved and {false} false, in {seconds:.1f} s")
    return false == 0


def program(name: str) -> str:
    # Debian puts games where root's PATH does not look.
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    return found or sys.exit(f"{name} is not installed: apt-get install {name}")


def endings(args: argparse.Namespace) -> bool:
    """Mating a lone king that Stockfish defends, at 50 ms a move."""
    limit = chess.engine.Limit(time=args.seconds or 0.05)
    starts = ["8/8/8/4k3/8/8/8/K6{}", "{}7/8/8/8/3k4/8/8/7K", "8/7{}/8/8/8/2k5/8/K7"]
    all_mated = True
    with (
        chess.engine.SimpleEngine.popen_uci([SECATEUR, "uci"]) as ours,
        chess.engine.SimpleEngine.popen_uci(program("stockfish")) as theirs,
    ):
        for fen in (start.format(piece) for piece in "QR" for start in starts):
            board = chess.Board(f"{fen} w - - 0 1")
            while not board.is_game_over(claim_draw=True):
                engine = ours if board.turn == chess.WHITE else theirs
                board.push(engine.play(board, limit, game=fen).move or chess.Move.null())
            all_mated &= board.is_checkmate()
            print(f"{fen}: {board.result(claim_draw=True)} at move {board.fullmove_number}")
    return all_mated


def match(args: argparse.Namespace) -> bool:
    """Games at 5 s + 0.05 s, with `secateur uci` against another program."""
    ours = f"uci:{SECATEUR},arg=uci,name=Secateur,Hash=16"
    path = first_release.binary() if args.test == "release" else program(args.test)
    theirs = f"uci:{path},name={args.test},Hash=16,{OPPONENTS[args.test]}"
    options = ["--clock", "5+0.05", "--games", args.games, "--threads", args.at_once]
    options += ["--openings", args.data / "chess" / "openings-500.epd"]
    options += ["--call-win", "600,8", "--call-draw", "10,16,60", "--max-plies", 250, "--json"]
    options += ["--pgn", args.pgn] if args.pgn else []
    result = json.loads(secateur("match", "chess", ours, theirs, *options))
    print(*(f"{name}: {value}" for name, value in result.items() if value is not None), sep="\n")
    return bool(result["forfeits"][0] == 0)


def main() -> None:
    tests = {"perft": perft, "wac": wac, "mates": mates, "endings": endings}
    tests |= dict.fromkeys(OPPONENTS, match)
    parser = argparse.ArgumentParser(
        epilog="\n".join(f"{name:10} {test.__doc__}" for name, test in tests.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("data", type=Path, help="the folder that holds chess/*.epd")
    parser.add_argument("test", choices=tests)
    parser.add_argument("--first", type=int, help="use only so many positions")
    parser.add_argument("--seconds", type=float, help="another time for each position")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=1, help="games played at the same time")
    parser.add_argument("--pgn", type=Path, help="add the games to this file: an absolute path")
    args = parser.parse_args()
    sys.exit(0 if tests[args.test](args) else 1)


if __name__ == "__main__":
    main()
