"""Matches between two players."""

import copy
import json
import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _arguments as arguments
from . import _native
from ._engine import Engine
from ._foreign import original, playable
from ._foreign.adapter import Adapter
from ._games import AnyGame, Game
from ._native import Position
from ._progress import Report, Reporter
from ._record import Record

MAX_GAMES = 1_000_000
# A game keeps all its positions, and looks through them for repetitions.
MAX_PLIES = 10_000

Player: TypeAlias = Engine | Literal["random"] | Callable[..., Any]
Choose: TypeAlias = Callable[[Any, list[Any], tuple[float, float] | None], Any]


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
    """How many games each player lost by an illegal move or on time."""
    sprt: dict[str, Any] | None
    """The test's `llr`, its `bounds`, and its `verdict`: "H0", "H1" or `None`."""
    records: list[Record] | None = field(default=None, compare=False)
    """The games, if asked for."""
    _words: str = field(compare=False)

    def __repr__(self) -> str:
        forfeits = f", forfeits {self.forfeits}" if any(self.forfeits) else ""
        return f"<Standing of {self.players[0]} against {self.players[1]}: {self._words}{forfeits}>"


def match(
    game: AnyGame,
    first: Player,
    second: Player,
    *,
    games: int | None = None,
    random_plies: int = 4,
    max_plies: int = 2_000,
    sprt: tuple[float, float] | None = None,
    seed: int = 0,
    clock: arguments.Clock | None = None,
    records: bool = False,
    progress: Report[Standing] = False,
) -> Standing:
    """Plays pairs of games from random openings, with the sides swapped within each pair.

    Both games of a pair have the same dice. With more players, one has a seat or a team, and the
    other has all the rest.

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
        clock: Each side's seconds for a game, or those and what each move adds. Whoever runs out
            loses. An `Engine` then needs no other limit.
        records: Keep the games, as `Standing.records`.
        progress: `True` to print it, or a function that is given the `Standing` after each pair.
    """
    if sprt is not None and (not isinstance(sprt, tuple | list) or len(sprt) != 2):
        raise TypeError(f"sprt must be two differences in Elo, as (0, 20), not {sprt!r}")
    terms = {
        "games": arguments.whole_or_none("games", games, 1, MAX_GAMES),
        "random_plies": arguments.whole("random_plies", random_plies, most=255),
        "max_plies": arguments.whole("max_plies", max_plies, 1, MAX_PLIES),
        "sprt": None if sprt is None else tuple(map(float, sprt)),
        "seed": arguments.whole("seed", seed),
        "clock": arguments.clock(clock),
    }
    one, other = (_entrant(player, clock is not None) for player in (first, second))
    start, kept = _native.copy(playable(game)), list[Record]()
    with closing(Reporter(progress)) as reporter:

        def on_pair(table: tuple[str, str], pair: list[Any]) -> None:
            # A match begins again if its game shows only late that it is no duel.
            del kept[json.loads(table[0])["games"] - len(pair) :]
            for seats, moves, opening, outcome, ending in pair if records else ():
                names = [(one, other)[entrant][0] for entrant in seats]
                given = original(_native.copy(start))
                played = {"moves": moves, "opening": opening, "outcome": outcome, "ending": ending}
                kept.append(Record(game=given, players=names, **played))
            reporter.tell(lambda: _standing(*table, kept.copy() if records else None))

        table = _native.play_match(start, one, other, terms, on_pair)
    return _standing(*table, kept if records else None)


def _standing(text: str, words: str, records: list[Record] | None) -> Standing:
    fields = json.loads(text)
    # JSON has null for an infinity.
    signs = {"elo": fields["score"] - 0.5, "elo_low": -1, "elo_high": 1}
    for name, sign in signs.items():
        if fields[name] is None:
            fields[name] = math.copysign(math.inf, sign)
    return Standing(**fields, records=records, _words=words)


def _entrant(player: Player, has_clock: bool) -> tuple[str, Callable[[], Choose] | None]:
    """The player's name, and what to call before each game."""
    if isinstance(player, Engine):
        settings = player.__getstate__()
        has_limit = any(settings[name] is not None for name in ("depth", "nodes", "time"))
        if settings["level"] == 10 and not has_limit and not has_clock:
            raise ValueError(
                "an Engine in a match needs a depth, nodes, a time or a lower level, or a clock"
            )
        return repr(player), lambda: _searcher(copy.copy(player))
    if callable(player):
        return getattr(player, "__name__", type(player).__name__), lambda: _asker(player)
    if player == "random":
        return player, None
    raise TypeError(f'a player is an Engine, "random" or a function, not {player!r}')


def _searcher(engine: Engine) -> Choose:
    def choose(game: Game, history: list[Game], clock: tuple[float, float] | None) -> Any:
        earlier = () if isinstance(game, Position) else history
        return engine.search(game, history=earlier, clock=clock).best_move

    return choose


def _asker(player: Callable[..., Any]) -> Choose:
    def choose(game: Game, *_: Any) -> Any:
        move = game.ask(player) if isinstance(game, Adapter) else player(game)
        return str(move) if isinstance(game, Position) else move

    return choose
