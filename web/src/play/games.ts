import { now } from "../rust";
import type { Game } from "./board";
import { Connect4, Kalah, Othello, Pig, TicTacToe } from "./drawings";

/** What some games have here beyond what the Rust tells of them. A game needs no entry. */
const EXTRAS = new Map<string, Partial<Game>>([
  ["tictactoe", { title: "Tic-tac-toe", Drawing: TicTacToe, rules: "Three in a row wins." }],
  [
    "connect4",
    {
      title: "Connect Four",
      Drawing: Connect4,
      sides: ["Red ✕", "Yellow ○"],
      rules: "Drop a disc into a column. Four in a row wins.",
    },
  ],
  [
    "kalah",
    {
      title: "Kalah",
      Drawing: Kalah,
      sides: ["South", "North"],
      rules:
        "Sow a pit’s seeds anticlockwise. Ending in your store earns another turn, and ending in an empty pit of yours captures that seed and those opposite. The fuller store wins.",
    },
  ],
  [
    "othello",
    {
      Drawing: Othello,
      rules: "Trap a line of discs between two of yours to flip it. The most discs win.",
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
    },
  ],
]);

let games: Game[] | undefined;

export function builtInGames(): Game[] {
  games ??= now("games", {}).ok?.map((game) => ({ ...game, ...EXTRAS.get(game.name) }));
  return games ?? [];
}
