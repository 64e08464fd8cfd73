import functools
import pickle
import time
from math import inf

import pytest
import secateur
from games import FullNim, Nim, Noughts, after
from secateur import Engine, game, match


def perfect(nim):
    return nim.stones % 4 or 1


def test_an_engine_beats_the_random_player():
    standing = match(FullNim(30), Engine(depth=2), "random", games=20)
    assert standing.games == standing.wins + standing.losses == 2 * sum(standing.pairs) == 20
    assert standing.score > 0.9 and standing.elo_low > 0
    assert standing.players == ["Engine(depth=2)", "random"]
    assert match(FullNim(30), Engine(depth=2), "random", games=20) == standing
    assert pickle.loads(pickle.dumps(standing)) == standing


def test_sides_are_swapped_and_a_player_gets_a_copy():
    def vandal(nim):
        move, nim.stones = perfect(nim), 0
        return move

    standing = match(Nim(21), perfect, vandal, games=10)
    assert (standing.pairs, standing.elo) == ([0, 0, 5, 0, 0], 0)


def test_a_built_in_game_has_the_fields_of_the_json(json_of):
    standing = match(game("tictactoe"), Engine(depth=9), Engine(depth=9), games=2, random_plies=0)
    expected = json_of("match", "tictactoe", "random", "random", "--games=2")
    assert set(vars(standing)) - {"_words", "records"} == set(expected)
    assert standing.draws == 2


def test_an_illegal_move_loses():
    standing = match(game("connect4"), lambda _: 9, lambda board: int(board.moves()[0]), games=4)
    assert (standing.forfeits, standing.elo) == ([4, 0], -inf)
    assert "forfeits" in repr(standing)


def test_a_sequential_test_ends_the_match():
    standing = match(Nim(21), perfect, "random", sprt=(0, 100))
    assert standing.sprt["verdict"] == "H1" and standing.games < 200


def test_an_exception_in_a_player_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        match(Nim(21), "random", lambda _: 1 / 0)


def test_bad_terms_are_refused():
    for call, error, cause in [
        (lambda: match(Nim(), "engine", "random"), TypeError, "a player is"),
        (lambda: match(Nim(), Engine(), "random"), ValueError, "needs a depth"),
        (lambda: match(Nim(2), "random", "random"), ValueError, "lower random_plies"),
        (lambda: match(Nim(), "random", "random", sprt=(5, 0)), ValueError, "sequential"),
        (lambda: match(Nim(), "random", "random", sprt=20), TypeError, "sprt must be"),
    ]:
        with pytest.raises(error, match=cause):
            call()


@pytest.mark.parametrize("start", [secateur.game("tictactoe"), Noughts()])
def test_the_records_replay_to_the_standing(start):
    standing = match(start, Engine(depth=2), "random", games=10, random_plies=2, records=True)
    winners = []
    for record in standing.records:
        ended = functools.reduce(after, record.moves, record.game)
        assert (ended.outcome(), record.opening) == (record.outcome, 2)
        winners += [] if record.outcome.winner is None else [record.players[record.outcome.winner]]
    assert len(standing.records) == 10 and winners.count("Engine(depth=2)") == standing.wins > 5


def test_a_player_that_outlasts_its_clock_loses():
    def sleeper(nim):
        time.sleep(0.02)
        return 1

    standing = match(FullNim(40), sleeper, sleeper, games=2, clock=0.01, records=True)
    assert standing.forfeits == [1, 1] and standing.records[0].ending == "on time"


def test_a_clock_is_limit_enough_for_an_engine():
    assert match(Noughts(), Engine(), "random", games=2, clock=(600, 1)).forfeits == [0, 0]
    assert secateur.search(secateur.game("chess"), clock=0.1, depth=60).depth < 60
    with pytest.raises(TypeError, match="clock"):
        match(Noughts(), "random", "random", clock="5+1")
