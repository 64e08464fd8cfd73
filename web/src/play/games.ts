export interface Game {
  title: string;
  sides: [string, string];
  rules: string;
}

export const GAMES = new Map<string, Game>([
  ["tictactoe", { title: "Tic-tac-toe", sides: ["X", "O"], rules: "Three in a row wins." }],
  [
    "connect4",
    {
      title: "Connect Four",
      sides: ["Red ✕", "Yellow ○"],
      rules: "Drop a disc into a column. Four in a row wins.",
    },
  ],
  [
    "kalah",
    {
      title: "Kalah",
      sides: ["South", "North"],
      rules:
        "Sow a pit’s seeds anticlockwise. Ending in your store earns another turn, and ending in an empty pit of yours captures that seed and those opposite. The fuller store wins.",
    },
  ],
  [
    "othello",
    {
      title: "Othello",
      sides: ["Black", "White"],
      rules: "Trap a line of discs between two of yours to flip it. The most discs win.",
    },
  ],
]);
