"""The engine against itself: without each technique, and on two threads against one."""

import argparse
import json
import os
import subprocess
from typing import Any

# Each game, with the options of its matches.
GAMES = {
    "connect4": ["--random-plies=4"],
    "kalah:6,4": ["--random-plies=6"],
    "othello": ["--random-plies=8"],
    "chess": ["--random-plies=4", "--call-win=400,4", "--call-draw=15,10", "--max-plies=200"],
}
TECHNIQUES = [
    *("table", "null-windows", "aspiration", "killers", "history", "countermoves"),
    *("knowledge", "quiescence", "extensions", "singular", "reductions", "null-move"),
    *("futility", "reverse-futility", "late-moves", "correction"),
]


def secateur(*args: str) -> list[Any]:
    """Runs a command on one position or one game at a time, and reads its JSON."""
    command = [os.environ["SECATEUR"], *args, "--threads=1", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def play(game: str, settings: str, limit: str, games: int) -> str:
    """How an engine with these settings does against the usual one."""
    players = [f"engine:hash=16,{settings}", "engine:hash=16"]
    [result] = secateur("match", game, *players, limit, f"--games={games}", *GAMES[game])
    low, elo, high = (
        "inf" if result[field] is None else f"{result[field]:+.0f}"
        for field in ("elo_low", "elo", "elo_high")
    )
    return f"{result['score']:.1%} of {result['games']} games, Elo {elo} ({low} to {high})"


def techniques(game: str, args: argparse.Namespace) -> None:
    """A match at equal nodes without each technique that the game uses."""

    def nodes(*options: str) -> int:
        return int(secateur("search", game, "--depth=12", *options)[0]["nodes"])

    usual = nodes()
    for technique in args.technique or TECHNIQUES:
        if nodes(f"--without={technique}") != usual:
            report = play(game, f"without={technique}", f"--nodes={args.nodes}", args.games)
            print(f"{game} without {technique}: {report}", flush=True)


def threads(game: str, args: argparse.Namespace) -> None:
    """A match of two threads against one, which needs two idle cores."""
    report = play(game, "threads=2", f"--time={args.time}", args.games)
    print(f"{game}, two threads against one at {args.time} a move: {report}", flush=True)


def main() -> None:
    sections = {"techniques": techniques, "threads": threads}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="not read: the openings are generated")
    parser.add_argument("section", nargs="?", choices=sections, help="default: all")
    parser.add_argument("--game", action="append", choices=GAMES, help="default: all")
    parser.add_argument("--technique", action="append", choices=TECHNIQUES, help="default: all")
    parser.add_argument("--games", type=int, default=200, help="the length of each match")
    parser.add_argument("--nodes", type=int, default=5000, help="for each move, in `techniques`")
    parser.add_argument("--time", default="8ms", help="for each move, in `threads`")
    args = parser.parse_args()
    for section in [args.section] if args.section else sections:
        for game in args.game or GAMES:
            sections[section](game, args)


if __name__ == "__main__":
    main()
