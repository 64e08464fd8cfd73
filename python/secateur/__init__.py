"""Alpha-beta search that plays, solves and explains any turn-based game.

>>> import secateur
>>> secateur.alphabeta([[3, 5], [2, 9]])
3
>>> secateur.solve(secateur.game("tictactoe")).outcome
'draw'
"""

import atexit as _atexit

from . import _native
from ._book import Book
from ._check import Coverage, check
from ._cluster.chunks import Failure
from ._cluster.many import search_many, solve_many
from ._database import Database, Entry, Tally, database
from ._engine import Analysis, Engine, Line, search
from ._errors import Flaw, Mistake
from ._exercises import Comparison, Exercise, Variants, compare, generate
from ._explain import Explanation, Marks, explain
from ._games import Game, game
from ._learn import Learning, learn
from ._mark import MarkSheet, mark
from ._match import Standing, match
from ._model import Milestone, Model, Plot
from ._native import CHANCE, Outcome, Position, Stop, alphabeta, minimax
from ._open_spiel import from_open_spiel
from ._picture import Picture, picture
from ._play import play
from ._progress import Progress
from ._record import Record
from ._review import Judgement, Review, Worth, review
from ._solve import solve
from ._solver import MoveScore, Solution, Solver
from ._strategy import Proof, Strategy, strategy

__version__ = _native.VERSION

__all__ = [
    "CHANCE",
    "Analysis",
    "Book",
    "Comparison",
    "Coverage",
    "Database",
    "Engine",
    "Entry",
    "Exercise",
    "Explanation",
    "Failure",
    "Flaw",
    "Game",
    "Judgement",
    "Learning",
    "Line",
    "MarkSheet",
    "Marks",
    "Milestone",
    "Mistake",
    "Model",
    "MoveScore",
    "Outcome",
    "Picture",
    "Plot",
    "Position",
    "Progress",
    "Proof",
    "Record",
    "Review",
    "Solution",
    "Solver",
    "Standing",
    "Stop",
    "Strategy",
    "Tally",
    "Variants",
    "Worth",
    "alphabeta",
    "check",
    "compare",
    "database",
    "explain",
    "from_open_spiel",
    "game",
    "generate",
    "learn",
    "mark",
    "match",
    "minimax",
    "picture",
    "play",
    "review",
    "search",
    "search_many",
    "solve",
    "solve_many",
    "strategy",
]

_atexit.register(_native.end_searches)

# Pickles and tracebacks then name nothing private, so the modules may change.
for _name in __all__:
    if getattr(globals()[_name], "__module__", __name__) != __name__:
        globals()[_name].__module__ = __name__
