"""Matches between two players."""

import copy
import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _arguments as arguments
from . import _native
from ._engine import Engine
from ._games import Game
from ._native import Position

MAX_GAMES = 1_000_000
# A game keeps all its positions, and looks through them for repetitions.
MAX_PLIES = 10_000

Player: TypeAlias = Engine | Literal["random"] | Callable[[Any], Any]
Choose: TypeAlias = Callable[[Any, list[Any]], Any]


@dataclass(frozen=True, kw_only=True, repr=False)
class Standing:
    """How a match ended, for the first player."""

    players: list[str]
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    """The share of the points, from 0 to 1."""
    elo: float
    """The difference in strength. It is infinite after a clean sweep."""
    elo_low: float
    elo_high: float
    """The ends of the 95% confidence interval."""
    pairs: list[int]
    """How many pairs of games gave 0, ½, 1, 1½ and 2 points."""
    forfeits: list[int]
    """How many games each player lost by an illegal move."""
    sprt: dict[str, Any] | None
    """The test's `llr`, its `bounds`, and its `verdict`: "H0", "H1" or `None`."""
    _words: str = field(compare=False)

    def __repr__(self) -> str:
        forfeits = f", forfeits {self.forfeits}" if any(self.forfeits) else ""
        return f"<Standing of {self.players[0]} against {self.players[1]}: {self._words}{forfeits}>"


def match(
    game: Game,
    first: Player,
    second: Player,
    *,
    games: int | None = None,
    random_plies: int = 4,
    max_plies: int = 2_000,
    sprt: tuple[float, float] | None = None,
    seed: int = 0,
) -> Standing:
    """Plays pairs of games from random openings, with the sides swapped within each pair.

    Args:
        game: Where the openings start.
        first: The player whose score is reported: an `Engine` with a limit, "random", or a function
            from a copy of the position to a move. An illegal move loses the game.
        second: Its opponent.
        games: How many to play, rounded up to pairs: 100, or up to 20,000 with `sprt`.
        random_plies: The length of the openings.
        max_plies: Call a game drawn after this many plies.
        sprt: Stop once it is clear which of these two differences in Elo is the true one.
        seed: Seeds the openings and the random player.
    """
    if sprt is not None and (not isinstance(sprt, tuple | list) or len(sprt) != 2):
        raise TypeError(f"sprt must be two differences in Elo, as (0, 20), not {sprt!r}")
    terms = {
        "games": arguments.whole_or_none("games", games, 1, MAX_GAMES),
        "random_plies": arguments.whole("random_plies", random_plies, most=255),
        "max_plies": arguments.whole("max_plies", max_plies, 1, MAX_PLIES),
        "sprt": None if sprt is None else tuple(map(float, sprt)),
        "seed": arguments.whole("seed", seed),
    }
    text, words = _native.play_match(game, _entrant(first), _entrant(second), terms)
    fields = json.loads(text)
    # JSON has null for an infinity.
    signs = {"elo": fields["score"] - 0.5, "elo_low": -1, "elo_high": 1}
    for name, sign in signs.items():
        if fields[name] is None:
            fields[name] = math.copysign(math.inf, sign)
    return Standing(**fields, _words=words)


def _entrant(player: Player) -> tuple[str, Callable[[], Choose] | None]:
    """The player's name, and what to call before each game."""
    if isinstance(player, Engine):
        settings = player.__getstate__()
        if settings["level"] == 10 and all(settings[n] is None for n in ("depth", "nodes", "time")):
            raise ValueError("an Engine in a match needs a depth, nodes, a time or a lower level")
        return repr(player), lambda: _searcher(copy.copy(player))
    if callable(player):
        return getattr(player, "__name__", type(player).__name__), lambda: _asker(player)
    if player == "random":
        return player, None
    raise TypeError(f'a player is an Engine, "random" or a function, not {player!r}')


def _searcher(engine: Engine) -> Choose:
    def choose(game: Game, history: list[Game]) -> Any:
        return engine.search(game, history=() if isinstance(game, Position) else history).best_move

    return choose


def _asker(player: Callable[[Any], Any]) -> Choose:
    def choose(game: Game, _: list[Game]) -> Any:
        move = player(game)
        return str(move) if isinstance(game, Position) else move

    return choose
