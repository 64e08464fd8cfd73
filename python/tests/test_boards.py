"""`secateur_board`, its pictures, and the other hooks with that prefix."""

import xml.etree.ElementTree as ET

import numpy as np
import pyspiel
import pytest
import secateur
from games import Nim, Noughts
from secateur import Mistake, Outcome, check, from_open_spiel, picture, search, solve


def with_board(cells, **attributes):
    return type("Drawn", (Nim,), {"secateur_board": lambda _: cells} | attributes)()


def texts(game):
    drawn = ET.fromstring(picture(game)._repr_svg_())
    return [each.text for each in drawn.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    "cells",
    [
        [[1, 0], [0, -1]],
        ((1, "."), (" ", -1)),
        [["1", None], ["", "-1"]],
        np.array([[1, 0], [0, -1]]),
        np.array([[1.0, 0], [0, -1]]),
        np.array([["1", "."], [".", "-1"]]),
        [np.array([1, 0], dtype=np.int8), [False, -1]],
    ],
)
def test_every_form_gives_the_same_board(cells):
    assert str(picture(with_board(cells))) == "2   1  .\n1   . -1\n    a  b\n\nPlayer 0 to move"


def test_a_flat_list_is_a_row_and_zero_may_be_a_player():
    assert str(picture(with_board([3, 0, 5]))).startswith("1  3 . 5\n")
    assert str(picture(with_board([0, None, 1]))).startswith("1  0 . 1\n")
    assert str(picture(with_board([0, ".", 1], secateur_pieces=(0, 1)))).startswith("1  0 . 1\n")


def test_counters_are_shown():
    game = with_board([1], secateur_counters=lambda _: {"pot": 7, "store": (2, 3)})
    assert "pot: 7\nstore of player 0: 2\nstore of player 1: 3\n" in str(picture(game))
    assert "pot: 7" in texts(game)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (with_board("XO."), "must return a list or array of rows"),
        (with_board([[1, 2], 3]), "not 3"),
        (with_board([0.5]), "not 0.5"),
        (with_board(np.zeros((2, 2, 2))), "not array"),
        (with_board([[1, 2], [3]]), "2 cells in row 0, but 1 in row 1"),
        (with_board([]), "1 to 1024 cells"),
        (with_board(np.zeros((40, 40))), "over 1024 cells"),
        (with_board(list(range(300))), "may have 255"),
        (with_board(["far too long"]), "1 to 8 printable"),
        (with_board(["\x1b[2J"]), "1 to 8 printable"),
        (with_board([1], secateur_pieces=[1, 2, 3]), "secateur_pieces must be a pair"),
        (with_board([1], secateur_symmetries=["mirror"]), '"mirror": choose from left_right'),
        (with_board([1, 2], secateur_symmetries="diagonal"), "needs a square grid"),
        (with_board([1], secateur_counters=lambda _: [1]), r"secateur_counters\(\) must return"),
    ],
)
def test_a_bad_board_is_named(game, words):
    for use in picture, check:
        with pytest.raises((TypeError, ValueError), match=f"Drawn.*{words}"):
            use(game)


def test_a_picture_escapes_the_games_text():
    game = with_board(["<b>&", '"'], secateur_counters=lambda _: {"</svg><script>": 1})
    assert {"<b>&", '"', "</svg><script>: 1"} <= set(texts(game))


def test_built_in_games_draw_themselves():
    for name in "tictactoe", "connect4", "kalah", "othello", "chess":
        assert ET.fromstring(secateur.game(name)._repr_svg_()).tag.endswith("svg")
    assert texts(secateur.game("connect4", "445")).count("X") == 2
    assert secateur.game("chess")._repr_svg_().count("<circle") == 32


def test_a_game_without_a_board_shows_its_attributes():
    assert picture(Nim(7))._repr_svg_() is None
    assert str(picture(Nim(7))) == "stones: 7\nturn: 0\n\nPlayer 0 to move"


def test_true_symmetries_pass_and_a_false_one_is_found():
    class Lopsided(Noughts):
        LINES = Noughts.LINES[:-1]

    assert check(Noughts(), positions=40).images > 40
    with pytest.raises(Mistake, match=r'symmetry "(quarter_turn|left_right)"'):
        check(Lopsided(), positions=100)
    Lopsided.secateur_symmetries = ["half_turn", "diagonal"]
    assert check(Lopsided(), positions=40).images > 40


def test_a_board_from_the_movers_seat_is_found():
    class Turning(Noughts):
        secateur_symmetries = None

        def secateur_board(self):
            return list(self.cells[:: -1 if self.to_move() else 1])

    with pytest.raises(Mistake, match="as the side to move sees it"):
        check(Turning(), positions=130)


def test_open_spiel_has_its_board_from_the_tensor():
    state = pyspiel.load_game("tic_tac_toe").new_initial_state()
    for action in 4, 2:
        state.apply_action(action)
    rows = from_open_spiel(state).secateur_board()
    assert rows == [[".", ".", 2], [".", 3, "."], [".", ".", "."]]
    assert from_open_spiel(pyspiel.load_game("nim")).secateur_board is None
    for name in "hex(board_size=4)", "clobber", "othello", "breakthrough(rows=5,columns=4)":
        game = from_open_spiel(pyspiel.load_game(name))
        assert check(game, positions=120).positions >= 120 and texts(game)


class Exchange:
    """Each side may take the other's largest piece, as long as it has one itself, or pass."""

    never_repeats = True

    def __init__(self, pieces=((9, 1), (3, 1)), turn=0, passes=0):
        self.pieces, self.turn, self.passes = pieces, turn, passes

    def to_move(self):
        return self.turn

    def moves(self):
        return ["pass", *self.captures()]

    def captures(self):
        return ["take"] if all(self.pieces) else []

    def play(self, move):
        if move == "pass":
            return type(self)(self.pieces, 1 - self.turn, self.passes + 1)
        pieces = [own if side == self.turn else own[1:] for side, own in enumerate(self.pieces)]
        return type(self)(tuple(pieces), 1 - self.turn, self.passes)

    def outcome(self):
        return Outcome.DRAW if self.passes == 30 else None

    def evaluate(self):
        return sum(self.pieces[self.turn]) - sum(self.pieces[1 - self.turn])


def test_noisy_moves_are_followed_past_the_horizon():
    class Noisy(Exchange):
        secateur_noisy_moves = Exchange.captures

        def rank(self, move):
            return -5

    # After any move the 9 is taken, and whoever took first takes the last piece too.
    assert (search(Exchange(), depth=1).score, search(Noisy(), depth=1).score) == (9, 1)
    check(Noisy(), positions=100)
    Noisy.secateur_noisy_moves = lambda _: ["take"]
    with pytest.raises(Mistake, match="`secateur_noisy_moves`"):
        check(Noisy(), positions=100)


def test_a_threatened_side_may_not_rest_on_its_evaluation():
    class Threatened(Nim):
        def secateur_threatened(self):
            return self.stones < 5

    assert (search(Nim(5), depth=1).win_in, search(Threatened(5), depth=1).win_in) == (None, 3)


class Counted(Nim):
    """Drawn after so many plies, which its key leaves out."""

    def __init__(self, stones, left):
        super().__init__(stones)
        self.left = left

    def play(self, take):
        super().play(take)
        self.left -= 1

    def outcome(self):
        return super().outcome() or (Outcome.DRAW if self.left == 0 else None)

    def key(self):
        return self.stones

    def secateur_plies_left(self):
        return self.left


def test_a_count_of_plies_may_stay_out_of_the_key():
    class Unkeyed(Counted):
        key = secateur_plies_left = None

    solver = secateur.Solver()
    for left in range(8, 0, -1):
        for stones in range(1, 14):
            found, true = solver.solve(Counted(stones, left)), solve(Unkeyed(stones, left))
            assert (found.score, found.win_in) == (true.score, true.win_in), (stones, left)

    class Hasty(Counted):
        def secateur_plies_left(self):
            return 2 * self.left

    with pytest.raises(Mistake, match="`secateur_plies_left`"):
        check(Hasty(20, 6), positions=50)
