"""Uses what release 0.2 added to the command line, as a script would. Never edit this file.

It reads the fields that it needs and ignores any others. The binary is $SECATEUR.
"""

import json
import os
import subprocess
import tempfile

SECATEUR = os.environ.get("SECATEUR", "secateur")
TREE = "[[3,5],[2,9]]"
DICE = "[5.5,chance([6,9],[3,8],[4,2])]"
THREE = "[[(3,3,3),(4,2,3)],[(1,7,1),(6,1,2),(0,8,1)]]"
TALLY = "positions won drawn lost longest_win largest_margin material"


def run(words, *more, typed="", status=0):
    """Standard output. `words` is split at spaces, and `more` is passed as it is."""
    command = [SECATEUR, *words.split(), *more]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", cwd=FOLDER)
    assert done.returncode == status, (command, done.returncode, done.stderr)
    assert status != 2 or done.stderr, command
    return done.stdout


def objects(words, *more, **options):
    return [json.loads(line) for line in run(words, *more, "--json", **options).splitlines()]


def one(words, *more, **options):
    (answer,) = objects(words, *more, **options)
    return answer


def has(answer, names="", **fields):
    assert set(names.split()) <= set(answer), (answer, names)
    assert {name: answer[name] for name in fields} == fields, (answer, fields)


def write(name, text):
    with open(os.path.join(FOLDER, name), "w", encoding="utf-8") as file:
        file.write(text)


def databases():
    built = one("database tictactoe 1259 --out fork.db --threads 1 --memory 256")
    verified = one("verify fork.db --game tictactoe")
    has(verified, passed=True, positions=built["positions"])
    for answer in built, verified:
        has(answer, f"{TALLY} bytes parts seconds", game="tictactoe", kind="reachable", material="1259")
        has(answer["start"], outcome="win", score=1, lower=1, upper=1, win_in=3)
        assert answer["won"] + answer["drawn"] + answer["lost"] == answer["positions"]
    for answer in one("database kalah:2,2 4 --out seeds.db"), one("verify seeds.db"):
        has(answer, kind="numbered", largest_margin=4, longest_win=None, start=None)
        has(answer["parts"][-1], TALLY, material="4")

    has(one("solve tictactoe 1259 --database fork.db"), win_in=3)
    has(one("search tictactoe 1259 --depth 1 --database fork.db"), win_in=3, proved=True, basis="proof")
    run("play tictactoe 1259 --side none --database fork.db")
    has(one("match tictactoe engine:depth=1,database=fork.db random --games 2"), games=2)
    run("solve connect4:4x4 --database fork.db", status=2)
    has(one("solve connect4:4x4 --save four.book"), score=0)
    has(one("solve connect4:4x4 --database four.book --save four.book"), score=0)
    assert "option name Database type string" in run("uci", typed="uci\nquit\n")


def models():
    learn = "learn tictactoe --out my.model --games 4 --threads 1"
    learned = one(f"{learn} --time 10m --seed 1 --plot curve.svg")
    has(learned, "seconds", game="tictactoe", file="my.model", complete=True, games=4)
    has(learned["curve"][-1], "games seconds score elo")
    assert os.path.getsize(os.path.join(FOLDER, "curve.svg"))
    run(learn, status=2)
    assert len(one(f"{learn} --resume")["curve"]) > len(learned["curve"])
    run(f"{learn} --replace")

    has(one("solve tictactoe 1259 --model my.model"), win_in=3)
    has(one("search tictactoe --depth 1 --model my.model"), basis="model")
    has(one("review tictactoe 52 --depth 1 --model my.model"), mistakes=[0, 1])
    has(one("explain --game tictactoe --depth 1 --model my.model"), "value best_move")
    has(one("compare --game tictactoe --depth 2 --model my.model"), depths=[1, 2])
    has(one("match tictactoe engine:depth=1,model=my.model random --games 2"), games=2)
    run("play tictactoe 1259 --side none --time 10ms --model my.model")
    run("search connect4 --model my.model", status=2)


def reviews():
    review = one("review tictactoe 5281 --threads 1 --hash 1 --nodes 1000000 --time 10m --margin 5")
    has(review, "margin", position="5281", complete=True, mistakes=[1, 1])
    has(review["moves"][0], mistake=False, blunder=False)
    slip = review["moves"][1]
    has(slip, ply=2, player=1, mistake=True, blunder=True, exact=True)
    has(slip["played"], move="2", outcome="loss", score=-1, win_in=-6, basis="proof")
    has(slip["best"], "move", outcome="draw", score=0, win_in=None, basis="proof")
    has(one("review tictactoe --depth 1 --file -", typed="# a game\n52\n"), line_number=2)


def dice():
    solved = one("solve pig:2 --all-moves")
    has(solved, exact=True, outcome=None, best_move="roll")
    assert abs(solved["winning_chance"] - 6 / 7) < 1e-6
    assert all(abs(solved[name] - 5 / 7) < 1e-6 for name in ("score", "lower", "upper"))
    has(one("solve pig:10 0-0+9"), "score winning_chance")
    has(one("search pig roll --depth 1 --rivals maxn --without sampling,seen-range"), "score basis", best_move=None)
    has(one("match pig:10 engine:depth=1,rivals=paranoid random --games 2"), games=2)
    has(one("explain --game pig:10 --depth 1 --algorithm star2", "roll 6"), "value")
    run("play pig:4 --side all --seed 1", typed="quit\n")
    has(one("check tictactoe --positions 50"), "images", passed=True)


def clocks():
    has(one("match tictactoe engine:depth=1 random --games 2 --clock 40/600s+1s"), games=2, forfeits=[0, 0])


def positions():
    for board in "OO./..X/.X.", "[[2, 2, 0], [0, 0, 1], [0, 1, 0]]", "OO. ..X .X. X to move":
        has(one("solve tictactoe", board), outcome="win")
    has(one("solve kalah", "[0, 2, 0, 1, 2, 1, 19, 1, 0, 2, 0, 1, 1, 18]"), score=2)
    has(one("solve connect4", "......./" * 4 + "...OO../...XX.."), score=18)
    has(one("perft othello 1", "(;GM[Othello]B[f5];)"), count=3)

    def solved(game, text, field):
        return [each[field] for each in objects(f"solve {game} --hash 1 --file -", typed=text)]

    assert solved("connect4", 'id,position,score\n1,4455,7\n2,"4, 4, 5, 5, 3",7\n', "score") == [18, -18]
    assert solved("connect4", "44553;-18\n4455;3\n", "position") == ["44553", "4455"]
    assert solved("connect4", "4,4,5,5\n44,55,3\n", "score") == [18, -18]
    assert solved("tictactoe", "XX.\nOO.\n...\n\nX..\n.O.\n...\n", "line_number") == [1, 5]
    pgn = '[Event "1"]\n\n1. f3 e5 {weak} 2. g4 *\n\n[Event "2"]\n\n1. f3 e6\n2. g4 *\n'
    assert solved("chess", pgn, "best_move") == ["d8h4", "d8h4"]


def trees():
    plain = one(f"explain {TREE} --negamax")
    has(plain, value=3, exact="3", notes=[], leaves_read=[0, 1, 2])
    has(plain["rules"], negamax=True)
    assert [step["role"] for step in plain["steps"][:2]] == ["max", "min"]
    has(one(f"explain {TREE} --algorithm negamax")["cutoffs"][0], kind="beta")
    assert "tikzpicture" in run(f"explain {TREE} --format tikz --step 3")

    for algorithm in "expectimax", "expectiminimax", "star1":
        has(one(f"explain max(chance(1,2,2),1) --algorithm {algorithm}"), exact="5/3", best_move=0)
    probed = one(f"explain {DICE} --algorithm star2 --bounds 0..10")
    has(probed, value=5.5, leaves_read=[0, 1, 3, 5])
    has(probed["rules"], "bounds")
    assert "probe" in [step["event"] for step in probed["steps"]]

    three = one(f"explain {THREE} --players 3 --algorithm maxn --sum 9")
    has(three, value=[3, 3, 3], exact=["3", "3", "3"], leaves_read=[0, 1, 2])
    has(three["cutoffs"][0], kind="sum", skipped=2)
    has(three["steps"][1], role="player 2")
    has(one(f"explain {THREE} --players 3 --algorithm paranoid"), best_move=0)
    gambit = 'EFG 2 R "" { "A" "B" }\n""\np "" 1 1 "" { "l" "r" } 0\nt "" 1 "" { 1, 2 }\nt "" 2 "" { 3, 0 }\n'
    has(one("explain -", typed=gambit), value=[3, 0])

    shape = "compare --branching 2 --depth 2 --trials 2"
    for flags, algorithm in ("--chance --bounds 0..100", "star1"), ("--players 3 --sum 100", "paranoid"):
        assert algorithm in [each["algorithm"] for each in one(f"{shape} {flags}")["algorithms"]]
    assert "tikzpicture" in run(f"{shape} --format tikz")


def a_class():
    recipe = "generate --count 2 --depth 3 --pruned 2 --seed 1"
    variants = objects(f"{recipe} --key")
    assert [(each["variant"], len(each["key"]["leaves_read"])) for each in variants] == [(1, 6), (2, 6)]
    has(variants[0]["key"], "exact notes")
    has(variants[0]["key"]["steps"][0], role="max")
    assert "tikzpicture" in run(f"{recipe} --format tikz")
    small = "generate --depth 2 --seed 1 --key"
    has(one(f"{small} --chance --algorithm star1 --bounds 0..9")["rules"], algorithm="star1")
    assert sum(one(f"{small} --players 3 --sum 9")["key"]["value"]) == 9
    has(one(f"{small} --negamax")["rules"], negamax=True)

    write("variants.txt", run(recipe))
    write("answers.csv", f"name,variant,value\nAda,2,{variants[1]['key']['value']}\nBo,1,-999\nCy,9,0\n")
    ada, bo, cy = objects("mark variants.txt answers.csv")
    has(ada, "line cells", student="Ada", points={"value": 1}, total=1, out_of=1, first_mistake=None)
    has(bo, "variant convention", total=0)
    has(cy, total=None)
    assert bo["first_mistake"] and "Ada" in run("mark variants.txt answers.csv --format csv")

    def total(question, answer):
        write("answers.csv", f"name;value\nAda;{answer}\n")
        return one(f"mark {question} answers.csv")["total"]

    rules = "--order right --algorithm alphabeta --negamax --root min --cut gt --fail hard --alpha 0 --beta 9"
    assert total(f"--branching 2 --depth 2 {rules} 3,5,2,9", "5") == 1
    assert total(f"--bounds 0..10 {DICE}", "5.5") == 1
    assert total(f"--players 3 --sum 9 {THREE}", "3,3,3") == 1


with tempfile.TemporaryDirectory() as FOLDER:
    databases()
    models()
    reviews()
    dice()
    clocks()
    positions()
    trees()
    a_class()
