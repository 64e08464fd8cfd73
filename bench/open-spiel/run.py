"""Learns games of OpenSpiel, and plays its MCTSBot: `cargo xtask bench open-spiel DIR [GAME...]`.

Every game has the same settings. The models are kept in DIR.
"""

import argparse
import importlib
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMES = [
    "connect_four",
    "breakthrough(rows=6,columns=6)",
    "hex(board_size=7)",
    "clobber",
    "othello",
]
ROW = "{:32} {:>8} {:>10} {:>7} {:>7} {:>7} {:>9}"


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the models are kept")
    add("names", nargs="*", default=GAMES, metavar="GAME", help="any of OpenSpiel's names")
    add("--time", type=float, default=300, help="the seconds of learning for each game")
    add("--games", type=int, default=100, help="the length of each match")
    add("--move-ms", type=float, default=50, help="each side's time for a move")
    add("--cores", type=int, default=2, help="for learning, and for the matches")
    add("--reuse", action="store_true", help="learn only the models that the folder lacks")
    add("--installed", action="store_true", help="use the package that is installed")
    return parser.parse_intermixed_args()


def measure(name: str, asked: argparse.Namespace) -> float:
    """Prints a game's row, and returns the share of the points."""
    contest = importlib.import_module("contest")
    path = asked.folder / (re.sub(r"\W+", "-", name).strip("-") + ".model")
    if asked.reuse and path.exists():
        model = contest.secateur.Model.open(path)
    else:
        model = contest.learn(name, asked.time, asked.cores, path)
    with ProcessPoolExecutor(asked.cores) as pool:
        play = partial(contest.play_round, name, path, asked.move_ms / 1000)
        tally = sum(pool.map(play, range(-(-asked.games // contest.players(name)))), Counter[str]())
    wins, draws, losses = (tally[each] for each in ("wins", "draws", "losses"))
    score = (wins + draws / 2) / (wins + draws + losses)
    times = (tally[f"{side} time"] / tally[f"{side} moves"] / 1000 for side in ("our", "bot"))
    row = (
        f"{max((each.games for each in model.curve), default=0):,}",
        f"{wins}-{draws}-{losses}",
        f"{score:.1%}",
        *(f"{time:.1f}" for time in times),
        f"{1e6 * tally['nodes'] / tally['our time']:,.0f}",
    )
    print(ROW.format(name, *row), flush=True)
    return score


def main() -> None:
    asked = options()
    if not asked.installed:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--force-reinstall", str(ROOT)], check=True)
        importlib.invalidate_caches()
    print(ROW.format("game", "learned", "W-D-L", "points", "our ms", "bot ms", "nodes/s"))
    scores = [measure(name, asked) for name in asked.names]
    print(f"mean {sum(scores) / len(scores):.1%}, least {min(scores):.1%}")


if __name__ == "__main__":
    main()
