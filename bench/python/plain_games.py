"""Four games as an ordinary programmer would write them: the rules, `copy` and `key`."""

from typing import Any, ClassVar, TypeVar

from secateur import Outcome

Cell = tuple[int, int]
G = TypeVar("G", bound="Grid")


def neighbours(rows: int, columns: int, ways: list[Cell]) -> list[list[int]]:
    """For each cell, by its number, those that are one of the `ways` from it."""
    return [
        [
            (row + down) * columns + column + right
            for down, right in ways
            if 0 <= row + down < rows and 0 <= column + right < columns
        ]
        for row in range(rows)
        for column in range(columns)
    ]


class Grid:
    """Played by turns on cells that hold a player or `None`."""

    never_repeats = True
    START: ClassVar[list[int | None]]

    def __init__(self) -> None:
        self.cells = self.START.copy()
        self.turn = 0
        self.end: Outcome | None = None

    def copy(self: G) -> G:
        twin = object.__new__(type(self))
        twin.cells, twin.turn, twin.end = self.cells.copy(), self.turn, self.end
        return twin

    def key(self) -> tuple[int | None, ...]:
        return tuple(self.cells)

    def to_move(self) -> int:
        return self.turn

    def outcome(self) -> Outcome | None:
        return self.end

    def play(self, move: Any) -> None:
        if self.wins_by(move):
            self.end = Outcome.win(self.turn)
        self.turn = 1 - self.turn

    def moves(self) -> list[Any]:
        raise NotImplementedError

    def wins_by(self, move: Any) -> bool:
        """Makes the move."""
        raise NotImplementedError


class ConnectFour(Grid):
    START: ClassVar = [None] * 42

    def moves(self) -> list[int]:
        return [column for column in range(7) if self.cells[35 + column] is None]

    def wins_by(self, move: int) -> bool:
        row = 0
        while self.cells[row * 7 + move] is not None:
            row += 1
        self.cells[row * 7 + move] = self.turn
        if None not in self.cells[35:]:
            self.end = Outcome.DRAW
        for up, right in (0, 1), (1, 0), (1, 1), (1, -1):
            run = 1
            for sign in 1, -1:
                y, x = row + sign * up, move + sign * right
                while 0 <= y < 6 and 0 <= x < 7 and self.cells[y * 7 + x] == self.turn:
                    run, y, x = run + 1, y + sign * up, x + sign * right
            if run >= 4:
                return True
        return False


class Breakthrough(Grid):
    """On 6x6."""

    START: ClassVar = [*[0] * 12, *[None] * 12, *[1] * 12]
    AHEAD: ClassVar = [neighbours(6, 6, [(way, -1), (way, 0), (way, 1)]) for way in (1, -1)]

    def moves(self) -> list[tuple[int, int]]:
        cells, turn = self.cells, self.turn
        return [
            (at, to)
            for at, owner in enumerate(cells)
            if owner == turn
            for to in self.AHEAD[turn][at]
            if cells[to] is None or (cells[to] != turn and (to - at) % 6)
        ]

    def wins_by(self, move: tuple[int, int]) -> bool:
        at, to = move
        self.cells[at], self.cells[to] = None, self.turn
        return to // 6 == (5, 0)[self.turn] or 1 - self.turn not in self.cells


class Hex(Grid):
    """On 7x7."""

    START: ClassVar = [None] * 49
    NEAR: ClassVar = neighbours(7, 7, [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)])

    def moves(self) -> list[int]:
        return [at for at, owner in enumerate(self.cells) if owner is None]

    def wins_by(self, move: int) -> bool:
        self.cells[move] = self.turn
        group = [move]
        for at in group:
            group += [to for to in self.NEAR[at] if self.cells[to] == self.turn and to not in group]
        return {0, 6} <= {divmod(at, 7)[self.turn] for at in group}


class Clobber(Grid):
    """On 5x6."""

    START: ClassVar = [sum(divmod(at, 6)) % 2 for at in range(30)]
    NEAR: ClassVar = neighbours(5, 6, [(0, 1), (0, -1), (1, 0), (-1, 0)])

    def moves(self) -> list[tuple[int, int]]:
        cells, turn = self.cells, self.turn
        return [
            (at, to)
            for at, owner in enumerate(cells)
            if owner == turn
            for to in self.NEAR[at]
            if cells[to] == 1 - turn
        ]

    def wins_by(self, move: tuple[int, int]) -> bool:
        at, to = move
        self.cells[at], self.cells[to] = None, self.turn
        # Each side has a move just when the other has.
        return not self.moves()


GAMES = [ConnectFour, Breakthrough, Hex, Clobber]
