"""A game that has been played."""

from dataclasses import dataclass, field
from typing import Any

from ._native import Outcome


@dataclass(frozen=True, kw_only=True)
class Record:
    """A game of a match, or one from `play`. `review` takes it."""

    game: Any = field(repr=False)
    """Where it started."""
    players: list[str]
    """The names of the players, from player 0 on."""
    moves: list[Any]
    """With those of chance."""
    opening: int = field(default=0, repr=False)
    """How many of the moves were chosen at random."""
    outcome: Outcome | None
    """`None` if it was left unfinished."""
    ending: str | None = field(default=None, repr=False)
    """In a match, why it ended, such as "by the rules" or "on time"."""
