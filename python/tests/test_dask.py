"""A real scheduler and two worker processes, on loopback."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import pytest
from distributed import Client
from games import Heap, KeyedMaze, Nim, minimax, random_positions, right_moves
from secateur import game, learn, search, search_many, solve, solve_many
from test_many import timeless
from test_split import assert_is_best_play, known

HERE = Path(__file__).parent
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
POSITIONS = random_positions("connect4:5x4", 40, plies=6)
HARD = game("connect4:5x4", "1")
PATIENCE = 300


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.file = str(folder / "scheduler.json")

    def start(self, *arguments):
        command = [sys.executable, "-B", "-m", "dask", *arguments, *LOOPBACK]
        path = os.pathsep.join([str(HERE), *sys.path])
        settings = {"PYTHONPATH": path, "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        with open(self.folder / "log", "a") as log:
            command += ["--scheduler-file", self.file]
            self.processes.append(subprocess.Popen(command, env=os.environ | settings, stderr=log))

    def add_worker(self):
        self.start("worker", "--nthreads", "1", "--no-nanny")

    def kill(self, pid):
        (process,) = (each for each in self.processes if each.pid == pid)
        process.kill()
        process.wait()


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    try:
        cluster.start("scheduler", "--port", "0")
        cluster.add_worker()
        cluster.add_worker()
        wait_until(Path(cluster.file).exists)
        with Client(scheduler_file=cluster.file, timeout=PATIENCE) as cluster.client:
            yield cluster
    finally:
        for process in cluster.processes:
            cluster.kill(process.pid)


@pytest.fixture
def dask(cluster):
    if sum(process.poll() is None for process in cluster.processes) < 3:
        cluster.add_worker()
    cluster.client.wait_for_workers(2, timeout=PATIENCE)
    return cluster.client.get_executor()


class Gated(Nim):
    """The first worker to search it says who it is, and hangs. The driver does not."""

    def __init__(self, stones, note):
        super().__init__(stones)
        self.note, self.driver = str(note), os.getpid()

    def outcome(self):
        is_midway = self.stones == 2 and self.turn == 1
        if is_midway and os.getpid() != self.driver and not os.path.exists(self.note):
            Path(self.note).write_text(f"{os.getpid()}\n")
            time.sleep(PATIENCE)
        return super().outcome()


def test_the_values_are_those_of_one_process(dask):
    games = [*POSITIONS, *map(KeyedMaze, range(5)), *[Nim()] * 5]
    assert timeless(solve_many(games, dask)) == timeless(map(solve, games))
    assert timeless(search_many(games, dask, depth=3)) == timeless(
        search(g, depth=3) for g in games
    )
    bad, good = solve_many([("connect4", "8"), ("tictactoe", "")], dask)
    assert (type(bad.error), good.outcome) == (ValueError, "draw")

    split = solve(HARD, executor=dask, slice_nodes=8_000, all_moves=True)
    assert known(split) == known(solve(HARD, all_moves=True))
    assert_is_best_play(HARD, split)
    assert solve(KeyedMaze(2), executor=dask, slice_nodes=20).score == minimax(KeyedMaze(2))


def test_self_play_is_spread_over_the_workers(cluster, dask):
    assert right_moves(learn(Heap(13), games=800, executor=cluster.client)) >= 5


def test_no_slice_is_answered_from_dasks_memory(cluster, dask):
    keys, submit = [], cluster.client.submit

    def note_key(*arguments, **options):
        future = submit(*arguments, **options)
        keys.append(future.key)
        return future

    with patch.object(cluster.client, "submit", note_key):
        solve(game("connect4"), executor=dask, workers=1, slice_nodes=100, nodes=1_000)
    assert len(set(keys)) == len(keys) > 5


def test_a_client_is_no_executor(cluster):
    with pytest.raises(TypeError, match=r"pass its get_executor\(\)"):
        solve_many([], cluster.client)


DRIVER = """if True:
    import json, sys, time
    from distributed import Client
    from test_dask import RUNS

    def hang_midway(progress):
        if progress.done >= 8:
            print(json.dumps([progress.done, progress.nodes]), flush=True)
            time.sleep(600)

    name, scheduler, journal = sys.argv[1:]
    RUNS[name](Client(scheduler_file=scheduler, timeout=300).get_executor(), journal, hang_midway)
"""
RUNS = {
    "batch": lambda dask, journal, tell: list(solve_many(POSITIONS, dask, journal, progress=tell)),
    "split": lambda dask, journal, tell: [
        solve(HARD, executor=dask, journal=journal, progress=tell, slice_nodes=2_000)
    ],
}


@pytest.mark.parametrize("name", RUNS)
def test_a_killed_driver_resumes(name, cluster, dask, tmp_path):
    journal = tmp_path / "journal"
    command = [sys.executable, "-B", "-c", DRIVER, name, cluster.file, journal]
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE) as driver:
        try:
            done, nodes = json.loads(driver.stdout.readline())
        finally:
            driver.kill()

    jobs, seen = [], []
    submit = dask.submit
    dask.submit = lambda work: jobs.append(work.args[0]) or submit(work)
    results = RUNS[name](dask, journal, seen.append)
    if name == "batch":
        assert timeless(results) == timeless(map(solve, POSITIONS))
        assert 0 < len({item.number for job in jobs for item in job.items}) == 40 - done
    else:
        assert known(results[0]) == known(solve(HARD))
        assert seen[0].done == done + 1 and seen[0].nodes >= nodes
        assert all(job.path for job in jobs), "the root was split before"


@pytest.mark.parametrize("name", RUNS)
def test_a_killed_worker_loses_nothing(name, cluster, dask, tmp_path):
    note = tmp_path / "note"
    gated = Gated(14, note)
    with ThreadPoolExecutor(1) as aside:
        if name == "batch":
            games = [*POSITIONS[:20], gated, *POSITIONS[20:]]
            running = aside.submit(lambda: list(solve_many(games, dask)))
        else:
            games = [gated]
            running = aside.submit(lambda: [solve(gated, executor=dask, slice_nodes=2_000)])
        wait_until(lambda: note.exists() and note.read_text().endswith("\n"))
        cluster.kill(int(note.read_text()))
        assert [*map(known, running.result(PATIENCE))] == [known(solve(each)) for each in games]
    assert len(cluster.client.nthreads()) == 1
