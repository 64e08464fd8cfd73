"""Games without an evaluation."""

import pytest
import secateur
from games import FullNim, Nim, Noughts
from secateur import Engine, Outcome, search


class Race:
    """Each move adds to the mover's lead. The end is too far for alpha-beta to see."""

    def __init__(self, lead=0):
        self.lead, self.plies = lead, 0

    def to_move(self):
        return self.plies % 2

    def moves(self):
        return [0, 1, 5, 2]

    def play(self, step):
        self.lead += -step if self.plies % 2 else step
        self.plies += 1

    def outcome(self):
        return Outcome.margin(0, self.lead) if self.plies == 20 else None


class RatedRace(Race):
    def evaluate(self):
        return -self.lead if self.plies % 2 else self.lead


def test_playouts_find_the_best_move_and_score_it_out_of_a_hundred():
    found = search(Race(), nodes=20_000)
    assert (found.basis, found.best_move) == ("playouts", 5)
    assert 80 < search(Race(lead=30), nodes=2000).score <= 100
    assert -100 <= search(Race(lead=-30), nodes=2000).score < -80


def test_a_result_says_what_it_rests_on():
    assert search(RatedRace(), nodes=2000).basis == "evaluation"
    assert search(FullNim(101), depth=2).basis == "evaluation"
    assert search(Nim(5), nodes=2000).basis == "proof"
    for found in search(Race(), depth=3), search(Race(), nodes=2000, lossy=False):
        assert (found.basis, found.score) == ("lookahead", 0)


def test_a_review_marks_a_move_that_the_playouts_find_much_worse():
    judged = secateur.review(Race(), [5, 5, 0], nodes=10_000).moves
    assert [each.played.basis for each in judged] == ["playouts"] * 3
    assert [each.mistake for each in judged] == [False, False, True]


def test_a_few_nodes_beat_a_random_player():
    assert (
        secateur.match(Noughts(), Engine(nodes=600), "random", games=20, random_plies=0).score > 0.8
    )


def test_an_exception_in_a_playout_reaches_the_caller():
    class Broken(Race):
        def play(self, step):
            super().play(step)
            if self.plies == 15:
                raise KeyError("deep")

    engine = Engine()
    engine.search(Broken(), depth=1)
    with pytest.raises(KeyError, match="deep"):
        engine.search(Broken(), nodes=2000)
