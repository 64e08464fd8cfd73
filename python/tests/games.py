"""Games written in Python, and plain minimax to hold the searches against."""

import copy
import random
from dataclasses import dataclass

import secateur
from secateur import Outcome


class Nim:
    """Only the four rule methods. Take one to three stones; whoever takes the last wins."""

    def __init__(self, stones=10):
        self.stones, self.turn = stones, 0

    def to_move(self):
        return self.turn

    def moves(self):
        return range(1, min(self.stones, 3) + 1)

    def play(self, take):
        self.stones -= take
        self.turn = 1 - self.turn

    def outcome(self):
        return Outcome.win(1 - self.turn) if self.stones == 0 else None


class FullNim(Nim):
    def evaluate(self):
        return 1.5 if self.stones % 4 else -1.5

    def key(self):
        return self.stones

    def undo(self, take):
        self.play(-take)

    def rank(self, take):
        return take

    def copy(self):
        return copy.copy(self)


class Heap(Nim):
    """All that a model sees of it is a counter."""

    def secateur_board(self):
        return [0]

    def secateur_counters(self):
        return {"stones": self.stones}

    def evaluate(self):
        return 0.25


def right_moves(model, kind=Heap):
    """In how many of seven positions one ply is enough for it to leave a multiple of four."""
    heaps = 5, 6, 7, 9, 10, 11
    positions = [kind(13), *(kind(stones) for stones in heaps)]
    for position in positions[1:]:
        position.turn = int(position.stones > 9)
    moves = [secateur.search(each, model=model, depth=1).best_move for each in positions]
    return sum(move == each.stones % 4 for move, each in zip(moves, positions, strict=True))


@dataclass(frozen=True)
class FrozenNim:
    stones: int = 10
    turn: int = 0

    to_move, moves, outcome = Nim.to_move, Nim.moves, Nim.outcome

    def play(self, take):
        return FrozenNim(self.stones - take, 1 - self.turn)

    def key(self):
        return self


class Noughts:
    """Tic-tac-toe, with a board."""

    secateur_pieces = ("X", "O")
    secateur_symmetries = ("quarter_turn", "left_right", "in_place swapping_sides")
    LINES = ("012", "345", "678", "036", "147", "258", "048", "246")

    def __init__(self, cells="." * 9):
        self.cells = cells

    def to_move(self):
        return 1 - self.cells.count(".") % 2

    def moves(self):
        return [at for at, cell in enumerate(self.cells) if cell == "."]

    def play(self, at):
        return type(self)(self.cells[:at] + "XO"[self.to_move()] + self.cells[at + 1 :])

    def outcome(self):
        if any(
            "".join(self.cells[int(at)] for at in line) in ("XXX", "OOO") for line in self.LINES
        ):
            return Outcome.win(1 - self.to_move())
        return None if "." in self.cells else Outcome.DRAW

    def key(self):
        return self.cells

    def secateur_board(self):
        return [list(self.cells[at : at + 3]) for at in (0, 3, 6)]


class Maze:
    """A seeded random game with transpositions, extra turns, margins and float evaluations."""

    LEVELS, WIDTH = 6, 5

    def __init__(self, seed):
        rng, self.path = random.Random(seed), [(0, 0)]
        self.rooms = {
            (level, place): {
                "mover": rng.randrange(2),
                # Python's hash takes -1 for -2.
                "doors": rng.sample(range(-2, self.WIDTH - 2), rng.randint(1, 3)),
                "lead": rng.randint(-3, 3) if level == self.LEVELS else None,
                "estimate": round(rng.uniform(-1, 1), 3) * 10.0 ** (seed % 5 * 4 - 8),
            }
            for level in range(self.LEVELS + 1)
            for place in range(-2, self.WIDTH - 2)
        }

    def to_move(self):
        return self.rooms[self.path[-1]]["mover"]

    def moves(self):
        return self.rooms[self.path[-1]]["doors"]

    def play(self, door):
        self.path = [*self.path, (len(self.path), door)]

    def outcome(self):
        lead = self.rooms[self.path[-1]]["lead"]
        return None if lead is None else Outcome.margin(0, lead)

    def evaluate(self):
        return self.rooms[self.path[-1]]["estimate"]

    def copy(self):
        return copy.copy(self)


class KeyedMaze(Maze):
    def key(self):
        return self.path[-1]


class UndoneMaze(KeyedMaze):
    def undo(self, door):
        self.path = self.path[:-1]

    def rank(self, door):
        return door / 7


class BoundedMaze(KeyedMaze):
    max_margin, never_repeats = 3, True

    def score_bounds(self):
        if self.path[-1][0] < self.LEVELS - 2:
            return None, None
        return minimax(self), None


class Ring:
    """The players pass a token to and fro, and whoever drops it loses."""

    def __init__(self, turn=0):
        self.turn, self.dropped = turn, False

    to_move = Nim.to_move

    def moves(self):
        return ["pass", "drop"]

    def play(self, move):
        self.turn, self.dropped = 1 - self.turn, move == "drop"

    def outcome(self):
        return Outcome.win(self.turn) if self.dropped else None

    def key(self):
        return self.dropped

    def evaluate(self):
        return 5


class Endless:
    """No search of it ends by itself."""

    def __init__(self):
        self.plies = 0

    def to_move(self):
        return self.plies % 2

    def moves(self):
        return range(10)

    def play(self, move):
        self.plies += 1

    def undo(self, move):
        self.plies -= 1

    def outcome(self):
        return Outcome.DRAW if self.plies == 40 else None


def after(game, move):
    child = copy.copy(game)
    return child.play(move) or child


def minimax(game, depth=99):
    """The value of a game of margins, for the side to move."""
    if (outcome := game.outcome()) is not None:
        return (outcome.winning_margin or 0) * (1 if outcome.winner == game.to_move() else -1)
    if depth == 0:
        return game.evaluate()
    return max(worth(game, move, depth) for move in game.moves())


def worth(game, move, depth=99):
    child = after(game, move)
    return minimax(child, depth - 1) * (1 if child.to_move() == game.to_move() else -1)


def random_positions(name, count, plies):
    """Seeded positions of a built-in game that is not over."""
    rng, found = random.Random(1), []
    while len(found) < count:
        position = secateur.game(name)
        for _ in range(plies):
            if position.outcome() is None:
                position.play(rng.choice(position.moves()))
        if position.outcome() is None:
            found.append(position)
    return found
