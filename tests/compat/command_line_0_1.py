"""Uses the command line of release 0.1 as a script would. Never edit this file.

It reads the fields that it needs and ignores any others. The binary is $SECATEUR.
"""

import json
import os
import subprocess
import tempfile

SECATEUR = os.environ.get("SECATEUR", "secateur")
TREE = "[[3,5],[2,9]]"
# The first problem of the French Othello Federation's set.
OTHELLO = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"
MATE_IN_ONE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq -"


def run(words, *more, typed="", status=0):
    """Standard output. `words` is split at spaces, and `more` is passed as it is."""
    command = [SECATEUR, *words.split(), *more]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == status, (command, done.returncode, done.stderr)
    assert status != 2 or done.stderr, command
    return done.stdout


def objects(words, *more, **options):
    return [json.loads(line) for line in run(words, *more, "--json", **options).splitlines()]


def one(words, *more, **options):
    (answer,) = objects(words, *more, **options)
    return answer


def has(answer, **fields):
    assert {name: answer[name] for name in fields} == fields, (answer, fields)


def solving():
    answer = one("solve connect4 4455 --threads 1 --hash 8")
    has(answer, position="4455", exact=True, outcome="win", score=18, lower=18, upper=18, win_in=3)
    assert answer["best_move"] in ("3", "6") and answer["best_line"][0] == answer["best_move"]
    assert answer["nodes"] >= 0 and answer["seconds"] >= 0 and answer["hashed_keys"] in (True, False)

    has(one("solve othello", OTHELLO, "--no-best-line"), score=18, best_move="g8")
    has(one("solve kalah:4,3"), position="", score=8)
    has(one("solve kalah:4,3,no-empty-capture"), score=6)
    has(one("solve connect4:4x4 --outcome-only"), outcome="draw")
    has(one("solve chess", "f3 e5 g4"), score=1, win_in=1, best_move="d8h4")
    has(one("solve tictactoe 14253"), outcome="loss", score=-1, best_move=None)

    moves = one("solve tictactoe 1 --all-moves")["moves"]
    assert [each["move"] for each in moves if each["outcome"] == "draw"] == ["5"]
    assert sorted(each["score"] for each in moves) == [-1] * 7 + [0]

    for limit in ("--nodes 100", "--time 1ms"):
        stopped = one(f"solve connect4:9x7 {limit}")
        has(stopped, exact=False, score=None)
        assert stopped["lower"] < stopped["upper"]


def files_of_positions(folder):
    text = "# a comment\n4455\n\n274552224131661 7\n44553\n"
    answers = objects("solve connect4 --file - --fresh --best-line --threads 2", typed=text)
    seen = [(each["line_number"], each["position"], each["score"]) for each in answers]
    assert seen == [(2, "4455", 18), (4, "274552224131661", 0), (5, "44553", -18)]
    assert len(answers[2]["best_line"]) == 2

    path = os.path.join(folder, "positions.txt")
    with open(path, "w") as file:
        file.write("4455\n9\n44553\n")
    answers = objects("search connect4 --depth 6 --file", path, status=2)
    assert [(each["line_number"], each["win_in"]) for each in answers] == [(1, 3), (3, -2)]


def searching():
    answer = one("search chess", MATE_IN_ONE, "--time", "10s")
    has(answer, position=MATE_IN_ONE, best_move="h5f7", win_in=1, score=1, line=["h5f7"])
    assert answer["depth"] >= 0 and answer["nodes"] >= 0 and answer["seconds"] >= 0

    answer = one("search othello f5 --depth 3 --lines 3 --no-lossy --without killers --trace")
    has(answer, depth=3, win_in=None, proved=False)
    assert sorted(each["best_move"] for each in answer["lines"]) == ["d6", "f4", "f6"]
    assert max(each["score"] for each in answer["lines"]) == answer["score"]
    assert all(each["line"][0] == each["best_move"] for each in answer["lines"])

    weak = "search kalah:6,4 --nodes 1,000 --level 2 --seed 7 --threads 1 --hash 1"
    assert one(weak)["best_move"] == one(weak)["best_move"] in set("123456")


def rules():
    assert run("perft chess 3").splitlines()[-1] == "8902"
    answer = one("perft othello 5 --divide --threads 2")
    has(answer, position="", depth=5, count=1396)
    assert {each["move"]: each["count"] for each in answer["moves"]}["f5"] == 349

    answer = one("check tictactoe 5 --positions 100 --seed 3")
    assert answer["passed"] is True and answer["positions"] >= 100 and answer["games"] > 0


def strategies(folder):
    path = os.path.join(folder, "tictactoe.strategy")
    answer = one("solve tictactoe 12 --exact-strategy --max-positions 10000 --strategy", path)
    has(answer["strategy"], player="X", win=True, plies=5)
    proof = one("verify", path)
    has(proof, passed=True, game="tictactoe", position="12", player="X", win=True, longest_line=5)
    assert proof["positions"] == answer["strategy"]["positions"]
    assert "digraph" in run("verify --draw dot", path) and run("verify --draw outline", path)
    run("play --strategy", path, typed="quit\n")
    with open(path, "r+") as file:
        file.truncate(os.path.getsize(path) // 2)
    run("verify", path, status=2)


def explaining():
    answer = one("explain", TREE)
    has(answer, value=3, bound="exact", best_move=0, best_line=[0, 0])
    has(answer, leaves_total=4, leaves_read=[0, 1, 2])
    (cutoff,) = answer["cutoffs"]
    has(cutoff, node=[1], kind="alpha", deep=False, skipped=1)
    has(answer["rules"], algorithm="alphabeta", root="max", cut="ge", fail="soft", order="left")

    has(one("explain - --root min --order right", typed=TREE), value=5)
    has(one("explain --branching 2 --cut gt", "3 5 3 9"), leaves_read=[0, 1, 2, 3])
    has(one("explain --alpha 4 --beta 8 --fail hard", TREE), value=4)
    for name in ("minimax", "shallow", "alphabeta", "pvs", "mtdf", "sss"):
        assert run(f"explain --value-only --algorithm {name}", TREE).strip() == "3"
    steps = one("explain --all-steps", TREE)["steps"]
    assert [step["value"] for step in steps if step["event"] == "read"] == [3, 5, 2]
    has(one("explain --game tictactoe 1425 --depth 2 --count-leaves"), best_move="3", leaves_total=17)

    assert json.loads(run("explain --format json", TREE))["value"] == 3
    for name, sign in {"text": "3", "svg": "<svg", "dot": "graph", "markdown": "|", "csv": ","}.items():
        assert sign in run(f"explain --format {name}", TREE)


def marking():
    given = "--answer-value 3 --answer-best-move B --answer-pruned 9 --answer-value-at B=3,C=2"
    has(one(f"explain {given} --answer-alpha-at C=3 --answer-beta-at B=3", TREE), right=True)
    marks = one("explain --answer-value 3 --answer-pruned none", "[[3,5],[3,9]]", status=1)
    assert marks["right"] is False and marks["convention"]["cut"] == "gt"
    assert {each["part"] for each in marks["findings"] if not each["right"]} == {"pruned"}


def exercises():
    exercise = one("generate --branching 3 --depth 2 --seed 7 --order best --key")
    assert exercise["seed"] == 7 and exercise["key"]["value"] == max(map(min, exercise["tree"]))
    assert len(exercise["key"]["leaves_read"]) == 5
    exercise = one("generate --branching 2,2,2,2 --values -9..9 --deep-cutoff --seed 1 --key")
    assert any(cutoff["deep"] for cutoff in exercise["key"]["cutoffs"])

    def leaves(words):
        return {each["algorithm"]: each["leaves"] for each in one(words)["algorithms"]}

    has(leaves(f"compare {TREE}"), minimax=4, alphabeta=3)
    has(leaves("compare --game connect4 --depth 2"), minimax=49)
    has(leaves("compare --branching 3 --depth 3 --trials 5 --seed 1 --budget 100"), minimax=27)


def matches(folder):
    log, pgn = os.path.join(folder, "games.jsonl"), os.path.join(folder, "games.pgn")
    perfect = "engine:name=one,level=10,hash=1,threads=1,lossy=off,without=killers,overhead=1ms"
    standing = one(f"match tictactoe {perfect} engine:name=two,depth=9 --depth 9 --games 4 --random-plies 1")
    has(standing, players=["one", "two"], games=4, wins=0, draws=4, losses=0, score=0.5, elo=0)
    has(standing, pairs=[0, 0, 2, 0, 0], forfeits=[0, 0], sprt=None)

    standing = one("match connect4 engine:nodes=500 random --sprt 0,200 --seed 1 --threads 2")
    assert standing["sprt"]["verdict"] == "H1" and standing["sprt"]["llr"] >= standing["sprt"]["bounds"][1]

    options = "--games 2 --clock 60+1 --depth 1 --call-win 900,4 --call-draw 5,8,40 --max-plies 6"
    words = f"match chess engine random {options} --patience 30s --openings - --threads 1"
    one(words, "--log", log, "--pgn", pgn, typed=MATE_IN_ONE + "\n")
    with open(log) as file:
        first, second = map(json.loads, file)
    has(first, number=1, players=["engine", "random"], opening=MATE_IN_ONE, moves=["h5f7"], winner=0)
    has(second, number=2, players=["random", "engine"])
    with open(pgn) as file:
        assert "Qxf7#" in file.read()


def people_and_programs():
    words = "play tictactoe 1 --side first --level 10 --time 10s --seed 1 --threads 1 --hash 1"
    run(words, typed="hint\nmoves\nboard\n2\nundo\nlevel 3\nswap\nnew\nhelp\nquit\n")
    for shell in ("bash", "elvish", "fish", "powershell", "zsh"):
        assert "solve" in run(f"completions {shell}")
    assert "secateur" in run("--version") and "solve" in run("--help")

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([SECATEUR, "uci"], encoding="utf-8", **pipes) as engine:

        def ask(command, keyword):
            print(command, file=engine.stdin, flush=True)
            lines = []
            while not lines or not lines[-1].startswith(keyword):
                lines.append(engine.stdout.readline())
                assert lines[-1], lines
            return lines

        declared = "".join(ask("uci", "uciok"))
        for name in ("Hash", "Threads", "MultiPV", "Skill Level", "Move Overhead", "Ponder", "Clear Hash"):
            assert f"option name {name} type" in declared
        ask("setoption name Hash value 8\nucinewgame\nisready", "readyok")
        said = ask("position startpos moves f2f3 e7e5 g2g4\ngo depth 3", "bestmove")
        assert said[-1].split()[1] == "d8h4" and any("score mate 1" in line for line in said)
    assert engine.returncode == 0


def bad_input():
    for words in ("solve nothing", "solve connect4 4444444", "explain [[1,2]", "perft chess", "prune"):
        assert run(words, status=2) == ""


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        solving()
        files_of_positions(scratch)
        searching()
        rules()
        strategies(scratch)
        explaining()
        marking()
        exercises()
        matches(scratch)
        people_and_programs()
        bad_input()
