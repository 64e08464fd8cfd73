"""`secateur uci`, as python-chess drives it, and in raw lines where a client is too polite."""

import queue
import subprocess
import threading
import time

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

PATIENCE = 60
MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


@pytest.fixture
def engine(secateur, caplog):
    with chess.engine.SimpleEngine.popen_uci([secateur, "uci"], timeout=PATIENCE) as engine:
        yield engine
    # The client only logs a line that it cannot parse, such as an illegal `pv`.
    assert not caplog.get_records("call")


class Raw:
    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stdout:
            self.lines.put(line.decode().strip())

    def send(self, text):
        self.process.stdin.write((text if isinstance(text, bytes) else text.encode()) + b"\n")
        self.process.stdin.flush()

    def ask(self, text, answer):
        """Every line up to and with the one that begins with `answer`."""
        self.send(text)
        lines = [self.lines.get(timeout=PATIENCE)]
        while not lines[-1].startswith(answer):
            lines.append(self.lines.get(timeout=PATIENCE))
        return lines

    def move(self, text):
        return self.ask(text, "bestmove")[-1].split()[1]

    def is_holding_its_move(self):
        time.sleep(0.2)
        return not any(line.startswith("bestmove") for line in self.ask("isready", "readyok"))


@pytest.fixture
def raw(secateur):
    process = subprocess.Popen([secateur, "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    yield Raw(process)
    process.kill()
    process.wait()


def test_it_names_itself_and_its_options(engine):
    assert engine.id["name"].startswith("Secateur")
    assert {"Hash", "Threads", "MultiPV", "Ponder", "Skill Level"} <= set(engine.options)


@pytest.mark.parametrize(
    "limit",
    [
        Limit(depth=4),
        Limit(nodes=1),
        Limit(time=0.02),
        Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01),
        Limit(white_clock=0.1, black_clock=0.1, remaining_moves=1),
        Limit(mate=2),
    ],
)
def test_every_limit_gives_a_legal_move(engine, limit):
    board = chess.Board()
    for _ in range(2):
        board.push(engine.play(board, limit).move)
    assert all(board.move_stack)


def test_info_lines_tell_the_search(engine):
    info = engine.analyse(chess.Board(), Limit(depth=5))
    assert info["depth"] == 5
    assert len(info["pv"]) >= 2
    assert abs(info["score"].white().score()) < 200
    assert {"seldepth", "nodes", "nps", "time", "hashfull"} <= set(info)
    assert engine.analyse(chess.Board(), Limit(nodes=3000))["nodes"] <= 3000


def test_mates_are_counted_in_moves(engine):
    board = chess.Board(MATE_IN_TWO)
    info = engine.analyse(board, Limit(mate=2))
    assert (info["score"].relative, board.san(info["pv"][0])) == (Mate(2), "Ra6")
    board.push(info["pv"][0])
    assert engine.analyse(board, Limit(depth=6))["score"].relative == Mate(-1)


def test_several_lines_come_best_first(engine):
    infos = engine.analyse(chess.Board(), Limit(depth=4), multipv=4)
    scores = [info["score"].relative for info in infos]
    assert len({info["pv"][0] for info in infos}) == 4
    assert scores == sorted(scores, reverse=True)


def test_searchmoves_restricts_the_choice(engine):
    moves = [chess.Move.from_uci("a2a3"), chess.Move.from_uci("h2h4")]
    assert engine.play(chess.Board(), Limit(depth=3), root_moves=moves).move in moves


def test_a_game_with_pondering_threads_and_a_small_table(engine):
    engine.configure({"Threads": 2, "Hash": 1})
    board = chess.Board()
    while board.ply() < 12:
        result = engine.play(board, Limit(white_clock=0.3, black_clock=0.3), ponder=True)
        board.push(result.move)
        # Every other reply is the expected one, so both `ponderhit` and `stop` are sent.
        expected = result.ponder if board.fullmove_number % 2 else None
        board.push(expected or next(iter(board.legal_moves)))
    assert board.is_valid()


def test_the_lowest_level_loses_to_the_highest(engine):
    board = chess.Board()
    while not board.is_game_over(claim_draw=True):
        level = 10 if board.turn == chess.WHITE else 1
        board.push(engine.play(board, Limit(nodes=5000), options={"Skill Level": level}).move)
    assert board.result() == "1-0"


def test_castling_is_the_kings_two_steps(raw):
    raw.send("position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K -")
    assert raw.move("go depth 1 searchmoves e1g1") == "e1g1"
    raw.send("position fen r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1 moves e1g1")
    assert raw.move("go depth 1 searchmoves e8c8") == "e8c8"


def test_the_history_counts_towards_a_repetition(engine):
    board = chess.Board("1q4k1/8/8/8/8/8/8/6KN w - - 0 1")
    for move in ["Nf2", "Kh8", "Nh1", "Kg8"] * 2:
        board.push_san(move)
    assert engine.analyse(board, Limit(depth=4))["score"].relative.score() == 0
    assert engine.analyse(board.root(), Limit(depth=4), game=1)["score"].relative.score() < -100


@pytest.mark.parametrize("position", ["startpos", f"fen {MATE_IN_TWO}"])
@pytest.mark.parametrize(
    "go, release",
    [("infinite", "stop"), ("", "stop"), ("ponder movetime 1", "ponderhit"), ("ponder", "stop")],
)
def test_an_open_ended_search_is_ready_and_waits(raw, position, go, release):
    raw.send(f"position {position}\ngo {go}")
    assert raw.is_holding_its_move()
    assert raw.move(release) != "0000"
    raw.send("stop")
    assert raw.is_holding_its_move()


def test_each_go_gets_one_move_however_soon_it_is_stopped(raw):
    raw.send("stop\n" + "go infinite\nstop\n" * 20)
    assert all(raw.move("") != "0000" for _ in range(20))
    assert raw.is_holding_its_move()


@pytest.mark.parametrize(
    "go", ["wtime -5 btime 0", "depth 0", "movetime 0", "nodes 0", "depth x", "btime 9", "movetime"]
)
def test_odd_limits_give_a_move(raw, go):
    assert chess.Move.from_uci(raw.move(f"go {go}")) in chess.Board().legal_moves


@pytest.mark.parametrize(
    "fen, move",
    [
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", "0000"),
        ("R6k/8/6K1/8/8/8/8/8 b - -", "0000"),
        ("7k/8/6K1/8/8/8/8/8 b - -", "h8g8"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 120 99", "a1a8"),
    ],
)
def test_a_finished_game_has_no_move_but_an_unclaimed_draw_does(raw, fen, move):
    assert raw.move(f"position fen {fen}\ngo depth 3") == move


@pytest.mark.parametrize(
    "command, cause",
    [
        ("position fen 8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("position fen", "a FEN must follow"),
        ("position startpos moves e2e4 e2e4", "`e2e4` is not a legal move"),
        ("position fen 7k/8/8/8/8/8/8/K7 w x - 0 1", "castling rights are"),
    ],
)
def test_a_refused_position_is_named_and_has_no_move(raw, command, cause):
    info, _ = raw.ask(f"position fen {MATE_IN_TWO}\n{command}\nisready", "readyok")
    assert info.startswith("info string") and cause in info
    assert raw.move("go mate 2") == "0000"
    assert raw.move(f"position fen {MATE_IN_TWO}\ngo mate 2") == "a1a6"


@pytest.mark.parametrize(
    "fen, go, move",
    [
        ("6k1/5ppp/8/8/8/8/8/2K1R3 w KQkq - 0 1", "", "e1e8"),
        ("6k1/5ppp/8/8/8/8/8/2K1R3 b - e3 0 1 moves g8h8", "", "e1e8"),
        ("6k1/8/8/8/8/8/8/4K2R w KQkq - 0 1", "searchmoves e1g1", "e1g1"),
    ],
)
def test_rights_that_the_men_do_not_bear_out_are_dropped(raw, fen, go, move):
    lines = raw.ask(f"position fen {fen}\ngo depth 4 {go}", "bestmove")
    assert "the rights are taken to be" in lines[0]
    assert lines[-1].split()[1] == move


@pytest.mark.parametrize("clock", ["wtime 1 btime 9000 winc 1000 binc 1000", "wtime -9"])
def test_any_clock_gets_a_searched_move(raw, clock):
    raw.send("position startpos moves e2e4 e7e5 d1h5 b8c6 f1c4 g8f6")
    assert raw.move(f"go {clock}") == "h5f7"


@pytest.mark.parametrize("arguments", [[], ["--uci"]])
def test_it_starts_as_guis_start_an_engine(secateur, arguments):
    with chess.engine.SimpleEngine.popen_uci([secateur, *arguments], timeout=PATIENCE) as engine:
        assert engine.play(chess.Board(), Limit(depth=1)).move


@pytest.mark.parametrize(
    "command, cause",
    [
        ("setoption name Hash value lots", "Hash is a number"),
        ("setoption name Threads value 0", "Threads is a number"),
        ("setoption name Style value wild", "no option `Style`"),
    ],
)
def test_a_bad_option_is_named_and_changes_nothing(raw, command, cause):
    raw.send(f"position fen {MATE_IN_TWO}")
    info, _ = raw.ask(f"{command}\nisready", "readyok")
    assert info.startswith("info string") and cause in info
    assert raw.move("go mate 2") == "a1a6"


def test_it_plays_well_with_more_hash_than_the_machine_has(raw):
    raw.send(f"setoption name Hash value 1048576\nposition fen {MATE_IN_TWO}")
    assert raw.move("go mate 2") == "a1a6"


def test_unknown_commands_are_ignored(raw):
    raw.send(b"xyzzy\n\n\xff\xfe\x00\ndebug on")
    assert raw.ask("joho \t isready\r", "readyok") == ["readyok"]


@pytest.mark.parametrize("go", ["infinite", "depth 99", "ponder wtime 9", "depth 99\nquit"])
def test_the_end_of_the_input_ends_the_program(secateur, go):
    done = subprocess.run(
        [secateur, "uci"], input=f"go {go}", capture_output=True, text=True, timeout=PATIENCE
    )
    assert (done.returncode, done.stdout.count("bestmove"), done.stderr) == (0, 1, "")
