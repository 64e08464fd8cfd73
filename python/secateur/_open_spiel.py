"""The games of OpenSpiel, which is needed only to make their states."""

from collections.abc import Callable
from typing import Any

from . import _open_spiel_boards as boards
from . import _open_spiel_pickles as pickles
from ._games import Game
from ._native import CHANCE, Outcome, Tensor

# In these games the text of a state and the player to move decide all that follows. Elsewhere the
# text may leave out a ko, a repetition or a count of moves, and a table would give wrong answers.
TOLD_BY_TEXT = frozenset(
    {"breakthrough", "clobber", "connect_four", "dots_and_boxes", "nim", "othello", "tic_tac_toe"}
)
# So it does in these, but journals and strategies know their positions without the key.
ALSO_KEYED = frozenset({"gomoku", "havannah", "hex", "mnk", "pentago", "y"})
# The second word of these games' text says whose turn it is, even when OpenSpiel no longer does.
SIDES = {"antichess": "bw", "chess": "bw", "crazyhouse": "bw", "shogi": "bw"}
CHANCE_PLAYER = -1


def from_open_spiel(
    state: Any,
    *,
    evaluate: Callable[[Any], Any] | None = None,
    key: Callable[[Any], Any] | None = None,
    scale: float | None = None,
) -> Game:
    """A game that starts from a copy of an OpenSpiel state. Its moves are OpenSpiel's actions.

    Args:
        state: A state, or a game for its initial state.
        evaluate: Estimates a state for the player to move, and a chance node for player 0. With
            more players it may give a number for each.
        key: Tells states apart, so that the searches can remember them. `str` does where the text
            holds all that matters, and is the default for a few such games.
        scale: Margins are the returns times this, rounded. It is needed only where a zero-sum
            game of two players without chance has fractions for returns.

    Raises:
        ValueError: If the game has hidden information or simultaneous moves, or does not list
            what chance can do.
    """
    if hasattr(state, "new_initial_state"):
        state = state.new_initial_state()
    if not hasattr(state, "get_game"):
        raise TypeError(f"from_open_spiel takes a state of OpenSpiel, not {state!r}")
    if scale is not None and not scale > 0:
        raise ValueError(f"scale must be above zero, not {scale}")
    game = state.get_game()
    name = game.get_type().short_name
    if reasons := _objections(game):
        raise ValueError(f"{name} cannot be searched: {'; '.join(reasons)}")
    if key is None and name in TOLD_BY_TEXT:
        key = str
    searchable = OpenSpiel(state.clone(), evaluate, key, scale)
    searchable.to_move()
    return searchable


def _objections(game: Any) -> list[str]:
    kind = game.get_type()
    faults = {
        "it does not list what chance can do": kind.chance_mode.name == "SAMPLED_STOCHASTIC",
        "it has hidden information": kind.information.name != "PERFECT_INFORMATION",
        "its players do not move in turns": kind.dynamics.name != "SEQUENTIAL",
    }
    return [reason for reason, applies in faults.items() if applies]


class OpenSpiel:
    """A state of OpenSpiel as a `Game`."""

    # OpenSpiel's own rules end its games, and we must not add one.
    never_repeats = True
    _secateur_open_spiel = True
    _start: str | None = None
    """The text from which the game began, unless it began as usual."""
    secateur_teams: tuple[int, ...] | None = None
    secateur_payoffs: tuple[float, float] | None = None
    _is_duel = True

    def __init__(
        self,
        state: Any,
        evaluate: Callable[[Any], Any] | None,
        key: Callable[[Any], Any] | None,
        scale: float | None,
    ) -> None:
        game = state.get_game()
        self.state = state
        self.variant = (str(game), scale, key, evaluate)
        self._evaluate, self._key, self._scale = evaluate, key, scale
        self._is_won_by_one = scale is None and game.max_utility() == 1
        if start := pickles.start_of(state):
            self._start = start
        if not boards.is_duel(game):
            self._is_duel = False
            # Other games overstep the range that they state.
            is_zero_sum = game.get_type().utility.name == "ZERO_SUM"
            ends = game.min_utility() * (scale or 1), game.max_utility() * (scale or 1)
            self.secateur_payoffs = ends if is_zero_sum else None
            if game.num_players() != 2 or not is_zero_sum:
                self.secateur_teams = tuple(range(game.num_players()))

    def to_move(self) -> int:
        player: int = self.state.current_player()
        if player >= 0:
            return player
        if player == CHANCE_PLAYER:
            return CHANCE
        if not self.state.is_terminal():
            raise ValueError(f"{self!r} cannot be searched: it is nobody's turn")
        return self._next_after_the_end()

    def _next_after_the_end(self) -> int:
        """A finished game is nobody's turn, and is scored for the last mover's opponent."""
        if self.secateur_teams is not None:
            return 0
        if (history := self.state.full_history()) and history[-1].player >= 0:
            return int(1 - history[-1].player)
        if sides := SIDES.get(self.state.get_game().get_type().short_name):
            return sides.index(str(self.state).split()[1])
        # Most games end with the winner's move.
        return int(self.state.player_return(0) > 0)

    def moves(self) -> list[int]:
        actions: list[int] = self.state.legal_actions()
        return actions

    def play(self, action: int) -> None:
        self.state.apply_action(action)

    def outcome(self) -> Outcome | None:
        if not self.state.is_terminal():
            return None
        lead = self.state.player_return(0)
        if self._is_won_by_one and abs(lead) == 1 and self.secateur_teams is None:
            return Outcome.win(int(lead < 0))
        if not self._is_duel:
            return Outcome.payoffs([each * (self._scale or 1) for each in self.state.returns()])
        if self._scale is None and lead != round(lead):
            raise ValueError(f"a game ends with a return of {lead}: give from_open_spiel a scale")
        return Outcome.margin(0, round(lead * (self._scale or 1)))

    def copy(self) -> "OpenSpiel":
        twin = object.__new__(OpenSpiel)
        twin.__dict__ = self.__dict__ | {"state": self.state.clone()}
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> "OpenSpiel":
        return self.copy()

    # A journal knows a position by this, so for an ordinary state it must stay as it is.
    def __getstate__(self) -> dict[str, Any]:
        state = pickles.faithful(self.state, self._start)
        held = self.__dict__ | {"state": state}
        if state is self.state:
            held.pop("_start", None)
        return held

    # The searches take an attribute that is `None` for a missing method.
    @property
    def evaluate(self) -> Callable[[], Any] | None:
        evaluate = self._evaluate
        return None if evaluate is None else lambda: evaluate(self.state)

    @property
    def key(self) -> Callable[[], Any] | None:
        key = self._key or (str if self.variant[0].partition("(")[0] in ALSO_KEYED else None)
        return None if key is None else lambda: key(self.state)

    @property
    def secateur_weight(self) -> Callable[[int], float] | None:
        """The searches ask the state itself, also in a game that denies its chance."""
        if self._is_duel:
            return None
        return lambda action: float(dict(self.state.chance_outcomes())[action])

    @property
    def secateur_board(self) -> Callable[[], list[list[int | str]]] | None:
        if not boards.is_drawn(self.state.get_game()):
            return None
        return lambda: boards.board_of(self.variant[0], self.state).rows(self.state)

    @property
    def _tensor(self) -> Callable[[], Tensor] | None:
        """What a model reads, also where there is nothing to draw."""
        if not boards.has_board(self.state.get_game()):
            return None
        return lambda: boards.board_of(self.variant[0], self.state).tensor

    @property
    def _secateur_name(self) -> str:
        return self.variant[0].removesuffix("()")

    def secateur_move_name(self, action: int) -> str:
        return str(self.state.action_to_string(self.state.current_player(), action))

    # A strategy must not trust `key`, so it goes by what is certain to tell states apart.
    def _identity(self) -> tuple[Any, ...]:
        is_told = self.state.get_game().get_type().short_name in TOLD_BY_TEXT
        past = None if is_told else self.state.serialize()
        return self.variant[0], str(self.state), self.to_move(), past

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OpenSpiel) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return str(self.state)

    def __repr__(self) -> str:
        return f"<{self.state.get_game()} after {self.state.history()}>"
