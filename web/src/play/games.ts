import { now, type Board, type Played } from "../rust";
import type { Game } from "./board";
import { Connect4, Kalah, Othello, Pig, TicTacToe } from "./drawings";
import * as kalah from "./kalah";

/** What some games have here beyond what the Rust tells of them. A game needs no entry. */
const EXTRAS = new Map<string, Partial<Game>>([
  [
    "tictactoe",
    {
      title: "Tic-tac-toe",
      Drawing: TicTacToe,
      rules: "Three in a row wins.",
      unit: "the lines still open to the mover, less the other’s",
    },
  ],
  [
    "connect4",
    {
      title: "Connect Four",
      Drawing: Connect4,
      sides: ["Red ✕", "Yellow ○"],
      rules: "Drop a disc into a column. Four in a row wins.",
      unit: "points for open lines and threats",
    },
  ],
  [
    "kalah",
    {
      title: "Kalah",
      Drawing: Kalah,
      sides: ["South", "North"],
      rules:
        "Sow a pit’s seeds anticlockwise. Ending in your store earns another turn, and ending in an empty pit of yours captures that seed and those opposite. When one row is empty, the seeds left go to their owner, and the fuller store wins.",
      unit: "the final lead in hundredths of a seed",
      tell: kalah.tell,
      tellEnd: kalah.tellEnd,
      pace: kalah.pace,
    },
  ],
  [
    "othello",
    {
      Drawing: Othello,
      rules:
        "Trap a line of discs between two of yours to flip it. Whoever cannot must pass. The most discs win.",
      unit: "the final lead in hundredths of a disc",
      tally: discs,
      tell: ({ implied }, side) =>
        implied ? `${side} could flip no disc, and had to pass.` : undefined,
      tellEnd: othelloEnd,
      pace: () => 700,
    },
  ],
  [
    "pig",
    {
      Drawing: Pig,
      drawn: ["roll", "hold"],
      sides: ["Blue", "Red"],
      rules:
        "Roll as often as you dare, and the pips add up. Hold, and they join your score; roll a 1, and they are lost. The first to reach 100 wins.",
      unit: "the payoff that the engine expects, from -1 for a sure loss to +1 for a sure win",
      tell: pigMove,
      pace: ({ name }) => (name === "1" ? 800 : 0),
    },
  ],
]);

function discs({ now: { cells } }: Board): number[] {
  return [1, 2].map((side) => cells.filter((cell) => cell === side).length);
}

function othelloEnd(board: Board): string {
  const [black = 0, white = 0] = discs(board);
  const empty = 64 - black - white;
  const squares = empty === 1 ? "empty square counts" : `${empty} empty squares count`;
  const bonus = empty > 0 && black !== white ? `, and the ${squares} for the winner` : "";
  return `Neither side can move. The discs are ${black} to ${white}${bonus}.`;
}

function pigMove({ name, before }: Played, side: string): string {
  const pips = before?.counters[2] ?? 0;
  if (name === "roll") return `${side} took the die.`;
  if (name === "hold") return `${side} held, and kept ${pips}.`;
  return `${side} rolled ${name}${name === "1" ? `, and lost ${pips || "the turn"}` : ""}.`;
}

let games: Game[] | undefined;

export function builtInGames(): Game[] {
  games ??= now("games", {}).ok?.map((game) => ({ ...game, ...EXTRAS.get(game.name) }));
  return games ?? [];
}
