import copy
import pickle
import random
import re
import subprocess
import sys
import zlib

import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import alpha_beta_search, expectiminimax
from secateur import CHANCE, check, from_open_spiel, search, solve, solve_many, strategy
from secateur._cluster.journal import fingerprint
from secateur._open_spiel import ALSO_KEYED, TOLD_BY_TEXT
from secateur._open_spiel_boards import board_of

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
KEYED = [
    *["hex(board_size=3,swap=true)", "y(board_size=4)", "havannah(board_size=3)"],
    *["gomoku(size=4,connect=3)", "mnk(m=4,n=3,k=3)", "pentago"],
]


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


@pytest.mark.parametrize("name", KEYED)
def test_the_later_keys_tell_all_and_stay_out_of_pickles(name):
    assert {each.split("(")[0] for each in KEYED} == ALSO_KEYED
    states, seen = [pyspiel.load_game(name).new_initial_state()], {}
    for _ in range(4):
        states = [state.child(action) for state in states for action in state.legal_actions()[:4]]
    for state in states:
        game, future = from_open_spiel(state), (state.legal_actions(), state.observation_tensor(0))
        assert seen.setdefault((game.key(), game.to_move()), future) == future
    assert len(seen) < len(states) and game.__getstate__()["_key"] is None


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        *[("connect_four", 2), ("breakthrough(rows=6,columns=6)", 2), ("hex(board_size=4)", 2)],
        *[("clobber", 2), ("othello", 2), ("checkers", 4), ("nine_mens_morris", 2)],
        *[("gomoku(size=6)", 2), ("y(board_size=5)", 2), ("oware", 0), ("mancala", 0)],
    ],
)
def test_a_models_board_loses_nothing_of_the_tensor(name, kinds):
    rng, game, seen = random.Random(1), pyspiel.load_game(name), {}
    state = game.new_initial_state()
    board = board_of(str(game), state)
    for _ in range(150):
        children = [state.child(action) for action in state.legal_actions()]
        for child in children:
            tensor = child.observation_tensor(0)
            assert seen.setdefault(b"".join(board.tensor.rows(child)), tensor) == tensor
        state = rng.choice(children)
        state = game.new_initial_state() if state.is_terminal() else state
    assert len(board.symbols[1:]) == kinds


def test_a_key_saves_work():
    state = near_the_end("hex(board_size=3)", 6, 1)
    never_shared = from_open_spiel(state, key=lambda at: tuple(at.history()))
    assert solve(from_open_spiel(state)).nodes < solve(never_shared).nodes


def test_a_finished_game_is_scored_for_the_side_that_would_move():
    game = pickle.loads(pickle.dumps(from_open_spiel(pyspiel.load_game("tic_tac_toe"))))
    for action in 0, 3, 1, 4, 2:
        game.play(action)
    assert (game.outcome().winner, solve(game).outcome) == (0, "loss")


BOXES = pyspiel.load_game("dots_and_boxes(num_rows=1,num_cols=2)")


def from_text(name, text):
    return from_open_spiel(pyspiel.load_game(name).new_initial_state(text))


def test_a_state_made_from_text_is_the_same_everywhere(processes):
    states = [BOXES.new_initial_state(text) for text in ("1010100", "0000000", "1110000")]
    games = [*map(from_open_spiel, states)]
    expected = [value(state, 0) for state in states]
    assert expected[:2] == [1, 0]
    assert [each.score for each in solve_many(games, processes)] == expected
    assert [solve(game, executor=processes, slice_nodes=3).score for game in games] == expected
    assert pickle.loads(pickle.dumps(strategy(games[0]))).verify().claim == "wins"

    chess = from_text("chess", "k7/8/2K5/8/8/8/8/7R b - - 0 1")
    connect4 = pyspiel.load_game("connect_four")
    from_fields = connect4.new_initial_state(connect4.new_initial_state().child(3).to_dict())
    for game in games[0], chess, from_open_spiel(from_fields):
        for _ in range(2):
            for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
                assert (twin, str(twin), twin.moves()) == (game, str(game), game.moves())
                assert fingerprint(twin) == fingerprint(game)
            game.play(game.moves()[0])


def test_a_state_whose_start_is_lost_fails_alone(processes):
    state = BOXES.new_initial_state("1010100").child(1)
    lost, usual = solve_many([from_open_spiel(state), from_open_spiel(BOXES)], processes)
    assert "made from text" in str(lost.error) and usual.outcome == "draw"
    assert solve(copy.deepcopy(from_open_spiel(state))).score == value(state, 1)


def test_states_with_the_same_moves_are_told_apart(tmp_path):
    starts = [BOXES.new_initial_state(text) for text in ("0000000", "1010100", "0010100")]
    games = [from_open_spiel(state) for start in starts for state in (start, start.child(1))]
    games += [from_text("chess", f"k7/8/2K5/8/8/8/8/7{piece} w - - 0 1") for piece in "RQ"]
    games += [from_open_spiel(pyspiel.load_game(f"connect_four(x_in_row={n})")) for n in (3, 4)]
    assert len(set(games)) == len({tuple(fingerprint(game)) for game in games}) == len(games)
    solve(games[0], journal=tmp_path / "j")
    with pytest.raises(ValueError, match="another job"):
        solve(games[2], journal=tmp_path / "j")


def test_journals_of_version_1_know_their_states():
    nim = pyspiel.load_game("nim").new_initial_state().child(0)
    assert fingerprint(from_open_spiel(nim))[1] == "74c53f7d872e89eceeed3496a74cc740"
    chess = from_text("chess", "k7/8/2K5/8/8/8/8/7R b - - 0 1")
    assert fingerprint(chess)[1] == "aa2e7368b14a8799eec95eea8ea81dff"


@pytest.mark.parametrize(
    ("name", "text", "mover", "outcome"),
    [
        ("chess", "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3", 1, "loss"),
        ("chess", "R6k/8/6K1/8/8/8/8/8 b - - 0 1", 0, "loss"),
        ("chess", "8/8/8/8/8/6k1/5q2/7K w - - 0 1", 1, "draw"),
        ("antichess", "8/8/8/8/8/8/8/r7 w - - 0 1", 1, "win"),
    ],
)
def test_a_finished_game_without_a_past_has_its_side_to_move(name, text, mover, outcome):
    game = from_text(name, text)
    assert game.outcome() is not None
    assert (game.to_move(), solve(game).outcome) == (mover, outcome)


def test_a_finished_board_without_a_past_is_the_losers_turn():
    rules = pyspiel.load_game("tic_tac_toe")
    for actions in (0, 3, 1, 4, 2), (0, 3, 1, 4, 8, 5):
        played = rules.new_initial_state()
        for action in actions:
            played.apply_action(action)
        game = from_open_spiel(rules.new_initial_state(played.to_dict()))
        assert (game.to_move(), solve(game).outcome) == (len(actions) % 2, "loss")


def test_a_chance_node_is_taken_though_the_game_denies_it():
    start = pyspiel.load_game("chess(chess960=true)").new_initial_state()
    game = from_open_spiel(start)
    assert (game.to_move(), search(game, depth=1).best_move) == (CHANCE, None)
    assert search(from_open_spiel(start.child(7)), depth=1).best_move is not None


def test_weights_and_fractions_are_those_of_open_spiel():
    tree = """EFG 2 R "" { "A" "B" } ""
        p "" 1 1 "" { "toss" "keep" } 0
        c "" 1 "" { "heads" 0.75 "tails" 0.25 } 0
        t "" 1 "" { 1 -1 }
        t "" 2 "" { -0.5 0.5 }
        t "" 3 "" { 0.5 -0.5 }
    """
    found = solve(from_open_spiel(pyspiel.load_efg_game(tree)), all_moves=True)
    assert [each.score for each in found.moves] == pytest.approx([0.625, 0.5])


def after_random_moves(name, plies, seed):
    state, lots = pyspiel.load_game(name).new_initial_state(), random.Random(seed)
    while len(state.history()) < plies or state.is_chance_node():
        state.apply_action(lots.choice(state.legal_actions()))
    return state


def noise(state):
    """An evaluation for player 0 that every part of the position bears on."""
    return zlib.crc32(str(state).encode()) / 2**31 - 1


@pytest.mark.parametrize(
    ("name", "plies", "depth"),
    [("pig(winscore=12)", 2, 5), ("einstein_wurfelt_nicht", 20, 3), ("backgammon", 9, 1)],
)
def test_values_are_those_of_expectiminimax(name, plies, depth):
    def for_mover(state):
        return -noise(state) if state.current_player() == 1 else noise(state)

    for seed in range(3):
        state = after_random_moves(name, plies, seed)
        sign = -1 if state.current_player() == 1 else 1
        theirs, _ = expectiminimax(
            state, depth, lambda leaf, sign=sign: sign * noise(leaf), state.current_player()
        )
        found = search(from_open_spiel(state, evaluate=for_mover), depth=depth, lossy=False)
        assert found.score == pytest.approx(theirs)


@pytest.mark.parametrize(
    "name", ["2048", "chinese_checkers(players=3,max_moves=30)", "pig(players=3,winscore=10)"]
)
def test_games_for_one_and_for_three_are_checked_and_searched(name):
    state = after_random_moves(name, 2, 0)
    check(from_open_spiel(state), positions=50)
    assert search(from_open_spiel(state), nodes=300).best_move in state.legal_actions()


def test_a_model_sees_what_a_flat_tensor_holds():
    def rows(name, plies):
        state = after_random_moves(name, plies, 0)
        return state, board_of(name, state).tensor.rows(state)

    state, [counts] = rows("pig(winscore=30)", 14)
    *scores, at_stake = map(int, re.findall(r"\d+", str(state).splitlines()[0]))
    assert [*counts] == [at_stake, *scores] and any(scores)
    state, tiles = rows("2048", 30)
    assert [2**tile * (tile > 0) for row in tiles for tile in row] == [
        *map(int, str(state).split())
    ]
    _, cubes = rows("einstein_wurfelt_nicht", 3)
    assert len(cubes) == 5 and {cube for row in cubes for cube in row} == set(range(13))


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
        ("stones_and_gems", "what chance can do"),
        ("phantom_ttt", "hidden information"),
        ("oshi_zumo", "in turns"),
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
