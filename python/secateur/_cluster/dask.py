"""What Dask needs beyond an executor's interface. Nothing here imports it."""

import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

# Tables may fill a worker up to this share of the memory at which Dask pauses it.
FILL = 7 / 8
PATIENCE_SECONDS = 5


def client_of(executor: Executor) -> Any:
    """`None` for any other executor."""
    client = getattr(executor, "_client", None)
    return client if hasattr(client, "nthreads") else None


def tell_workers(client: Any, call: Callable[[], None]) -> None:
    """As far as they can be reached. The cluster may be gone, which is why the run has ended."""
    if client.status == "running":
        with suppress(Exception):
            client.run(call, on_error="ignore", callback_timeout=PATIENCE_SECONDS)


def fitting_mib(hash_mib: int) -> int:
    """The size of a new table for this thread, which on a worker is at most its share.

    Dask pauses a worker that nears its memory limit, and only a job could free its table.
    """
    try:
        worker = sys.modules["distributed"].get_worker()
    except (KeyError, ValueError):
        return hash_mib
    memory = worker.memory_manager
    if not memory.memory_limit:
        return hash_mib
    most = FILL * (memory.memory_pause_fraction or 1) * memory.memory_limit
    share = (most - worker.monitor.get_process_memory()) / worker.state.nthreads
    return max(min(hash_mib, int(share) >> 20), 1)
