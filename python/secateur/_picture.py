"""A position for the eye."""

import json
import math
import re
from dataclasses import dataclass
from html import escape
from typing import Any

from . import _native
from ._foreign import playable
from ._games import AnyGame

CELL, MARGIN, LINE = 40, 24, 20
PAPER, WOOD, INK = "#ffffff", "#e8cf9c", "#222222"
# For each owner, the colours of a piece and of its symbol.
SIDES = {0: ("#fafafa", INK), 1: ("#30343c", "#fafafa")}
NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True, repr=False)
class Picture:
    """A position as text, which in a notebook draws itself if its game has a board."""

    text: str
    svg: str | None

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.svg


def picture(game: AnyGame) -> Picture:
    """Draws a position, by its game's board if it has one."""
    text, board = _native.picture(playable(game))
    state = text.rpartition("\n")[2]
    return Picture(text, None if board is None else _svg(state, **json.loads(board)))


def _svg(
    state: str, rows: list[Any], columns: list[str], hexagonal: bool, counters: list[Any]
) -> str:
    shift, step = (CELL / 2, CELL * math.sqrt(3) / 2) if hexagonal else (0, CELL)
    left, top, parts = MARGIN + CELL / 2, MARGIN + CELL * 0.6, []
    parts += [_text(left + CELL * at, MARGIN / 2, name) for at, name in enumerate(columns)]
    for row, (number, cells) in enumerate(rows):
        x, y = left + shift * row, top + step * row
        parts.append(_text(x - (CELL + MARGIN) / 2, y, str(number)))
        for at, (symbol, owner) in enumerate(cells):
            parts.append(_cell(x + CELL * at, y, symbol, owner, hexagonal))
    lines = [*(f"{name}: {value}" for name, value in counters), state]
    bottom = top + step * (len(rows) - 1) + CELL
    for at, line in enumerate(lines):
        parts.append(_text(MARGIN, bottom + LINE * at, line, size=14, anchor="start"))
    across = max(CELL * len(columns) + shift * (len(rows) - 1), 9 * max(map(len, lines)))
    width, height = round(across + 2 * MARGIN), round(bottom + LINE * len(lines))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">'
        f'<rect width="100%" height="100%" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )


def _cell(x: float, y: float, symbol: str, owner: int | None, hexagonal: bool) -> str:
    if symbol == " ":
        return ""
    sides = 6 if hexagonal else 4
    reach = CELL / 2 / math.cos(math.pi / sides)
    angles = (math.pi * (2 * corner + 1) / sides for corner in range(sides))
    points = " ".join(
        f"{x + reach * math.cos(a):.1f},{y + reach * math.sin(a):.1f}" for a in angles
    )
    drawn, ink = f'<polygon points="{points}" fill="{WOOD}" stroke="{INK}"/>', INK
    if owner is not None:
        fill, ink = SIDES[owner]
        drawn += f'<circle cx="{x:g}" cy="{y:g}" r="{CELL * 0.4:g}" fill="{fill}" stroke="{INK}"/>'
    return drawn + (symbol and _text(x, y, symbol, min(18, 48 // len(symbol)), ink))


def _text(
    x: float, y: float, text: str, size: int = 12, ink: str = INK, anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" dy="0.35em" font-size="{size}" fill="{ink}" '
        f'text-anchor="{anchor}">{escape(NOT_IN_XML.sub("?", text))}</text>'
    )
