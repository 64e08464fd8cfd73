import type { Bounds } from "../rust";

/** How a node and the edge to it appear at one moment. */
export interface Look {
  state: "waiting" | "path" | "current" | "done" | "pruned";
  /** Beside an inner node, such as `≥ 3`. */
  value?: string;
  window?: Bounds | null;
  /** The edge to it is where a cutoff cuts. */
  cut?: boolean;
  best?: boolean;
  /** A ring, with a word on it. */
  ring?: "cause" | "mistake" | "chosen";
}

/** An arrow from a deep cutoff to the ancestor that causes it. */
export type Tie = [from: number, to: number];
