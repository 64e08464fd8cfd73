"""A batch's use of its journal."""

import math
from collections.abc import Callable
from typing import Any

from .. import _native
from .._engine import Analysis
from .._games import Game, line_named
from .._searches import Fields, convert_moves
from .._solver import Solution
from .chunks import Failure, Item
from .journal import Journal, fingerprint


class Ledger:
    """Has an entry for each position that was handed out, and the answer once that is in.

    The input is read only once, so a journal turns out to be another job's only at the first
    position that differs. Nothing is written before the last of its entries has matched.
    """

    def __init__(self, journal: Journal, result_of: Callable[[Game, Fields], Any]) -> None:
        self._journal, self._result_of = journal, result_of
        self._length, self._matched = journal.length(), 0
        self._questions: dict[int, Any] = {}
        self._unwritten: list[tuple[int, Any, Fields | None]] = []

    def look_up(self, item: Item) -> Any:
        """The result from an earlier run, or `None`. Items must come in their order."""
        question, answer = _question(item), None
        if item.number < self._length:
            theirs, answer = self._journal.entry(item.number)
            if answer is not None and "error" in answer:
                # It is tried again, and may have been corrected.
                theirs, answer = question, None
            if theirs != question:
                difference = f"its position {item.number + 1} is {theirs}, not {question}"
                raise self._journal.of_another_job(difference)
            self._matched += 1
        else:
            self._unwritten.append((item.number, question, None))
        if answer is None:
            self._questions[item.number] = question
            return None
        game = item.game()
        return self._result_of(game, convert_moves(answer, lambda line: line_named(game, line)))

    def note(self, item: Item, result: Solution | Analysis | Failure) -> None:
        self._unwritten.append(
            (item.number, self._questions.pop(item.number), _answer(item, result))
        )

    def has_matched(self) -> bool:
        return self._matched == self._length

    def write(self) -> None:
        if self.has_matched():
            self._journal.write(self._unwritten)
            self._unwritten.clear()


def _question(item: Item) -> list[str]:
    return [item.given[0], item.given[1].strip()] if item.is_text() else fingerprint(item.given)


def _answer(item: Item, result: Solution | Analysis | Failure) -> Fields:
    """As the command line's JSON."""

    def fields_of(part: Any) -> Fields:
        fields = dict(vars(part))
        for name in "score", "lower", "upper":
            if fields.get(name) in (math.inf, -math.inf):
                fields[name] = str(fields[name])
        for name in "moves", "lines":
            if fields.get(name):
                fields[name] = [fields_of(each) for each in fields[name]]
        return fields

    if isinstance(result, Failure):
        return {"position": result.position, "error": repr(result.error)}
    if result.position is not None:
        return fields_of(result)
    return convert_moves(
        fields_of(result), lambda line: [_native.move_name(item.given, move) for move in line]
    )
