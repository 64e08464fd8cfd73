"""Faults that a line of play shows."""

from typing import Any


class Shown(Exception):
    message: str
    moves: list[Any]

    def __init__(self, text: str, message: str, moves: list[Any]) -> None:
        super().__init__(text, message, moves)
        self.message = message
        self.moves = moves

    def __str__(self) -> str:
        return str(self.args[0])


class Mistake(Shown):
    """A mistake in a game. `message` says what it is, and `moves` lead to it."""


class Flaw(Shown):
    """Why a strategy does not prove its claim. `message` says how it fails after its `moves`."""
