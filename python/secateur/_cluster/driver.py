"""Asking workers about the leaves of a tree until its root is known."""

import math
from collections.abc import Callable

from .. import _arguments as arguments
from .._searches import Fields, Resources
from .journal import Journal
from .pool import Pool
from .progress import Progress, Reporter
from .scores import known_of
from .slices import Slice, work
from .tree import Node, Tree, leaves

# Below this a position is not split, but gets ever larger slices. A game may never end.
DEEPEST_SPLIT = 100


class Spent(Exception):
    """A limit has been reached."""


class Driver:
    """Asks the workers questions about a tree, within limits."""

    def __init__(
        self,
        tree: Tree,
        limits: Fields,
        resources: Resources,
        slice_nodes: int,
        pool: Pool[Slice],
        journal: Journal | None,
        reporter: Reporter,
    ) -> None:
        self.tree, self._limits, self._resources = tree, limits, resources
        self._slice_nodes, self._pool = slice_nodes, pool
        self._journal, self._reporter = journal, reporter
        self.jobs = self.nodes = 0
        self.hashed_keys = False
        if journal is not None:
            for question, answer in map(journal.entry, range(journal.length())):
                self._learn(tuple(question["path"]), answer or {})
        self._most_nodes = math.inf if limits["nodes"] is None else self.nodes + limits["nodes"]

    def try_whole(self, node: Node) -> None:
        """One slice with no target, which solves an easy position and finds a short win."""
        self._work(lambda: node.is_over or node.slices > 0, node, None)

    def settle(self, node: Node, outcome_only: bool) -> None:
        """Asks about a draw, then about each bound that comes back (Plaat's MTD(f))."""
        guess, streak = 0, 0
        while node.lower < node.upper and not (outcome_only and (node.lower > 0 or node.upper < 0)):
            target = min(max(guess, node.lower + 1), node.upper)
            self._decide(node, target)
            direction = 1 if node.lower >= target else -1
            streak = direction + (streak if streak * direction > 0 else 0)
            # The steps grow while the answers keep going one way.
            step = min(2 ** max(abs(streak) - 3, 0) - 1, (node.upper - node.lower) // 2)
            guess = node.lower + 1 + step if direction > 0 else node.upper - step

    def find_move(self, node: Node) -> None:
        """Finds a move that gets the node's lower bound."""
        while not node.is_over and node.secured < node.lower <= node.upper:
            self._secure(node, node.lower)

    def _secure(self, node: Node, target: int) -> None:
        self._work(lambda: node.secured >= target or node.upper < target, node, target)

    def _decide(self, node: Node, target: int) -> None:
        self._work(lambda: not node.lower < target <= node.upper, node, target)

    def _work(self, is_done: Callable[[], bool], node: Node, target: int | None) -> None:
        while not is_done():
            if self._must_stop() or self.nodes >= self._most_nodes:
                raise Spent
            self._hand_out(node, target)
            if not self._pool.running:
                raise ValueError(
                    "the game's key or bounds contradict its rules: try secateur.check"
                )
            while not self._take_in() and not self._must_stop():
                pass

    def _must_stop(self) -> bool:
        stop = self._limits["stop"]
        return self._time_left() == 0 or (stop is not None and stop.is_stopped())

    def _time_left(self) -> float | None:
        time: float | None = self._limits["time"]
        return None if time is None else max(time - self._reporter.seconds(), 0)

    def _hand_out(self, root: Node, target: int | None) -> None:
        running = self._pool.running.values()
        asked = {(job.path, job.target) for job in running}
        for node, goal in [(root, None)] if target is None else leaves(root, target):
            nodes_left = self._most_nodes - self.nodes - sum(job.nodes for job in running)
            if len(running) >= self._pool.workers or nodes_left <= 0:
                return
            if (node.path, goal) not in asked:
                self._pool.submit(work, self._slice(node, goal, nodes_left, root))

    def _slice(self, node: Node, target: int | None, nodes_left: float, root: Node) -> Slice:
        may_split = len(node.path) - len(root.path) < DEEPEST_SPLIT
        nodes = min(self._slice_nodes << (0 if may_split else node.slices), arguments.U64)
        return Slice(
            path=node.path,
            game=node.game,
            history=node.history,
            target=target,
            nodes=int(min(nodes, nodes_left)),
            time=self._time_left(),
            may_split=may_split and nodes <= nodes_left,
            threads=self._resources.threads,
            hash_mib=self._resources.hash_mib,
        )

    def _take_in(self) -> bool:
        finished = self._pool.finished()
        for job, future in finished:
            number, answer = self.jobs, future.result()
            self._learn(job.path, answer)
            if self._journal is not None:
                self._journal.write([(number, {"path": job.path, "target": job.target}, answer)])
            self._reporter.tell(self._progress)
        return bool(finished)

    def _learn(self, path: tuple[str, ...], answer: Fields) -> None:
        self.tree.learn(self.tree.at(path), answer)
        self.jobs += 1
        self.nodes += answer["nodes"]
        self.hashed_keys |= answer["hashed_keys"]

    def _progress(self) -> Progress:
        root = self.tree.root
        known = known_of(root.game, root.lower, root.upper)
        return Progress(
            done=self.jobs,
            nodes=self.nodes,
            seconds=self._reporter.seconds(),
            lower=known["lower"],
            upper=known["upper"],
        )
