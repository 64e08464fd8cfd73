// Whose moves a person makes, as the field `side` says it.

import type { Options } from "../ui/fields";

export function sideOptions(sides: string[]): Options {
  const each = sides.map(
    (name, seat) => [["first", "second"][seat] ?? `${seat + 1}`, name] as const,
  );
  return sides.length < 2
    ? each
    : [...each, ["both", sides.length > 2 ? "All sides" : "Both sides"]];
}

/** The seats, or nothing if the game has no such side. */
export function peopleOf(side: string, sides: string[]): number[] | undefined {
  if (side === "both") return [...sides.keys()];
  const seat = sideOptions(sides).findIndex(([value]) => value === side);
  return seat < 0 ? undefined : [seat];
}
