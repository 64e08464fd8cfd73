import itertools
import pickle
import traceback
from math import nan

import pytest
import secateur
from games import FullNim, Nim, UndoneMaze
from secateur import Engine, Mistake, Solver, check, search, solve

METHODS = ["to_move", "moves", "play", "outcome", "evaluate", "key", "undo", "rank", "copy"]
USES = {
    "solve": solve,
    "search": lambda game: search(game, depth=5),
    "check": lambda game: check(game, positions=50),
    "explain": secateur.explain,
    "match": lambda game: secateur.match(game, Engine(depth=2), "random", games=2, random_plies=1),
}
UNUSED = [("solve", "evaluate"), ("explain", "key"), ("explain", "undo")]


def faulty(base=FullNim, **methods):
    return type("Faulty", (base,), methods)()


@pytest.mark.parametrize(
    ("use", "name"), [pair for pair in itertools.product(USES, METHODS) if pair not in UNUSED]
)
def test_an_exception_reaches_the_caller_as_itself(use, name):
    for fatal_call in 1, 2, 3, 7:
        error, calls = TypeError("mine"), []

        def method(self, *arguments, error=error, calls=calls, fatal_call=fatal_call):
            calls.append(None)
            if len(calls) == fatal_call:
                raise error
            return getattr(FullNim, name)(self, *arguments)

        with pytest.raises(TypeError) as raised:
            USES[use](faulty(**{name: method}))
        assert raised.value is error
        assert traceback.extract_tb(raised.tb)[-1].name == "method"
        assert len(calls) == fatal_call


def test_an_exception_leaves_the_game_and_the_table_sound():
    class Flaky(UndoneMaze):
        calls = iter(())

        def outcome(self):
            if next(Flaky.calls, None) == 0:
                raise LookupError
            return super().outcome()

    for ask in Solver().solve, Engine(depth=9).search:
        for fatal_call in range(1, 20):
            ask.__self__.clear()
            game, Flaky.calls = Flaky(3), iter(range(fatal_call, -1, -1))
            with pytest.raises(LookupError):
                ask(game)
            assert game.path == [(0, 0)]
            assert ask(game).score == solve(UndoneMaze(3)).score


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("name", METHODS[:4])
def test_a_missing_method_is_named(use, name):
    with pytest.raises(TypeError, match=rf"Faulty has no method {name}\(\)"):
        USES[use](faulty(**{name: None}))


@pytest.mark.parametrize(
    ("name", "answer", "error"),
    [
        ("to_move", "X", TypeError),
        ("to_move", None, TypeError),
        ("to_move", 2, ValueError),
        ("to_move", -1, ValueError),
        ("to_move", 2**70, ValueError),
        ("moves", None, TypeError),
        ("outcome", False, TypeError),
        ("outcome", "draw", TypeError),
        ("evaluate", None, TypeError),
        ("evaluate", "1", TypeError),
        ("evaluate", nan, ValueError),
        ("rank", None, TypeError),
        ("key", None, TypeError),
        ("key", (each for each in "ab"), TypeError),
        ("copy", None, TypeError),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_answer_names_the_method(name, answer, error):
    with pytest.raises(error, match=rf"Faulty\.{name}\(\)"):
        search(faulty(**{name: lambda *_: answer}), depth=3)


def test_other_misuse_is_refused():
    loop = []
    loop += [loop, loop]
    solver = Solver()
    for call, error, cause in [
        (lambda: solve(Nim), TypeError, r"write Nim\(\)"),
        (lambda: solve(Nim(), threads=2), ValueError, "one thread"),
        (lambda: solve(faulty(moves=lambda _: [])), ValueError, "no moves and no outcome"),
        (lambda: solve(faulty(key=lambda _: loop)), ValueError, "contains itself"),
        (lambda: solve(faulty(copy=lambda self: self)), TypeError, "a new game"),
        (lambda: solve(faulty(drawn_at_occurrence="3")), TypeError, "drawn_at_occurrence"),
        (lambda: solver.solve(faulty(key=lambda _: solver.solve(Nim()))), RuntimeError, "already"),
        (lambda: solve(faulty(max_margin=0)), TypeError, "max_margin"),
        (lambda: solve(faulty(score_bounds=lambda _: 3)), TypeError, "score_bounds"),
        (lambda: solve(faulty(score_bounds=lambda _: (2, 1))), ValueError, "the lower first"),
        (lambda: solve(faulty(moves=lambda _: itertools.count())), ValueError, "over 5000000"),
        (lambda: solve(faulty(key=lambda _: [bytes(2**20)] * 10**5)), ValueError, "too large"),
        (lambda: solve(faulty(banked=lambda _: 0.5)), TypeError, "banked"),
        (lambda: check(Nim(0)), ValueError, "nothing to check"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_sound_games_pass_the_check(json_of):
    assert check(UndoneMaze(1), positions=200).shared_keys > 0
    coverage = check(secateur.game("connect4:4x4"), positions=40, seed=3)
    expected = json_of("check", "connect4:4x4", "--positions=40", "--seed=3")
    assert vars(coverage) | {"passed": True} == expected


class Shared(Nim):
    def __init__(self):
        self.pile, self.turn = [10], 0

    stones = property(lambda self: self.pile[0], lambda self, n: self.pile.__setitem__(0, n))
    copy = FullNim.copy


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (faulty(moves=lambda self: range(1, min(self.stones, 4))), "no moves and no outcome"),
        (faulty(undo=lambda self, take: self.play(-1)), "`undo`"),
        (faulty(key=lambda self: self.stones // 2), "key"),
        (faulty(outcome=lambda self: None, moves=lambda self: [1]), "not ended"),
        (Shared(), "copy"),
        (faulty(score_bounds=lambda self: (None, 0)), "bound"),
        (faulty(max_margin=3), "margin"),
    ],
)
def test_the_check_finds_planted_mistakes(game, cause):
    with pytest.raises(Mistake, match=cause) as raised:
        check(game, positions=300, longest_game=50)
    assert "with_move" not in str(raised.value) and raised.value.message in str(raised.value)
    assert pickle.loads(pickle.dumps(raised.value)).moves == raised.value.moves


def test_a_mistake_has_the_moves_that_show_it():
    stuck = faulty(Nim, moves=lambda self: range(1, min(self.stones, 4)))
    with pytest.raises(Mistake, match="after 3 3 3") as raised:
        check(stuck, positions=300)
    assert raised.value.moves == [3, 3, 3]
