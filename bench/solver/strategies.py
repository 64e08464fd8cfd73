"""Sizes and times of strategies, each written and then verified by a process of its own."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import solvers


def timed(command: list[str]) -> tuple[subprocess.CompletedProcess[str], float]:
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done, time.perf_counter() - started


def measure(title: str, game: str, positions: list[str], *flags: str) -> None:
    count, size, writing, verifying = 0, 0, 0.0, 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "strategy"
        for position in positions:
            options = ["--threads", "1", "--no-best-line", "--strategy", str(path), *flags]
            written, seconds = timed(solvers.command(game, *options, "--", position))
            if written.returncode:
                print(f"{title:22} after {seconds:.1f} s, {written.stderr}", end="", flush=True)
                return
            writing += seconds
            verified, seconds = timed([os.environ["SECATEUR"], "verify", str(path), "--json"])
            verified.check_returncode()
            verifying += seconds
            count += json.loads(verified.stdout)["positions"]
            size += path.stat().st_size
    times = f"written in {writing:.3f} s, verified in {verifying:.3f} s"
    print(f"{title:22} {count:12,} positions {size:14,} bytes, {times}", flush=True)
