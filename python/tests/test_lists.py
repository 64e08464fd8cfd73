import random
import threading
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy
import pytest
from secateur import alphabeta, minimax


def lesson(node, alpha, beta, is_max, read):
    if not isinstance(node, list | tuple):
        return node
    best = None
    for place, child in enumerate(node):
        read.append((id(node), place))
        value = lesson(child, alpha, beta, not is_max, read)
        best = value if best is None else (max if is_max else min)(best, value)
        alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best


def random_tree(rng, depth, node=list):
    if depth == 0 or rng.random() < 0.15:
        whole = rng.randint(-4, 4)
        kinds = [whole, float(whole), Fraction(whole, 2), 2**70 + whole, rng.choice([inf, -inf])]
        return rng.choices(kinds, [5, 3, 3, 1, 1])[0]
    return node(random_tree(rng, depth - 1, node) for _ in range(rng.randint(1, 3)))


def test_any_window_gives_the_lessons_very_leaf_and_touches_no_other():
    touched = []

    class Watched(list):
        def __iter__(self):
            for place in range(len(self)):
                touched.append((id(self), place))
                yield self[place]

    rng = random.Random(1)
    for _ in range(1000):
        tree, is_max = random_tree(rng, 4, Watched), rng.random() < 0.5
        alpha, beta = (rng.choice([-inf, inf, rng.randint(-4, 4)]) for _ in range(2))
        expected = lesson(tree, alpha, beta, is_max, read := [])
        touched.clear()
        assert alphabeta(tree, alpha, beta, is_max) is expected
        assert touched == read
        assert minimax(tree, is_max) == lesson(tree, -inf, inf, is_max, [])


def test_all_but_the_node_have_defaults():
    tree = [[3, 5], [2, 9]]
    for value in alphabeta(tree, -inf, inf, True), alphabeta(tree), minimax(tree):
        assert (value, type(value)) == (3, int)
    assert alphabeta(node=tree, is_max=False) == minimax(tree, is_max=0) == 5
    assert alphabeta([[3, 1], [2, 9]], alpha=4, beta=8) == 3


@pytest.mark.filterwarnings("ignore:.* is taken for a leaf")
def test_anything_but_a_list_or_tuple_is_a_leaf():
    for leaf in None, "text", {"a": 1}, {1, 2}, True, object():
        assert alphabeta(leaf) is alphabeta([[leaf]]) is minimax((leaf,)) is leaf
    assert alphabeta(array := numpy.arange(3)) is array
    assert alphabeta([["c", "e"], ["b", "z"]], -inf, inf) == "c"
    assert alphabeta(namedtuple("Node", "a b")(Decimal("0.1"), Fraction(0))) == Decimal("0.1")
    assert alphabeta([2**53, 2**53 + 1, float(2**53)]) == 2**53 + 1


def test_a_pruned_branch_may_hold_anything():
    loop = []
    loop.append(loop)
    assert alphabeta([[3, 5], [2, nan, [], loop, "text"]]) == 3


@pytest.mark.parametrize("search", [alphabeta, minimax])
def test_bad_trees_are_refused(search):
    loop = [1]
    loop.append([[5, loop]])
    nans = [nan, Decimal("nan"), numpy.float32("nan")]
    cases = [([], "empty"), ([1, ()], "empty"), (loop, "contains itself")]
    for tree, cause in [*cases, *(([1, each], "NaN") for each in nans)]:
        with pytest.raises(ValueError, match=cause):
            search(tree)
    with pytest.raises(TypeError, match="not supported between"):
        search([1, "one"])
    shared = [3, 5]
    assert search([shared, shared]) == 3


def test_a_window_of_nan_is_refused():
    with pytest.raises(ValueError, match="beta is NaN"):
        alphabeta([1], 0, nan)


def test_an_exception_in_a_comparison_reaches_the_caller():
    class Touchy:
        def __lt__(self, other):
            raise LookupError

    with pytest.raises(LookupError):
        alphabeta([Touchy(), Touchy()])


def nested(depth):
    tree = 7
    for _ in range(depth):
        tree = [tree]
    return tree


def test_depth_crashes_nothing():
    assert alphabeta(nested(2000)) == minimax(nested(2000)) == 7
    refusals = []

    def too_deep():
        with pytest.raises((ValueError, RecursionError), match="deep") as refusal:
            alphabeta(nested(50_000))
        refusals.append(refusal)

    too_deep()
    usual = threading.stack_size(1 << 19)
    thread = threading.Thread(target=too_deep)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert len(refusals) == 2
