"""The random rules of `retrograde` as games, each with a random choice of true hooks."""

import copy
import random
from functools import lru_cache

from retrograde import START, Rules, is_plain, points
from secateur import Outcome

KEYS = {
    "small": lambda number: number,
    "negative": lambda number: -1 - number,
    "huge": lambda number: number << 64,
    "huger": lambda number: (number << 130) + 1,
    "tuple": lambda number: divmod(number - 4, 2),
    "string": str,
}


class Design:
    """Rules, and how their game is written."""

    def __init__(self, seed):
        rules = self.rules = Rules(seed)
        rng = random.Random(f"hooks {seed}")
        self.key = KEYS[rng.choice([*KEYS, *["small"] * 5])]
        self.play = rng.choice(["immutable", "undo", "copy", "deepcopy"])
        self.never_repeats = not rules.has_cycles and rng.random() < 0.5
        self.max_margin = None
        if rules.endings == "margins" and rng.random() < 0.7:
            widest = max(abs(rules.end(state) or 0) for state in rules.children)
            self.max_margin = max(widest, 1) + rng.choice([0, 0, 5])
        hooks = self.hooks = {self.play}
        hooks |= {name for name in ("rank", "evaluate", "score_bounds") if rng.random() < 0.4}
        self.key_hides_side = False
        if rules.has_cycles or rng.random() < 0.8:
            hooks.add("key")
            if self.max_margin and rules.has_gains and rng.random() < 0.8:
                hooks.add("banked")
            if rules.has_mirror and rng.random() < 0.7:
                hooks.add("secateur_symmetric_key")
            elif self.never_repeats:
                self.key_hides_side = True
        self.drawn_at = rules.drawn_at if "key" in hooks and not self.never_repeats else None
        self.estimates = [rng.randint(-9, 9) for _ in rules.movers]
        self.slacks = {state: rng.choices([0, 0, 1, 2, None], k=2) for state in rules.children}
        if rules.has_mirror and rng.random() < 0.6:
            hooks |= {"secateur_board", "secateur_counters"}
        self._numbers = {}
        # Numbered now, so that they do not depend on the order of a search.
        for state in rules.children:
            self.key_of(state, with_side=True), self.key_of(state, with_side=False)

    def key_of(self, state, *, with_side):
        """The numbers start from zero for each player, so the two share keys."""
        room, side, lead = state
        told = room, side * with_side, 0 if "banked" in self.hooks else lead
        numbers = self._numbers.setdefault((self.rules.mover(state), with_side), {})
        return self.key(numbers.setdefault(told, len(numbers)))

    def bounds(self, state):
        value = self.rules.value([state])
        lower = None if is_plain(value) and value < 0 else points(value)
        upper = None if is_plain(value) and value > 0 else points(value)
        if self.rules.has_cycles and self.rules.drawn_at is None:
            # Without a declared rule they must hold after any past, and a past can only draw.
            lower, upper = lower and min(lower, 0), upper and max(upper, 0)
        below, above = self.slacks[state]
        return (
            None if None in (lower, below) else lower - below,
            None if None in (upper, above) else upper + above,
        )

    def __repr__(self):
        rules = self.rules
        return (
            f"hooks {sorted(self.hooks)}, key {self.key(5)!r}, max_margin {self.max_margin}, "
            f"never_repeats {self.never_repeats}, drawn at {rules.drawn_at}, "
            f"movers {rules.movers}, doors {rules.doors}, ends {rules.ends}"
        )


design_of = lru_cache(64)(Design)


def hook(method):
    """A method that only some games have. The searches take `None` for a missing one."""
    return property(
        lambda game: method.__get__(game) if method.__name__ in game.design.hooks else None
    )


class RandomGame:
    def __init__(self, seed, state=START):
        self.variant, self.state, self.undone = seed, state, []

    design = property(lambda self: design_of(self.variant))
    rules = property(lambda self: self.design.rules)
    max_margin = property(lambda self: self.design.max_margin)
    never_repeats = property(lambda self: self.design.never_repeats)
    drawn_at_occurrence = property(lambda self: self.design.drawn_at)

    secateur_symmetries, secateur_whole_board = "left_right", True

    def to_move(self):
        return self.rules.mover(self.state)

    def moves(self):
        return range(len(self.rules.children[self.state]))

    def play(self, move):
        state = self.rules.children[self.state][move]
        if self.design.play == "immutable":
            return RandomGame(self.variant, state)
        if self.design.play == "undo":
            self.undone.append(self.state)
        self.state = state
        return None

    def outcome(self):
        end = self.rules.end(self.state)
        if end is None:
            return None
        return Outcome.win(int(end < 0)) if is_plain(end) else Outcome.margin(0, end)

    @hook
    def undo(self, _):
        self.state = self.undone.pop()

    @hook
    def copy(self):
        return copy.copy(self)

    @hook
    def key(self):
        return self.design.key_of(self.state, with_side=not self.design.key_hides_side)

    @hook
    def secateur_symmetric_key(self):
        return self.design.key_of(self.state, with_side=False)

    @hook
    def secateur_board(self):
        room, side, _ = self.state
        return [[f"r{room}", ""][:: -1 if side else 1]]

    @hook
    def secateur_counters(self):
        return {"lead": self.state[2]}

    @hook
    def banked(self):
        return self.rules.for_mover(self.state, self.state[2])

    @hook
    def score_bounds(self):
        return self.design.bounds(self.state)

    @hook
    def evaluate(self):
        return self.design.estimates[self.state[0]]

    @hook
    def rank(self, move):
        return self.design.estimates[self.rules.children[self.state][move][0]]

    def __eq__(self, other):
        return (self.variant, self.state) == (other.variant, other.state)

    def __hash__(self):
        return hash(self.state)

    def __repr__(self):
        return f"RandomGame({self.variant}, {self.state})"
