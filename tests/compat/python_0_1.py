"""A program written for release 0.1 of the Python package. Every later release must run it.

Never edit this file: add another for a later release. It relies on no message, no node count and
no choice among equal moves.
"""

import json
import os
import pickle
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import secateur
from secateur import Engine, Outcome, Solver, Stop, Strategy

TREE = [[3, 5], [2, 9]]


class Nim:
    def __init__(self, stones):
        self.stones, self.turn = stones, 0

    def to_move(self):
        return self.turn

    def moves(self):
        return range(1, min(self.stones, 3) + 1)

    def play(self, take):
        self.stones, self.turn = self.stones - take, 1 - self.turn

    def outcome(self):
        return Outcome.win(1 - self.turn) if self.stones == 0 else None

    # A later release must not take these for hooks.
    def chance(self, *_):
        raise AssertionError

    bounds = players = probe = chances = chance


class Coins:
    """Take a coin from either end of a row. It has every hook."""

    never_repeats, max_margin = True, 40

    def __init__(self, row):
        self.variant = self.row = tuple(row)
        self.taken = []

    def ends(self):
        return self.taken.count("left"), len(self.row) - self.taken.count("right")

    def to_move(self):
        return len(self.taken) % 2

    def moves(self):
        return ["left", "right"]

    def play(self, end):
        self.taken.append(end)

    def undo(self, end):
        self.taken.pop()

    def outcome(self):
        is_over = len(self.taken) == len(self.row)
        return Outcome.margin(self.to_move(), self.banked()) if is_over else None

    def banked(self):
        row, lead = list(self.row), 0
        for end in self.taken:
            lead = -lead - row.pop(0 if end == "left" else -1)
        return lead

    def key(self):
        return self.ends()

    def evaluate(self):
        return self.banked() + 0.5

    def rank(self, end):
        first, last = self.ends()
        return self.row[first if end == "left" else last - 1]

    def score_bounds(self):
        rest = sum(self.row[slice(*self.ends())])
        return self.banked() - rest, self.banked() + rest

    def copy(self):
        twin = type(self)(self.row)
        twin.taken = list(self.taken)
        return twin


def raised(kind, call):
    try:
        call()
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


def trees():
    assert secateur.alphabeta(TREE, float("-inf"), float("inf"), True) == 3
    assert secateur.alphabeta(node=TREE, alpha=4, beta=8, is_max=True) == 3
    assert secateur.minimax(TREE, is_max=False) == 5
    rules = {"root": "max", "cut": "ge", "fail": "soft", "order": "left"}
    found = secateur.explain(TREE, algorithm="alphabeta", alpha=0, beta=9, all_steps=True, **rules)
    assert (found.value, found.bound, found.best_move, found.best_line) == (3, "exact", 0, [0, 0])
    assert (found.leaves_total, found.leaves_read, len(found.cutoffs)) == (4, [0, 1, 2], 1)
    assert found.steps and found.proofs and found.visits and found.rules["cut"] == "ge"
    assert all(map(found.render, ["text", "json", "svg", "dot", "markdown", "csv"]))
    assert json.loads(found.render(format="json"))["value"] == 3
    assert secateur.explain("3 5 2 9", branching=2).value == 3
    assert secateur.explain(Nim(9), depth=2, count_leaves=True).leaves_total == 9

    marks = found.check(value=3, best_move="B", pruned=[9], value_at={"C": 2})
    assert marks and marks.right and all(each["right"] for each in marks.findings)
    assert not found.check(alpha_at={"A": 1}, beta_at={"A": 1})

    exercise = secateur.generate(2, 3, seed=1, order="best", values=(0, 99), deep_cutoff=False)
    assert exercise.key.value == secateur.minimax(exercise.tree) and exercise.seed == 1
    assert exercise.render("markdown", key=True)
    comparison = secateur.compare(TREE)
    assert {each["value"] for each in comparison.algorithms} == {3} and comparison.render("csv")
    assert secateur.compare(branching=2, depth=3, trials=2, seed=1, budget=100).series


def built_in_games():
    board = secateur.game("connect4", "445")
    assert isinstance(board, secateur.Position) and isinstance(board, secateur.Game)
    before = board.copy()
    board.play("5")
    assert (board.game, board.to_move(), board.outcome()) == ("connect4", 0, None)
    assert secateur.game(name=board.game, position=board.position) == board != before
    assert pickle.loads(pickle.dumps(board)) == board and board.moves() == list("1234567")

    limits = {"time": timedelta(hours=1), "nodes": 10**9, "stop": Stop()}
    found = secateur.solve(board, best_line=True, threads=2, hash_mib=8, **limits)
    assert (found.exact, found.outcome, found.score, found.win_in) == (True, "win", 18, 3)
    assert (found.lower, found.upper, found.position) == (18, 18, board.position)
    assert found.best_move == found.best_line[0] in "36" and found.error is None
    assert found.nodes > 0 and found.seconds >= 0 and not found.hashed_keys

    solver = Solver(threads=1, hash_mib=8)
    moves = solver.solve(secateur.game("tictactoe", "1"), all_moves=True).moves
    assert [each.move for each in moves if each.outcome == "draw"] == ["5"]
    assert (moves[0].score, moves[0].lower, moves[0].upper, moves[0].win_in) == (-1, -1, -1, -6)
    solver.clear()
    assert solver.solve(secateur.game("kalah:3,2"), outcome_only=True).outcome is not None

    stop = Stop()
    stop.stop()
    assert stop.is_stopped() and not secateur.solve(secateur.game("othello"), stop=stop).exact

    mate = secateur.game("chess", "f3 e5 g4")
    best = secateur.search(mate, depth=3, lines=2, level=10, seed=1, without=["killers"], **limits)
    assert (best.best_move, best.score, best.win_in, best.line) == ("d8h4", 1, 1, ["d8h4"])
    assert best.lines[0].best_move == "d8h4" and best.lines[1].win_in != 1 and best.depth >= 1
    engine = pickle.loads(pickle.dumps(Engine(depth=2, lossy=False, threads=1, hash_mib=8)))
    assert engine.search(mate).best_move == engine.search(mate, nodes=9999).best_move == "d8h4"
    engine.clear()


def own_games():
    assert secateur.solve(Nim(10), history=[]).win_in == 5
    assert secateur.search(Nim(10), depth=9).best_move == 2
    coins = Coins([8, 15, 3, 7])
    assert secateur.solve(coins).score == 11
    assert secateur.search(coins, depth=1, lossy=False).score == 7.5
    assert secateur.check(coins, positions=50, longest_game=9, seed=1).positions >= 50
    forgetful = type("Forgetful", (Coins,), {"undo": lambda self, end: self.taken.clear()})
    mistake = raised(secateur.Mistake, lambda: secateur.check(forgetful(range(6))))
    assert mistake.message and isinstance(mistake.moves, list)

    def first_move(game):
        return next(iter(game.moves()))

    options = {"games": 4, "random_plies": 0, "max_plies": 99, "seed": 1}
    standing = secateur.match(Nim(13), Engine(depth=13), first_move, **options)
    assert (standing.games, standing.wins, standing.draws, standing.losses) == (4, 4, 0, 0)
    assert (standing.score, standing.elo, standing.forfeits) == (1, float("inf"), [0, 0])
    assert "llr" in secateur.match(Nim(13), "random", "random", sprt=(0, 20), **options).sprt

    assert (Outcome.margin(0, -4).winner, Outcome.margin(0, -4).winning_margin) == (1, 4)
    assert Outcome.margin(1, 0) == Outcome.DRAW and Outcome.win(0).winning_margin is None
    raised(ValueError, lambda: secateur.game("connect4", "8"))
    raised(TypeError, lambda: secateur.solve(object()))
    raised(TypeError, lambda: secateur.from_open_spiel(object(), evaluate=None, key=str, scale=1))


def strategies(folder):
    path = os.path.join(folder, "nim.strategy")
    secateur.strategy(Nim(5), exact=True, max_positions=99, time=3600, hash_mib=1).save(path)
    found = Strategy.open(path, game=Nim(5))
    assert (found.player, found.win, found.margin, found.plies) == (0, True, None, 3)
    proof = found.verify()
    assert (proof.player, proof.claim, proof.longest_line) == (0, found.claim, 3)
    assert found.move_after() == 1 and found.move_after([1, 1]) == 3
    assert found.draw("outline") and found.draw("dot") and proof.positions == found.positions
    assert raised(secateur.Flaw, Strategy.open(path, Nim(4)).verify).moves[0] == 1

    secateur.strategy(secateur.game("connect4:4x4", "1")).save(path)
    found = Strategy.open(path)
    assert (found.game, found.rules, found.position) == ("connect4", "4x4", "1") and found.verify()


def many(folder):
    games, seen = [Nim(4), ("connect4", "8"), secateur.game("tictactoe")], []
    with ThreadPoolExecutor(2) as pool:
        for _ in range(2):
            journal = os.path.join(folder, "many.journal")
            lost, bad, drawn = secateur.solve_many(games, pool, journal, progress=seen.append)
            assert (lost.outcome, drawn.outcome, bad.position) == ("loss", "draw", "8")
            assert isinstance(bad, secateur.Failure) and isinstance(bad.error, ValueError)
            assert (seen[-1].done, seen[-1].total) == (3, 3) and bad.traceback
        (analysis,) = secateur.search_many([Nim(5)], executor=None, journal=None, depth=5)
        assert (analysis.best_move, analysis.error) == (1, None)

        options = {"journal": os.path.join(folder, "one.journal"), "progress": seen.append}
        found = secateur.solve(Nim(10), executor=pool, workers=2, slice_nodes=20, **options)
        assert (found.best_move, found.win_in, seen[-1].lower, seen[-1].upper) == (2, 5, 1, 1)


trees()
built_in_games()
own_games()
with tempfile.TemporaryDirectory() as temporary:
    strategies(temporary)
    many(temporary)
