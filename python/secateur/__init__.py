"""Alpha-beta search that plays, solves and explains any two-player game.

>>> import secateur
>>> secateur.alphabeta([[3, 5], [2, 9]])
3
>>> secateur.solve(secateur.game("tictactoe")).outcome
'draw'
"""

import atexit as _atexit

from . import _native
from ._check import Coverage, Mistake, check
from ._engine import Analysis, Engine, Line, search
from ._exercises import Comparison, Exercise, compare, generate
from ._explain import Explanation, Verdict, explain
from ._games import Game, game
from ._match import Standing, match
from ._native import Outcome, Position, Stop, alphabeta, minimax
from ._open_spiel import from_open_spiel
from ._solver import MoveScore, Solution, Solver, solve

__version__ = _native.VERSION

__all__ = [
    "Analysis",
    "Comparison",
    "Coverage",
    "Engine",
    "Exercise",
    "Explanation",
    "Game",
    "Line",
    "Mistake",
    "MoveScore",
    "Outcome",
    "Position",
    "Solution",
    "Solver",
    "Standing",
    "Stop",
    "Verdict",
    "alphabeta",
    "check",
    "compare",
    "explain",
    "from_open_spiel",
    "game",
    "generate",
    "match",
    "minimax",
    "search",
    "solve",
]

_atexit.register(_native.end_searches)

# Pickles and tracebacks then name nothing private, so the modules may change.
for _name in __all__:
    if globals()[_name].__module__ != __name__:
        globals()[_name].__module__ = __name__
