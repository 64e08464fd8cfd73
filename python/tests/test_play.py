"""Playing, and reviewing what was played."""

import functools

import pytest
from games import FullNim, Nim, Noughts
from secateur import Outcome, game, play, review


@pytest.fixture
def typing(monkeypatch):
    def type_in(*lines):
        left = list(lines)

        def answer(_):
            line = left.pop(0) if left else EOFError()
            if isinstance(line, BaseException):
                raise line
            return line

        monkeypatch.setattr("builtins.input", answer)

    return type_in


def test_a_game_is_played_to_its_end(typing, capsys):
    start = Nim(8)
    typing("7", "1", "undo", "3", "2")
    record = play(start, level=10)
    assert (record.moves, record.outcome, start.stones) == ([3, 1, 2, 2], Outcome.win(1), 8)
    assert record.players == ["person", "engine"] and review(record, nodes=10**6).mistakes == [0, 0]
    shown = capsys.readouterr().out
    assert "Try again: `7`" in shown and "stones: 4" in shown and "Player 1 has won" in shown


def test_sides_and_a_built_in_game(typing):
    typing("undo", "quit")
    record = play(game("tictactoe", "1425"), side=1, level=10)
    assert (record.moves, record.players) == (["3"], ["engine", "person"])
    assert [each.played.move for each in review(record).moves] == list("14253")
    assert play(Noughts(), side="none", level=10).outcome == Outcome.DRAW
    with pytest.raises(ValueError, match="side `white`: choose from"):
        play(Nim(), side="white")


def test_exceptions_come_through(typing):
    class Broken(Nim):
        def evaluate(self):
            raise KeyError("mine")

    typing(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        play(game("tictactoe"))
    with pytest.raises(KeyError, match="mine"):
        play(Broken(), side=1)


@functools.cache
def minimax(cells):
    """Above zero for a win of the side to move, and the higher the sooner."""
    position = Noughts(cells)
    if outcome := position.outcome():
        return 0 if outcome.winner is None else -1 - cells.count(".")
    return max(-minimax(position.play(move).cells) for move in position.moves())


def test_a_review_agrees_with_minimax():
    moves, position = [4, 1, 7, 3, 0, 2, 8], Noughts()
    found = review(position, moves, nodes=10**6)
    for move, judged in zip(moves, found.moves, strict=True):
        assert (judged.played.move, judged.player, judged.exact) == (move, position.to_move(), True)
        best, played = minimax(position.cells), -minimax(position.play(move).cells)
        assert -minimax(position.play(judged.best.move).cells) == best
        assert judged.played.score == (played > 0) - (played < 0)
        assert judged.mistake == (played != best)
        position = position.play(move)
    assert sum(found.mistakes) > 2


def test_a_review_has_the_command_lines_fields(json_of):
    theirs, ours = (
        json_of("review", "tictactoe", "5214", "--nodes", 10**6),
        review(game("tictactoe", "52"), [1, "4"], nodes=10**6),
    )
    assert ours.mistakes == theirs["mistakes"] and "?? turns a draw into a loss" in str(ours)
    for judged, fields in zip(ours.moves, theirs["moves"], strict=True):
        assert vars(judged) | {"played": vars(judged.played), "best": vars(judged.best)} == fields


def test_estimates_are_the_games_own_numbers():
    found = review(FullNim(1001), [1, 1, 1], depth=2, nodes=200, margin=1)
    assert [each.played.score for each in found.moves] == [1.5, -1.5, -1.5]
    assert [each.mistake for each in found.moves] == [False, False, True]


@pytest.mark.parametrize(
    ("moves", "words"),
    [([1, 9], "move 2: 9 is not legal"), ([3, 1, 1], "move 3: 1 comes after the end")],
)
def test_a_bad_move_is_named(moves, words):
    with pytest.raises(ValueError, match=words):
        review(Nim(4), moves)
