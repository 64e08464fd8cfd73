"""Published results, which the solver must reproduce."""

import json
import subprocess
import sys

import solvers

PONS_SETS = {
    "L3_R1": 1000,
    "L2_R1": 1000,
    "L2_R2": 1000,
    "L1_R1": 1000,
    "L1_R2": 1000,
    "L1_R3": 100,
}

# John Tromp's results for the first player, by height, for the widths from 4.
TROMP = {4: "==-=--", 5: "====++", 6: "==-+--", 7: "==+=+"}
OUTCOMES = {"+": "win", "=": "draw", "-": "loss"}

# Kalah's values for the first player, by rule and pits, for the seeds from 1. With the capture of
# an empty pit they are Geoffrey Irving's, whose 6,4 has a row of its own.
KALAH = {
    "": {4: [2, 6, 8, 2, 2, 0], 5: [0, 0, 8, 12], 6: [2, 10, 2]},
    ",no-empty-capture": {4: [2, 6, 6, 2, 4, 0], 5: [0, 2, 6, 10], 6: [2, 6, 2]},
}


def kalah_values() -> list[tuple[str, int]]:
    return [
        (f"kalah:{pits},{seeds}{rule}", value)
        for rule, boards in KALAH.items()
        for pits, values in boards.items()
        for seeds, value in enumerate(values, 1)
    ]


def check_boards() -> None:
    """Gives each board a minute, and the wider ones of a height none once one has needed more."""
    for height, results in TROMP.items():
        for width, result in enumerate(results, 4):
            game = f"connect4:{width}x{height}"
            flags = ["--outcome-only", "--threads", "1", "--hash", "1024", "--time", "60s"]
            found = json.loads(subprocess.check_output(solvers.command(game, *flags)))
            if found["outcome"] not in (None, OUTCOMES[result]):
                sys.exit(f"{game} is a {OUTCOMES[result]}, not a {found['outcome']}")
            figures = f"{found['seconds']:9.3f} s {found['nodes']:16,} nodes"
            print(f"{game:22} {found['outcome'] or 'unsolved':20} {figures}", flush=True)
            if found["outcome"] is None:
                break
