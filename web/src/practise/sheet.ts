// A student's answer as it is filled in.

import type { Finding, Scene, SceneNode, Settings } from "../rust";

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

function exercise({ players, branching, depth, tree }: Settings): string {
  return JSON.stringify([players, branching, depth, tree]);
}

/** The field `sheet` is in no link. It names its exercise, and is empty for any other. */
export function sheetIn(fields: Settings): Sheet {
  const kept = JSON.parse(fields.sheet ?? "{}") as Sheet & { of?: string };
  return kept.of === exercise(fields) ? kept : EMPTY;
}

export function withSheet(fields: Settings, { crossed, typed }: Sheet): Settings {
  return { sheet: JSON.stringify({ of: exercise(fields), crossed, typed }) };
}

export function partsAsked({ ask }: Settings, { windows }: Scene): Part[] {
  if (ask === "pruned") return [];
  return ask === "values" || !windows ? ["value"] : ["value", "alpha", "beta"];
}

export function isUnder(path: string, crossed: string[]): boolean {
  return crossed.some((top) => path.startsWith(`${top}/`));
}

/** The nodes with a leaf under them that is not crossed out. To cut all its leaves cuts a branch. */
export function keptNodes({ nodes }: Scene, { crossed }: Sheet): Set<SceneNode> {
  const kept = new Set(nodes.slice(0, 1));
  for (const leaf of nodes) {
    if (leaf.shape !== "leaf" || isUnder(`${leaf.path}/`, crossed)) continue;
    for (let node: SceneNode | undefined = leaf; node; node = nodes[node.parent ?? -1])
      kept.add(node);
  }
  return kept;
}

/** The nodes that have blanks. */
export function openNodes(scene: Scene, sheet: Sheet): SceneNode[] {
  return [...keptNodes(scene, sheet)].filter(({ shape }) => shape !== "leaf");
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
    isUntouched: sheet.crossed.length === 0 && blanks.every((key) => !typed[key]?.trim()),
  };
}
