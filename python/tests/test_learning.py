"""Learning a game, and playing with its model."""

import builtins
import itertools
import multiprocessing
import os
import pickle
import signal
import traceback
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyspiel
import pytest
import secateur
from games import Heap, Nim, Noughts, right_moves
from secateur import Engine, Model, Outcome, from_open_spiel, game, learn, match, search


class Misere(Heap):
    def outcome(self):
        return Outcome.win(self.turn) if self.stones == 0 else None


@pytest.fixture(scope="module")
def noughts():
    return learn(Noughts(), games=60)


@pytest.fixture(scope="module")
def heap():
    return learn(Heap(13), games=800)


def against_random(start, model):
    """One ply sees only a win in one, so the rest is the model's."""
    return match(start, Engine(model=model, depth=1), "random", games=60, random_plies=0).score


def spiel(name):
    return from_open_spiel(pyspiel.load_game(name))


def test_nim_is_learned_from_a_counter(heap):
    assert right_moves(heap) == 7


@pytest.mark.parametrize("name", ["dots_and_boxes(num_rows=2,num_cols=2)", "nim(pile_sizes=1;2;4)"])
def test_open_spiels_games_are_learned(name):
    model = learn(spiel(name), games=300)
    assert model.game.startswith(name.partition("(")[0])
    assert against_random(spiel(name), model) > 0.75


def test_a_seed_gives_one_model():
    for start in Noughts(), game("tictactoe"):
        first, again, other = (learn(start, seed=seed, games=8) for seed in (1, 1, 2))
        assert first == again != other and hash(first) == hash(again)


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: [[None if cell == "." else cell for cell in row] for row in rows],
        np.array,
        lambda rows: [np.array(row) for row in rows],
    ],
)
def test_every_form_of_a_board_reads_alike(noughts, form):
    formed = type("Noughts", (Noughts,), {"secateur_board": lambda at: form(at.rows())})
    formed.rows = Noughts.secateur_board
    for cells in "X........", "XO..X...O":
        ours, theirs = (search(kind(cells), model=noughts, depth=1) for kind in (formed, Noughts))
        assert ours.score == theirs.score != 0


def test_numbers_are_pieces_as_letters_are():
    def numbered(kind):
        def board(at):
            return np.array([{"X": 1, "O": -1, ".": 0}[each] for each in at.cells], kind).reshape(
                3, 3
            )

        return type("Numbered", (Noughts,), {"secateur_board": board, "secateur_pieces": (1, -1)})

    kinds = Noughts, numbered(np.int8), numbered(float)
    found = [search(kind("X...O...."), model=learn(kind(), games=10), depth=1) for kind in kinds]
    assert len({each.score for each in found}) == 1 and found[0].score != 0


def test_counters_go_by_name_and_an_unseen_count_by_the_nearest():
    def kind(**methods):
        return type("Heap", (Heap,), methods)

    def score(kind, stones):
        return search(kind(stones), model=model, depth=1, lossy=False).score

    straight = kind(secateur_counters=lambda at: {"stones": at.stones, "both": (1, 2)})
    turned = kind(secateur_counters=lambda at: {"both": (1, 2), "stones": at.stones})
    model = learn(straight(13), games=50)
    assert score(turned, 11) == score(straight, 11) != score(straight, 10)

    counted = kind(secateur_board=lambda at: [at.stones], secateur_counters=None)
    full = kind(secateur_board=lambda at: [13 * (at.stones < 40)], secateur_counters=None)
    empty = kind(secateur_board=lambda _: [0], secateur_counters=None)
    model = learn(counted(13), games=50)
    assert score(counted, 40) == score(full, 40) != score(empty, 40)


def test_a_zero_that_turns_out_to_be_a_piece_is_refused():
    class Cleared(Heap):
        def secateur_board(self):
            return [0, 1 if self.stones == 13 else None]

    with pytest.raises(ValueError, match=r"both 0 and None.*secateur_pieces"):
        learn(Cleared(13), games=1)


def test_estimates_are_whole_leads_in_elo(heap):
    seen = []
    found = search(Heap(13), model=heap, depth=2, lossy=False, progress=seen.append)
    shown = secateur.explain(Heap(13), depth=2, model=heap)
    assert found.score == seen[-1].score == shown.value == pickle.loads(pickle.dumps(shown)).value
    assert type(found.score) is int and 50 < found.score < 5_000
    review = secateur.review(Heap(13), [2], model=heap, depth=1, nodes=5, margin=50)
    assert review.moves[0].mistake and 50 < review.moves[0].best.score < 5_000


def test_play_and_batches_take_a_model(heap, monkeypatch, executor, tmp_path):
    monkeypatch.setattr(builtins, "print", lambda *_: None)
    record = secateur.play(Heap(13), side="none", level=10, time=0.01, model=heap)
    assert record.outcome == Outcome.win(0)

    def batch(model):
        return list(
            secateur.search_many([Heap(13)], executor, tmp_path / "j", depth=1, model=model)
        )

    assert batch(heap)[0].score == search(Heap(13), depth=1, model=heap).score
    with pytest.raises(ValueError, match="another job: its model"):
        batch(None)


def test_a_model_of_another_game_is_refused(noughts, heap):
    with pytest.raises(ValueError, match="the model is for Heap, and not for Misere"):
        search(Misere(13), model=heap)
    with pytest.raises(ValueError, match="for Heap under other rules"):
        search(type("Heap", (Misere,), {})(13), model=heap)
    with pytest.raises(ValueError, match="secateur_board"):
        search(Nim(), model=heap)
    for call in search, secateur.explain, secateur.review, secateur.play:
        with pytest.raises(ValueError, match="the model is for Noughts"):
            call(game("connect4"), model=noughts)
    with pytest.raises(ValueError, match="not a tree's"):
        secateur.explain([1, 2], model=heap)
    engine = Engine(model=learn(spiel("hex(board_size=3)"), games=2), depth=1)
    engine.search(spiel("hex(board_size=3)"))
    with pytest.raises(ValueError, match="and not for tic_tac_toe"):
        engine.search(spiel("tic_tac_toe"))


def test_a_board_that_changes_its_size_is_refused(heap):
    growing = type("Heap", (Heap,), {"secateur_board": lambda at: [0] * (1 + (at.stones < 11))})
    with pytest.raises(ValueError, match="does not have the model's board"):
        search(growing(11), model=heap, depth=2)


def test_files_and_pickles(noughts, tmp_path):
    path = tmp_path / "noughts.model"
    noughts.save(path)
    for copy in Model.open(path), pickle.loads(pickle.dumps(noughts)):
        assert (copy, copy.game, copy.curve) == (noughts, "Noughts", noughts.curve)
    engine = pickle.loads(pickle.dumps(Engine(model=noughts, depth=1)))
    assert engine.search(Noughts()).score == search(Noughts(), model=noughts, depth=1).score
    assert ET.fromstring(str(noughts.plot())).tag.endswith("svg")
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match=r"noughts\.model"):
        Model.open(path)
    with pytest.raises(FileNotFoundError):
        Model.open(tmp_path / "none")


def test_it_carries_on(noughts):
    later = learn(Noughts(), games=20, resume=noughts)
    assert later.curve[: len(noughts.curve)] == noughts.curve and later.curve[-1].games == 80


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"time": 0}, ValueError, "above zero"),
        ({"games": 0}, ValueError, "games must be at least 1"),
        ({"resume": "a.model"}, TypeError, "Model.open"),
        ({"out": "no/such/folder.model"}, FileNotFoundError, "no folder"),
        ({"executor": 2}, TypeError, "executor must be"),
    ],
)
def test_bad_arguments_are_refused(given, error, words):
    with pytest.raises(error, match=words):
        learn(Noughts(), **given)


def test_a_game_needs_a_board():
    with pytest.raises(ValueError, match="secateur_board"):
        learn(Nim(), threads=2)


def test_threads_are_processes_also_for_a_local_class(tmp_path):
    class Local(Heap):
        def outcome(self):
            if self.stones == 13:
                (tmp_path / str(os.getpid())).touch()
            return super().outcome()

    assert right_moves(learn(Local(13), games=800, threads=3), Local) >= 5
    assert len(list(tmp_path.iterdir())) == 3
    assert {each.pid for each in multiprocessing.active_children()}.isdisjoint(
        int(each.name) for each in tmp_path.iterdir()
    )


def test_an_executor_plays_the_games(executor):
    assert right_moves(learn(Heap(13), games=800, executor=executor)) >= 5
    assert learn(game("tictactoe"), games=20, executor=executor).curve[-1].games == 20


@pytest.mark.parametrize(("start", "threads"), [(Noughts(), 1), (Noughts(), 2), (game("kalah"), 2)])
def test_ctrl_c_gives_the_best_model_so_far(start, threads, tmp_path):
    pressed = []

    def press(now):
        if now.games and not pressed:
            pressed.append(now)
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    model = learn(start, time=3_600, threads=threads, out=tmp_path / "m", progress=press)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert model == Model.open(tmp_path / "m")


def test_ctrl_c_may_reach_an_executors_workers_too():
    class Interrupted(ThreadPoolExecutor):
        def submit(self, work):
            def interrupted():
                signal.raise_signal(signal.SIGINT)
                raise KeyboardInterrupt

            return super().submit(interrupted if next(tasks) == 20 else work)

    tasks, before = itertools.count(), signal.signal(signal.SIGINT, signal.default_int_handler)
    with Interrupted(1) as executor:
        assert learn(game("tictactoe"), time=3_600, executor=executor).game == "TicTacToe"
    signal.signal(signal.SIGINT, before)


def test_an_exception_keeps_its_traceback_and_the_model(tmp_path):
    class Tired(Noughts):
        def moves(self):
            if seen and seen[-1].best.curve:
                raise KeyError("tired")
            return super().moves()

    seen = []
    with pytest.raises(KeyError) as raised:
        learn(Tired(), games=100, out=tmp_path / "m", progress=seen.append)
    assert raised.traceback[-1].name == "moves"
    assert raised.value.model.curve == Model.open(tmp_path / "m").curve != []


@pytest.mark.parametrize(
    ("fail", "words"), [(lambda: 1 // 0, "in moves"), (lambda: os._exit(1), "has died")]
)
def test_a_workers_failure_is_told(fail, words):
    class Homesick(Noughts):
        def moves(self):
            return super().moves() if os.getpid() == home else fail()

    home = os.getpid()
    with pytest.raises((ZeroDivisionError, ChildProcessError)) as raised:
        learn(Homesick(), time=3_600, threads=2)
    assert words in "".join(traceback.format_exception(raised.value))


def test_progress_is_a_bar_with_the_elo(capsys):
    model = learn(Noughts(), games=20, progress=True)
    last = capsys.readouterr().err.splitlines()[-1]
    assert "#] 100%" in last and last.endswith(f"20 games, {model.curve[-1].elo:+} Elo")
    learn(Noughts(), games=2)
    assert capsys.readouterr().err == ""
