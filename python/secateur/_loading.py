"""The games that the command line can name besides the built-in ones."""

import ast
import importlib.util
import inspect
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from . import _native
from ._foreign import playable
from ._foreign.easy_ai import EasyAI
from ._games import RULES, Game
from ._open_spiel import from_open_spiel

# A path may hold colons too, as on Windows.
IN_FILE = re.compile(r"(?P<path>.+?\.py)(?::(?P<name>.*))?", re.IGNORECASE | re.DOTALL)
OURS = str(Path(__file__).parent)


class Refusal(Exception):
    """Why a name gives no game."""


def load(name: str) -> Game | None:
    """`None` for a name of another form. A user's exception is printed, and then named."""
    source, colon, rest = name.strip().partition(":")
    try:
        if source.lower() == "open_spiel":
            return _from_open_spiel(rest)
        found = IN_FILE.fullmatch(source + colon + rest)
        return found and _from_file(Path(found["path"]), found["name"] or "")
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        kind = f"{type(error).__name__}: " if print_traceback(error) else ""
        raise Refusal(f"{name}: {kind}{error}") from error


def print_traceback(error: BaseException) -> bool:
    """Prints it from where the user's code begins, and tells whether it came from there."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((OURS, "<frozen")):
        frames = frames.tb_next
    is_theirs = frames is not None or isinstance(error, SyntaxError)
    if is_theirs:
        traceback.print_exception(type(error), error, frames)
    return is_theirs


def _from_open_spiel(name: str) -> Game:
    if importlib.util.find_spec("pyspiel") is None:
        raise Refusal("OpenSpiel's games need the package open_spiel: pip install open_spiel")
    pyspiel = importlib.import_module("pyspiel")
    if (short := name.partition("(")[0]) not in pyspiel.registered_names():
        raise Refusal(f"OpenSpiel has no game `{short}`: write one as in open_spiel:hex")
    return from_open_spiel(pyspiel.load_game(name))


def _from_file(path: Path, wanted: str) -> Game:
    module = _run(path)
    name, call = _parsed(wanted)
    if not hasattr(module, name):
        games = [each for each, value in vars(module).items() if _is_game_class(value, module)]
        lack = f"{path} has no `{name}`" if name else f"{path} is only a file"
        raise Refusal(f"{lack}: name a game in it, as in {path}:{[*games, 'Class'][0]}")
    given = getattr(module, name)
    if call is not None or isinstance(given, type) or inspect.isroutine(given):
        given = _called(given, f"{path}:{name}", *call or ([], {}))
    game: Game = _native.copy(playable(given))
    return game


def _run(path: Path) -> ModuleType:
    """As `python FILE` would, but not as `__main__`."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    # A file that is named like a package in use must not take its place.
    module = ModuleType(path.stem + "_" * (path.stem in sys.modules))
    module.__file__ = str(path.resolve())
    sys.path.insert(0, str(path.resolve().parent))
    sys.modules[module.__name__], sys.argv = module, [str(path)]
    exec(compile(source, str(path), "exec"), vars(module))
    return module


def _parsed(wanted: str) -> tuple[str, tuple[list[Any], dict[Any, Any]] | None]:
    """A name, and the arguments in any brackets after it."""
    if "(" not in wanted:
        return wanted.strip(), None
    try:
        match ast.parse(wanted.strip(), mode="eval").body:
            case ast.Call(ast.Name(name), values, keywords):
                named = {each.arg: ast.literal_eval(each.value) for each in keywords}
                return name, ([*map(ast.literal_eval, values)], named)
    except (SyntaxError, ValueError):
        pass
    raise Refusal(f"cannot read `{wanted}`: write plain arguments, as in Nim(10, misere=True)")


def _called(make: Any, name: str, values: list[Any], named: dict[str, Any]) -> Any:
    signature = inspect.signature(make)
    if EasyAI.takes(make) and "players" in signature.parameters and not values:
        named = {"players": [sys.modules["easyAI"].Human_Player() for _ in range(2)]} | named
    try:
        signature.bind(*values, **named)
    except TypeError as error:
        raise Refusal(f"{name}: {error}; write the arguments as in '{name}(10)'") from error
    return make(*values, **named)


def _is_game_class(value: Any, module: ModuleType) -> bool:
    is_own_class = isinstance(value, type) and value.__module__ == module.__name__
    return is_own_class and any(hasattr(value, name) for name in RULES)
