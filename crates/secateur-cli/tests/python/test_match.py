"""UCI programs in `secateur match`, with python-chess as the reader of its PGN."""

import json
import re
import subprocess
import sys
from pathlib import Path

import chess.pgn
import pytest

FAULTY = f"uci:{sys.executable},arg={Path(__file__).with_name('faulty_engine.py')}"


def match(secateur, *args):
    command = [secateur, "match", "chess", *map(str, args), "--json"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def read_games(path):
    with path.open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors for game in games)
    return games


def test_whole_games_are_refereed_and_written_as_python_chess_sees_them(secateur, tmp_path):
    openings, pgn = tmp_path / "openings.epd", tmp_path / "games.pgn"
    openings.write_text('1. e4 e5\nr3k2r/pp4pp/8/8/8/8/PP4PP/R3K2R b KQkq - id "x";\n')
    ours = f"uci:{secateur},arg=uci,hash=1,name=ours"
    for opponent in ["random", "engine"]:
        options = ["--nodes", 300, "--games", 4, "--openings", openings, "--pgn", pgn]
        assert json.loads(match(secateur, ours, opponent, *options).stdout)["forfeits"] == [0, 0]
    games = read_games(pgn)
    assert len(games) == 8
    assert sum(game.headers["White"] == "ours" for game in games) == 4
    for game in games:
        board = game.end().board()
        assert board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
        assert game.headers["Result"] == board.result(claim_draw=True)


def test_a_game_is_adjudicated_by_the_scores_of_both_players(secateur, tmp_path):
    openings, pgn = tmp_path / "openings.epd", tmp_path / "games.pgn"
    queen_odds = chess.STARTING_FEN.replace("q", "1", 1)
    rooks = "8/1r6/4k3/8/8/4K3/6R1/8 w - -"
    openings.write_text(f"{queen_odds}\n{rooks}\n")
    options = ["--depth=3", "--games=4", "--threads=1", "--openings", openings, "--pgn", pgn]
    options += ["--call-win=300,4", "--call-draw=80,2,6"]
    match(secateur, f"uci:{secateur},arg=uci,MultiPV=2", "engine", *options)
    games = read_games(pgn)
    assert {game.headers["Termination"] for game in games} == {"adjudication"}
    seen = [(game.headers["Result"], game.end().ply()) for game in games]
    assert seen == [("1-0", 4), ("1-0", 4), ("1/2-1/2", 6), ("1/2-1/2", 6)]
    assert [node.comments[0][0] for node in games[0].mainline()] == ["+", "-", "+", "-"]


def test_a_flag_that_falls_against_a_bare_king_draws(secateur, tmp_path):
    openings, pgn = tmp_path / "openings.epd", tmp_path / "games.pgn"
    openings.write_text("4k3/8/8/8/8/8/8/R3K3 w - - moves Ra2 Kd8\n")
    options = ["--games=2", "--openings", openings, "--pgn", pgn, "--clock=1"]
    result = json.loads(match(secateur, f"{FAULTY},arg=hang", "random", *options).stdout)
    assert result["forfeits"] == [1, 0]
    assert [game.headers["Result"] for game in read_games(pgn)] == ["1/2-1/2", "1-0"]


def test_clocks_and_comments_are_as_cutechess_has_them(secateur, tmp_path):
    openings, pgn = tmp_path / "openings.epd", tmp_path / "games.pgn"
    openings.write_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -\n")
    options = ["--games=2", "--openings", openings, "--pgn", pgn, "--clock=40/1:00"]
    match(secateur, f"uci:{secateur}", "engine", *options)
    for game in read_games(pgn):
        assert game.headers["TimeControl"] == "40/60"
        said = [re.match(r"(\S+)/\d+ ", node.comments[0])[1] for node in game.mainline()]
        assert said == ["+M3", "-M2", "+M1"]


@pytest.mark.parametrize(
    "fault, limit, termination, told",
    [
        ("crash", "--depth=1", "abandoned", "the program ended"),
        ("hang", "--clock=1", "time forfeit", "on time"),
        ("hang", "--patience=2s", "abandoned", "did not say `bestmove`"),
        ("flood", "--clock=1", "time forfeit", "on time"),
        ("e1e8", "--depth=1", "rules infraction", "the illegal move e1e8"),
        ("}1-0", "--depth=1", "rules infraction", "the illegal move }1-0"),
    ],
)
def test_a_faulty_program_loses_and_the_match_goes_on(
    secateur, tmp_path, fault, limit, termination, told
):
    pgn = tmp_path / "games.pgn"
    options = ["--games=2", "--random-plies=0", "--pgn", pgn, limit]
    done = match(secateur, "random", f"{FAULTY},arg={fault}", *options)
    result = json.loads(done.stdout)
    assert (done.returncode, result["wins"], result["forfeits"]) == (0, 2, [0, 2])
    assert done.stderr.count(told) == 2
    # Its first move in the second game shows that it was started afresh.
    seen = [(game.headers["Termination"], game.end().ply()) for game in read_games(pgn)]
    assert seen == [(termination, 3), (termination, 2)]


@pytest.mark.parametrize(
    "player, cause",
    [
        ("uci:./no-such-program", "cannot run ./no-such-program"),
        (f"uci:{sys.executable},arg=--version", "before it said `uciok`"),
        (f"{FAULTY},Elo=9", "no option `Elo`; its options are: Depth Limit"),
        (f"{FAULTY},depth limit=10", "Depth Limit is a number from 1 to 9"),
        (f"{FAULTY},Style=wild", "Style is one of Calm, Very Wild, not `wild`"),
    ],
)
def test_a_program_that_cannot_play_as_asked_is_refused(secateur, player, cause):
    done = match(secateur, "random", player)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
