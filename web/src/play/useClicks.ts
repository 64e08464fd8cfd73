import { useState } from "preact/hooks";
import type { Move } from "../rust";

/** Clicks on the way to a move. */
export interface Clicks {
  /** The cells clicked so far. */
  picked: number[];
  /** The cells that a click would add to them. */
  next: Set<number>;
  /** The cells with which a move begins. */
  first: Set<number>;
  /** The moves that no further click can single out. With no click, those that change no cell. */
  choices: Move[];
  click: (cell: number) => void;
  clear: () => void;
}

/** Turns clicks into one of the `open` moves. They are forgotten when `open` is another list. */
export function useClicks(open: Move[], play: (move: string) => void): Clicks {
  const [state, setState] = useState({ open, picked: [] as number[] });
  const picked = state.open === open ? state.picked : [];
  const fitting = (cells: number[]) =>
    open.filter(({ clicks }) => cells.every((cell, at) => clicks[at]?.includes(cell)));
  const following = (cells: number[]) => {
    const offered = fitting(cells).flatMap(({ clicks }) => clicks[cells.length] ?? []);
    return new Set(offered.filter((cell) => !cells.includes(cell)));
  };
  const [next, first] = [following(picked), following([])];

  const pick = (cells: number[]) => {
    const [move, rival] = fitting(cells);
    if (move && !rival && move.clicks.length === cells.length) play(move.name);
    else setState({ open, picked: cells });
  };
  const clear = () => setState({ open, picked: [] });
  const click = (cell: number) => {
    if (next.has(cell)) pick([...picked, cell]);
    else if (first.has(cell) && !picked.includes(cell)) pick([cell]);
    else clear();
  };
  const choices = fitting(picked).filter(({ clicks }) => clicks.length === picked.length);
  return { picked, next, first, choices, click, clear };
}
