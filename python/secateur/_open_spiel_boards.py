"""A board from OpenSpiel's observation tensor. Random games show what its numbers stand for.

In a stack of planes, a cell's kind is the set of planes that mark it, and a plane that is the same
all over is a counter. Any other tensor is a row of counts. In games that are no duels, it may
also be planes that are laid end to end, rows with one mark each, or a grid of counts.
"""

import importlib
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from ._native import Tensor

MOST_CELLS, MOST_KINDS, MOST_COUNTERS, MOST_PLANES = 1_024, 255, 64, 64
SURVEYED_POSITIONS = 1_500
# Their tensors have three dimensions, which are not planes, rows and columns that people know.
NOT_DRAWN = frozenset({"dots_and_boxes", "twixt"})


@dataclass(frozen=True)
class Board:
    tensor: Tensor
    symbols: list[int | str]
    """How each kind is drawn: as the number of its first plane. A row of counts has none."""

    def rows(self, state: Any) -> list[list[int | str]]:
        rows = self.tensor.rows(state)
        return [[self.symbols[cell] if self.symbols else cell for cell in row] for row in rows]


@dataclass(frozen=True)
class Step:
    """A position of a random game, and the move that led to it unless it is the start."""

    tensor: Any
    player: int | None = None
    action: int | None = None


class Count(NamedTuple):
    """How a whole number is written in a tensor, as `tensor.rs` takes it."""

    place: int
    span: int = 1
    scale: float | None = 1.0


_known: dict[str, Board] = {}


def is_duel(game: Any) -> bool:
    kind = game.get_type()
    is_certain = kind.chance_mode.name == "DETERMINISTIC"
    return bool(is_certain and game.num_players() == 2 and kind.utility.name == "ZERO_SUM")


def has_board(game: Any) -> bool:
    return bool(game.get_type().provides_observation_tensor)


def is_drawn(game: Any) -> bool:
    return has_board(game) and game.get_type().short_name not in NOT_DRAWN and bool(_grid(game))


def board_of(name: str, state: Any) -> Board:
    """`name` is that of the state's game, with its parameters."""
    if name not in _known:
        _known[name] = _survey(state.get_game())
    return _known[name]


def _grid(game: Any) -> tuple[int, int] | None:
    """The rows and columns of each plane."""
    match game.observation_tensor_shape():
        case [_, rows, columns] if rows * columns <= MOST_CELLS:
            return rows, columns
        case [_, cells] if is_duel(game) and math.isqrt(min(cells, MOST_CELLS)) ** 2 == cells:
            return math.isqrt(cells), math.isqrt(cells)
    return None


def _survey(game: Any) -> Board:
    # OpenSpiel brings NumPy. Its observer fills one buffer, and makes no list of floats.
    numpy = importlib.import_module("numpy")
    observer = importlib.import_module("open_spiel.python.observation").make_observation(game)
    source = getattr(observer, "_observation", observer).set_from, observer.tensor.data.tobytes
    steps = list(_random_steps(game, observer))
    seen, grid = numpy.array([step.tensor for step in steps]), _grid(game)

    def count(place: int) -> Count:
        """Fractions become whole numbers again."""
        gaps = [high - low for low, high in pairwise(sorted({0.0, *seen[:, place].tolist()}))]
        return Count(place, scale=1 / min([*gaps, 1.0]))

    def row() -> Board:
        places = sorted((-seen.std(axis=0)).argsort(kind="stable")[:MOST_CELLS].tolist())
        return Board(Tensor(source, (1, len(places)), [], {}, [*map(count, places)]), [])

    if grid is None and not is_duel(game) and (found := _unstacked(game, source, seen)):
        return found
    if grid is None or seen.shape[1] != math.prod(game.observation_tensor_shape()):
        return row()
    size = grid[0] * grid[1]
    stacks = seen.reshape(len(steps), -1, size)
    is_even = (stacks == stacks[:, :, :1]).all(axis=(0, 2))
    varies = (stacks != stacks[:1]).any(axis=(0, 2))
    planes = (~is_even).nonzero()[0][:MOST_PLANES].tolist()
    counters = (is_even & varies).nonzero()[0][:MOST_COUNTERS].tolist()
    bits = numpy.array([1 << bit for bit in range(len(planes))], dtype=numpy.uint64)
    marks = ((stacks[:, planes] != 0) * bits[:, None]).sum(axis=1).tolist()
    kinds = _kinds(steps, marks)
    # Planes that combine freely make many kinds, each too rare to learn.
    if len(kinds) > 3 * len(planes) and seen.shape[1] <= MOST_CELLS:
        return row()
    tensor = Tensor(
        source,
        grid,
        [plane * size for plane in planes],
        {mark: kind for kind, alike in enumerate(kinds) for mark in alike},
        [count(plane * size) for plane in counters],
    )
    firsts = [(alike[0] & -alike[0]).bit_length() for alike in kinds[1:]]
    return Board(tensor, [".", *(planes[first - 1] + 1 if first else 0 for first in firsts)])


def _unstacked(game: Any, source: Any, seen: Any) -> Board | None:
    """A tensor that does not come as planes, by what the random games have `seen` in it."""
    shape, length = game.observation_tensor_shape(), seen.shape[1]
    values = set(seen.ravel().tolist()) - {0.0}
    if length != math.prod(shape) or length > MOST_CELLS or not values:
        return None

    def is_single(planes: int, axis: int) -> bool:
        """Whether no two marks share a cell, or on the last axis a plane."""
        return bool(values == {1} and seen.reshape(len(seen), planes, -1).sum(axis).max() == 1)

    match shape:
        case [rows, span] if rows > 1 and span <= MOST_KINDS and is_single(rows, axis=2):
            counts = [Count(row * span, span) for row in range(rows)]
            return Board(Tensor(source, (1, rows), [], {}, counts), [])
        case [rows, columns] if all(value.is_integer() for value in values):
            doubles = max(values) > 4 and all(math.frexp(value)[0] == 0.5 for value in values)
            counts = [Count(place, scale=None if doubles else 1.0) for place in range(length)]
            return Board(Tensor(source, (rows, columns), [], {}, counts), [])
    for side in range(3, math.isqrt(length // 2) + 1):
        planes, rest = divmod(length, side * side)
        if not rest and planes <= MOST_PLANES and is_single(planes, axis=1):
            starts = list(range(0, length, side * side))
            kinds = {1 << plane: plane + 1 for plane in range(planes)}
            return Board(Tensor(source, (side, side), starts, kinds, []), [])
    return None


def _random_steps(game: Any, observer: Any) -> Iterator[Step]:
    """A model depends on these, so they use only what every release of Python draws alike."""
    draw, state, rolls = random.Random(0).random, None, not is_duel(game)
    for _ in range(SURVEYED_POSITIONS):
        move: tuple[int, ...] = ()
        if state is None or state.is_terminal():
            state = game.new_initial_state()
        else:
            actions = state.legal_actions()
            move = state.current_player(), actions[int(draw() * len(actions))]
            state.apply_action(move[1])
        while state.is_chance_node():
            actions = state.legal_actions()
            state.apply_action(actions[int(draw() * len(actions)) if rolls else 0])
        observer.set_from(state, 0)
        yield Step(observer.tensor.copy(), *move)


def _kinds(steps: list[Step], marks: list[list[int]]) -> list[list[int]]:
    """The sets of planes that make up each kind, the empty cell first."""
    often = Counter(mark for cells in marks for mark in cells)
    makers: dict[int, set[int | None]] = defaultdict(set)
    changes = set()
    for step, (before, after) in zip(steps[1:], pairwise(marks), strict=True):
        for cell, (old, new) in enumerate(zip(before, after, strict=True)):
            if old != new and step.player is not None:
                makers[new].add(step.player)
                changes.add((step.action, cell, old, new))
    players = sorted({step.player for step in steps if step.player is not None})
    # What never comes or goes, such as the edge of the board, says no more than an empty cell.
    moving = {mark for _, _, *pair in changes for mark in pair}
    ranked = [mark for mark, _ in often.most_common() if mark in moving]
    # Both players make empty cells, or neither.
    empty = next((mark for mark in ranked if len(makers[mark]) != 1), None)
    pieces = [mark for mark in ranked if mark != empty][:MOST_KINDS]
    blank = [mark for mark in often if mark not in pieces]
    # Where a move only names an empty cell, and the mover's stone then stays on it, the stones
    # decide all. What else the planes say of them, such as their groups, follows from that.
    placings = {(action, cell) for action, cell, old, _ in changes if old == empty}
    is_placed = len(placings) == len(dict(placings)) == len({cell for _, cell in placings})
    if is_placed and all(
        len(makers[new]) == 1 and (old == empty or makers[old] == makers[new])
        for _, _, old, new in changes
    ):
        sides = ([mark for mark in pieces if makers[mark] == {side}] for side in players)
        return [blank, *filter(None, sides)]
    return [blank, *([mark] for mark in sorted(pieces))]
