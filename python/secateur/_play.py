"""Playing against the engine."""

import json
from datetime import timedelta

from . import _arguments as arguments
from . import _native
from ._database import Database, admit, native_database
from ._foreign import origin_of, original, playable
from ._games import AnyGame
from ._model import Model, native_of
from ._record import Record
from ._searches import Resources


def play(
    game: AnyGame,
    *,
    side: int | str | None = None,
    level: int | None = None,
    time: float | timedelta = 1.0,
    seed: int | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    model: Model | None = None,
    database: Database | None = None,
) -> Record:
    """Plays against you, through `print` and `input`, in a terminal or a notebook.

    Type a move, or one of: hint, undo, moves, board, level N, swap, new, help, quit.

    Args:
        game: Where to start. It is left as it is.
        side: Yours: its number, its name, "both" or "none". By default the side to move.
        level: The engine's strength, from 1 to 10. By default 5, or with a database 10.
        time: The most seconds that it thinks about a move or a hint.
        seed: Fixes its random choices.
        threads: How many threads search a built-in game.
        hash_mib: The most memory for remembering positions.
        model: What the engine and the hints judge positions by, from `learn`.
        database: What they look positions up in.

    Returns:
        The game as you left it.
    """
    now, resources = _native.copy(playable(game)), Resources(threads, hash_mib)
    resources.admit(now)
    if level is None:
        level = 5 if database is None else 10
    if side is not None and not isinstance(side, str):
        seat = arguments.whole("side", side)
        side = ("first", "second")[seat] if seat < 2 else f"player {seat}"
    terms = {
        "side": side,
        "level": arguments.whole("level", level, most=arguments.U32),
        "time": arguments.seconds(1.0 if time is None else time),
        "seed": _native.new_seed() if seed is None else arguments.whole("seed", seed),
        "threads": resources.threads,
        "hash_mib": resources.hash_mib,
        "model": native_of(model),
        "database": native_database(database),
    }
    admit(database, now)
    (text, numbered), people, outcome = _native.play(*origin_of(now), terms)
    moves = json.loads(text) if numbered is None else numbered
    players = ["person" if is_person else "engine" for is_person in people]
    return Record(game=original(now), players=players, moves=moves, outcome=outcome)
