"""What the adapters have in common."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TypeVar

from .._games import Game

Same = TypeVar("Same", bound="Adapter")


class Adapter(Game):
    """Another package's position as a `Game`. It shares nothing that play changes with it.

    The searches take an attribute that is `None` for a missing method.
    """

    def original(self) -> Any:
        """The position as that package has it, for the caller to keep."""
        raise NotImplementedError

    def ask(self, player: Callable[..., Any]) -> Any:
        """Calls a player as that package does."""
        return player(self.original())

    def past(self) -> list[Game]:
        return []

    def origin(self) -> tuple[Game, list[Any]]:
        return self, []

    def changed(self: Same, **attributes: Any) -> Same:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | attributes
        return twin


def has_methods(given: Any, *names: str) -> bool:
    return all(callable(getattr(given, name, None)) for name in names)


def printed(show: Callable[[], object]) -> str:
    with redirect_stdout(io.StringIO()) as text:
        show()
    return text.getvalue().strip("\n")
