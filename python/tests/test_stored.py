"""Files that users have stored must open in every later release. None is ever written again."""

import pickle
from pathlib import Path

import pytest
import secateur
from secateur import Database, Model, Outcome, game

STORED = Path(__file__).parent / "stored"


class Heap:
    """Take one to three stones. The samples know a position by all that it holds."""

    def __init__(self, stones=21, turn=0):
        self.stones, self.turn = stones, turn

    def to_move(self):
        return self.turn

    def moves(self):
        return range(1, min(self.stones, 3) + 1)

    def play(self, take):
        return type(self)(self.stones - take, 1 - self.turn)

    def outcome(self):
        return None if self.stones else Outcome.win(1 - self.turn)


class KeyedHeap(Heap):
    def key(self):
        return "stones", self.stones


class DrawnHeap(Heap):
    secateur_whole_board = True

    def secateur_board(self):
        return [self.stones]


@pytest.mark.parametrize(
    ("name", "rules", "position", "score"),
    [
        ("tictactoe", "tictactoe", "1259", 1),
        ("kalah", "kalah:2,2", "", -2),
        ("chess", "chess", "7k/8/6K1/8/8/8/8/1Q6 w - -", 1),
    ],
)
def test_the_databases_of_built_in_games_open(name, rules, position, score):
    database = Database.open(STORED / f"{name}-v1.db")
    database.verify()
    assert database.score(game(rules, position)).score == score


@pytest.mark.parametrize("heap", [Heap, KeyedHeap, DrawnHeap])
def test_the_databases_of_games_written_in_python_open(heap):
    database = Database.open(STORED / f"{heap.__name__}-v1.db", heap())
    database.verify()
    assert database.score(heap(6)).win_in == 3


def test_a_book_still_spares_the_search():
    start, book = game("connect4:4x4"), Database.open(STORED / "connect4-v1.book")
    found = secateur.solve(start, database=book, best_line=False)
    assert found.score == 0 and 2 * found.nodes < secateur.solve(start, best_line=False).nodes


def test_the_models_of_a_game_with_dice_and_of_one_written_in_python_know_them():
    heap = Model.open(STORED / "DrawnHeap-v1.model")
    found = [secateur.search(DrawnHeap(left), depth=1, model=heap) for left in (5, 6, 7)]
    assert [each.best_move for each in found] == [1, 2, 3]
    pig = secateur.search(game("pig:10"), depth=1, model=Model.open(STORED / "pig-v1.model"))
    assert pig.basis == "model" and pig.score == pytest.approx(0.18, abs=0.02)


@pytest.mark.parametrize("kind", ["txt", "jsonl"])
def test_variants_are_marked_by_their_own_rules(kind):
    answers = "name,variant,value,pruned\nAda,1,6,#6 #7\nBo,2,7,#3 #7\nCy,2,-1,none"
    rows = secateur.mark(STORED / f"variants-0.2.{kind}", answers).rows
    assert [row["total"] for row in rows] == [2, 2, 0]


def test_the_pickles_of_the_second_release_load(monkeypatch):
    """The file holds one object of each class. Its database's path is relative."""
    monkeypatch.chdir(STORED)
    old = {type(each).__name__: each for each in pickle.loads(Path("0.2.pickle").read_bytes())}
    assert len(old) == 34 and all(repr(each) and str(each) for each in old.values())
    database, fork = old["Database"], game("tictactoe", "1259")
    assert (database.tally, database.score(fork)) == (old["Tally"], old["Entry"])
    assert old["Solver"].solve(fork).win_in == old["Entry"].win_in == 3
    assert old["Engine"].search(game("pig:10")).basis == "model"
    assert old["Model"] == Model.open("pig-v1.model") and old["Milestone"] in old["Model"].curve
    assert old["Learning"].best == old["Model"]
    assert "<svg" in old["Plot"].svg and "<svg" in old["Picture"].svg
    assert old["Review"].moves[0] == old["Judgement"] and old["Judgement"].best == old["Worth"]
    assert len(secateur.review(old["Record"], depth=1).moves) > 0
    assert secateur.mark(old["Variants"], "name,variant,value\nAda,2,0").rows[0]["out_of"] == 1
    assert old["MarkSheet"].rows[0]["total"] == 1 and "Ada" in old["MarkSheet"].render("csv")
    assert old["Explanation"].value == [1, 3] and old["Outcome"].paid == (2, 0.5, -1)
    assert old["Position"].to_move() == secateur.CHANCE
