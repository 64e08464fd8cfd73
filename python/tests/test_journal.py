import itertools
import math
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from games import FullNim, KeyedMaze, Nim, random_positions
from secateur import game, search_many, solve, solve_many
from test_split import Inline, known

SAMPLES = Path(__file__).parent / "stored"
POSITIONS = random_positions("connect4:4x4", 20, plies=4)


class Refusing(Inline):
    def submit(self, work):
        raise AssertionError("work was done again")


class Dressed(Nim):
    def moves(self):
        return [("take", frozenset("abc"[:take])) for take in super().moves()]

    def play(self, move):
        super().play(len(move[1]))

    def evaluate(self):
        return math.inf


@pytest.mark.parametrize(
    ("many", "options"),
    [(solve_many, {"all_moves": True}), (search_many, {"depth": 2, "lines": 2})],
)
def test_a_batch_carries_on(many, options, tmp_path):
    games, journal = [Dressed(9), KeyedMaze(1), ("tictactoe", " 5 "), *POSITIONS], tmp_path / "j"
    with closing(many(games, Inline(), journal, workers=1, **options)) as results:
        first = list(itertools.islice(results, 5))
    # The seconds too are the same, which they would not be if the work were done again.
    whole = list(many(games, None, journal, **options))
    assert whole[:5] == first and len(whole) == len(games)
    assert list(many(games, Refusing(), journal, hash_mib=2, **options)) == whole
    assert list(many([*games, Nim()], None, journal, **options))[:-1] == whole


def test_a_run_with_fewer_workers_saves_its_first_result(tmp_path):
    games = POSITIONS * 2

    def run(workers, count):
        with closing(solve_many(games, Inline(), tmp_path / "j", workers=workers)) as results:
            return list(itertools.islice(results, count))

    # Eight workers read all the input, and answer the first 16.
    run(8, 1)
    assert run(1, 17) == run(1, 17)


def test_a_failure_is_tried_again(tmp_path):
    class Flaky(Nim):
        is_down = True

        def outcome(self):
            return 1 / 0 if Flaky.is_down else super().outcome()

    games = [Flaky(), None, ("connect4", "9"), Nim()]
    for expected in [True, True, True, False], [False, True, True, False]:
        results = solve_many(games, journal=tmp_path / "j")
        assert [result.error is not None for result in results] == expected
        Flaky.is_down = False
    games[1:3] = Nim(), ("connect4", "4455")
    assert not any(result.error for result in solve_many(games, journal=tmp_path / "j"))


def test_a_split_solve_carries_on(tmp_path):
    for number, start in enumerate([game("connect4:5x4"), Dressed(9), FullNim(14)]):
        whole, journal = solve(start), tmp_path / str(number)
        options = {"workers": 2, "slice_nodes": whole.nodes // 20}
        at_once = solve(start, executor=Inline(), **options)
        part = solve(start, executor=Inline(), journal=journal, nodes=at_once.nodes // 2, **options)
        rest = solve(start, executor=Inline(), journal=journal, **options)
        again = solve(start, executor=Refusing(), journal=journal)
        assert not part.exact and known(rest) == known(again) == known(whole)
        assert (again.nodes, again.best_line) == (rest.nodes, rest.best_line)
        assert rest.nodes - part.nodes < 0.9 * at_once.nodes


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (lambda path: solve_many(POSITIONS, None, path, outcome_only=True), "outcome_only"),
        (lambda path: search_many(POSITIONS, None, path), "work is solve_many"),
        (lambda path: solve(POSITIONS[0], journal=path), "work is solve_many"),
        (lambda path: solve_many([Nim(9)], None, path), "position 1 "),
        # The failure in its second place is done anew, well before the difference shows.
        (lambda path: solve_many([Nim(), Mended(), *POSITIONS[:-1], Nim()], Inline(), path), "22"),
    ],
)
def test_the_journal_of_another_job_is_left_untouched(other, cause, tmp_path, monkeypatch):
    path = tmp_path / "journal"
    with monkeypatch.context() as patch:
        patch.setattr(Mended, "outcome", lambda _: 1 / 0)
        list(solve_many([Nim(), Mended(), *POSITIONS], journal=path))
    before = path.read_bytes()
    with pytest.raises(ValueError, match=f"another job.*{cause}"):
        list(other(path))
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


class Mended(Nim):
    pass


def test_a_split_solve_refuses_another_position(tmp_path):
    solve(KeyedMaze(1), journal=tmp_path / "j")
    for other, history in (KeyedMaze(2), []), (KeyedMaze(1), [KeyedMaze(1)]):
        with pytest.raises(ValueError, match="another job"):
            solve(other, journal=tmp_path / "j", history=history)


def test_other_files_are_refused_and_left_untouched(tmp_path):
    (tmp_path / "text").write_text("4453 1\n" * 50)
    for name in "newer", "cut", "gap", "digit", "byte":
        list(solve_many(POSITIONS, journal=tmp_path / name))
    (tmp_path / "cut").write_bytes((tmp_path / "cut").read_bytes()[:9000])
    changes = {
        "newer": "PRAGMA user_version = 2",
        "database": "CREATE TABLE job (x)",
        "gap": "DELETE FROM entries WHERE number = 3",
        "digit": """UPDATE entries SET answer = replace(answer, '"score": 0', '"score": 1')""",
        "byte": "UPDATE entries SET question = CAST(x'ff' AS TEXT)",
    }
    for name, statement in changes.items():
        with closing(sqlite3.connect(tmp_path / name, isolation_level=None)) as file:
            file.execute(statement)
    causes = {"text": "no journal", "database": "not a journal", "newer": "newer Secateur"}
    for name, cause in (causes | dict.fromkeys(["cut", "gap", "digit", "byte"], "damaged")).items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(ValueError, match=cause):
            list(solve_many(POSITIONS, journal=tmp_path / name))
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(OSError, match="cannot use the journal"):
        solve_many([], journal=tmp_path / "no" / "folder")


def test_no_file_but_an_empty_one_becomes_a_journal(tmp_path):
    for name, text in {"byte": "\n", "letter": "S", "zeros": "\0" * 4096}.items():
        (tmp_path / name).write_text(text)
    for name in "notes-journal", "diary-wal":
        (tmp_path / name).write_text("Dear diary")
    with closing(sqlite3.connect(tmp_path / "blank")) as file:
        file.execute("VACUUM")
    # A database whose program has died, with its last changes still in the log.
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as file:
        file.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine (x)")
        for ending in "", "-wal":
            shutil.copy(tmp_path / f"live{ending}", tmp_path / f"dead{ending}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name in "byte", "letter", "zeros", "notes", "diary", "blank", "dead":
        with pytest.raises(ValueError, match="journal"):
            solve(Nim(), journal=tmp_path / name)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    with pytest.raises(OSError, match="not an ordinary file"):
        solve(Nim(), journal=tmp_path)
    (tmp_path / "empty").touch()
    assert solve(Nim(), journal=tmp_path / "empty").exact


def test_a_journal_serves_one_run_at_a_time(tmp_path):
    script = "import secateur, sys; secateur.solve_many([], journal=sys.argv[1])"
    with closing(solve_many([], journal=tmp_path / "j")):
        with pytest.raises(RuntimeError, match="in use"):
            solve_many([], journal=tmp_path / "j")
        command = [sys.executable, "-B", "-c", script, tmp_path / "j"]
        assert b"in use" in subprocess.run(command, capture_output=True, check=False).stderr
    assert list(solve_many([], journal=tmp_path / "j")) == []


def test_the_samples_of_version_1_open(tmp_path):
    """Every release must pass this with the files as they are."""

    def sample(name):
        return shutil.copy(SAMPLES / f"{name}-v1.journal", tmp_path)

    games = [("connect4", "4455"), Dressed(6), game("tictactoe")]
    solutions = solve_many(games, Refusing(), sample("solve-many"), all_moves=True)
    assert [(each.score, len(each.moves)) for each in solutions] == [(18, 7), (1, 3), (0, 9)]
    analyses = list(search_many(games, Refusing(), sample("search-many"), depth=3, lines=2))
    assert [each.win_in for each in analyses] == [3, 3, None]
    assert analyses[1].best_move == ("take", frozenset("ab"))

    seen, start = [], game("connect4:5x4", "1")
    part = solve(start, executor=Refusing(), journal=sample("solve"), nodes=0)
    rest = solve(start, journal=sample("solve"), progress=seen.append)
    assert part.nodes > 500 and not part.exact and seen[0].done > 5
    assert known(rest) == known(solve(start))
