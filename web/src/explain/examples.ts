import type { Settings } from "../rust";

export const FIRST_TREE = "[[[3,5],[6,9]],[[1,2],[0,-1]]]";

export const EXAMPLES: [title: string, fields: Settings][] = [
  ["One cutoff", { tree: "[[3,5],[2,9]]" }],
  ["Alpha and beta cutoffs", { tree: FIRST_TREE }],
  ["A deep cutoff", { tree: "[[6,8],[[[4,9],[5,8]],[[9,7],3]]]" }],
  ["A tie: ≥ or >?", { tree: "[[3,5],[3,9],[4,3,1]]" }],
  ["Order matters", { tree: "[[5,3,1],[9,7,4],[12,8,6]]" }],
  ["A narrow window", { tree: "[[3,1],[2,9]]", alpha: "4", beta: "8" }],
  [
    "Labels, as an outline",
    {
      tree: "start\n  attack\n    parried = -2\n    lands = 9\n  defend\n    holds = 3\n    trades = 1\n  retreat\n    chased = 0\n    escapes = 4\n",
    },
  ],
  [
    "Estimates and a horizon",
    {
      tree: "A\n  B = 6\n    7\n    -4\n  C = 2\n    3\n    5\n  D = 4\n    1\n    8\n",
      order: "estimate",
    },
  ],
  ["A row of leaves", { tree: "8 3 6 1 9 4 7 2 5", branching: "3" }],
  ["Tic-tac-toe, four moves left", { game: "tictactoe", position: "5 1 9 3 2", depth: "4" }],
  ["Chance", { tree: "max(chance(1/2: 3, 1/2: 5), chance(9/10: 2, 1/10: 9))" }],
  [
    "Chance, pruned by Star1",
    { tree: "max(chance(7, 8, 6), chance(1, 2, 9))", algorithm: "star1" },
  ],
  ["Three players", { tree: "[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]", players: "3" }],
  ["Negamax", { tree: FIRST_TREE, algorithm: "negamax" }],
];
