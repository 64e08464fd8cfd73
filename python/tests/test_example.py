import functools
import io
import random
import runpy
import sys
from pathlib import Path

import pyspiel
import pytest
import secateur
from games import after

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))
import dots_and_boxes
from dots_and_boxes import DotsAndBoxes


def minimax(game):
    """By the edges alone, with none of the game's own hooks and no pruning."""

    @functools.cache
    def gain(drawn):
        values = []
        for edge, bit in game.bit.items():
            if not drawn & bit:
                boxes = sum((drawn | bit) & box == box for box in game.beside[edge])
                values.append(boxes + gain(drawn | bit) if boxes else -gain(drawn | bit))
        return max(values, default=0)

    return game.taken[game.turn] - game.taken[1 - game.turn] + gain(game.drawn)


@pytest.mark.parametrize(("size", "score"), [((1, 1), -1), ((1, 2), 0), ((2, 2), 2), ((2, 3), -2)])
def test_the_known_values(size, score):
    assert secateur.solve(DotsAndBoxes(*size)).score == score


def test_open_spiels_rules_give_the_same():
    for rows, columns in (1, 3), (1, 4), (2, 2):
        size = {"num_rows": rows, "num_cols": columns, "utility_margin": True}
        theirs = secateur.from_open_spiel(pyspiel.load_game("dots_and_boxes", size))
        assert secateur.solve(DotsAndBoxes(rows, columns)).score == secateur.solve(theirs).score


def test_endings_agree_with_minimax():
    rng, solver = random.Random(1), secateur.Solver()
    for size in [(3, 3)] * 12 + [(2, 4)] * 4:
        game = DotsAndBoxes(*size)
        while len(game.moves()) > 9:
            game.play(rng.choice(game.moves()))
        solution = solver.solve(game)
        child = after(game, solution.best_move)
        assert solution.score == minimax(game) == secateur.search(game, depth=9).score
        assert solution.score == minimax(child) * (1 if child.turn == game.turn else -1)


def test_the_check_finds_a_wrong_lead():
    class Forgetful(DotsAndBoxes):
        def banked(self):
            return self.taken[0] - self.taken[1]

        def outcome(self):
            is_over = sum(self.taken) == self.max_margin
            return secateur.Outcome.margin(0, self.banked()) if is_over else None

        score_bounds = None

    with pytest.raises(secateur.Mistake, match="key"):
        secateur.check(Forgetful(), positions=2_000)


def test_the_script(capsys, monkeypatch):
    dots_and_boxes.study(DotsAndBoxes())
    printed = capsys.readouterr().out
    assert "claim='wins by at least 2'" in printed and "Best line" in printed
    monkeypatch.setattr("sys.stdin", io.StringIO("z9\na1a2\n1\n"))
    monkeypatch.setattr("sys.argv", ["dots_and_boxes.py", "1", "1", "--play"])
    runpy.run_path(dots_and_boxes.__file__, run_name="__main__")
    assert "boxes: 0 to 1\n\nPlayer 1 has won by 1" in capsys.readouterr().out
