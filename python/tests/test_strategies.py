import json
import pickle
import zlib
from dataclasses import dataclass
from pathlib import Path

import pyspiel
import pytest
import secateur
from games import FrozenNim, FullNim, KeyedMaze, Nim, Ring, after, minimax
from secateur import Flaw, Outcome, Strategy, game, strategy

SAMPLE = Path(__file__).parents[2] / "crates/secateur-strategy/tests/strategy/tictactoe-v1.strategy"


def endings(found, position, moves=()):
    """How every game ends in which the strategy is followed."""
    if position.outcome() is not None:
        return {position.outcome()}
    is_own = position.to_move() == found.player
    choices = [found.move_after(moves)] if is_own else position.moves()
    return set().union(*(endings(found, after(position, m), (*moves, m)) for m in choices))


def forge(path, old, new):
    """Changes the file, and repairs its checksum."""
    text = path.read_text().rpartition("crc32")[0]
    assert old in text
    text = text.replace(old, new, 1)
    path.write_text(f"{text}crc32 {zlib.crc32(text.encode()):08x}\n")


def test_a_built_in_game_gets_the_command_lines_file(tmp_path, command_line):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    found = strategy(game("kalah:3,2", "1"), exact=True)
    found.save(ours)
    flags = ["--exact-strategy", "--threads=1", "--strategy", theirs]
    command_line("solve", "kalah:3,2", "1", *flags)
    assert ours.read_text().splitlines()[:6] == theirs.read_text().splitlines()[:6]
    expected, proof = json.loads(command_line("verify", ours, "--json")), found.verify()
    assert {name: getattr(proof, name) for name in ("claim", "positions", "longest_line")} == {
        name: expected[name] for name in ("claim", "positions", "longest_line")
    }
    for kind in "outline", "dot":
        assert Strategy.open(ours).draw(kind) == command_line("verify", ours, "--draw", kind)


def test_the_sample_of_the_first_format_is_followed():
    found = Strategy.open(SAMPLE)
    assert (found.verify().claim, found.win, found.game) == ("at least draws", False, "tictactoe")
    assert endings(found, game("tictactoe")) <= {Outcome.DRAW, Outcome.win(0)}


@pytest.mark.parametrize("nim", [Nim, FullNim, FrozenNim])
def test_a_game_in_python_is_won_against_every_reply(nim, tmp_path):
    for stones, winner in (10, 0), (12, 1):
        strategy(nim(stones), exact=True).save(tmp_path / "nim")
        found = pickle.loads(pickle.dumps(Strategy.open(tmp_path / "nim", nim(stones))))
        assert (found.player, found.plies) == (winner, found.verify().longest_line)
        assert endings(found, Nim(stones)) == {Outcome.win(winner)}
        # Positions are shared: there is one for each heap at most.
        assert found.positions <= stones
        assert f"player {winner} wins" in found.draw() and "digraph" in found.draw("dot")


def test_an_exact_margin_is_that_of_minimax():
    for maze in map(KeyedMaze, range(12)):
        found = strategy(maze, exact=True)
        sign = 1 if found.player == maze.to_move() else -1
        assert sign * (found.margin or 0) == minimax(maze)


def test_play_that_never_ends_is_a_draw():
    proof = strategy(Ring()).verify()
    assert (proof.claim, proof.longest_line) == ("at least draws", None)


def test_a_state_of_open_spiel():
    start = secateur.from_open_spiel(pyspiel.load_game("tic_tac_toe"))
    found = strategy(start)
    assert found.verify().claim == "at least draws" and found.positions < 200


class Plain:
    def __init__(self, take):
        self.take = take


@pytest.mark.parametrize(
    ("make", "read"),
    [
        (Plain, lambda move: move.take),
        (lambda take: frozenset("abc"[:take]), len),
        (lambda take: ("take", frozenset("abc"[:take])), lambda move: len(move[1])),
        (
            lambda take: ["", " >%\n", "é"][take - 1],
            lambda move: ["", " >%\n", "é"].index(move) + 1,
        ),
    ],
)
def test_any_moves_get_names(make, read, tmp_path):
    class Dressed(Nim):
        def moves(self):
            return map(make, super().moves())

        def play(self, move):
            super().play(read(move))

    strategy(Dressed(9)).save(tmp_path / "nim")
    found = Strategy.open(tmp_path / "nim", Dressed(9))
    assert found.verify().claim == "wins"
    assert read(found.move_after([make(1), make(1)])) == 3
    assert "0x" not in (tmp_path / "nim").read_text()


def test_moves_with_one_name_are_refused():
    class Shy(int):
        def __str__(self):
            return "take"

    class Dressed(Nim):
        def moves(self):
            return map(Shy, super().moves())

    with pytest.raises(ValueError, match="two moves are called `take`"):
        strategy(Dressed(9))


@pytest.mark.parametrize(
    "hook",
    [
        {"score_bounds": lambda self: (None, -1) if self.stones == 7 else (None, None)},
        {"key": lambda self: self.stones // 2},
    ],
    ids=["bound", "key"],
)
def test_a_wrong_hook_is_caught_with_the_line_that_shows_it(hook):
    with pytest.raises(Flaw, match="has won, but the claim is") as raised:
        strategy(type("Wrong", (Nim,), hook | {"never_repeats": True})(8))
    winner = ["second", "first"][len(raised.value.moves) % 2]
    assert sum(raised.value.moves) == 8 and f"the {winner} player has won" in raised.value.message
    assert pickle.loads(pickle.dumps(raised.value)).moves == raised.value.moves


def test_verifying_uses_no_hook(tmp_path):
    strategy(Nim()).save(tmp_path / "nim")
    hooks = dict.fromkeys(["key", "undo", "evaluate", "score_bounds", "rank"], lambda *_: 1 / 0)
    assert Strategy.open(tmp_path / "nim", type("Nim", (Nim,), hooks)()).verify().claim == "wins"


def test_a_class_may_say_which_positions_are_equal():
    class Recorded(Nim):
        past = ()

        def play(self, take):
            self.past += (take,)
            super().play(take)

    @dataclass(init=False, unsafe_hash=True)
    class Compared(Recorded):
        stones: int
        turn: int

    assert strategy(Compared(13)).positions == strategy(Nim(13)).positions
    assert strategy(Recorded(13)).positions > strategy(Nim(13)).positions


@pytest.mark.parametrize(
    ("old", "new", "cause", "moves"),
    [
        ("3 3>end", "3 1>end", "the game goes on", [1, 1, 1]),
        (" 3>5", "", "no answer to `3`", [1, 3]),
        ("1 1>2", "1 4>2", "not legal", []),
    ],
)
def test_a_forgery_fails(old, new, cause, moves, tmp_path):
    path = tmp_path / "nim"
    strategy(Nim(5)).save(path)
    forge(path, old, new)
    with pytest.raises(Flaw) as raised:
        Strategy.open(path, Nim(5)).verify()
    assert raised.value.moves == moves
    assert cause in raised.value.message


def test_an_exception_in_the_game_reaches_the_caller(tmp_path):
    class Broken(Nim):
        def outcome(self):
            return 1 / 0 if self.stones == 4 else super().outcome()

    strategy(Nim()).save(tmp_path / "nim")
    opened = Strategy.open(tmp_path / "nim", Broken())
    for call in lambda: strategy(Broken()), opened.verify, opened.draw:
        with pytest.raises(ZeroDivisionError):
            call()


def test_misuse_is_refused(tmp_path):
    nim, path = strategy(Nim(5)), tmp_path / "nim"
    nim.save(path)
    (tmp_path / "cut").write_text(path.read_text()[:-20])
    (tmp_path / "newer").write_text("secateur-strategy 99\n")
    for call, error, cause in [
        (lambda: strategy(game("tictactoe"), max_positions=10), ValueError, "more than 10"),
        (lambda: strategy(game("connect4"), time=0), TimeoutError, "stopped"),
        (lambda: Strategy.open(tmp_path / "none"), FileNotFoundError, "none"),
        (lambda: Strategy.open(tmp_path / "cut"), ValueError, "damaged"),
        (lambda: Strategy.open(tmp_path / "newer"), ValueError, "newer"),
        (Strategy.open(path).verify, ValueError, "`games.Nim` is not built in"),
        (lambda: nim.save(tmp_path / "no" / "folder"), FileNotFoundError, "cannot write"),
        (lambda: nim.move_after([1]), ValueError, "the other's turn"),
        (lambda: nim.move_after([1, 9]), ValueError, "not a legal move"),
        (lambda: nim.move_after([2, 1]), ValueError, "no move after 2 1"),
        (lambda: nim.move_after([1, 1, 3]), ValueError, "over"),
        (lambda: nim.draw("svg"), ValueError, "outline"),
    ]:
        with pytest.raises(error, match=cause):
            call()
