"""Seeded random rules, and their true values by retrograde analysis. It uses no library code.

A state is `(room, side, lead)`. The two sides of a room are mirror images, and `lead` is what
player 0 has scored on the way. A value is a margin, or `WIN - n` for a plain win in `n` plies.
"""

import random
from collections import Counter
from functools import cache

WIN = 1_000_000
START = 0, 0, 0


def is_plain(value):
    return abs(value) > WIN // 2


def sign(value):
    return (value > 0) - (value < 0)


def points(value):
    return sign(value) if is_plain(value) else value


def win_in(value):
    return sign(value) * (WIN - abs(value)) if is_plain(value) else None


class Rules:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.endings = rng.choice(["plain", "margins", "margins", "both"])
        self.has_cycles, self.has_mirror = rng.random() < 0.7, rng.random() < 0.4
        self.has_gains = self.endings == "margins" and rng.random() < 0.5
        # The solver may need 10,000 plies to see a cycle that is not declared, so those are few.
        self.drawn_at = rng.choices([None, 2, 3], [1 if self.has_cycles else 4, 4, 4])[0]
        count, ends, extra_turns = rng.randint(2, 10), rng.randint(2, 4), rng.random() < 0.6
        self.movers = [rng.randrange(2) for _ in range(count + ends)]
        self.movers[count : count + 2] = 0, 1
        self.ends = {count + n: self._end(rng) for n in range(ends)}
        # No cycle leaves its stage, and only leaving it scores. So there are few states.
        stages = sorted(rng.randrange(3 if self.has_gains else 1) for _ in range(count))
        stages = [*(stages if self.has_cycles else range(count)), *[count] * ends]
        self.doors = []
        for room in range(count):
            least = stages[room] + (not self.has_cycles)
            onward = [to for to in range(count + ends) if stages[to] >= least]
            onward = [to for to in onward if extra_turns or self.movers[to] != self.movers[room]]
            weights = [1 if to in self.ends else 3 for to in onward]
            self.doors.append(
                [
                    (
                        to,
                        rng.randrange(2) * self.has_mirror,
                        rng.randint(-2, 2) * (self.has_gains and stages[to] > stages[room]),
                    )
                    for to in rng.choices(onward, weights, k=rng.choice([1, 2, 2, 3, 3]))
                ]
            )
        self.children = {}
        waiting = [START]
        while waiting:
            if (state := waiting.pop()) not in self.children:
                self.children[state] = self._children(state)
                waiting += self.children[state]
        self._values = cache(self._analyse)

    def _end(self, rng):
        is_margin = self.endings == "margins" or (self.endings == "both" and rng.random() < 0.5)
        return rng.randint(-3, 3) if is_margin else rng.choice([WIN, WIN, 0, -WIN, -WIN])

    def _children(self, state):
        room, side, lead = state
        doors = [] if room in self.ends else self.doors[room][:: -1 if side else 1]
        return [(to, side ^ flips, lead + gain) for to, flips, gain in doors]

    def mover(self, state):
        return self.movers[state[0]]

    def end(self, state):
        """The value of a finished game for player 0, or `None`."""
        room, _, lead = state
        return self.ends[room] + lead if room in self.ends else None

    def is_repetition(self, line):
        """Whether the last of these states draws the game."""
        return line.count(line[-1]) >= (self.drawn_at or 2)

    def value(self, line):
        """What the last of these states is worth to its mover."""
        end = self.end(line[-1])
        return max(self.worths(line)) if end is None else self.for_mover(line[-1], end)

    def worths(self, line):
        """The same, for each of its moves."""
        most = (self.drawn_at or 2) - 1
        values = self._values(frozenset(s for s, count in Counter(line).items() if count >= most))
        state = line[-1]
        return [self.for_mover(state, earlier(values[child])) for child in self.children[state]]

    def for_mover(self, state, value):
        return -value if self.mover(state) else value

    def _analyse(self, drawn):
        """Values for player 0, where endless play is a draw, and so is coming to any of `drawn`.

        Nobody needs a state twice to force a win, so later repetitions change nothing. Each round
        looks one ply farther back from the ends.
        """
        values, before = {state: self.end(state) or 0 for state in self.children}, None
        while values != before:
            before, values = values, dict(values)
            for state, children in self.children.items():
                if children and state not in drawn:
                    choose = min if self.mover(state) else max
                    values[state] = choose(earlier(before[child]) for child in children)
        return values

    def opening(self, rng):
        """The states of a random game's start, if possible one whose past changes a value."""
        if rng.random() < 0.25:
            return [START]
        lines = [self._walk(rng, rng.choice([1, 2, 4, 8, 16])) for _ in range(8)]
        return max(lines, key=lambda line: self.worths(line) != self.worths(line[-1:]))

    def _walk(self, rng, plies):
        line, may_end = [START], rng.random() < 0.1
        for _ in range(plies):
            onward = [to for to in self.children[line[-1]] if may_end or self.children[to]]
            if onward := [to for to in onward if not self.is_repetition([*line, to])]:
                line.append(rng.choice(onward))
        return line


def earlier(value):
    return value - sign(value) * is_plain(value)
