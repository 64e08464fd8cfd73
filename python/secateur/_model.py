"""What learning gives."""

import hashlib
import os
from dataclasses import dataclass
from typing import Any

from . import _native


@dataclass(frozen=True, kw_only=True)
class Milestone:
    """One point of a model's curve: a match against the best model before it."""

    games: int
    """How many games of self-play had been learned from."""
    seconds: float
    elo: int
    """The lead over a model that knows nothing, summed over the matches. Such sums flatter."""
    score: float
    """The share of the match's points, from 0 to 1."""


@dataclass(frozen=True)
class Plot:
    """A model's strength as it learned. A notebook draws it, and `str` gives the SVG."""

    svg: str

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<Plot of a model's curve>"

    def _repr_svg_(self) -> str:
        return self.svg


class Model:
    """A learned evaluation of one game, from `learn` or `Model.open`.

    Its estimates are leads in Elo for the side to move: 0 is level, and 400 is odds of ten to one.
    Two models are equal if they have the same weights.
    """

    _native: _native.Model

    def __init__(self) -> None:
        raise TypeError("a Model comes from secateur.learn or Model.open")

    @staticmethod
    def open(path: str | os.PathLike[str]) -> "Model":
        """Reads a model's file.

        Raises:
            ValueError: If the file is no model, is damaged or comes from a newer release.
        """
        return held(_native.Model.open(os.fspath(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes its file, whole or not at all."""
        self._native.save(os.fspath(path))

    @property
    def game(self) -> str:
        """The name of the game that it is for."""
        return self._native.game()

    @property
    def curve(self) -> list[Milestone]:
        """How it grew stronger, oldest first."""
        return [
            Milestone(games=games, seconds=seconds, elo=elo, score=score)
            for games, seconds, elo, score in self._native.curve()
        ]

    def plot(self) -> Plot:
        """Its curve as a picture."""
        return Plot(self._native.plot())

    def _repr_svg_(self) -> str:
        return self._native.plot()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._native == other._native

    def __hash__(self) -> int:
        return hash(Model)

    # A pickle holds the model's file, which every later release reads.
    def __getstate__(self) -> bytes:
        return self._native.to_bytes()

    def __setstate__(self, contents: bytes) -> None:
        self._native = _native.Model(contents)

    def __repr__(self) -> str:
        games = max((each.games for each in self.curve), default=0)
        return f"<Model of {self.game} from {games:,} games>"


def held(native: _native.Model) -> Model:
    model = object.__new__(Model)
    model._native = native
    return model


def native_of(model: Any, name: str = "model") -> _native.Model | None:
    if model is None:
        return None
    if not isinstance(model, Model):
        remedy = ": read it with Model.open" if isinstance(model, str | os.PathLike) else ""
        raise TypeError(f"{name} must be a secateur.Model, not {model!r}{remedy}")
    return model._native


def digest(model: Model) -> str:
    return hashlib.sha256(model.__getstate__()).hexdigest()[:16]
