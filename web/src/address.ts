// The page's address. Links are kept for good, so a field's name, meaning and default never
// change; docs/web.md lists them. Their values are read by the Rust in web/wasm.

import type { Settings } from "./rust";

export const VIEWS = ["explain", "practise", "compare", "play"] as const;
export type View = (typeof VIEWS)[number];

export interface Address {
  view: View;
  fields: Settings;
}

/** The longest tree, in characters. A browser's text box crawls on much more. */
export const LONGEST_TEXT = 200_000;
export const TOO_LONG = `The page takes trees of up to ${LONGEST_TEXT.toLocaleString("en")} characters. The command line takes larger ones.`;

export const CONVENTIONS = ["root", "cut", "fail"];
export const RULES = ["algorithm", ...CONVENTIONS, "order", "alpha", "beta", "depth"];
const GAME = ["game", "position"];

/** In the order written. The tree is last, so that a link which is cut short shows it. */
const FIELDS: Record<View, string[]> = {
  explain: [...RULES, "step", ...GAME, "played", "ahead", "players", "branching", "tree"],
  practise: [...RULES, "ask", "players", "branching", "tree"],
  compare: [...CONVENTIONS, "depth", "seed", "chance", ...GAME, "players", "branching", "tree"],
  play: ["level", "time", "side", "dice", "ply", "why", "found", ...GAME],
};

/** The views that a page has. A link that names none is to the first. */
export type Views = readonly [View, ...View[]];

/** Reads what follows `#`. `damage` says what had to be left out. */
export function read(hash: string, views: Views): Address & { damage: string[] } {
  const damage: string[] = [];
  const given = new Map<string, string>();
  for (const part of hash.replace(/^#/, "").split("&").filter(Boolean)) {
    const [key = "", ...rest] = part.split("=");
    try {
      if (given.has(key)) damage.push(`${quoted(key)} is given twice.`);
      else given.set(key, decodeURIComponent(rest.join("=").replaceAll("+", " ")));
    } catch {
      damage.push(`${quoted(key)} is cut short or wrongly encoded.`);
    }
  }
  const named = given.get("view") ?? views[0];
  const view = views.find((view) => view === named) ?? views[0];
  if (view !== named) damage.push(`There is no view ${quoted(named)}.`);
  given.delete("view");

  const fields: Record<string, string> = {};
  for (const [key, value] of given) {
    if (!FIELDS[view].includes(key)) damage.push(`There is no field ${quoted(key)} here.`);
    else if (value.length > LONGEST_TEXT) damage.push(TOO_LONG);
    else fields[key] = value;
  }
  return { view, fields, damage: damage.slice(0, 3) };
}

export function write({ view, fields }: Address, views: Views = VIEWS): string {
  const parts = view === views[0] ? [] : [`view=${view}`];
  for (const key of FIELDS[view]) {
    const value = fields[key];
    if (value === undefined) continue;
    // A game's moves are easier to read with a short space between them.
    parts.push(`${key}=${encode(value).replaceAll("%20", key === "position" ? "+" : "%20")}`);
  }
  return `#${parts.join("&")}`;
}

export function pick(fields: Settings, keys: string[]): Settings {
  return Object.fromEntries(keys.map((key) => [key, fields[key]]));
}

/** The fields of a view that its link holds. */
export function linked({ view, fields }: Address): Settings {
  return pick(fields, FIELDS[view]);
}

/** A change that takes these fields out. */
export function cleared(keys: string[]): Settings {
  return pick({}, keys);
}

/** A change that takes out all that was said of one tree, and would spoil the next. */
export function forAnotherTree({ order }: Settings): Settings {
  const own = ["branching", "players", "alpha", "beta", "depth", ...GAME, "played", "ahead"];
  return cleared(order === "estimate" ? [...own, "order"] : own);
}

/** `fields` in place of those that a link holds. The others, such as a student's answers, stay. */
export function relinked(old: Settings | undefined, { view, fields }: Address): Settings {
  return { ...old, ...linked({ view, fields }) };
}

/** Also encodes the marks that mail and chat programs take for the end of a link. */
function encode(value: string): string {
  const hex = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const text = value.replace(/\p{Surrogate}/gu, "\ufffd");
  return encodeURIComponent(text).replace(/[!'()*~]|\.$/g, hex);
}

export function quoted(text: string): string {
  return `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
}
