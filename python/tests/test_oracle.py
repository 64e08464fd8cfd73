"""Every search on random games with random hooks, against a retrograde analysis.

SECATEUR_ORACLE_GAMES=10000 runs more games, and SECATEUR_ORACLE_GAMES=700-701 one alone.
"""

import os
import random
from collections import Counter

import pytest
from random_games import RandomGame, design_of
from retrograde import START, WIN, earlier, is_plain, points, sign, win_in
from secateur import Engine, Solver, Stop, solve, solve_many, strategy
from test_split import Inline

OPEN = 20_000
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


def seeds(usually):
    return range(*map(int, os.environ.get("SECATEUR_ORACLE_GAMES", str(usually)).split("-")))


class Case:
    """A position of a random game, with its past."""

    def __init__(self, seed, line):
        self.rules, self.line = design_of(seed).rules, line
        *self.history, self.game = (RandomGame(seed, state) for state in line)
        self.value, self.worths = self.rules.value(line), self.rules.worths(line)

    @classmethod
    def at_random(cls, seed, rng):
        return cls(seed, design_of(seed).rules.opening(rng))

    def hold_solution(self, found, *, outcome_only=False, all_moves=False, best_line=True):
        is_whole = found.exact and not outcome_only
        hold_score(found, self.value, found.exact, is_whole)
        if found.best_move is None:
            assert not (found.exact and self.worths), "no best move"
        else:
            worth = self.worths[found.best_move]
            assert worth >= found.lower or found.lower == -OPEN or self.value < -OPEN, "best move"
            assert worth == self.value or not is_whole, "best move"
            assert sign(worth) == sign(self.value) or not found.exact, "best move"
        if all_moves:
            moves = sorted(each.move for each in found.moves)
            assert moves == [*range(len(self.worths))] or not found.exact, "moves"
            for each in found.moves:
                hold_score(each, self.worths[each.move], found.exact, is_whole)
        if best_line and is_whole:
            assert found.best_line[:1] == [found.best_move] * bool(self.worths), "line's start"
            self.hold_best_line(found.best_line)

    def hold_best_line(self, moves):
        rules, line = self.rules, list(self.line)
        for move in moves:
            assert not rules.is_repetition(line), "the line goes on after a draw"
            worths = rules.worths(line)
            assert worths[move] == max(worths), "a move of the line is not the best"
            line.append(rules.children[line[-1]][move])
        # A drawn line may stop once it has come round, without waiting for the third time.
        result = 0 if self.value == 0 and line[-1] in line[:-1] else self.result_of(line)
        assert result == self.value, "the line does not end as the score says"

    def result_of(self, line):
        """What a game that went on in this way gave our mover, or `None` if it is not over."""
        value = 0 if self.rules.is_repetition(line) else self.rules.end(line[-1])
        if value is None:
            return None
        for _ in line[len(self.line) :]:
            value = earlier(value)
        return self.rules.for_mover(self.line[-1], value)

    def hold_analysis(self, found):
        self.hold_claim(found, self.value)
        if not self.worths:
            assert found.best_move is None
            return
        if found.win_in and found.win_in > 0:
            self.hold_claim(found, self.worths[found.best_move])
        for each in found.lines or []:
            self.hold_claim(each, self.worths[each.best_move])
        if found.proved:
            assert found.score == points(self.value), "proved score"
            assert (found.win_in is None) == (self.value == 0), "proved win_in"
            assert found.win_in == win_in(self.value) or not is_plain(self.value), "proved win_in"
            assert self.worths[found.best_move] == self.value, "proved move"

    def hold_claim(self, found, value):
        """A win or a loss that the engine claims is real, though there may be a greater one."""
        if found.win_in:
            side, is_timed = sign(found.win_in), self.rules.endings == "plain"
            assert sign(found.score) == side
            least = WIN - abs(found.win_in) if is_timed else abs(found.score)
            assert side * value >= least, "a claim is false"


def hold_score(found, value, has_outcome, is_whole):
    # A plain win counts as 1, but lies above all margins.
    if not is_plain(value):
        assert found.lower <= value <= found.upper, "bounds"
    elif found.score is None:
        assert (found.upper if value > 0 else -found.lower) == OPEN, "bounds"
    assert found.outcome in (OUTCOMES[sign(value)], *[None] * (not has_outcome)), "outcome"
    assert found.score in (points(value), *[None] * (not is_whole)), "score"
    assert found.win_in in (win_in(value), *[None] * (not is_whole)), "win_in"


def wishes(rng):
    return {
        "outcome_only": rng.random() < 0.2,
        "all_moves": rng.random() < 0.5,
        "best_line": rng.random() < 0.8,
    }


def cut_short(rng):
    stop = Stop()
    stop.stop()
    return rng.choice([{"stop": stop}, *({"nodes": rng.randrange(2**n)} for n in range(2, 9))])


def try_solve(seed, rng, _):
    case, wanted = Case.at_random(seed, rng), wishes(rng)
    found = solve(case.game, history=case.history, hash_mib=rng.choice([1, 64]), **wanted)
    assert found.exact
    case.hold_solution(found, **wanted)


def try_kept_solver(seed, rng, _):
    solver = Solver(hash_mib=1)
    # Its table starts with another game's entries, under the same keys.
    solver.solve(RandomGame(seed + 1), nodes=100)
    for _ in range(6):
        case, wanted = Case.at_random(seed, rng), wishes(rng)
        limit = cut_short(rng) if rng.random() < 0.4 else {}
        found = solver.solve(case.game, history=case.history, **limit, **wanted)
        assert found.exact or limit
        case.hold_solution(found, **wanted)


def try_kept_engine(seed, rng, _):
    engine = Engine(hash_mib=1, lossy=rng.random() < 0.5, seed=rng.choice([None, seed]))
    engine.search(RandomGame(seed + 1), depth=3)
    for _ in range(5):
        case = Case.at_random(seed, rng)
        limit = {"depth": rng.choice([1, 2, 4, 8, 30]), "nodes": 1_000}
        limit |= cut_short(rng) if rng.random() < 0.3 else {}
        lines = rng.choice([None, None, 2, 3])
        case.hold_analysis(engine.search(case.game, history=case.history, lines=lines, **limit))


def try_split_solve(seed, rng, folder):
    case, wanted = Case.at_random(seed, rng), wishes(rng)
    options = {"history": case.history, "executor": Inline(), "hash_mib": 1, **wanted}
    journal = folder / f"{seed}.journal" if rng.random() < 0.15 else None
    # With tiny slices the tree of paths through a cycle is huge. Larger ones finish it.
    for slice_nodes, nodes in (
        (rng.choice([1, 2, 5, 20]), rng.choice([10, 300, 300])),
        (3_000, None),
    ):
        sizes = {"workers": rng.randint(1, 4), "slice_nodes": slice_nodes, "nodes": nodes}
        found = solve(case.game, journal=journal, **sizes, **options)
        case.hold_solution(found, **wanted)
        if found.exact:
            break
    assert found.exact
    if journal:
        case.hold_solution(solve(case.game, journal=journal, **options), **wanted)
        journal.unlink()


def try_batch(seed, rng, _):
    states, wanted = [*design_of(seed).rules.children], wishes(rng)
    cases = [Case(seed, [state]) for state in rng.choices(states, k=3)]
    results = solve_many([case.game for case in cases], Inline(), hash_mib=1, **wanted)
    for case, found in zip(cases, results, strict=True):
        assert found.error is None and found.exact
        case.hold_solution(found, **wanted)


def try_strategy(seed, rng, _):
    case, is_exact = Case(seed, [START]), rng.random() < 0.5
    rules, found = case.rules, strategy(case.game, exact=is_exact, hash_mib=1)
    assert found.win == (case.value != 0)
    assert found.player == rules.mover(START) ^ (case.value < 0)
    least = WIN - found.plies if found.plies else found.margin or int(found.win)
    assert least == abs(case.value) if is_exact else least <= abs(case.value), "claim"
    found.verify()
    for _ in range(3):
        line, moves = [START], []
        while (result := case.result_of(line)) is None:
            children = rules.children[line[-1]]
            is_ours = rules.mover(line[-1]) == found.player
            moves.append(found.move_after(moves) if is_ours else rng.randrange(len(children)))
            line.append(children[moves[-1]])
        result *= sign(case.value) or 1
        assert result >= (found.margin or found.win), "the strategy falls short"
        assert len(moves) <= (found.plies or len(moves)), "the strategy is late"


TRIALS = {
    try_solve: 100,
    try_kept_solver: 45,
    try_kept_engine: 60,
    try_split_solve: 50,
    try_batch: 15,
    try_strategy: 30,
}


@pytest.mark.parametrize("trial", TRIALS)
def test_random_games_agree_with_retrograde_analysis(trial, tmp_path):
    for seed in seeds(TRIALS[trial]):
        try:
            trial(seed, random.Random(f"{trial.__name__} {seed}"), tmp_path)
        except Exception as error:
            raise AssertionError(f"game {seed}: {design_of(seed)}") from error


def test_the_analysis_agrees_with_minimax_under_the_rule_itself():
    def minimax(rules, line):
        end = 0 if rules.is_repetition(line) else rules.end(line[-1])
        if end is not None:
            return end
        values = [earlier(minimax(rules, [*line, to])) for to in rules.children[line[-1]]]
        return min(values) if rules.mover(line[-1]) else max(values)

    kinds = Counter()
    for seed in range(300):
        rules = design_of(seed).rules
        if len(rules.children) <= (6 if rules.drawn_at == 3 else 9):
            line = rules.opening(random.Random(seed))
            worths = [earlier(minimax(rules, [*line, to])) for to in rules.children[line[-1]]]
            assert rules.worths(line) == [rules.for_mover(line[-1], each) for each in worths]
            kinds[rules.drawn_at, rules.worths(line) == rules.worths(line[-1:])] += 1
    assert len(kinds) == 6, "under each rule, some past must matter"
