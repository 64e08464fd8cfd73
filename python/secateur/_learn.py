"""Learning a game by self-play."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from . import _arguments as arguments
from . import _courts as courts
from . import _native
from ._foreign import playable
from ._games import AnyGame
from ._model import Model, held, native_of
from ._native import MAX_THREADS, Position, Stop
from ._progress import Report, Reporter, is_watched

DEFAULT_SECONDS = 60.0
BAR_WIDTH = 24


@dataclass(frozen=True, kw_only=True)
class Learning:
    """How far `learn` has come. It prints as a progress bar."""

    fraction: float
    """How much of the run is over, from 0 to 1."""
    seconds: float
    games: int
    """The games of self-play in this run."""
    best: Model
    """The best model so far."""

    def __str__(self) -> str:
        bar = f"[{'#' * int(BAR_WIDTH * self.fraction):-<{BAR_WIDTH}}] {self.fraction:4.0%}"
        elo = "".join(f", {last.elo:+} Elo" for last in self.best.curve[-1:])
        return f"{bar}  {self.seconds:.0f} s, {self.games:,} games{elo}"


def learn(
    game: AnyGame,
    time: float | timedelta | None = None,
    threads: int = 1,
    seed: int = 0,
    *,
    games: int | None = None,
    executor: Executor | Any = None,
    resume: Model | None = None,
    out: str | os.PathLike[str] | None = None,
    stop: Stop | None = None,
    progress: Report[Learning] = None,
) -> Model:
    """Learns a game by self-play, from its rules and its board.

    The first limit to be reached ends it. With none, it takes 60 seconds. Ctrl-C ends it early,
    with the best model so far. An exception carries that model as its `model`.

    Args:
        game: Where every game starts. It is left as it is.
        time: Learn for this many seconds, and then play one short match to rate the result.
        threads: How many cores to use. A game written in Python gets a process for each.
        seed: With one thread and only a number of `games`, a seed always gives the same model.
        games: Learn from this many games.
        executor: Plays the games in place of `threads`: a pool of processes, or Dask's client.
        resume: Carry on from this model.
        out: Save the best model so far here, after every match and at the end.
        stop: Stop when another thread says so.
        progress: `True` to print it, or a function that is given a `Learning` several times a
            second. By default it is printed on a terminal and in a notebook.
    """
    if stop is not None and not isinstance(stop, Stop):
        raise TypeError(f"stop must be a secateur.Stop, not {stop!r}")
    seconds = DEFAULT_SECONDS if time is None and games is None else arguments.seconds(time)
    if seconds == 0:
        raise ValueError("time must be above zero: nothing can be learned in no time")
    threads, ours = arguments.whole("threads", threads, 1, MAX_THREADS), Stop()
    games = arguments.whole_or_none("games", games, least=1)
    terms = {
        "time": seconds,
        "games": games,
        "threads": threads,
        "seed": arguments.whole("seed", seed),
        "resume": native_of(resume, "resume"),
        "out": None if out is None else _writable(out),
        "stop": ours,
    }
    start, best, abroad = _native.copy(playable(game)), resume, None
    with ExitStack() as stack:
        reporter = Reporter(is_watched() if progress is None else progress)
        stack.enter_context(closing(reporter))
        stack.enter_context(_stopped_by_ctrl_c(ours))
        if executor is not None:
            abroad = stack.enter_context(courts.on_executor(start, executor, (seconds, games)))
        elif not isinstance(start, Position):
            abroad = stack.enter_context(courts.on_processes(start, threads, (seconds, games)))

        def hear(fraction: float, played: int, native: _native.Model) -> None:
            nonlocal best
            model = held(native)
            best = model if model.curve else best
            if stop is not None and stop.is_stopped():
                ours.stop()
            now = Learning(fraction=fraction, seconds=reporter.seconds(), games=played, best=model)
            reporter.tell(lambda: now)

        try:
            return held(_native.learn(start, terms, abroad, hear))
        except BaseException as error:
            with suppress(AttributeError):
                error.model = getattr(error, "model", best)  # type: ignore[attr-defined]
            raise


def _writable(path: str | os.PathLike[str]) -> str:
    """Finds before the work begins what would lose it."""
    name = os.fsdecode(path)
    folder = os.path.dirname(os.path.abspath(name))
    if os.path.isdir(os.path.abspath(name)):
        raise IsADirectoryError(f"cannot write {name}: it is a folder")
    if not os.path.isdir(folder):
        raise FileNotFoundError(f"cannot write {name}: there is no folder {folder}")
    if not os.access(folder, os.W_OK):
        raise PermissionError(f"cannot write {name}: its folder may not be written to")
    return name


@contextmanager
def _stopped_by_ctrl_c(stop: Stop) -> Iterator[None]:
    """A second Ctrl-C raises as usual, in case the game never returns."""

    def handle(*_: Any) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.stop()

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
