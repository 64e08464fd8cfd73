"""Threads and tables fit the machine, and tables go when their run does."""

import itertools
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster
from games import Nim
from secateur import _native, game, solve, solve_many
from secateur._cluster import tables
from test_dask import PATIENCE, wait_until

LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}


def tables_held():
    return sum(kept.solver is not None for kept in [*tables._ALL])


def shorten_idleness():
    tables.IDLE_SECONDS = 0.2


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it needs Linux")
def test_a_batch_has_a_thread_for_each_core_that_it_may_use():
    script = """if True:
        import os, secateur, threading
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        results = secateur.solve_many([("connect4", "")] * 8, nodes=10_000)
        print(next(results).exact, threading.active_count())
    """
    assert subprocess.check_output([sys.executable, "-B", "-c", script]).split() == [b"False", b"2"]


def test_threads_give_up_their_tables_when_the_run_ends(threads):
    held = []
    options = {"slice_nodes": 500, "progress": lambda _: held.append(tables_held())}
    solve(game("connect4:4x4"), executor=threads, **options)
    assert max(held) > 0
    wait_until(lambda: tables_held() == 0)


def test_a_process_gives_up_an_idle_table():
    with ProcessPoolExecutor(1, get_context("spawn"), shorten_idleness) as pool:
        held = []
        options = {"progress": lambda _: held.append(pool.submit(tables_held).result())}
        solve(game("connect4:4x4"), executor=pool, slice_nodes=500, **options)
        assert max(held) == 1
        wait_until(lambda: pool.submit(tables_held).result() == 0)


class Sizes:
    """Notes the size of each table that a worker makes."""

    seen = ()

    @staticmethod
    def watch():
        make = _native.Solver

        def noting(threads, hash_mib, *others, **named):
            Sizes.seen += (hash_mib,)
            return make(threads, hash_mib, *others, **named)

        _native.Solver = noting

    @staticmethod
    def take():
        seen, Sizes.seen = Sizes.seen, ()
        return seen


def test_a_dask_workers_tables_fit_its_memory_and_go_with_the_run():
    limits = {"n_workers": 1, "threads_per_worker": 2, "memory_limit": "1GiB"}
    with LocalCluster(**limits, **LOOPBACK) as cluster, Client(cluster) as client:
        client.run(Sizes.watch)
        dask, board, held = client.get_executor(), game("connect4:4x4"), []

        def on_worker(call):
            (answer,) = client.run(call).values()
            return answer

        options = {"slice_nodes": 2_000, "progress": lambda _: held.append(on_worker(tables_held))}
        assert solve(board, executor=dask, hash_mib=4096, **options).outcome == "draw"
        sizes = on_worker(Sizes.take)
        assert sizes and all(100 < mib < 0.8 * 1024 / 2 for mib in sizes)
        assert max(held) > 0 and on_worker(tables_held) == 0

        for asked, least, most in (4096, 100, 0.8 * 1024 / 2), (64, 64, 64):
            assert next(solve_many([board], dask, hash_mib=asked)).outcome == "draw"
            assert least <= on_worker(Sizes.take)[-1] <= most


class Slow(Nim):
    """Takes 20 ms of a worker, and next to nothing of the processor."""

    def play(self, take):
        time.sleep(0.02)
        super().play(take)


def test_an_adaptive_cluster_grows():
    sizes = {"n_workers": 1, "threads_per_worker": 1, "processes": False}
    with LocalCluster(**sizes, **LOOPBACK) as cluster, Client(cluster) as client:
        cluster.adapt(minimum=1, maximum=2, interval="100ms")
        games, deadline = itertools.repeat(Slow(1)), time.monotonic() + PATIENCE
        with closing(solve_many(games, client.get_executor(), best_line=False)) as results:
            while len(cluster.scheduler.workers) < 2:
                assert next(results).outcome == "win" and time.monotonic() < deadline
