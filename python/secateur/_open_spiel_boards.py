"""A board from OpenSpiel's observation tensor, where that is a stack of planes."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

MOST_CELLS, MOST_KINDS = 1_024, 255
# Their tensors have three dimensions, which are not planes, rows and columns of the board.
NOT_PLANES = frozenset({"dots_and_boxes", "twixt"})


@dataclass(frozen=True)
class Planes:
    rows: int
    columns: int
    empty: int | None = None
    """The plane that marks the empty cells, if one can be told."""

    def cells(self, state: Any) -> list[int | None]:
        """The first plane that marks each cell: pieces come before such things as the turn."""
        tensor, size = state.observation_tensor(0), self.rows * self.columns
        stacks = (tensor[cell::size] for cell in range(size))
        return [stack.index(1) if 1 in stack else None for stack in stacks]

    def board(self, state: Any) -> list[list[int | str]]:
        cells = ["." if at is None or at == self.empty else at + 1 for at in self.cells(state)]
        return [cells[at : at + self.columns] for at in range(0, len(cells), self.columns)]


_known: dict[str, Planes | None] = {}


def planes_of(name: str, state: Any) -> Planes | None:
    """`name` is that of the state's game, with its parameters."""
    if name not in _known:
        _known[name] = _survey(state.get_game())
    return _known[name]


def _survey(game: Any) -> Planes | None:
    kind = game.get_type()
    if not kind.provides_observation_tensor or kind.short_name in NOT_PLANES:
        return None
    shape, start = game.observation_tensor_shape(), game.new_initial_state()
    if len(shape) != 3 or shape[0] > MOST_KINDS or shape[1] * shape[2] > MOST_CELLS:
        return None
    cells = [] if start.is_chance_node() else Planes(*shape[1:]).cells(start)
    counts = Counter(plane for plane in cells if plane is not None).most_common(2)
    # The sides start with about as many pieces each, so a plane that is well ahead is neither's.
    is_ahead = len(counts) == 1 or (len(counts) == 2 and counts[0][1] > counts[1][1] + 1)
    return Planes(shape[1], shape[2], counts[0][0] if is_ahead else None)
