// A student's answer as it is filled in.

import type { Finding, Scene, Settings } from "../rust";

export type Part = "value" | "alpha" | "beta";

export interface Sheet {
  /** The paths of the branches that are crossed out. */
  crossed: string[];
  /** What is typed, by `blank`. */
  typed: Settings;
}

export const EMPTY: Sheet = { crossed: [], typed: {} };

/** The name of a blank, which is also its key in the `check` task. */
export function blank(part: Finding["part"], path: string): string {
  return `answer:${part}${path}`;
}

const WITHOUT_WINDOW = ["minimax", "expectimax", "maxn"];

export function partsAsked({ ask, algorithm }: Settings): Part[] {
  if (ask === "pruned") return [];
  return ask === "values" || WITHOUT_WINDOW.includes(algorithm ?? "")
    ? ["value"]
    : ["value", "alpha", "beta"];
}

export function isUnder(path: string, crossed: string[]): boolean {
  return crossed.some((top) => path.startsWith(`${top}/`));
}

/** The inner nodes that are not crossed out, and so have blanks. */
export function openNodes({ nodes }: Scene, { crossed }: Sheet) {
  return nodes.filter(({ shape, path }) => shape !== "leaf" && !isUnder(`${path}/`, crossed));
}

/** The answer as settings, and how many blanks are still empty. */
export function handIn(scene: Scene, sheet: Sheet, parts: Part[]) {
  const blanks = openNodes(scene, sheet).flatMap(({ path }) =>
    parts.map((part) => blank(part, path)),
  );
  const typed = Object.fromEntries(blanks.map((key) => [key, sheet.typed[key]]));
  return {
    answer: { ...typed, pruned: sheet.crossed.join(" ") },
    empty: blanks.filter((key) => !typed[key]?.trim()).length,
  };
}
