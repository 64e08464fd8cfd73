"""Databases and books, of built-in games and of those written in Python."""

import json
import pickle
import random
import subprocess
import sys
import zlib
from pathlib import Path

import pyspiel
import pytest
import secateur
from easyAI.games import Nim as EasyNim
from games import FullNim, Nim, Noughts, Ring
from random_games import RandomGame, design_of
from retrograde import START, points, win_in
from secateur import Book, Database, Engine, Entry, Flaw, Solver, Stop, database, game, solve
from test_oracle import Case, seeds


@pytest.fixture
def file(tmp_path):
    return tmp_path / "test.db"


def test_random_games_have_their_true_values_and_searches_stay_right(file):
    for seed in seeds(12):
        rng, rules = random.Random(seed), design_of(seed).rules
        found = database(RandomGame(seed, START), file)
        found.verify()
        for state in rules.children:
            entry, value = found.score(RandomGame(seed, state)), rules.value([state])
            assert (entry.score, entry.win_in) == (points(value), win_in(value)), (seed, state)
        solver, engine = Solver(hash_mib=1, database=found), Engine(hash_mib=1, database=found)
        for _ in range(4):
            case = Case.at_random(seed, rng)
            solution = solver.solve(case.game, history=case.history, all_moves=True)
            case.hold_solution(solution, all_moves=True)
            case.hold_analysis(engine.search(case.game, history=case.history, nodes=2000))


class WholeNoughts(Noughts):
    secateur_whole_board = True


@pytest.mark.parametrize(
    ("start", "positions"),
    [
        (Nim(10), 20),
        (Ring(), 4),
        (Noughts(), 5478),
        (WholeNoughts(), 765),
        (game("tictactoe"), 765),
        (secateur.from_open_spiel(pyspiel.load_game("tic_tac_toe")), 5478),
    ],
    ids=["contents", "cycle", "key", "board", "built in", "OpenSpiel"],
)
def test_positions_are_told_apart(start, positions, file):
    assert database(start, file).tally.positions == positions
    assert Database.open(file, start).score(start).outcome == solve(start).outcome


class Stroll(Ring):
    """It has no key. Player 0 may pass for ever, and only dropping the token ends the game."""

    key = None

    def __init__(self, margin):
        super().__init__()
        self.margin = margin

    def moves(self):
        return ["pass", "drop"][: 2 - self.turn]

    def outcome(self):
        return secateur.Outcome.margin(0, self.margin) if self.dropped else None


@pytest.mark.parametrize(("margin", "score", "line"), [(3, 3, ["drop"]), (-3, 0, ["pass"])])
def test_without_a_key_a_line_still_ends(margin, score, line, file):
    found = database(Stroll(margin), file)
    solution = solve(Stroll(margin), database=found, nodes=1000)
    analysis = secateur.search(Stroll(margin), database=found)
    assert (solution.exact, solution.score, solution.best_line[:1]) == (True, score, line)
    assert len(solution.best_line) == (1 if score else 64)
    assert (analysis.score, analysis.line) == (score, line)


def test_another_packages_game_goes_as_it_is(file):
    found = database(EasyNim(piles=(1, 2, 4)), file)
    assert secateur.search(EasyNim(piles=(1, 2, 4)), database=found, nodes=1).best_move == "3,1"


def test_a_numbered_game_has_parts(file):
    database(game("chess"), file, material="KQvK", threads=2)
    found = Database.open(file)
    assert (found.game, found.material, found.parts["KQvK"].longest_win) == ("chess", "KQvK", 19)
    mate = game("chess", "k7/8/1K6/8/8/8/8/6Q1 w - - 0 1")
    assert found.score(mate) == Entry(outcome="win", score=1, win_in=1)
    assert found.score(game("chess")) is None
    with pytest.raises(ValueError, match="does not number"):
        database(Nim(), file, material=3)


def test_it_serves_its_own_game_alone(file):
    found = database(FullNim(10), file)
    for other in Nim(10), game("tictactoe"):
        for use in found.score, Solver(database=found).solve, Engine(database=found).search:
            with pytest.raises(ValueError, match="the database is for FullNim"):
                use(other)
        with pytest.raises(ValueError, match="the database is for FullNim"):
            secateur.play(other, database=found)
    variant = FullNim(10)
    variant.variant = "misère"
    for start in FullNim(11), variant:
        with pytest.raises(ValueError, match="other rules"):
            Database.open(file, start)
    with pytest.raises(ValueError, match="another variant"):
        solve(variant, database=found)
    with pytest.raises(ValueError, match="not built in"):
        Database.open(file)
    with pytest.raises(TypeError, match=r"Database\.open"):
        solve(FullNim(), database=file)
    with pytest.raises(FileNotFoundError):
        Database.open(file.with_name("missing"))


def test_a_false_entry_is_a_flaw(file):
    database(game("kalah:2,2"), file)
    forged = bytearray(file.read_bytes()[:-4])
    forged[-2] ^= 2
    file.write_bytes(forged + zlib.crc32(forged).to_bytes(4, "little"))
    with pytest.raises(Flaw, match="is entered as"):
        Database.open(file).verify()


class Fragile(FullNim):
    """It raises once so many moves have been played."""

    fuse = 0

    def play(self, take):
        Fragile.fuse -= 1
        if Fragile.fuse == 0:
            raise KeyboardInterrupt
        super().play(take)


def test_a_build_carries_on_after_an_exception(file):
    Fragile.fuse = 0
    database(Fragile(3000), file)
    whole, moves = file.read_bytes(), -Fragile.fuse
    file.unlink()
    Fragile.fuse = moves * 9 // 10
    with pytest.raises(KeyboardInterrupt):
        database(Fragile(3000), file)
    assert not file.exists()
    database(Fragile(3000), file)
    assert file.read_bytes() == whole and -Fragile.fuse < moves // 2


@pytest.mark.parametrize("start", [Nim(), game("tictactoe")], ids=["Python", "built in"])
def test_progress_and_stop(start, file):
    stop, seen = Stop(), []
    database(start, file, progress=seen.append)
    assert seen[0].stage == "listing" and str(seen[-1]).startswith("writing: ")
    stop.stop()
    with pytest.raises(TimeoutError):
        database(start, file, stop=stop)
    with pytest.raises(ZeroDivisionError):
        database(start, file, progress=lambda _: 1 / 0)


def test_what_does_not_fit_is_a_memory_error(file):
    with pytest.raises(MemoryError, match="need 19 MiB"):
        database(game("kalah:6,4"), file, material=14, memory_mib=1)


def test_workers_open_it_by_its_path(file, executor):
    found = database(game("tictactoe"), file)
    positions = [("tictactoe", "12"), ("tictactoe", "15")]
    answers = secateur.search_many(positions, executor, database=found, nodes=1)
    assert [(each.win_in, each.proved) for each in answers] == [(5, True), (None, True)]
    assert [each.score for each in secateur.solve_many(positions, database=found)] == [1, 0]
    assert len(pickle.dumps(found)) < 500
    with pytest.raises(ValueError, match="cannot be split"):
        solve(game("tictactoe"), database=found, executor=executor)


def test_play_is_at_full_strength(file, capsys):
    found = database(Nim(41), file)
    for seed in range(3):
        played = secateur.play(Nim(41), side="none", time=0, seed=seed, database=found)
        assert played.outcome.winner == 0 and len(played.moves) == 21


@pytest.mark.parametrize("start", [Noughts(), game("connect4:4x4")], ids=["Python", "built in"])
def test_a_book_spares_the_search(start, file):
    book, solver = Book(start), Solver()
    first = solver.solve(start, best_line=False)
    book.add(solver, start)
    book.save(file)
    again = solve(start, best_line=False, database=Database.open(file, start))
    assert again.score == first.score and again.nodes < first.nodes / 10
    with pytest.raises(ValueError, match="another game"):
        book.add(solver, FullNim())


def test_a_book_takes_nothing_from_another_games_table(file):
    class Misere(FullNim):
        def outcome(self):
            return secateur.Outcome.win(self.turn) if self.stones == 0 else None

    book, solver = Book(FullNim(40)), Solver()
    solver.solve(Misere(40))
    book.add(solver, FullNim(40))
    assert book.save(file).tally.positions == 0
    with pytest.raises(ValueError, match="no `key`"):
        Book(Nim())


def test_the_command_line_shares_its_files(file):
    name = f"{Path(__file__).with_name('games.py')}:Nim"

    def run(*arguments):
        command = [sys.executable, "-B", "-m", "secateur", *map(str, arguments), "--json"]
        return json.loads(subprocess.check_output(command))

    assert run("database", name, "--out", file)["start"]["win_in"] == 5
    Database.open(file, Nim()).verify()
    database(Nim(), file)
    assert run("verify", file, "--game", name)["passed"]
