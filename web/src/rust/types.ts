// What the tasks in web/wasm and crates/secateur-page take and give.

/** Settings by name. Most are the fields of the page's address. */
export type Settings = Readonly<Record<string, string | undefined>>;

export interface Tasks {
  explain: Scene;
  export: string;
  edit: Written;
  generate: Written;
  question: Scene;
  check: Marks;
  compare: Panels;
  games: GameFacts[];
  position: Position;
  roll: string | null;
  think: Thought;
  why: Scene;
  review: Review;
}

export type Task = keyof Tasks;

export interface Fault {
  message: string;
  /** The setting that is wrong. */
  key?: string | null;
  place?: [line: number, column: number] | null;
  /** Nothing is wrong, but the work is too long for the main thread. */
  slow?: boolean;
}

export type Reply<T> = { ok: T; fault?: undefined } | { ok?: undefined; fault: Fault };

/** A tree as the fields of a link. */
export interface Written {
  tree: string;
  players: string | null;
}

export type Bounds = [alpha: string, beta: string];

/** A tree laid out, with the steps of its search. Nodes are known by their places in `nodes`. */
export interface Scene {
  title: string;
  rules: string;
  value: string;
  summary: [heading: string, text: string][];
  notes: string[];
  /** What was guessed at in reading the tree, and what it settles of the rules. */
  readings: string[];
  width: number;
  /** In a question, the width of a blank, and whether the search has an alpha and a beta. */
  blank: number;
  windows: boolean;
  nodes: SceneNode[];
  steps: Step[];
}

export interface SceneNode {
  path: string;
  parent: number | null;
  depth: number;
  shape: "max" | "min" | "leaf" | "gap" | "chance" | "player";
  /** `MAX`, `MIN`, `chance` or `player 2`. */
  role: string;
  /** Of the edge above. */
  probability: string | null;
  name: string;
  nameFits: boolean;
  text: string;
  estimate: string | null;
  folded: string | null;
  x: number;
  width: number;
  end: {
    value: string;
    window: Bounds | null;
    pruned: boolean;
    best: boolean;
    cause: number | null;
  };
}

export interface Step {
  node: number;
  /** False if `node` is only the folded node that the step lies under. */
  drawn: boolean;
  event: "enter" | "probe" | "read" | "recall" | "update" | "cutoff" | "return";
  value: string;
  window: Bounds | null;
  says: string;
  test: string | null;
  cause: number | null;
  skipped: number[];
  row: string[];
}

export interface Finding {
  part: "value" | "alpha" | "beta" | "pruned";
  right: boolean;
  node: number[];
  reason: string;
}

export interface Marks {
  right: boolean;
  findings: Finding[];
  /** The other convention under which a wrong answer is right. */
  words: string | null;
}

export interface Panels {
  heading: string;
  title: string;
  rules: string;
  plot: string;
  tables: [heading: string, rows: string[][]][];
  notes: string[];
  svg: string;
  tikz: string;
  csv: string;
}

export interface GameFacts {
  name: string;
  title: string;
  /** A name for each seat. */
  sides: string[];
  /** Whether it has two players and no chance. */
  duel: boolean;
  rules: string;
}

export interface Position {
  board: Board | null;
  /** The position as text, in a game without a board. */
  picture: string;
  history: Played[];
  /** The seat whose turn it is, also while chance moves. */
  mover: number;
  chance: boolean;
  /** A player's moves: none for chance, or once the game is over. */
  legal: Move[];
  ending: Ending | null;
}

export interface Played {
  name: string;
  seat: number;
  chance: boolean;
  /** Whether it need not be written, as a forced pass. */
  implied: boolean;
  /** The board on which it was played. */
  before: Contents | null;
}

export interface Ending {
  winners: number[];
  margin: number | null;
  /** For each seat, unless the winners say it all. */
  payoffs: string[];
}

export interface Move {
  name: string;
  /** What a button for it says. */
  label: string;
  /** For each click that makes it, the cells that will do, the usual one first. */
  clicks: number[][];
}

/** Cells are numbered in reading order. */
export interface Board {
  rows: string[];
  columns: string[];
  hexagonal: boolean;
  numberedFromTop: boolean;
  /** What the values from 1 stand for. With none, cells hold counts. */
  pieces: Label[];
  counters: Label[];
  now: Contents;
  /** Before the last move. */
  before: Contents;
}

export type Label = [text: string, owner: number | null];

export interface Contents {
  cells: number[];
  counters: number[];
}

export interface Thought {
  /** The move to play is the first of the first line. */
  lines: { score: string; moves: string[] }[];
  depth: number;
  nodes: number;
  proved: boolean;
  /** What the estimates are, if not the game's own. */
  basis: string | null;
  /** Whether a lower level has passed over a better move. */
  slipped: boolean;
}

export interface Review {
  /** How many moves have been looked at. */
  judged: number;
  /** None until all have been. */
  mistakes: Mistake[];
}

export interface Mistake {
  /** How many moves came before it. */
  ply: number;
  fault: string;
  blunder: boolean;
  score: string;
  better: [move: string, score: string];
}
