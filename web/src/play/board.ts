// What all drawings of a board have in common.

import type { ComponentType } from "preact";
import type { Board, GameFacts, Move, Played } from "../rust";

export interface Game extends GameFacts {
  /** Without one, the game is drawn as a `Grid`. */
  Drawing?: ComponentType<DrawingProps>;
  /** The moves that change no cell, but for which the drawing has a place. */
  drawn?: string[];
  /** What the engine's estimates count. */
  unit?: string;
  /** Each side's score, where the drawing does not show it. */
  tally?: (board: Board) => number[];
  /** A move in words, in place of those that fit any game. */
  tell?: (played: Played, side: string, isOver: boolean) => string | undefined;
  /** Why the game has ended, and its score. */
  tellEnd?: (board: Board) => string;
  /** How many milliseconds the drawing takes to show a move. */
  pace?: (played: Played) => number;
}

export interface DrawingProps {
  board: Board;
  mover: number;
  history: Played[];
  sides: string[];
  /** The moves that a person may make now. */
  open: Move[];
  /** The move that the engine suggests. */
  hint?: string;
  play: (move: string) => void;
}

/** Lets the arrow keys move among the spots of a board that has `across` of them in a row. */
export function arrows(across: number) {
  return (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!by) return;
    event.preventDefault();
    const spots = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".spot")];
    let at = spots.findIndex((spot) => spot === event.target) + by;
    while (spots[at]?.hidden) at += by;
    spots[at]?.focus();
  };
}
