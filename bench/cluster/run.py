"""Batches and split solves on Dask: `cargo xtask bench cluster DATA_DIR [SECTION...]`.

DATA_DIR holds connect4/Test_L1_R2 and othello/fforum-40-59.obf. Every score is checked.
"""

import importlib
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from simulation import Simulation

SIMULATED_WORKERS = 64
# The simulation goes by CPU time, and must not size its slices by the clock.
SIMULATED_SLICE = 2_000_000


@contextmanager
def two_workers() -> Iterator[Any]:
    """The client of a scheduler with two worker processes, on loopback and without a profiler."""
    distributed = importlib.import_module("distributed")
    importlib.import_module("dask.config").set({"distributed.worker.profile.enabled": False})
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, worker_dashboard_address="127.0.0.1:0", **loopback
    )
    with cluster, distributed.Client(cluster) as client:
        client.run(exec, "import secateur", {})
        yield client


def batch(data: Path) -> None:
    secateur = importlib.import_module("secateur")
    rows = [line.split() for line in (data / "connect4/Test_L1_R2").read_text().splitlines()]
    games, seconds = [("connect4", position) for position, _ in rows], {1: 0.0, 2: 0.0}
    with two_workers() as client:
        for workers in 1, 2, 2, 1:
            executor = client.get_executor(workers=list(client.nthreads())[:workers])
            started = time.perf_counter()
            solutions = list(secateur.solve_many(games, executor, workers=workers, best_line=False))
            seconds[workers] += (time.perf_counter() - started) / 2
            assert [each.score for each in solutions] == [int(score) for _, score in rows]
    print(
        f"L1_R2: one worker {seconds[1]:.2f} s, two {seconds[2]:.2f} s, "
        f"speed-up {seconds[1] / seconds[2]:.2f}"
    )


def hard_positions(data: Path) -> list[tuple[str, Any, int]]:
    """Each with its published score."""
    game = importlib.import_module("secateur").game
    problem = (data / "othello/fforum-40-59.obf").read_text().splitlines()[5]
    best = int(problem.split(";")[1].split(":")[1])
    return [
        ("empty Connect Four", game("connect4"), 1),
        ("Othello 45", game("othello", problem), best),
    ]


def compare(title: str, whole: Any, whole_seconds: float, split: Any, seconds: float) -> None:
    print(
        f"{title}: one process {whole_seconds:.2f} s and {whole.nodes:,} nodes; split "
        f"{seconds:.2f} s and {split.nodes:,} nodes; speed-up {whole_seconds / seconds:.2f}, "
        f"extra nodes {split.nodes / whole.nodes - 1:.0%}",
        flush=True,
    )


def split(data: Path) -> None:
    solve = importlib.import_module("secateur").solve
    for title, game, score in hard_positions(data):
        whole = solve(game, best_line=False)
        with two_workers() as client:
            parts = solve(game, best_line=False, executor=client.get_executor())
        assert whole.score == parts.score == score
        compare(f"{title}, two workers", whole, whole.seconds, parts, parts.seconds)


def simulated(data: Path) -> None:
    solve = importlib.import_module("secateur").solve
    for title, game, score in hard_positions(data):
        started = time.process_time()
        whole = solve(game, best_line=False)
        seconds, simulation = time.process_time() - started, Simulation(SIMULATED_WORKERS)
        parts = simulation.solve(game, best_line=False, slice_nodes=SIMULATED_SLICE)
        assert whole.score == parts.score == score
        compare(f"{title}, SIMULATED on {SIMULATED_WORKERS}", whole, seconds, parts, simulation.now)


def main() -> None:
    sections: dict[str, Callable[[Path], None]] = {s.__name__: s for s in (batch, split, simulated)}
    data, *names = sys.argv[1:]
    if unknown := set(names) - set(sections):
        sys.exit(f"no section {min(unknown)}; the sections are {', '.join(sections)}")
    package = str(Path(__file__).resolve().parents[2])
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", package], check=True)
    importlib.invalidate_caches()
    for name in names or sections:
        sections[name](Path(data))


if __name__ == "__main__":
    main()
