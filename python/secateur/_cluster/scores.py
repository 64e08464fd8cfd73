"""Scores as whole numbers: a margin is itself, and a win in `n` plies is `WIN - n`."""

import json
from dataclasses import dataclass

from .. import _native
from .._games import Game
from .._native import MAX_MARGIN
from .._searches import Fields


def known_of(game: Game, lower: int, upper: int) -> Fields:
    """The fields of a solution that its bounds decide."""
    fields: Fields = json.loads(_native.known(game, lower, upper))
    return fields


@dataclass(frozen=True)
class Way:
    """The way over one move, by which scores pass between a position and its child."""

    turns: bool
    """Whether the other player is to move after it."""

    def up(self, bounds: tuple[int, int]) -> tuple[int, int]:
        """The child's bounds, as its parent sees them."""
        lower, upper = (-bounds[1], -bounds[0]) if self.turns else bounds
        return _farther(lower), _farther(upper)

    def down(self, score: int) -> int:
        """The score of a child whose move gets `score`."""
        score += (score > MAX_MARGIN) - (score < -MAX_MARGIN)
        return -score if self.turns else score

    def target(self, target: int) -> int:
        """The child's target that decides the parent's: we reach ours if they miss theirs."""
        target += (target > MAX_MARGIN + 1) - (target < -MAX_MARGIN)
        return 1 - target if self.turns else target


def _farther(score: int) -> int:
    """The same result, a ply earlier in the game."""
    return score - (score > MAX_MARGIN + 1) + (score < -MAX_MARGIN - 1)
