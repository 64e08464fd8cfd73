"""Hearing how a search or a match is going."""

import pytest
from games import FullNim, Noughts
from secateur import game, match, search, solve

GAMES = [game("connect4:5x4"), Noughts()]


@pytest.mark.parametrize("start", GAMES)
def test_a_solve_tells_true_bounds(start, capsys):
    seen = []
    solution = solve(start, progress=seen.append)
    assert seen and all(each.lower <= solution.score <= each.upper for each in seen)
    assert 0 < seen[-1].nodes <= solution.nodes
    solve(start, progress=True)
    assert "solving, score from" in capsys.readouterr().err


@pytest.mark.parametrize("start", GAMES)
def test_a_search_tells_each_depth(start):
    seen = []
    analysis = search(start, depth=4, progress=seen.append)
    assert [each.depth for each in seen] == [1, 2, 3, 4] and seen[-1].line == analysis.line


def test_a_match_tells_each_pair():
    seen = []
    standing = match(FullNim(40), "random", "random", games=6, progress=seen.append)
    assert [each.games for each in seen] == [2, 4, 6] and seen[-1] == standing


@pytest.mark.parametrize("start", [game("connect4"), FullNim(400)])
def test_an_exception_in_the_callback_ends_the_work(start):
    def refuse(_):
        raise KeyError("enough")

    for work in solve, lambda *given, **more: search(*given, depth=99, **more):
        with pytest.raises(KeyError, match="enough"):
            work(start, progress=refuse)
    with pytest.raises(KeyError, match="enough"):
        match(start, "random", "random", games=1_000_000, progress=refuse)
