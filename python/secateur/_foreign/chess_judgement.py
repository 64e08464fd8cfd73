"""A beginner's eye for a board of python-chess: material, the centre, and sound captures."""

from typing import Any

# By python-chess's numbers for the pieces, from the pawn's 1.
WORTH = (0, 100, 300, 320, 500, 900, 0)
PAWN, QUEEN = 1, 5
CENTRE, AROUND_CENTRE = 0x0000_0018_1800_0000, 0x0000_3C3C_3C3C_0000
LOSING_VARIANTS = ("suicide", "giveaway", "antichess")


def evaluate(board: Any) -> int:
    lead = _assets(board, board.turn) - _assets(board, not board.turn)
    return -lead if board.uci_variant in LOSING_VARIANTS else lead


def _assets(board: Any, colour: bool) -> int:
    own = board.occupied_co[colour]
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens)
    total = sum(WORTH[kind] * (own & squares).bit_count() for kind, squares in enumerate(kinds, 1))
    if hasattr(board, "pockets"):
        total += sum(WORTH[kind] * board.pockets[colour].count(kind) for kind in range(1, 6))
    light = own & (board.pawns | board.knights | board.bishops)
    return int(total + 10 * ((light & CENTRE).bit_count() + (light & AROUND_CENTRE).bit_count()))


def noisy_moves(board: Any) -> list[Any]:
    """Captures that lose nothing at once and promotions to a queen, the largest gain first."""
    gains = {}
    for move in board.generate_legal_captures():
        gain = WORTH[board.piece_type_at(move.to_square) or PAWN]
        if board.is_attacked_by(not board.turn, move.to_square):
            gain -= WORTH[board.piece_type_at(move.from_square)]
        if gain > -WORTH[PAWN]:
            gains[move] = gain
    last_ranks = 0xFF00_0000_0000_00FF
    for move in board.generate_legal_moves(board.pawns, last_ranks):
        if move.promotion == QUEEN:
            gains[move] = WORTH[QUEEN]
    return sorted(gains, key=gains.__getitem__, reverse=True)
