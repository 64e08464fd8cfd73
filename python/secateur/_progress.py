"""Telling how far the work has got."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Generic, TypeAlias, TypeVar


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a batch, a solve or a database has got, with any journal. It prints as a line."""

    done: int
    """The positions of a batch, or the jobs of a split solve, that have ended; else 0."""
    total: int | None = None
    """How many positions a batch has, if its input has a length."""
    nodes: int
    seconds: float
    lower: int | None = None
    upper: int | None = None
    """The bounds on the score of a solve."""
    nodes_left: int | None = field(default=None, repr=False)
    """A guess at what the question at hand still needs, in a solve that is not split."""
    stage: str | None = field(default=None, repr=False)
    """What the work on a database is at. `done` and `total` then count that stage's positions."""

    def __str__(self) -> str:
        if self.stage is not None:
            return f"{self.stage}: {self.done:,} of {self.total:,} positions, {self.seconds:.0f} s"
        total = "" if self.total is None else f" of {self.total:,}"
        bounds = "" if self.lower is None else f", score from {self.lower} to {self.upper}"
        done = f"{self.done:,}{total} done" if self.done or not bounds else "solving"
        left = f", roughly {self.nodes_left:.0e} to go" if self.nodes_left else ""
        return f"{done}{bounds}, {self.nodes:,} nodes{left}, {self.seconds:.0f} s"


News = TypeVar("News")
Report: TypeAlias = bool | Callable[[News], object] | None


def is_watched() -> bool:
    """Whether standard error goes to a terminal or a notebook, where a line can be written over."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class Reporter(Generic[News]):
    """Calls a function with all progress, or prints some of it to standard error."""

    def __init__(self, report: Report[News]) -> None:
        if not callable(report) and not isinstance(report, bool | None):
            raise TypeError(f"progress must be True, False or a function, not {report!r}")
        self._report = report
        self._started = monotonic()
        self._latest: News | None = None
        self._shown_at = 0.0

    def __bool__(self) -> bool:
        return callable(self._report) or bool(self._report)

    def seconds(self) -> float:
        return monotonic() - self._started

    def tell(self, progress: Callable[[], News]) -> None:
        if callable(self._report):
            self._report(progress())
        elif self._report:
            self._latest = progress()
            # A terminal has one line that is written over. A log gets a new one each time.
            is_terminal = is_watched()
            if self.seconds() >= self._shown_at + (0.2 if is_terminal else 10):
                self._show("" if is_terminal else "\n")

    def close(self) -> None:
        if self._latest is not None:
            self._show("\n")

    def _show(self, end: str) -> None:
        line = f"\r{self._latest!s:79}" if is_watched() else self._latest
        print(line, end=end, file=sys.stderr, flush=True)
        self._shown_at = self.seconds()
