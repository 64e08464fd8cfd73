"""Games with dice, with payoffs, and with more players than two."""

import builtins
import json
import math
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest
import secateur
from secateur import CHANCE, Engine, Outcome, check, match, search, solve


class Web:
    """A random game whose lines meet again. Unless it is told to, it declares nothing."""

    def __init__(self, seed, players=2, dice=0.3, pays=False, plies=5):
        self.rules, self.place, self.ply = (seed, players, dice, pays, plies), 0, 0
        if players != 2:
            self.secateur_players = players

    def lots(self, purpose):
        return random.Random(hash((self.rules[0], self.place, self.ply, purpose)))

    def to_move(self):
        lots, (_, players, dice, *_) = self.lots(0), self.rules
        return CHANCE if lots.random() < dice else lots.randrange(players)

    def moves(self):
        return self.lots(1).sample(range(6), 3)

    def play(self, place):
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), place=place, ply=self.ply + 1)
        return twin

    def outcome(self):
        lots, (_, players, _, pays, plies) = self.lots(2), self.rules
        if self.ply < plies:
            return None
        if pays:
            return Outcome.payoffs([lots.uniform(-2, 3) for _ in range(players)])
        return Outcome.margin(0, lots.randint(-3, 3))

    def evaluate(self):
        lots, (_, players, _, pays, _) = self.lots(3), self.rules
        return [lots.uniform(-1, 1) for _ in range(players)] if pays else lots.uniform(-1, 1)

    def key(self):
        return 6 * self.ply + self.place


class Weighted(Web):
    def secateur_weight(self, place):
        return place + 0.5


def plain(game, depth):
    """Each player's payoff by max^n with chance, which for two opponents is expectimax."""
    mover, outcome = game.to_move(), game.outcome()
    if outcome is not None:
        lead = (outcome.winning_margin or 0) * (-1 if outcome.winner else 1)
        return outcome.paid or (lead, -lead)
    if depth == 0:
        guess = game.evaluate()
        return guess if type(guess) is list else (-guess, guess) if mover == 1 else (guess, -guess)
    children = [plain(game.play(move), depth - (mover != CHANCE)) for move in game.moves()]
    if mover != CHANCE:
        return max(children, key=lambda payoffs: payoffs[mover])
    weights = [getattr(game, "secateur_weight", lambda _: 1)(move) for move in game.moves()]
    return [
        sum(weight * each for weight, each in zip(weights, column, strict=True)) / sum(weights)
        for column in zip(*children, strict=True)
    ]


@pytest.mark.parametrize("kind", [Web, Weighted])
@pytest.mark.parametrize(
    "rules", [(2, 0.4, False), (2, 0, True), (1, 0.5, True), (3, 0, True), (4, 0.3, True)]
)
def test_values_are_those_of_plain_expectimax_and_maxn(kind, rules):
    for seed in range(5):
        game = kind(seed, *rules)
        viewer = max(game.to_move(), 0)
        for depth in 1, 2, 3:
            found = search(game, depth=depth, lossy=False, hash_mib=1)
            assert found.score == pytest.approx(plain(game, depth)[viewer])
        solution = solve(game, hash_mib=1)
        assert solution.score == pytest.approx(plain(game, math.inf)[viewer])
        assert solution.exact and type(solution.score) is type(solution.lower) is float
    check(game, positions=30)


class Late:
    """Safe moves draw at once. Only the one line of daring moves, which no random game finds,
    comes to a die that wins two times in three, or to payoffs."""

    def __init__(self, pays=False):
        self.pays, self.steps, self.end = pays, 0, None

    def to_move(self):
        return CHANCE if self.steps == 8 and not self.pays else 0

    def moves(self):
        return ["win", "won", "lost"] if self.steps == 8 else ["dare", *"abcdefg"]

    def play(self, move):
        self.steps, self.end = self.steps + 1, None if move == "dare" else move

    def outcome(self):
        if self.end is None or len(self.end) == 1:
            return self.end and Outcome.DRAW
        if self.pays:
            return Outcome.payoffs([1 / 3, 5])
        return Outcome.win(int(self.end == "lost"))

    def copy(self):
        twin = Late()
        vars(twin).update(vars(self))
        return twin


@pytest.mark.parametrize("pays", [False, True])
def test_what_shows_late_is_never_searched_as_a_duel(pays, tmp_path):
    game, engine, solver = Late(pays), Engine(depth=12), secateur.Solver()
    for ask in engine.search, engine.search, solver.solve, solver.solve:
        found = ask(game)
        assert (found.best_move, found.score) == ("dare", pytest.approx(1 / 3))
    review = secateur.review(game, ["a"], depth=12)
    assert review.moves[0].best.score == 0.333
    with pytest.raises(ValueError, match="split solve"):
        solve(game, journal=tmp_path / "journal")
    with pytest.raises(ValueError, match="chance"):
        secateur.strategy(game)
    with pytest.raises(ValueError, match="chance"):
        secateur.database(game, tmp_path / "database")


def test_a_match_and_a_game_go_on_when_chance_shows_late(capsys):
    def dare(game):
        assert game.to_move() == 0
        return "dare"

    standing = match(Late(), dare, dare, games=40, random_plies=0, records=True)
    assert len(standing.records) == 40 and standing.forfeits == [0, 0]
    assert {record.moves[-1] for record in standing.records} == {"win", "won", "lost"}
    assert len(secateur.play(Late(), side="none", level=10, time=5).moves) == 9
    assert "Chance gives" in capsys.readouterr().out


def test_the_command_line_takes_them():
    def run(*arguments):
        command = [sys.executable, "-m", "secateur", *arguments, "--json"]
        return json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))

    assert run("solve", "test_payoffs.py:Late")["score"] == pytest.approx(1 / 3)
    assert run("match", "test_payoffs.py:Race(3)", "random", "random", "--games=6")["games"] == 6


class Race:
    """Step a square, or toss for three squares or none."""

    def __init__(self, players=2, teams=None):
        self.secateur_players, self.secateur_teams = players, teams
        self.places, self.turn, self.is_tossing = [0] * players, 0, False

    def to_move(self):
        return CHANCE if self.is_tossing else self.turn

    def moves(self):
        return [0, 3] if self.is_tossing else ["step", "toss"]

    def play(self, move):
        self.is_tossing = move == "toss"
        if not self.is_tossing:
            self.places[self.turn] += 1 if move == "step" else move
            self.turn = (self.turn + 1) % len(self.places)

    def outcome(self):
        return Outcome.win(self.places.index(max(self.places))) if max(self.places) > 5 else None

    def copy(self):
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), places=self.places.copy())
        return twin

    def key(self):
        return self.places, self.turn

    def secateur_board(self):
        return self.places


@pytest.mark.parametrize("rules", [(2, 0.5, False), (3, 0, True)])
def test_an_explanation_has_the_plain_value(rules):
    game = Web(0, *rules)
    value, payoffs = secateur.explain(game, depth=3).value, plain(game, 3)
    assert value == pytest.approx(payoffs if rules[2] else payoffs[max(game.to_move(), 0)])


def test_a_team_wins_together():
    for teams, score in ((0, 1, 0), 1.0), (None, -1.0):
        game = Race(3, teams)
        game.places[2] = 6
        assert solve(game).score == score
    assert "Player 2 has won" in secateur.picture(game).text


def test_rivals_are_chosen_and_pickled():
    game = Web(1, 3, 0, pays=True)
    scores = {
        rivals: pickle.loads(pickle.dumps(Engine(rivals=rivals))).search(game, depth=5).score
        for rivals in ("maxn", "paranoid")
    }
    assert scores["paranoid"] < scores["maxn"] == pytest.approx(solve(game).score)
    with pytest.raises(ValueError, match="best-reply"):
        Engine(rivals="kind")


@pytest.mark.parametrize("players", [2, 3])
def test_a_model_learns_and_its_records_name_every_seat(players):
    model = secateur.learn(Race(players), games=200)
    engine = Engine(model=model, depth=1, hash_mib=1)
    standing = match(Race(players), engine, "random", games=90, random_plies=0, records=True)
    assert standing.score > 0.5
    won = [record.players[record.outcome.winner] != "random" for record in standing.records]
    assert sum(won) == standing.wins
    record = standing.records[-1]
    assert len(secateur.review(record, depth=2, model=model).mistakes) == players


def test_a_person_takes_the_third_seat(monkeypatch, capsys):
    answers = iter(["step", "quit"])
    monkeypatch.setattr(builtins, "input", lambda _: next(answers))
    record = secateur.play(Race(3), side=2, time=0.01, seed=0)
    assert record.players == ["engine", "engine", "person"]
    assert "You play player 2" in capsys.readouterr().out


def test_pig_is_built_in(tmp_path):
    pig = secateur.game("pig:2")
    assert solve(pig).winning_chance == pytest.approx(6 / 7)
    pig.play("roll")
    pig = pickle.loads(pickle.dumps(pig))
    assert pig.to_move() == CHANCE and search(pig, depth=2).best_move is None
    assert solve(pig).score == pytest.approx(5 / 7)
    check(pig, positions=100)
    assert match(secateur.game("pig:20"), Engine(depth=3), "random", games=40).score > 0.5
    with pytest.raises(ValueError, match="split solve"):
        solve(pig, journal=tmp_path / "pig.journal")


def test_batches_take_them_and_journals_keep_them(executor, tmp_path):
    games = [Race(), ("pig:10", "roll"), Weighted(0, 3, pays=True), Late()]
    asks = [
        (secateur.solve_many, {"all_moves": True}),
        (secateur.solve_many, {"nodes": 3}),
        (secateur.search_many, {"depth": 2, "rivals": "maxn"}),
    ]
    for number, (many, options) in enumerate(asks):
        first, again = ([*many(games, executor, tmp_path / str(number), **options)] for _ in "ab")
        assert first == again and not any(each.error for each in first)


def test_outcomes_with_payoffs():
    outcome = Outcome.payoffs(each for each in (0, 2.5, -0.0))
    assert {outcome} == {pickle.loads(pickle.dumps(outcome)), eval(repr(outcome))}
    assert (outcome.winner, Outcome.payoffs([1, 1, 0]).winner, Outcome.win(2).winner) == (
        1,
        None,
        2,
    )
    assert pickle.loads(pickle.dumps(Outcome.win(2))) == Outcome.win(2) != Outcome.DRAW
    for bad in [], [math.nan], [0] * 17, "12", {0: 1, 1: 0}, {1, 2}, 3:
        with pytest.raises((TypeError, ValueError), match="finite numbers"):
            Outcome.payoffs(bad)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"to_move": lambda _: 2}, "secateur_players"),
        ({"to_move": lambda _: -1}, "secateur.CHANCE"),
        ({"outcome": lambda _: Outcome.win(2)}, "number of players is 2"),
        ({"outcome": lambda _: Outcome.payoffs([1, 2, 3])}, "number of players is 2"),
        ({"evaluate": lambda _: [1, 2, 3]}, "list of 2"),
        ({"evaluate": lambda _: math.inf}, "finite"),
        ({"secateur_weight": lambda *_: -1}, "weight -1"),
        ({"secateur_weight": lambda *_: "1/6"}, "secateur_weight"),
        ({"secateur_players": 17}, "1 to 16"),
        ({"secateur_players": 3, "secateur_teams": (0, 1)}, "secateur_teams"),
        ({"secateur_payoffs": (1, 0)}, "secateur_payoffs"),
        ({"secateur_payoffs": (0, 1)}, "from 0 to 1"),
    ],
)
def test_faults_are_named(parts, words):
    game = type("Faulty", (Weighted,), parts)(0, dice=0.5, plies=4)
    with pytest.raises((TypeError, ValueError), match=words):
        search(game, depth=2)
    with pytest.raises((TypeError, ValueError, secateur.Mistake), match=words):
        check(game, positions=100)
