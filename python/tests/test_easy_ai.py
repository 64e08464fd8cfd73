"""easyAI's own games, against its own searches."""

import copy
import pickle
import random

import pytest
import secateur
from easyAI import AI_Player, Human_Player, Negamax, games, solve_with_depth_first_search
from easyAI.games.Chopsticks import Chopsticks
from easyAI.games.Hexapawn import Hexapawn
from secateur import search, solve


def people():
    return [Human_Player(), Human_Player()]


def played(game, moves):
    game = copy.deepcopy(game)
    for move in moves:
        game.play_move(move)
    return game


def after_random_play(game, plies, seed):
    rng = random.Random(seed)
    for _ in range(plies):
        later = played(game, [rng.choice(game.possible_moves())])
        game = game if later.is_over() else later
    return game


class ScoredHexapawn(Hexapawn):
    def scoring(self):
        return -100 if self.lose() else 0


SMALL = {
    "tic-tac-toe": (games.TicTacToe(people()), 3),
    "nim": (games.Nim(people(), piles=(2, 3, 3)), 1),
    "cram": (games.Cram(people(), (3, 4)), 1),
    "knights": (games.Knights(people(), (4, 4)), 2),
    "bones": (games.GameOfBones(people()), 5),
    "hexapawn": (ScoredHexapawn(people(), (3, 3)), 1),
}


@pytest.mark.parametrize("name", SMALL)
def test_solutions_are_those_of_its_depth_first_search(name):
    for seed in range(4):
        game = after_random_play(*SMALL[name], seed)
        before = pickle.dumps(game)
        solution = solve(game)
        assert pickle.dumps(game) == before
        assert solution.score == solve_with_depth_first_search(copy.deepcopy(game), 90)
        child = played(game, [solution.best_move])
        assert solution.score == -solve_with_depth_first_search(child, 90)
        assert played(game, solution.best_line).is_over()


def test_estimates_are_those_of_its_negamax():
    for seed in range(4):
        game, negamax = after_random_play(games.AweleTactical(people()), 6, seed), Negamax(3)
        negamax(copy.deepcopy(game))
        assert search(game, depth=3, lossy=False).score == negamax.alpha


def test_its_other_games_pass_the_checker():
    for kind in games.ThreeMusketeers, games.ConnectFour, Chopsticks, Hexapawn:
        game = kind(people())
        secateur.check(game, positions=8)
        assert search(game, depth=2).best_move in game.possible_moves()


def test_without_scoring_lose_decides():
    assert solve(Hexapawn(people(), (3, 3))).outcome == "loss"


def test_a_win_score_tells_a_draw_with_an_estimate_from_a_win():
    class Keen(games.TicTacToe):
        def scoring(self):
            return -100 if self.lose() else 3

    game = played(Keen(people()), [5, 1, 9])
    game.secateur_win_score = 90
    assert solve(game).score == solve_with_depth_first_search(game, 90) == 0


def test_the_players_searches_are_not_copied():
    class Precious(Negamax):
        def __reduce_ex__(self, _):
            raise AssertionError("copied")

    game = games.Knights([AI_Player(Precious(2)), AI_Player(Precious(2))], (4, 4))
    assert solve(game).exact and isinstance(game.players[0].AI_algo, Precious)


def test_a_kept_solver_does_not_mix_up_rules_that_share_their_entries():
    solver = secateur.Solver()
    for most in 3, 4, None, 3:
        game = games.Nim(people(), most, (4, 1))
        assert solver.solve(game).score == solve_with_depth_first_search(game, 90)


def test_everything_takes_it(executor, tmp_path):
    game = played(games.TicTacToe(people()), [5, 2, 1])
    whole = solve(game)
    for _ in range(2):
        [many] = secateur.solve_many([game], executor, tmp_path / "journal")
        assert (many.win_in, many.best_move) == (whole.win_in, whole.best_move) == (-4, 9)
    assert solve(game, executor=executor, slice_nodes=20).win_in == -4
    assert secateur.strategy(game).verify().player == 0
    assert secateur.explain(game, depth=4).value == "loss in 4"
    standing = secateur.match(game, secateur.Engine(depth=6), Negamax(6), games=2, random_plies=0)
    assert (standing.wins, standing.losses, standing.forfeits) == (1, 1, [0, 0])
    assert secateur.review(
        played(games.TicTacToe(people()), [5]), [2, 1], nodes=10**6
    ).mistakes == [0, 1]
    assert str(secateur.picture(game)).startswith("O X .\n. O .\n")
