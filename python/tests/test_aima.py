"""AIMA's own games, against its own searches."""

import copy
import random
import subprocess
import sys

import pytest
import secateur
from aima3 import games
from secateur import solve


def value(game, state):
    """For the side to move, when both play by AIMA's search."""
    player = game.to_move(state)
    while not game.terminal_test(state):
        state = game.result(state, games.alphabeta_search(state, game))
    return game.utility(state, player)


def test_the_tree_of_the_book():
    game = games.Fig52Game()
    solution = solve(game)
    assert (solution.score, solution.best_line) == (3, ["a1", "b1"])
    assert solution.best_move == games.minimax_decision("A", game)
    assert solve((game, "D")).score == -2


@pytest.mark.parametrize("game", [games.TicTacToe(), games.ConnectFour(4, 3, 3)])
def test_solutions_are_those_of_its_alpha_beta(game):
    scores = set()
    for seed in range(12):
        state, rng = game.initial, random.Random(seed)
        for _ in range(3 + seed % 2):
            state = game.result(state, rng.choice(game.actions(state)))
        before, solution = copy.deepcopy(state), solve((game, state))
        assert state == before and solution.score == value(game, state)
        assert solution.score == -value(game, game.result(state, solution.best_move))
        scores.add(solution.score)
    assert len(scores) > 1


def with_utilities(**changed):
    game = games.Fig52Game()
    game.utils = game.utils | changed
    return game


def test_utilities_keep_their_order():
    assert solve(with_utilities(B1=1, C1=1, D3=2)).best_move == "a3"
    assert solve(with_utilities(**dict.fromkeys(["C1", "C2", "C3"], float("inf")))).win_in == 2
    with pytest.raises(ValueError, match=r"Fig52Game.utility\(\) must return a whole number"):
        solve(with_utilities(B1=0.5))


def test_a_state_that_hides_something_is_no_key():
    class Pile(int):
        def __reduce_ex__(self, _):
            return Pile, (0,)

    class Nim(games.Game):
        initial = ("A", Pile(9))

        def to_move(self, state):
            return state[0]

        def actions(self, state):
            return range(1, min(state[1], 3) + 1)

        def result(self, state, take):
            return "AB"[state[0] == "A"], Pile(state[1] - take)

        def utility(self, state, player):
            return -1 if player == state[0] else 1

    assert (solve(Nim()).score, solve(Nim()).best_move) == (value(Nim(), Nim.initial), 1)


def test_everything_takes_it(executor):
    game = games.TicTacToe()
    state = game.result(game.result(game.initial, (2, 2)), (1, 2))
    assert [each.score for each in secateur.solve_many([(game, state)], executor)] == [1]
    assert secateur.search((game, state), depth=6).score == 1
    assert secateur.check(game, positions=50).games > 0 and solve((game, state)).hashed_keys
    assert secateur.explain(games.Fig52Game()).best_move == "a1"
    assert secateur.review(
        (game, game.result(game.initial, (2, 2))), [(1, 2)], nodes=10**6
    ).mistakes == [0, 1]

    def theirs(game, state):
        return games.alphabeta_search(state, game)

    options = {"games": 2, "random_plies": 0, "records": True}
    standing = secateur.match((game, state), secateur.Engine(depth=9), theirs, **options)
    assert (standing.wins, standing.losses) == (1, 1)
    assert secateur.review(standing.records[0], nodes=10**6).mistakes == [0, 0]


def test_no_other_package_is_imported():
    program = "import secateur.__main__, sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"aima3", "chess", "easyAI", "numpy", "pyspiel"} & set(modules)


def test_a_game_with_a_board_is_learned():
    class Drawn(games.TicTacToe):
        secateur_pieces = ("X", "O")

        def secateur_board(self, state):
            return [[state.board.get((x, y)) for x in (1, 2, 3)] for y in (1, 2, 3)]

    model = secateur.learn(Drawn(), games=10)
    assert model.game == "Drawn"
    state = Drawn().result(Drawn().initial, (2, 2))
    assert secateur.search((Drawn(), state), model=model, depth=1).score != 0
    assert "X" in secateur.picture((Drawn(), state))._repr_svg_()
