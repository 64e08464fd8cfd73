// Draws any game from its board.

import { useState } from "preact/hooks";
import type { Board, Label } from "../rust";
import { arrows, type DrawingProps } from "./board";
import type { Clicks } from "./useClicks";

/** How far apart rows of hexagons lie, and how high one is, when it is 1 wide. */
const [HEXAGON_PITCH, HEXAGON_HEIGHT] = [Math.sqrt(3) / 2, 2 / Math.sqrt(3)];
/** The room for coordinates, in cells. */
const MARGIN = 0.55;
/** The symbol of a cell that is no part of the board. */
const HOLE = " ";

type Sides = DrawingProps["sides"];

export function Grid({ board, sides, open, hint, clicks }: DrawingProps & { clicks: Clicks }) {
  const { rows, columns, hexagonal, numberedFromTop, pieces, now, before } = board;
  const [pitch, height, shift] = hexagonal ? [HEXAGON_PITCH, HEXAGON_HEIGHT, 0.5] : [1, 1, 0];
  const [last, top] = [rows.length - 1, numberedFromTop ? MARGIN : 0];
  const centre = (row: number, column: number) => ({
    "--x": MARGIN + 0.5 + column + row * shift,
    "--y": top + height / 2 + row * pitch,
  });
  const size = {
    "--across": MARGIN + columns.length + last * shift,
    "--down": MARGIN + height + last * pitch,
    "--height": height,
  };
  const namesY = numberedFromTop ? MARGIN / 2 : size["--down"] - MARGIN / 2;

  const hinted = open.find(({ name }) => name === hint)?.clicks.map(([cell]) => cell);
  const isHole = (at: number) => pieces[(now.cells[at] ?? 0) - 1]?.[0] === HOLE;
  // The board is one stop for Tab.
  const [focused, setFocused] = useState<number>();
  const stop = [focused, ...clicks.first, ...now.cells.keys()].find(
    (at) => at !== undefined && !isHole(at),
  );
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") clicks.clear();
    else arrows(columns.length)(event);
  };

  const spot = (value: number, at: number) => {
    const [row, column] = [Math.floor(at / columns.length), at % columns.length];
    const [isPicked, isChanged] = [clicks.picked.includes(at), value !== before.cells[at]];
    const marks = {
      odd: (row + column) % 2 === 1,
      next: clicks.next.has(at),
      changed: isChanged,
      hinted: hinted?.includes(at),
    };
    const words = [
      `${columns[column] ?? ""}${rows[row] ?? ""}: ${describe(board, sides, value)}`,
      isChanged && "just changed",
      marks.hinted && "hint",
    ];
    return (
      <button
        key={at}
        class={["spot", ...Object.entries(marks).flatMap(([mark, is]) => (is ? mark : []))].join(
          " ",
        )}
        style={centre(row, column)}
        hidden={isHole(at)}
        tabIndex={at === stop ? 0 : -1}
        aria-disabled={!marks.next && !isPicked && !clicks.first.has(at)}
        aria-pressed={isPicked || undefined}
        onFocus={() => setFocused(at)}
        onClick={() => clicks.click(at)}
      >
        <span class="unseen">{words.filter(Boolean).join(", ")}</span>
        <span class="drawing" aria-hidden="true">
          {pieces.length === 0 ? <b>{value}</b> : <Piece piece={pieces[value - 1]} sides={sides} />}
        </span>
      </button>
    );
  };

  return (
    <div class="felt" style={size}>
      <div
        class={`cells ${hexagonal ? "hexagons" : "squares"} ${clicks.picked.length > 0 ? "picking" : ""}`}
        role="group"
        aria-label="The board"
        onKeyDown={onKeyDown}
      >
        {now.cells.map(spot)}
        <div aria-hidden="true">
          {rows.map((name, row) => (
            <small key={name} style={centre(row, -0.5 - MARGIN / 2)}>
              {name}
            </small>
          ))}
          {columns.map((name, column) => (
            <small
              key={name}
              style={{ ...centre(numberedFromTop ? 0 : last, column), "--y": namesY }}
            >
              {name}
            </small>
          ))}
        </div>
      </div>
    </div>
  );
}

export function Counters({ board: { counters, now }, sides }: { board: Board; sides: Sides }) {
  if (counters.length === 0) return null;
  return (
    <dl class="counters">
      {counters.map(([name, owner], at) => (
        <div key={name} {...colour(owner, sides)}>
          <dt>{name}</dt>
          <dd>{now.counters[at]}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Which side has which pieces. */
export function Legend({ board: { pieces }, sides }: { board: Board; sides: Sides }) {
  return sides.map((side, player) => {
    const piece = pieces.find(([, owner]) => owner === player);
    return (
      piece &&
      piece[0] !== side && (
        <span key={side} class="legend">
          <Piece {...{ piece, sides }} /> {side}
        </span>
      )
    );
  });
}

function Piece({ piece, sides }: { piece?: Label; sides: Sides }) {
  if (!piece) return null;
  const [symbol, owner] = piece;
  const style = { "--letters": Array.from(symbol).length };
  return (
    <span class="piece" style={style} {...colour(owner, sides)}>
      {symbol}
    </span>
  );
}

/** The style sheet gives each side a colour: that of its name, if it is called after one. */
function colour(owner: number | null, sides: Sides) {
  return owner === null ? {} : { "data-owner": owner, "data-side": sides[owner]?.toLowerCase() };
}

function describe({ pieces }: Board, sides: Sides, value: number): string {
  if (pieces.length === 0) return String(value);
  const [symbol = "empty", owner = null] = pieces[value - 1] ?? [];
  const side = owner === null ? symbol : (sides[owner] ?? "");
  return side === symbol ? symbol : `${side} ${symbol}`;
}
