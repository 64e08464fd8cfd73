"""Testing a game for mistakes."""

import json
import re
from dataclasses import dataclass

from . import _arguments as arguments
from . import _native
from ._errors import Mistake
from ._foreign import playable
from ._games import AnyGame, Game

SYMMETRY = re.compile(r"(?:(?<=symmetry )|(?<=under ))([A-Z_]{8,})(\.swapping_sides\(\))?")
SWAPPING = " swapping_sides"


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """What a check that found nothing has looked at."""

    games: int
    positions: int
    shared_keys: int
    """The pairs of positions that were compared for sharing a key."""
    solved: int
    """The positions that were solved to test the game's bounds."""
    images: int = 0
    """The positions that were compared with their image under a symmetry of the board."""


def check(
    game: AnyGame, *, positions: int | None = None, longest_game: int = 2_000, seed: int = 0
) -> Coverage:
    """Tests a game's moves, copy, undo, key, evaluation, board and other hooks by random play.

    Args:
        game: Where the random games start.
        positions: Play whole games until they hold this many positions: 10,000, or 200 in a game
            with `score_bounds`, where each takes a search.
        longest_game: A game of more plies than this counts as endless.
        seed: Chooses the random games.

    Raises:
        Mistake: The first one found, with the shortest list of moves that shows it.
    """
    game = playable(game)
    if positions is None:
        positions = 200 if callable(getattr(game, "score_bounds", None)) else 10_000
    found, mistake = _native.check(
        game,
        arguments.whole("positions", positions, 1, _native.MAX_POSITIONS),
        arguments.whole("longest_game", longest_game, 1, _native.MAX_POSITIONS),
        arguments.whole("seed", seed),
    )
    text, numbered = found
    fields = json.loads(text)
    if mistake is None:
        return Coverage(**fields)
    moves = fields["moves"] if numbered is None else [numbered[move] for move in fields["moves"]]
    raise Mistake(_in_python(mistake, game), _in_python(fields["message"], game), moves)


def _in_python(words: str, game: Game) -> str:
    """The checker speaks of the methods of the Rust trait."""
    undoes = callable(getattr(game, "undo", None))
    words = re.sub(r"`(noisy_moves|threatened|plies_left)`", r"`secateur_\1`", words)
    words = words.replace("`chance_weight`", "`secateur_weight`")
    words = re.sub(r"`(chance|seat)_to_move`", "`to_move`", words)
    words = words.replace("`seat_payoff`", "`outcome`").replace("`seat_estimate`", "`evaluate`")
    words = words.replace("`layout`", "`secateur_board`")
    words = SYMMETRY.sub(lambda name: '"' + name[1].lower() + SWAPPING * bool(name[2]) + '"', words)
    if "`with_move`" in words and not undoes:
        words += ": a copy shares state with its original"
    words = words.replace("`with_move` and `play`", "two plays").replace("a clone", "a copy")
    words = words.replace("`probe`", "`score_bounds`")
    return words.replace("`with_move`", "`play` and `undo`" if undoes else "`play`")
