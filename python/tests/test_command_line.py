"""`python -m secateur`."""

import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import secateur
from games import Noughts
from secateur._loading import IN_FILE

MINE = """
from games import Nim, Noughts

class Loud(Nim):
    def play(self, take):
        print("thinking aloud", flush=True)
        super().play(take)

class Broken(Nim):
    def moves(self):
        return [1 // (self.stones - 8) + 2]

class Lame:
    to_move = Nim.to_move

class Needy(Nim):
    def __init__(self, stones):
        super().__init__(stones)

class ByFour(Nim):
    def outcome(self):
        return super().outcome() and Outcome.margin(1 - self.turn, 4)

def small():
    return Nim(5)

from secateur import Outcome
six = Nim(6)
"""
PROGRAM = [sys.executable, "-B", "-m", "secateur"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my games").mkdir()
    shutil.copy(Path(__file__).with_name("games.py"), tmp_path / "my games")
    (tmp_path / "my games/mine.py").write_text(MINE)
    (tmp_path / "my games/easy.py").write_text("from easyAI.games import TicTacToe")
    monkeypatch.chdir(tmp_path)


def run(*arguments, typed=""):
    arguments = [re.sub("^:", "my games/mine.py:", str(each)) for each in arguments]
    return subprocess.run([*PROGRAM, *arguments], input=typed, capture_output=True, text=True)


def answer(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_prints_what_the_binary_does(command_line):
    for line in [
        "explain [[3,5],[2,9]]",
        "perft chess 2 --divide",
        "review tictactoe 521 --nodes 99999",
    ]:
        assert run(*line.split()).stdout == command_line(*line.split()) != ""
    script = Path(sys.executable).with_name("secateur")
    assert subprocess.check_output([script, "--version"], text=True) == command_line("--version")


def test_a_game_is_a_class_a_call_a_function_or_an_object():
    found = [answer("solve", name)["best_move"] for name in (":Nim", ":Nim(7)", ":small", ":six")]
    assert found == ["2", "3", "1", "2"]
    assert answer("solve", "my games/easy.py:TicTacToe", "5 2")["outcome"] == "win"
    assert IN_FILE.fullmatch(r"C:\My.py\nim.py:Nim('a.py:b')").groups() == (
        r"C:\My.py\nim.py",
        "Nim('a.py:b')",
    )


def test_every_command_takes_it():
    assert answer("search", ":Noughts", "4 1", "--depth", 6)["win_in"] == 5
    assert answer("perft", ":Noughts", 3)["count"] == 9 * 8 * 7
    assert answer("check", ":Noughts", "--positions", 100)["images"] > 0
    assert answer("explain", "--game", ":small")["best_move"] == "1"
    assert "alphabeta" in run("compare", "--game", ":Nim", "--json").stdout
    assert answer("match", ":Noughts", "engine:depth=5", "random", "--games", 10)["score"] > 0.5
    assert answer("review", ":Noughts", "4 1 0", "--nodes", 10**6)["mistakes"] == [0, 1]
    assert answer("solve", ":Nim", "--strategy", "nim.strategy")["strategy"]["win"]
    assert answer("verify", "nim.strategy", "--game", ":Nim")["passed"]
    assert "name the game yourself" in run("verify", "nim.strategy").stderr
    lines = run("solve", ":Nim", "--file", "-", "--json", typed="1\n2\n1 1\n").stdout.splitlines()
    assert [json.loads(line)["outcome"] for line in lines] == ["win", "loss", "loss"]


def test_it_learns_in_several_processes():
    answer("learn", ":Noughts", "--games", 100, "--threads", 2, "--out", "noughts.model")
    model = secateur.Model.open("noughts.model")
    found = answer("search", ":Noughts", "--model", "noughts.model", "--depth", 1)
    assert model.curve[-1].games == 100
    assert found["score"] == secateur.search(Noughts(), model=model, depth=1).score


def test_play_is_the_same_in_python(monkeypatch, capsys):
    typed = ["4", "hint", "9", "undo", "level 10", "swap", "8", "quit"]
    shown = run("play", ":Noughts", "--seed", 1, "--time", "1m", typed="\n".join(typed)).stdout
    monkeypatch.setattr("builtins.input", lambda prompt: print(prompt + typed[0]) or typed.pop(0))
    secateur.play(Noughts(), seed=1, time=60)
    assert capsys.readouterr().out == shown and "2  . X .\n" in shown and "Hint: " in shown


def test_open_spiel_names_its_moves():
    found = answer("solve", "open_spiel:hex(board_size=3)", "b2 a1")
    assert found["outcome"] == "win" and re.fullmatch("[abc][123]", found["best_move"])


def test_a_games_prints_stay_out_of_the_json():
    done = run("solve", ":Loud", "--json")
    assert json.loads(done.stdout)["score"] == 1 and "thinking aloud" in done.stderr


def test_open_bounds_leave_room_for_a_margin():
    for limit in ["--outcome-only"], ["--nodes", 3]:
        found = answer("solve", ":ByFour", *limit)
        assert found["lower"] <= 4 <= found["upper"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gone.py:Nim", "cannot read gone.py: No such file"),
        (":Nom", "has no `Nom`: name a game in it, as in my games/mine.py:Loud"),
        ("my games/mine.py", "is only a file"),
        (":Lame", "Lame has no method moves()"),
        (":Needy", "missing a required argument: 'stones'"),
        (":Nim(x)", "write plain arguments"),
        ("open_spiel:noughts", "OpenSpiel has no game `noughts`"),
        ("open_spiel:kuhn_poker", "hidden information"),
        ("noughts", "FILE.py:Class"),
    ],
)
def test_what_is_missing_is_named(name, words):
    done = run("solve", name)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr and "Traceback" not in done.stderr


def test_a_missing_package_is_named():
    hidden = "import sys; sys.modules['pyspiel'] = None; import secateur.__main__ as m; m.main()"
    command = [sys.executable, "-c", hidden, "solve", "open_spiel:hex"]
    assert "pip install open_spiel" in subprocess.run(command, capture_output=True).stderr.decode()


def test_an_exception_keeps_its_traceback():
    for command in "solve", "search":
        done = run(command, ":Broken")
        assert (done.returncode, done.stdout) == (2, "")
        assert re.search(r'mine.py", line 11, in moves\n.*ZeroDivisionError', done.stderr, re.S)
    Path("bad.py").write_text("import numpie\n")
    done = run("solve", "bad.py:Game")
    assert 'bad.py", line 1' in done.stderr and "numpie" in done.stderr
    assert "_loading" not in done.stderr


def test_ctrl_c_gives_true_bounds():
    command = [*PROGRAM, "solve", "my games/mine.py:Loud(500)", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        # The first moves are those of the random games that look for dice.
        for _ in range(2_500):
            running.stderr.readline()
        running.send_signal(signal.SIGINT)
        found = json.loads(running.communicate()[0])
    assert running.returncode == 130 and not found["exact"] and found["lower"] < 0
