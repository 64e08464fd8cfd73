"""What later releases must keep. A line may be added to the snapshot, but none taken out."""

import dataclasses
import inspect
import os
import pickle
from pathlib import Path

import secateur
from secateur import Outcome, game

STORED = Path(__file__).parent / "stored"
SPECIAL = ["__bool__", "__eq__", "__str__", "_repr_svg_"]
MADE_BY_USERS = [secateur.Book, secateur.Engine, secateur.Solver, secateur.Stop]


def signature(function):
    """Without the annotations, which each version of Python prints in its own way."""
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return inspect.Signature(bare)


def surface():
    for name in secateur.__all__:
        item = getattr(secateur, name)
        if not isinstance(item, type):
            yield f"{name}{signature(item)}" if callable(item) else f"{name} = {item}"
            continue
        kind = "exception" if issubclass(item, Exception) else "class"
        yield f"{kind} {name}{signature(item) if item in MADE_BY_USERS else ''}"
        ours = [base for base in item.__mro__ if base.__module__.startswith("secateur")]
        members = {each for base in ours for each in [*vars(base), *inspect.get_annotations(base)]}
        for member in sorted(members):
            value = getattr(item, member, None)
            if not member.startswith("_") or member in SPECIAL:
                is_method = callable(value) and member not in SPECIAL
                yield f"{name}.{member}{signature(value) if is_method else ''}"


def test_the_public_surface_is_that_of_the_snapshot():
    snapshot, lines = Path(__file__).parent / "surface.txt", [*surface()]
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text("\n".join(lines) + "\n")
    assert lines == snapshot.read_text().splitlines()


def test_nothing_else_looks_public():
    assert {name for name in vars(secateur) if not name.startswith("_")} == set(secateur.__all__)


def one_of_each(folder):
    board, tree, seen = game("connect4", "4455"), [[3, 5], [2, 9]], []
    failure = next(secateur.solve_many([("go", "")], progress=seen.append))
    failure = dataclasses.replace(failure, error=ValueError("go"), traceback="")
    solution, analysis = secateur.solve(board, all_moves=True), secateur.search(board, lines=2)
    strategy, review = secateur.strategy(board), secateur.review(game("tictactoe", "52"))
    record = secateur.match(board, "random", "random", games=2, records=True).records[0]
    learning = []
    model = secateur.learn(game("tictactoe"), games=2, progress=learning.append)
    database = secateur.database(game("tictactoe"), folder / "tictactoe.db")
    return [
        *[database, database.tally, database.score(game("tictactoe"))],
        *[model, model.curve[0], model.plot(), learning[0]],
        *[board, Outcome.margin(1, 4), secateur.Solver(hash_mib=2), secateur.Engine(depth=3)],
        *[solution, solution.moves[0], analysis, analysis.lines[0], failure, seen[0]],
        *[strategy, strategy.verify(), secateur.check(game("tictactoe"), positions=5)],
        *[secateur.explain(tree), secateur.explain(tree).check(value=3), secateur.compare(tree)],
        *[secateur.generate(seed=1), secateur.match(board, "random", "random", games=2)],
        *[secateur.generate(seed=1).variants(2), secateur.mark(tree, "name,value\nAda,3")],
        *[record, review, review.moves[0], review.moves[0].best, secateur.picture(board)],
        *[error("all", "message", [1]) for error in (secateur.Flaw, secateur.Mistake)],
    ]


def test_pickles_name_nothing_private(tmp_path):
    objects = one_of_each(tmp_path)
    classes = {name for name in secateur.__all__ if name[0].isupper()}
    classes -= {"Book", "CHANCE", "Game", "Stop"}
    assert {type(each).__name__ for each in objects} == classes
    assert b"secateur._" not in pickle.dumps(objects)


def test_the_pickles_of_the_first_release_load():
    """The file holds `one_of_each()` from release 0.1, and is never written again."""
    old = {type(each).__name__: each for each in pickle.loads((STORED / "0.1.pickle").read_bytes())}
    assert len(old) == 20 and all(repr(each) and str(each) for each in old.values())
    assert old["Solver"].solve(old["Position"]).score == old["Solution"].score == 18
    assert old["Engine"].search(old["Position"]).win_in == old["Analysis"].lines[0].win_in == 3
    assert old["Strategy"].verify() == old["Proof"]
    assert old["Explanation"].leaves_read == [0, 1, 2] and old["Marks"].right
    assert old["Exercise"].key.value == secateur.minimax(old["Exercise"].tree)
    assert old["Comparison"].render("svg") and old["Standing"].games == 2
    assert old["Standing"].records is None and old["Coverage"].images == 0
    assert (old["Outcome"], old["Flaw"].moves) == (Outcome.margin(0, -4), [1])
