import pickle
import random
import subprocess
import sys

import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import alpha_beta_search
from secateur import check, from_open_spiel, search, solve
from secateur._open_spiel import TOLD_BY_TEXT

# Each with how many plies before the end of a random game it is solved.
GAMES = {
    "tic_tac_toe": 5,
    "connect_four(rows=4,columns=4)": 6,
    "dots_and_boxes(num_rows=2,num_cols=2)": 7,
    "dots_and_boxes(num_rows=2,num_cols=2,utility_margin=true)": 7,
    "mancala": 3,
    "nim(pile_sizes=1;2;3)": 3,
    "othello": 6,
    "breakthrough(rows=4,columns=2)": 5,
    "clobber(rows=3,columns=4)": 5,
    "hex(board_size=3)": 4,
}


def near_the_end(name, plies, seed):
    rng, states = random.Random(seed), [pyspiel.load_game(name).new_initial_state()]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    return states[max(0, len(states) - 1 - plies)]


def value(state, player, **options):
    found = alpha_beta_search(state.get_game(), state, maximizing_player_id=player, **options)
    return found[0]


@pytest.mark.parametrize("name", [name for name in GAMES if name != "mancala"])
def test_solved_values_are_open_spiels(name):
    for seed in range(6):
        state = near_the_end(name, GAMES[name], seed)
        player, before = state.current_player(), state.history()
        solution, expected = solve(from_open_spiel(state)), value(state, player)
        assert solution.score == expected == value(state.child(solution.best_move), player)
        assert solution.outcome == ("draw", "win", "loss")[(expected > 0) - (expected < 0)]
        assert state.history() == before


def test_searched_values_are_open_spiels_with_extra_turns():
    def stores(state, player):
        """The lead in seeds, kept within the returns."""
        board = state.observation_tensor(0)
        return (board[7] - board[0]) / 64 * (1 if player == 0 else -1)

    extra_turns = 0
    for seed in range(6):
        state = near_the_end("mancala", 20, seed)
        player = state.current_player()
        game = from_open_spiel(state, evaluate=lambda at: stores(at, at.current_player()))
        expected = value(
            state, player, maximum_depth=4, value_function=lambda at, p=player: stores(at, p)
        )
        assert search(game, depth=4, lossy=False).score == expected
        extra_turns += any(state.child(a).current_player() == player for a in state.legal_actions())
    assert extra_turns > 0


def test_the_default_keys_pass_the_check():
    names = [name for name in GAMES if name.split("(")[0] in TOLD_BY_TEXT]
    assert {name.split("(")[0] for name in names} == TOLD_BY_TEXT
    for name in names:
        assert check(from_open_spiel(near_the_end(name, 6, 1)), positions=300).shared_keys > 0


def test_a_key_saves_work():
    state = near_the_end("hex(board_size=3)", 6, 1)
    assert solve(from_open_spiel(state, key=str)).nodes < solve(from_open_spiel(state)).nodes


def test_a_finished_game_is_scored_for_the_side_that_would_move():
    game = pickle.loads(pickle.dumps(from_open_spiel(pyspiel.load_game("tic_tac_toe"))))
    for action in 0, 3, 1, 4, 2:
        game.play(action)
    assert (game.outcome().winner, solve(game).outcome) == (0, "loss")


def test_fractional_returns_need_a_scale():
    tree = """EFG 2 R "" { "A" "B" } ""
        p "" 1 1 "" { "left" "right" } 0
        t "" 1 "" { 0.25 -0.25 }
        t "" 2 "" { 0.5 -0.5 }
    """
    game = pyspiel.load_efg_game(tree)
    with pytest.raises(ValueError, match="scale"):
        solve(from_open_spiel(game))
    assert solve(from_open_spiel(game, scale=100)).score == 50


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("backgammon", "chance"),
        ("phantom_ttt", "hidden information"),
        ("chinese_checkers(players=3)", "two players"),
        ("oshi_zumo", "in turns"),
        ("matrix_pd", "zero-sum"),
    ],
)
def test_other_games_are_refused_with_the_reason(name, reason):
    with pytest.raises(ValueError, match=reason):
        from_open_spiel(pyspiel.load_game(name).new_initial_state())


def test_open_spiel_is_optional():
    with pytest.raises(TypeError, match="a state of OpenSpiel"):
        from_open_spiel("tic_tac_toe")
    script = "import secateur, sys; sys.exit('pyspiel' in sys.modules or 'numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
