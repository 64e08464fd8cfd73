"""Dots and Boxes: `python dots_and_boxes.py [ROWS COLUMNS] [--play]`.

The players take turns to join two neighbouring dots. Whoever completes a box takes it and moves
again. The one with more boxes wins, by the difference.
"""

import argparse
import copy
import string

import secateur
from secateur import Outcome


class DotsAndBoxes:
    """A move names its two dots, as `a1b1` does the top edge of the first box."""

    never_repeats = True

    def __init__(self, rows: int = 2, columns: int = 2) -> None:
        self.variant = self.rows, self.columns = rows, columns
        self.max_margin = rows * columns
        boxes = [sides(row, column) for row in range(rows) for column in range(columns)]
        self.bit = {edge: 1 << n for n, edge in enumerate(sorted(set().union(*boxes)))}
        # For each edge, the one or two boxes beside it, each as the bits of its four sides.
        self.beside = {
            edge: [sum(self.bit[side] for side in box) for box in boxes if edge in box]
            for edge in self.bit
        }
        self.drawn, self.turn, self.taken = 0, 0, (0, 0)

    # The rules.

    def to_move(self) -> int:
        return self.turn

    def moves(self) -> list[str]:
        return [edge for edge, bit in self.bit.items() if not self.drawn & bit]

    def play(self, edge: str) -> None:
        self.drawn |= self.bit[edge]
        completed = sum(self.drawn & box == box for box in self.beside[edge])
        first, second = self.taken
        self.taken = (first, second + completed) if self.turn else (first + completed, second)
        if not completed:
            self.turn = 1 - self.turn

    def outcome(self) -> Outcome | None:
        is_over = sum(self.taken) == self.max_margin
        return Outcome.margin(self.turn, self.banked()) if is_over else None

    # What makes the searches faster.

    def copy(self) -> "DotsAndBoxes":
        return copy.copy(self)

    def key(self) -> int:
        return self.drawn

    def banked(self) -> int:
        return self.taken[self.turn] - self.taken[1 - self.turn]

    evaluate = banked

    def rank(self, edge: str) -> int:
        """Take a box first, and give one its third side last."""
        drawn = [(self.drawn & box).bit_count() for box in self.beside[edge]]
        return 1 if 3 in drawn else -1 if 2 in drawn else 0

    def score_bounds(self) -> tuple[int, int]:
        left = self.max_margin - sum(self.taken)
        return self.banked() - left, self.banked() + left

    # A strategy compares positions, and need not compare the tables that they share.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DotsAndBoxes) and self.state() == other.state()

    def __hash__(self) -> int:
        return hash(self.state())

    def state(self) -> tuple[object, ...]:
        return self.variant, self.drawn, self.turn, self.taken

    def __str__(self) -> str:
        def line(edge: str, mark: str) -> str:
            return mark if self.drawn & self.bit.get(edge, 0) else " " * len(mark)

        text = ["  " + "   ".join(string.ascii_lowercase[: self.columns + 1])]
        for row in range(self.rows + 1):
            edges = [sides(row, column) for column in range(self.columns + 1)]
            text.append(f"{row + 1} " + "".join("o" + line(top, "---") for top, *_ in edges))
            text.append("  " + "   ".join(line(left, "|") for _, left, *_ in edges))
        return "\n".join(map(str.rstrip, text)) + "boxes: {} to {}".format(*self.taken)


def sides(row: int, column: int) -> list[str]:
    """The top, left, right and bottom of a box."""
    letters = string.ascii_lowercase[column : column + 2]
    a, b, c, d = (f"{letter}{row + down}" for down in (1, 2) for letter in letters)
    return [a + b, a + c, b + d, c + d]


def study(game: DotsAndBoxes) -> None:
    print(secateur.check(game, positions=50))
    solution = secateur.solve(game)
    print(solution)
    print(secateur.strategy(game, exact=True).verify())
    print(secateur.match(game, secateur.Engine(nodes=300), "random", games=10, random_plies=2))
    for edge in (solution.best_line or [])[:-3]:
        game.play(edge)
    print(game, secateur.explain(game, depth=3), sep="\n\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=2, choices=range(1, 9))
    parser.add_argument("columns", type=int, nargs="?", default=2, choices=range(1, 9))
    parser.add_argument("--play", action="store_true", help="play against the engine")
    options = parser.parse_args()
    start = DotsAndBoxes(options.rows, options.columns)
    if options.play:
        secateur.play(start, level=10)
    else:
        study(start)
