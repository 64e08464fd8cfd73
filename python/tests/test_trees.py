import json
import pickle
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf, nan
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
import secateur
from games import Maze, Nim, minimax
from secateur import compare, explain, generate

CASES = Path(__file__).parents[2] / "crates/secateur-tree/tests/data/cases.jsonl"
FORMATS = ["text", "json", "svg", "dot", "markdown", "csv"]
TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def flags(options):
    return [
        f"--{name.replace('_', '-')}={value}".removesuffix("=True")
        for name, value in options.items()
    ]


@dataclass
class Node:
    name: str
    value: int | None = None
    children: list = field(default_factory=list)


@pytest.mark.parametrize("case", [*map(json.loads, CASES.read_text().splitlines())])
def test_textbook_trees(case):
    explanation = explain(case["tree"], root=case["root"], cut=case["cut"])
    assert {name: getattr(explanation, name) for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    "tree",
    [
        ((3, 5), (2, 9)),
        "A: B C\nB: 3 5\nC: 2 9",
        "\ufeff[[3,5],[2,9]]\r\n",
        {"A": ["B", "C"], "B": [3, 5], "C": [2, 9]},
        [[("D", 3), ('say "E"', 5)], [("F", 2), ("G", 9)]],
        {"children": [{"children": [{"value": 3}, 5]}, {"children": [2, 9]}]},
        Node("A", None, [Node("B", None, [Node("D", 3), 5]), Node("C", None, [2, Node("G", 9)])]),
        numpy.array([[3, 5], [2, 9]]),
        [[numpy.float32(3), Fraction(11, 2)], [1e-30, inf]],
    ],
    ids=str,
)
def test_a_tree_in_any_form(tree):
    explanation = explain(tree)
    assert (explanation.value, explanation.best_move, explanation.leaves_read) == (3, 0, [0, 1, 2])


@pytest.mark.parametrize(
    "options",
    [
        {"root": "min", "cut": "gt", "fail": "hard"},
        {"algorithm": "pvs", "order": "right", "all_steps": True},
        {"alpha": 4, "beta": 8.5},
    ],
    ids=str,
)
def test_every_format_is_the_command_lines(options, command_line):
    explanation = explain(TREE, **options)
    for name in FORMATS:
        expected = command_line("explain", TREE, *flags(options), "--format", name)
        assert explanation.render(name) == expected


def test_attributes_are_the_fields_of_the_json():
    explanation = explain([[inf, -inf], 1], root="min")
    assert set(json.loads(explanation.render("json"))) == set(type(explanation).__annotations__)
    assert (explanation.rules["alpha"], explanation.steps[0]["beta"]) == (-inf, inf)
    assert explain([inf, 3]).value == inf
    assert explain([3, 5, 2, 9], branching=2).leaves_read == [0, 1, 2]
    assert repr(explain(TREE)) == "<Explanation value=3, best_move=0, 7 leaves read, 2 cutoffs>"


def test_a_long_search_still_gives_its_table():
    explanation = explain(generate(3, 7, seed=1).tree, algorithm="minimax")
    assert explanation.steps is None
    assert explanation.render("csv").count("\n") > 3**7


def test_results_draw_themselves_and_pickle():
    for result in explain(TREE), explain(Nim()), generate(seed=1), compare(TREE):
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
        assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_the_tree_of_a_game(command_line):
    explanation = explain(secateur.game("connect4", "4453"), count_leaves=True)
    assert explanation.render() == command_line(
        "explain", "--game=connect4", 4453, "--count-leaves"
    )
    for seed in range(10):
        assert explain(Maze(seed), depth=4).value == pytest.approx(
            minimax(Maze(seed), 4), abs=0, rel=1e-6
        )


def test_an_explanation_keeps_the_game_as_it_was():
    game = Nim(3)
    explanation = explain(game)
    game.play(1)
    assert explanation.check(best_move=3)


def test_answers_are_marked(command_line):
    explanation = explain([[3, 5], [3, 9]])
    assert explanation.check(value=3, best_move=0, pruned=[9], value_at={"B": 3}, beta_at={(0,): 3})
    assert not explanation.check(alpha_at={"A": 2})
    verdict = explanation.check(value=3, pruned=[])
    assert (verdict.right, verdict.convention["cut"]) == (False, "gt")
    expected = command_line("explain", "[[3,5],[3,9]]", "--answer-value=3", "--answer-pruned=none")
    assert f"{verdict}\n" == expected
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_exercises_are_the_command_lines(command_line):
    options = {"branching": 2, "depth": 4, "seed": 7, "deep_cutoff": True, "root": "min"}
    exercise = generate(**options, values=(-5, 5))
    expected = command_line("generate", *flags(options), "--values=-5..5", "--key")
    assert exercise.render(key=True) == expected
    assert exercise.key.value == secateur.minimax(exercise.tree, False)
    fresh = generate([3, 2])
    assert generate([3, 2], seed=fresh.seed).tree == fresh.tree
    assert len(generate(3, 4, order="best").key.leaves_read) == 3**2 + 3**2 - 1


def test_comparisons_are_the_command_lines(command_line):
    assert compare(TREE, cut="gt").render("csv") == command_line(
        "compare", TREE, "--cut=gt", "--format=csv"
    )
    options = {"branching": 2, "depth": 3, "trials": 5, "seed": 3, "budget": 20}
    assert compare(**options).render() == command_line("compare", *flags(options))
    leaves = {each["algorithm"]: each["leaves"] for each in compare(Nim(20), depth=3).algorithms}
    assert leaves["minimax"] == 27 > leaves["alphabeta"]


LOOP = [1, {"children": []}]
LOOP[1]["children"].append(LOOP)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: explain(LOOP), ValueError, "contains itself"),
        (lambda: explain([1, []]), ValueError, "empty"),
        (lambda: explain([1, nan]), ValueError, "NaN"),
        (lambda: explain([1, numpy.float32("nan")]), ValueError, "NaN"),
        (lambda: explain([1, 10**5000]), ValueError, "38 digits"),
        (lambda: explain([1, {2, 3}]), TypeError, "set"),
        (lambda: explain("[[3,5],\n[2,9]"), ValueError, r"line \d, column \d"),
        (lambda: explain(TREE, algorithm="best"), ValueError, "algorithm: .* is none of minimax"),
        (lambda: explain(TREE, root=True), TypeError, "root"),
        (lambda: explain(TREE, alpha=5, beta=1), ValueError, "window is empty"),
        (lambda: explain(TREE, depth=-1), ValueError, "depth"),
        (lambda: explain(TREE).render("png"), ValueError, "format"),
        (lambda: explain(TREE).check(), ValueError, "answer is empty"),
        (lambda: explain(Nim(), branching=2), ValueError, "branching"),
        (lambda: generate(100, 100), ValueError, "limit"),
        (lambda: generate([2, 3], 4), ValueError, "lists 2 levels"),
        (lambda: generate(values=range(9)), TypeError, "values"),
        (lambda: compare(), ValueError, "give a tree"),
        (lambda: compare(TREE, trials=3), ValueError, "trials"),
        (lambda: compare(TREE).render("dot"), ValueError, "format"),
    ],
)
def test_bad_input_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@dataclass
class Fork:
    value: int = 0
    left: object = None
    right: object = None


@dataclass
class Linked:
    value: int = 0
    next_states: list = field(default_factory=list)


@dataclass
class Turn:
    is_max: bool
    children: list


def test_objects_are_read_by_their_links_and_roles_or_refused():
    assert explain(Fork(0, Fork(0, Fork(8), Fork(15)), Fork(0, Fork(6), Fork(22)))).value == 8
    assert explain(Turn(False, [Turn(True, [3, 5]), Turn(True, [2, 9])])).value == 5
    with pytest.raises(ValueError, match="`next_states` is not a key"):
        explain(Linked(0, [Linked(3), Linked(5)]))


@pytest.mark.parametrize(
    "tree",
    [
        {"S": ["T", "U"], "T": [7, 11], "U": [4, 16]},
        ["S", ["T", 7, 11], ["U", 4, 16]],
        ["root", ["left", 7, 11], ["right", 4, 16]],
        numpy.array([[7, 11], [4, 16]]),
        Node("S", children=[[7, 11], [4, 16]]),
    ],
)
def test_the_bare_searches_take_no_tree_for_a_leaf(tree):
    assert secateur.alphabeta(tree) == secateur.minimax(tree) == 7
    assert secateur.minimax(tree, is_max=False) == 11


def test_the_bare_searches_still_give_leaves_back_as_they_were():
    @dataclass(order=True)
    class Leaf:
        value: int

    assert secateur.alphabeta([[Leaf(3), Leaf(5)], [Leaf(2)]]) == Leaf(3)
    assert secateur.alphabeta([["3", "5"], ["2"]]) == "3"
    with pytest.warns(UserWarning, match="taken for a leaf"):
        assert secateur.alphabeta({"a": 1, "b": 2}) == {"a": 1, "b": 2}
    with pytest.warns(UserWarning, match="taken for a leaf"):
        assert secateur.alphabeta([{"children": [3, 5]}]) == {"children": [3, 5]}
    with pytest.warns(UserWarning, match="taken for a leaf"):
        assert secateur.alphabeta(numpy.arange(3)).shape == (3,)


def test_a_note_is_a_warning():
    with pytest.warns(UserWarning, match="players 3"):
        assert len(explain([[(1, 2, 6), (4, 3, 2)], [(3, 3, 3)]]).notes) == 1


def test_chance_and_payoffs():
    third = Fraction(1, 3)
    outcomes = [{"p": third, "value": 1}, {"p": 2 / 3, "value": Fraction(1, 2)}]
    found = explain([{"type": "chance", "children": outcomes}, 0], algorithm="star2")
    assert (found.value, found.exact) == (2 / 3, 2 * third)
    assert found.check(value=2 * third) and found.check(value="0.67") and not found.check(value=1)

    tree = [(3, 3, 3), [(1, 7, 1), (6, 1, 2)]]
    found = explain(tree, players=3, sum=9)
    assert (found.value, found.leaves_read) == ([3, 3, 3], [0, 1])
    assert found.check(value=(3, 3, 3), pruned=["E"])
    assert pickle.loads(pickle.dumps(found)).value == [3, 3, 3]
    assert "Step 2 of" in found.render("tikz", step=2)
    searches = [each["algorithm"] for each in compare(tree, players=3).algorithms]
    assert searches == ["maxn", "shallow", "paranoid"]
    assert explain(TREE, negamax=True).steps[3]["value"] == -3
    with pytest.raises(ValueError, match="MIN moves at the root"):
        explain("min(3, 5)", root="max")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [{}, {"chance": True}, {"players": 3, "branching": 3}])
def test_a_class_is_marked_against_its_variants(kind, tmp_path):
    variants = generate(depth=3, pruned=2, seed=1, **kind).variants(3)
    lines = ["name;variant;value;pruned"]
    for number, exercise in enumerate(variants, 1):
        key = exercise.key
        assert key.leaves_total - len(key.leaves_read) == 2
        assert exercise.render("svg") != exercise.render("svg", key=True)
        lines.append(f"Zoë;{number};{key.value};-")
    answers = tmp_path / "answers.csv"
    answers.write_text("\n".join(lines), encoding="utf-16")
    for trees in (variants, pickle.loads(pickle.dumps(variants)), str(variants)):
        rows = secateur.mark(trees, answers).rows
        points = [(row["student"], row["points"]) for row in rows]
        assert points == [("Zoë", {"value": 1, "pruned": 0})] * 3
