"""Connect Four as a lesson writes it. Every search in the benchmark uses this one class."""

from typing import TypeVar

WIDTH, HEIGHT = 7, 6
CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)
LEFT_FIRST = tuple(range(WIDTH))

# Every four cells in a row. A cell is `column * HEIGHT + row`.
WINDOWS = [
    tuple((column + step * right) * HEIGHT + row + step * up for step in range(4))
    for right, up in [(0, 1), (1, 0), (1, 1), (1, -1)]
    for column in range(WIDTH - 3 * right)
    for row in range(HEIGHT)
    if 0 <= row + 3 * up < HEIGHT
]
THROUGH = [[window for window in WINDOWS if cell in window] for cell in range(WIDTH * HEIGHT)]

# With discs of 1 and 5, the sum of a window tells what it holds. It counts for the first player
# if it has only that side's discs, and against if it has only the other's.
DISCS = (1, 5)
WORTH = [0] * 21
for count, worth in [(1, 1), (2, 10), (3, 50)]:
    WORTH[count * DISCS[0]], WORTH[count * DISCS[1]] = worth, -worth

Self = TypeVar("Self", bound="Board")


class Board:
    def __init__(self, opening: list[int], order: tuple[int, ...]) -> None:
        self.cells = [0] * (WIDTH * HEIGHT)
        self.heights = [0] * WIDTH
        self.plies = 0
        self.bits = 0
        self.won = False
        self.order = order
        for column in opening:
            self.play(column)

    def to_move(self) -> int:
        return self.plies % 2

    def moves(self) -> list[int]:
        return [column for column in self.order if self.heights[column] < HEIGHT]

    def play(self, column: int) -> None:
        cells, cell, player = self.cells, column * HEIGHT + self.heights[column], self.plies % 2
        cells[cell] = DISCS[player]
        self.heights[column] += 1
        self.plies += 1
        self.bits ^= 1 << (2 * cell + player)
        four = 4 * DISCS[player]
        for a, b, c, d in THROUGH[cell]:
            if cells[a] + cells[b] + cells[c] + cells[d] == four:
                self.won = True

    def take_back(self, column: int) -> None:
        self.heights[column] -= 1
        self.plies -= 1
        cell = column * HEIGHT + self.heights[column]
        self.cells[cell] = 0
        self.bits ^= 1 << (2 * cell + self.plies % 2)
        self.won = False

    def is_over(self) -> bool:
        return self.won or self.plies == WIDTH * HEIGHT

    def evaluate(self) -> int:
        cells, total = self.cells, 0
        for a, b, c, d in WINDOWS:
            total += WORTH[cells[a] + cells[b] + cells[c] + cells[d]]
        return -total if self.plies % 2 else total

    def key(self) -> int:
        return self.bits

    def copy(self: Self) -> Self:
        twin = object.__new__(type(self))
        twin.cells, twin.heights = self.cells[:], self.heights[:]
        twin.plies, twin.bits, twin.won, twin.order = self.plies, self.bits, self.won, self.order
        return twin
