"""Asking workers about the leaves of a tree until its root is known."""

import itertools
import math
from collections.abc import Callable

from .. import _arguments as arguments
from .._progress import Progress, Reporter
from .._searches import Fields, Resources
from .journal import Journal
from .nodes import Node, known_of
from .pool import Pool
from .questions import Question, leaves
from .slices import Slice, work
from .tree import Tree

# A slice is to take this long, at the speed of those so far. The first one measures it.
SLICE_SECONDS, FIRST_SLICE = 0.5, 10_000
# A question with this chance to matter is worth a worker.
LIKELY = 0.6
# While workers lack such questions, slices are this much shorter, and each ends in a split.
HURRY = 4
# Only a split puts a worker's progress in the journal, so one comes after this many slices.
MOST_SLICES = 16
# Below this a position is not split, but gets ever larger slices. A game may never end.
DEEPEST_SPLIT = 100


class Spent(Exception):
    """A limit has been reached."""


class Pace:
    """How fast the workers search."""

    def __init__(self) -> None:
        self._nodes, self._seconds = 0, 0.0

    def note(self, answer: Fields) -> None:
        self._nodes += answer["nodes"]
        self._seconds += answer["seconds"]

    def nodes(self) -> int | None:
        """How many make a slice, once that is known."""
        if self._nodes < FIRST_SLICE:
            return None
        return max(int(SLICE_SECONDS * self._nodes / max(self._seconds, 1e-4)), 100)


class Driver:
    """Asks the workers questions about a tree, within limits."""

    def __init__(
        self,
        tree: Tree,
        limits: Fields,
        resources: Resources,
        slice_nodes: int | None,
        pool: Pool[Slice],
        journal: Journal | None,
        reporter: Reporter[Progress],
    ) -> None:
        self.tree, self._limits, self._resources = tree, limits, resources
        self._slice_nodes, self._pool = slice_nodes, pool
        self._journal, self._reporter = journal, reporter
        self._pace = Pace()
        self._begun: dict[tuple[tuple[str, ...], int | None], str] = {}
        """The questions of the slices that have just ended, each with its worker."""
        self.jobs = self.nodes = 0
        self.hashed_keys = False
        if journal is not None:
            for question, answer in map(journal.entry, range(journal.length())):
                self._learn(tuple(question["path"]), answer or {})
        self._most_nodes = math.inf if limits["nodes"] is None else self.nodes + limits["nodes"]

    def try_whole(self, node: Node) -> None:
        """Slices with no target, which solve an easy position and find a short win."""
        self._work(
            lambda: node.lower >= node.upper or bool(node.branches) or node.slices > 1, node, None
        )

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
        """Keeps just as many jobs out as there are workers.

        The next job then goes to the worker that has just finished, since no other is free. So a
        worker can carry on with its leaf, in a table that holds its work.
        """
        workers, running = self._pool.workers, self._pool.running.values()
        most = 2 * workers
        questions = [Question(root, None, 1)] if target is None else leaves(root, target, most)
        best = [*itertools.islice(questions, most)]
        is_short = len(best) < workers or best[workers - 1].need < LIKELY
        asked = {(job.path, job.target) for job in running}
        begun, self._begun = self._begun, {}
        carried_on = [
            question
            for place, question in enumerate(best)
            if (place < workers or question.need >= LIKELY) and question.name() in begun
        ]
        nodes_left = self._most_nodes - self.nodes - sum(job.nodes for job in running)
        for question in carried_on + best:
            if len(running) >= workers or nodes_left <= 0:
                return
            if (name := question.name()) not in asked:
                depth = len(question.node.path) - len(root.path)
                job = self._slice(question, depth, is_short, begun.get(name), nodes_left)
                self._pool.submit(work, job)
                asked.add(name)
                nodes_left -= job.nodes

    def _slice(
        self, question: Question, depth: int, is_short: bool, begun_by: str | None, most: float
    ) -> Slice:
        node, nodes = question.node, self._slice_nodes or self._pace.nodes()
        splits = is_short or node.slices >= MOST_SLICES
        if nodes is None:
            nodes, splits = FIRST_SLICE, False
        elif depth >= DEEPEST_SPLIT:
            nodes, splits, begun_by = nodes << min(node.slices, 24), False, None
        elif is_short:
            nodes = max(nodes // HURRY, 1)
        return Slice(
            path=node.path,
            game=node.game,
            history=node.history,
            target=question.target,
            nodes=int(min(nodes, most, arguments.U64)),
            time=self._time_left(),
            splits=splits and nodes <= most,
            begun_by=begun_by,
            threads=self._resources.threads,
            hash_mib=self._resources.hash_mib,
        )

    def _take_in(self) -> bool:
        finished = self._pool.finished()
        for job, future in finished:
            number, answer = self.jobs, future.result()
            self._learn(job.path, answer)
            self._pace.note(answer)
            self._begun[job.path, job.target] = answer["worker"]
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
