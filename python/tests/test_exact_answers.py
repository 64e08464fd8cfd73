"""Small games that once got a wrong answer which passed for an exact one."""

import random

import pytest
from secateur import Outcome, check, search, solve
from test_split import Inline

WAYS = [{}, {"executor": Inline(), "workers": 2, "slice_nodes": 1}]


class Prizes:
    """Two prizes of 2 points, and taking one gives another turn. Keys and leads change places."""

    max_margin, drawn_at_occurrence = 9, 2

    def __init__(self, taken=0, lead=0):
        self.taken, self.lead = taken, lead

    def to_move(self):
        return 0

    def moves(self):
        return ["take"]

    def play(self, _):
        return Prizes(self.taken + 1, self.lead + 2)

    def outcome(self):
        return Outcome.margin(0, self.lead) if self.taken == 2 else None

    def key(self):
        return self.taken

    def banked(self):
        return self.lead


@pytest.mark.parametrize("way", WAYS)
def test_a_key_and_a_lead_are_not_taken_for_each_other(way):
    assert solve(Prizes(), **way).score == search(Prizes(), depth=5, lossy=False).score == 4


class Walk:
    """From `c` both moves are worth 1 without a past, but one leads back."""

    NEXT = (("a", "db"), ("d", "2c"), ("c", "db"), ("b", "21"))
    drawn_at_occurrence = 2

    def __init__(self, at="a"):
        self.at = at

    def to_move(self):
        return int(self.at in "bd")

    def moves(self):
        return dict(self.NEXT)[self.at]

    def play(self, to):
        return Walk(to)

    def outcome(self):
        return Outcome.margin(0, int(self.at)) if self.at.isdigit() else None

    def key(self):
        return self.at


@pytest.mark.parametrize("way", WAYS)
def test_a_winning_line_does_not_circle(way):
    solution = solve(Walk(), **way)
    assert solution.score == 1 and "".join(solution.best_line) in ("dcb1", "b1")


DIE = random.Random(1)


class Pig:
    """To 20, with the die rolled inside `play`."""

    def __init__(self):
        self.scores, self.at_stake, self.turn = [0, 0], 0, 0

    def to_move(self):
        return self.turn

    def moves(self):
        return ["roll", "hold"] if self.at_stake else ["roll"]

    def play(self, move):
        if move == "hold":
            self.scores[self.turn] += self.at_stake
        elif (pips := DIE.randint(1, 6)) > 1:
            self.at_stake += pips
            return
        self.at_stake, self.turn = 0, 1 - self.turn

    def outcome(self):
        return Outcome.win(self.turn) if self.scores[self.turn] + self.at_stake >= 20 else None


class KeyedPig(Pig):
    def key(self):
        return *self.scores, self.at_stake


@pytest.mark.parametrize("pig", [Pig, KeyedPig])
@pytest.mark.parametrize(
    "ask", [solve, lambda pig: solve(pig, **WAYS[1]), lambda pig: search(pig, depth=8), check]
)
def test_a_die_inside_play_is_named_as_the_cause(pig, ask):
    DIE.seed(1)
    with pytest.raises(Exception, match="chance"):
        ask(pig())


class Morris:
    """Three Men's Morris, where men slide along rows and columns. Cell `3y + x` is (x, y)."""

    LINES = ("012", "345", "678", "036", "147", "258", "048", "246")
    drawn_at_occurrence = 2

    def __init__(self, cells=".........", turn=0):
        self.cells, self.turn = cells, turn

    def to_move(self):
        return self.turn

    def moves(self):
        mine, free = ([n for n in range(9) if self.cells[n] == c] for c in ("xo"[self.turn], "."))
        if len(mine) < 3:
            return [(to, to) for to in free]
        return [
            (a, b) for a in mine for b in free if abs(a % 3 - b % 3) + abs(a // 3 - b // 3) == 1
        ]

    def play(self, move):
        cells = list(self.cells)
        cells[move[0]], cells[move[1]] = ".", "xo"[self.turn]
        return type(self)("".join(cells), 1 - self.turn)

    def outcome(self):
        theirs = {str(n) for n in range(9) if self.cells[n] == "ox"[self.turn]}
        is_lost = any(theirs.issuperset(line) for line in self.LINES) or not self.moves()
        return Outcome.win(1 - self.turn) if is_lost else None

    def key(self):
        return self.cells

    def secateur_symmetric_key(self):
        images = [self.cells]
        for order in ["210543876", "036147258"] * 4:
            images.append("".join(images[-1][int(n)] for n in order))
        return min(images)


@pytest.mark.parametrize("way", WAYS)
def test_a_mirror_image_is_no_repetition(way):
    line = [Morris()]
    for move in *((n, n) for n in (5, 4, 0, 8, 1, 6)), (0, 3), (8, 7), (5, 2):
        line.append(line[-1].play(move))
    solution = solve(line[-1], history=line[:-1], **way)
    assert (solution.outcome, solution.win_in) == ("loss", -2)


def test_mirror_images_share_their_work():
    class Plain(Morris):
        secateur_symmetric_key = None

    shared, plain = (solve(morris(), best_line=False) for morris in (Morris, Plain))
    assert shared.score == plain.score and 2 * shared.nodes < plain.nodes


def test_a_symmetric_key_needs_a_key():
    class Keyless(Morris):
        key = None

    with pytest.raises(TypeError, match=r"needs key\(\) too"):
        solve(Keyless())
