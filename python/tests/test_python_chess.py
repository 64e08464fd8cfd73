"""python-chess's boards, against a plain search over their legal moves."""

import random

import chess
import chess.variant
import pytest
import secateur
from secateur import search, solve

MATE_IN_TWO = "k7/8/2K5/8/8/8/8/1R6 w - - {} 80"


def wins_within(board, plies, side):
    if board.is_game_over() or plies == 0:
        return board.is_game_over() and board.outcome().winner == side

    def wins_after(move):
        board.push(move)
        wins = wins_within(board, plies - 1, side)
        board.pop()
        return wins

    return (any if board.turn == side else all)(map(wins_after, list(board.legal_moves)))


def played(board, moves):
    for move in moves.split():
        board.push_san(move)
    return board


def test_a_mate_is_one_by_its_own_test():
    board = chess.Board(MATE_IN_TWO.format(0))
    assert wins_within(board, 3, chess.WHITE) and not wins_within(board, 1, chess.WHITE)
    solution, analysis = solve(board), search(board, depth=4)
    assert solution.win_in == analysis.win_in == 3 and board == chess.Board(MATE_IN_TWO.format(0))
    for line in solution.best_line, analysis.line:
        ended = board.copy()
        for move in line:
            assert move in ended.legal_moves
            ended.push(move)
        assert ended.is_checkmate()


STARTS = [kind() for kind in chess.variant.VARIANTS if kind.uci_variant != "racingkings"]
STARTS += [chess.variant.RacingKingsBoard("8/8/k6K/8/8/8/1n4N1/8 w - - 0 1")]
STARTS += [chess.Board.from_chess960_pos(7)]


@pytest.mark.parametrize("start", STARTS, ids=lambda board: board.uci_variant)
def test_the_ends_of_random_games_of_each_variant(start):
    for seed in range(100):
        board, rng = start.copy(), random.Random(seed)
        while not board.is_game_over() and board.ply() < 90:
            board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over() and board.outcome().winner is not None:
            break
    winner = board.outcome().winner
    for plies in 1, 2:
        board.pop()
        stack, found = board.move_stack.copy(), search(board, depth=plies, lossy=False)
        is_won = found.win_in is not None and 0 < found.win_in <= plies
        is_lost = found.win_in is not None and -plies <= found.win_in < 0
        assert (is_won if board.turn == winner else is_lost) == wins_within(board, plies, winner)
        assert found.best_move in board.legal_moves and board.move_stack == stack


def test_the_move_stack_counts_for_repetition():
    board = played(chess.Board("6k1/8/8/8/8/8/q7/4NK2 b - -"), "Kh8 Nf3 Kg8 Ne1 Kh8 Nf3 Kg8")
    found = search(board, depth=2)
    assert (found.best_move.uci(), found.score) == ("f3e1", 0)
    assert next(secateur.search_many([board], depth=2)).score == 0
    assert search(board.copy(stack=False), depth=2).score < -300
    assert played(board, "Ne1").is_repetition(3)
    assert search(board, depth=1).best_move in board.legal_moves
    played(board, "Kh8 Nf3 Kg8 Ne1 " * 2)
    assert board.is_fivefold_repetition() and solve(board).outcome == "draw"


def test_fifty_moves_draw_unless_the_claim_has_been_let_pass():
    solver, clocks = secateur.Solver(), (97, 98, 100, 147, 148)
    found = [solver.solve(chess.Board(MATE_IN_TWO.format(clock))).outcome for clock in clocks]
    assert found == ["win", "draw", "win", "win", "draw"]
    assert search(chess.variant.CrazyhouseBoard(MATE_IN_TWO.format(99)), depth=4).win_in == 3


def test_a_subclass_with_rules_of_its_own_has_no_key():
    class Short(chess.Board):
        def is_variant_draw(self):
            return self.fullmove_number > 80

    assert solve(Short(MATE_IN_TWO.format(0))).outcome == "draw"
    assert secateur.check(Short(MATE_IN_TWO.format(0)), positions=20).shared_keys == 0


def test_everything_takes_it(executor):
    board = played(chess.Board(), "f3 e5 g4")
    mate = chess.Move.from_uci("d8h4")
    assert [each.best_move for each in secateur.solve_many([board], executor)] == [mate]
    assert secateur.strategy(board).move_after() == mate
    assert secateur.explain(board, depth=1).best_move == "d8h4"
    review = secateur.review(board, [mate], nodes=300)
    assert [each.played.move for each in review.moves] == [*board.move_stack, mate]
    assert review.moves[2].blunder
    secateur.check(chess.Board(MATE_IN_TWO.format(90)), positions=20)

    def first(given):
        assert given.move_stack[:3] == board.move_stack
        return next(iter(given.legal_moves))

    options = {"games": 2, "random_plies": 0, "max_plies": 4}
    assert secateur.match(board, secateur.Engine(depth=1), first, **options).wins == 1
