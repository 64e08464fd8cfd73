// A game in words.

import type { Board, Contents, Ending, Position } from "../rust";
import type { Game } from "./board";

/** A sentence or two for the move that follows `ply` others. */
export function moveInWords(game: Game, position: Position, ply: number): string {
  const { board, history, ending } = position;
  const [played, next] = [history[ply], history[ply + 1]];
  if (!played) return "";
  const { name, seat, chance, implied, before } = played;
  const [side, isOver] = [game.sides[seat] ?? "", !next && ending !== null];
  const told = game.tell?.(played, side, isOver);
  if (told) return told;
  if (chance) return `Chance gave ${side} ${name}.`;
  if (name.toLowerCase() === "pass") return `${side} ${implied ? "had to pass" : "passed"}.`;
  const taken =
    board && before && game.sides.length === 2
      ? takings(board, seat, before, next?.before ?? board.now)
      : "";
  const follows = next ?? { seat: position.mover, chance: position.chance };
  const movesAgain = !isOver && game.sides.length > 1 && follows.seat === seat && !follows.chance;
  return `${side} played ${name}${taken}${movesAgain ? ", and moves again" : ""}.`;
}

/** What became of the other side's pieces. */
function takings({ pieces }: Board, seat: number, before: Contents, after: Contents): string {
  const count = ({ cells }: Contents, owner: number) =>
    cells.filter((value) => pieces[value - 1]?.[1] === owner).length;
  const lost = count(before, 1 - seat) - count(after, 1 - seat);
  const gained = count(after, seat) - count(before, seat);
  return lost > 0 ? `, ${gained > lost ? "flipping" : "capturing"} ${lost}` : "";
}

/** The last move, and how the game stands. `turn` is for a game in which a player is to move. */
export function status(game: Game, position: Position, turn: string): string {
  const { board, history, ending, chance } = position;
  const state = ending
    ? [board && game.tellEnd?.(board), endingInWords(ending, game.sides)]
    : [chance ? "Rolling…" : turn];
  return [moveInWords(game, position, history.length - 1), ...state].filter(Boolean).join(" ");
}

function endingInWords({ winners, margin, payoffs }: Ending, sides: string[]): string {
  const paid = payoffs.map((payoff, seat) => `${sides[seat] ?? ""} gets ${payoff}`).join(", ");
  if (winners.length === 0) return paid ? `The game is over. ${paid}.` : "The game is drawn.";
  const names = new Intl.ListFormat("en-GB").format(winners.map((seat) => sides[seat] ?? ""));
  const verb = winners.length > 1 ? "win" : "wins";
  return `${names} ${verb}${margin ? ` by ${margin}` : ""}.${paid && ` ${paid}.`}`;
}
