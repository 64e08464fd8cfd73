"""A program written for what release 0.2 added to the Python package. Every later release must run it.

Never edit this file: add another for a later release. It relies on no message, no node count, no
estimate and no choice among equal moves.
"""

import contextlib
import io
import json
import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import secateur
from secateur import CHANCE, Book, Database, Engine, Model, Outcome, Solver, Stop

TREE = [[3, 5], [2, 9]]
DICE = "[5.5, chance([6, 9], [3, 8], [4, 2])]"
THREE = [[(3, 3, 3), (4, 2, 3)], [(1, 7, 1), (6, 1, 2), (0, 8, 1)]]


class Row:
    """Mark a cell of a row that touches no mark. Whoever cannot has lost."""

    secateur_pieces = ("X", "O")
    secateur_symmetries = ["left_right", "in_place swapping_sides"]
    secateur_whole_board = True
    secateur_hexagonal = False

    def __init__(self, cells="......", turn=0):
        self.cells, self.turn = cells, turn

    def to_move(self):
        return self.turn

    def moves(self):
        return [at for at in range(len(self.cells)) if f".{self.cells}."[at : at + 3] == "..."]

    def play(self, at):
        return Row(self.cells[:at] + "XO"[self.turn] + self.cells[at + 1 :], 1 - self.turn)

    def outcome(self):
        return None if self.moves() else Outcome.win(1 - self.turn)

    def key(self):
        return self.cells

    def secateur_symmetric_key(self):
        return min(self.cells, self.cells[::-1])

    def secateur_board(self):
        return [list(self.cells)]

    def secateur_counters(self):
        return {"marks": (self.cells.count("X"), self.cells.count("O"))}

    def secateur_move_name(self, at):
        return "abcdefgh"[at]

    def secateur_noisy_moves(self):
        return []

    def secateur_threatened(self):
        return False

    def secateur_plies_left(self):
        return None


class Toss:
    """Each of three players in turn takes 1, or tosses a coin that pays 4 three times in four."""

    secateur_players = 3
    secateur_teams = (0, 1, 2)
    secateur_payoffs = (0, 4)

    def __init__(self, paid=(), is_tossing=False):
        self.paid, self.is_tossing = paid, is_tossing

    def to_move(self):
        return CHANCE if self.is_tossing else len(self.paid) % 3

    def moves(self):
        return [0, 4] if self.is_tossing else [1, "toss"]

    def secateur_weight(self, move):
        return 3 if move else 1

    def play(self, move):
        return Toss(self.paid, True) if move == "toss" else Toss((*self.paid, move))

    def outcome(self):
        return Outcome.payoffs(self.paid) if len(self.paid) == 3 else None

    def evaluate(self):
        return [*self.paid, 0, 0, 0][:3]


def near(found, wanted):
    return abs(found - wanted) < 1e-6


def survives(*results):
    assert pickle.loads(pickle.dumps(results)) == results


def raises(error, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except error:
        return
    raise AssertionError((function, arguments, keywords))


def boards():
    assert secateur.check(Row(), positions=100).images > 0
    picture = secateur.picture(Row().play(0))
    assert isinstance(picture, secateur.Picture) and "X" in picture.text
    assert "<svg" in picture.svg and "<svg" in picture._repr_svg_()
    survives(picture)
    for board in "OO./..X/.X.", [[2, 2, 0], [0, 0, 1], [0, 1, 0]], str(secateur.game("tictactoe", "6182")):
        assert secateur.solve(secateur.game("tictactoe", board)).outcome == "win"
    assert "<svg" in secateur.game("connect4")._repr_svg_()

    seen = []
    stopped = secateur.solve(secateur.game("connect4"), nodes=1000, progress=seen.append)
    assert all(isinstance(each, str) for each in stopped.advice or [])
    assert Solver().solve(Row("..."), progress=seen.append).win_in == 1
    assert all(each.stage is None and (each.nodes_left or 0) >= 0 for each in seen)
    seen.clear()
    assert secateur.search(Row("..."), depth=2, clock=600, progress=seen.append).basis == "proof"
    assert Engine(depth=2).search(Row(), clock=(600, 1), progress=seen.append).best_move in Row().moves()
    assert seen and all(isinstance(each, secateur.Analysis) for each in seen)


def models(folder):
    path, seen = os.path.join(folder, "row.model"), []
    model = secateur.learn(Row(), 600, 1, 7, games=4, out=path, stop=Stop(), progress=seen.append)
    assert Model.open(path) == model and model.game == "Row"
    last, point, plot = seen[-1], model.curve[-1], model.plot()
    assert isinstance(last, secateur.Learning) and str(last) and last.seconds >= 0
    assert (last.fraction, last.games, last.best) == (1, 4, model)
    assert isinstance(point, secateur.Milestone) and 0 <= point.score <= 1
    assert point.games == 4 and point.seconds >= 0 and isinstance(point.elo, int)
    assert isinstance(plot, secateur.Plot) and str(plot) == plot.svg
    assert "<svg" in plot._repr_svg_() and "<svg" in model._repr_svg_()
    survives(model, last, point, plot)
    with ThreadPoolExecutor(1) as pool:
        secateur.learn(game=Row(), time=600, threads=1, seed=1, games=2, executor=pool, resume=model).save(path)

    score = secateur.solve(Row()).win_in
    assert secateur.solve(Row(), model=model).win_in == Solver(model=model).solve(Row()).win_in == score
    assert secateur.search(Row(), depth=1, model=model).basis == "model"
    assert Engine(depth=1, model=model).search(Row()).basis == "model"
    assert next(secateur.search_many([Row()], depth=1, model=model)).basis == "model"
    assert secateur.explain(Row(), depth=1, model=model).best_move is not None
    assert secateur.review(Row(), [0], depth=1, model=model).complete
    with contextlib.redirect_stdout(io.StringIO()):
        assert secateur.play(Row(), side="none", time=0.01, model=model).outcome is not None
    raises(ValueError, secateur.search, secateur.game("tictactoe"), depth=1, model=model)


def databases(folder):
    path, seen, score = os.path.join(folder, "row.db"), [], secateur.solve(Row()).win_in
    built = secateur.database(Row(), path, threads=1, memory_mib=256, stop=Stop(), progress=seen.append)
    assert all(each.stage for each in seen)
    database = Database.open(path, game=Row())
    database.verify(threads=1, stop=Stop(), progress=seen.append)
    assert database.game == "Row" and os.path.samefile(database.path, path)
    tally, entry = database.tally, database.score(Row())
    assert isinstance(tally, secateur.Tally) and tally == built.tally
    assert (tally.won + tally.lost, tally.drawn, tally.largest_margin) == (tally.positions, 0, None)
    assert isinstance(entry, secateur.Entry) and tally.longest_win >= score
    assert (entry.outcome, entry.score, entry.win_in) == ("win", 1, score)
    assert pickle.loads(pickle.dumps(database)).score(Row()) == entry
    survives(tally, entry)

    found = [
        secateur.solve(Row(), database=database),
        Solver(database=database).solve(Row()),
        *secateur.solve_many([Row()], database=database),
        secateur.search(Row(), depth=1, database=database),
        Engine(depth=1, database=database).search(Row()),
        *secateur.search_many([Row()], depth=1, database=database),
    ]
    assert [each.win_in for each in found] == [score] * 6
    with contextlib.redirect_stdout(io.StringIO()):
        record = secateur.play(Row(), side="none", level=10, seed=1, threads=1, hash_mib=1, database=database)
    assert record.outcome == Outcome.win(0)

    book, solver = Book(Row()), Solver()
    solver.solve(Row())
    book.add(solver, Row())
    assert secateur.solve(Row(), database=book.save(os.path.join(folder, "row.book"))).win_in == score

    path = os.path.join(folder, "seeds.db")
    secateur.database(secateur.game("kalah:2,2"), out=path, material="4")
    seeds = Database.open(path)
    assert (seeds.material, seeds.parts["4"].largest_margin) == ("4", 4)
    assert seeds.score(secateur.game("kalah:2,2")) is None


def dice():
    secateur.check(Toss(), positions=50)
    solution = secateur.solve(Toss())
    assert near(solution.score, 3) and (solution.best_move, solution.winning_chance) == ("toss", None)
    found = [
        secateur.search(Toss(), depth=3, lossy=False, rivals="maxn"),
        Engine(depth=3, lossy=False, rivals="paranoid").search(Toss()),
        *secateur.search_many([Toss()], depth=3, lossy=False, rivals="best-reply"),
    ]
    assert all(near(each.score, 3) for each in found)
    assert Outcome.payoffs([2, 0.5, -1]).paid == (2, 0.5, -1)
    survives(Outcome.payoffs([2, 0.5, -1]))

    pig = secateur.game("pig:2")
    assert near(secateur.solve(pig).winning_chance, 6 / 7)
    pig.play("roll")
    assert pig.to_move() == CHANCE and pig.secateur_weight("1") == pig.secateur_weight("6")


def matches_and_reviews():
    seen = []
    standing = secateur.match(
        Row(), Engine(depth=1), "random", games=2, random_plies=1, clock=(600, 1), records=True, progress=seen.append
    )
    record = standing.records[0]
    assert seen[-1].games == 2 and isinstance(record, secateur.Record)
    assert len(record.players) == 2 and record.opening == 1 and record.ending
    end = record.game
    for move in record.moves:
        end = end.play(move)
    assert end.outcome() == record.outcome
    assert len(secateur.review(record, depth=1).moves) <= len(record.moves)

    start = secateur.game("tictactoe")
    review = secateur.review(start, ["5", "2"], nodes=10**6, time=600, stop=Stop(), margin=5, threads=1, hash_mib=1)
    assert isinstance(review, secateur.Review) and review.complete and review.mistakes == [0, 1]
    assert review.margin in (None, 5)
    slip = review.moves[1]
    assert isinstance(slip, secateur.Judgement) and isinstance(slip.best, secateur.Worth)
    assert (slip.ply, slip.player, slip.mistake, slip.blunder, slip.exact) == (2, 1, True, True, True)
    played = slip.played
    assert (played.move, played.outcome, played.score, played.win_in, played.basis) == ("2", "loss", -1, -6, "proof")
    assert slip.best.outcome == "draw"
    survives(review)


def trees():
    assert secateur.explain("max(chance(1, 2, 2), 1)").exact == Fraction(5, 3)
    assert secateur.explain(DICE, algorithm="star2", bounds=(0, 10)).leaves_read == [0, 1, 3, 5]
    assert secateur.explain(THREE, players=3, sum=9).value == [3, 3, 3]
    explanation = secateur.explain(TREE, negamax=True)
    assert explanation.value == 3 and not explanation.notes and not explanation.check(value=3).notes
    assert "tikzpicture" in explanation.render("tikz", step=3)
    for kind, algorithm in ({"chance": True, "bounds": (0, 100)}, "star1"), ({"players": 3, "sum": 100}, "maxn"):
        comparison = secateur.compare(branching=2, depth=2, trials=2, **kind)
        assert algorithm in [each["algorithm"] for each in comparison.algorithms]

    assert 0 <= secateur.generate(depth=2, seed=1, chance=True, algorithm="star1", bounds=(0, 9)).key.value <= 9
    assert sum(secateur.generate(depth=2, seed=1, players=3, sum=9).key.value) == 9
    variants = secateur.generate(depth=3, seed=1, pruned=2, negamax=True).variants(count=2)
    assert isinstance(variants, secateur.Variants) and str(variants)
    assert [len(each.key.leaves_read) for each in variants.exercises] == [6, 6]
    assert "tikzpicture" in variants.render("tikz", key=True)
    sheet = secateur.mark(variants, f"name,variant,value\nAda,2,{variants.exercises[1].key.value}\nBo,1,-999")
    assert isinstance(sheet, secateur.MarkSheet) and not sheet.notes
    assert [row["total"] for row in sheet.rows] == [1, 0] and "Ada" in str(sheet) and "Bo" in sheet.render("csv")
    survives(variants, sheet)

    def total(tree, answer, **rules):
        return secateur.mark(tree, answers=f"name;value\nAda;{answer}", **rules).rows[0]["total"]

    rules = dict(algorithm="alphabeta", root="min", cut="gt", fail="hard", order="right", alpha=0, beta=9)
    assert total("3 5 2 9", 5, branching=2, depth=2, negamax=True, **rules) == 1
    assert total(DICE, 5.5, bounds=(0, 10)) == total(THREE, "3,3,3", players=3, sum=9) == 1


def command_line(folder):
    with open(__file__, encoding="utf-8") as this, open(os.path.join(folder, "games.py"), "w") as copy:
        copy.write(this.read())
    command = [sys.executable, "-m", "secateur", "solve", "games.py:Row('...')", "a", "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    assert json.loads(done.stdout)["best_move"] == "c"


if __name__ == "__main__":
    boards()
    dice()
    matches_and_reviews()
    trees()
    with tempfile.TemporaryDirectory() as temporary:
        models(temporary)
        databases(temporary)
        command_line(temporary)
