// A game in words.

import type { Ending, Played } from "../rust";

export function moveInWords({ name, seat, chance }: Played, sides: string[]): string {
  const side = sides[seat] ?? "";
  if (chance) return `Chance gave ${side} ${name}.`;
  return name.toLowerCase() === "pass" ? `${side} passed.` : `${side} played ${name}.`;
}

export function endingInWords({ winners, margin, payoffs }: Ending, sides: string[]): string {
  const paid = payoffs.map((payoff, seat) => `${sides[seat] ?? ""} gets ${payoff}`).join(", ");
  if (winners.length === 0) return paid ? `The game is over. ${paid}.` : "The game is drawn.";
  const names = new Intl.ListFormat("en-GB").format(winners.map((seat) => sides[seat] ?? ""));
  const verb = winners.length > 1 ? "win" : "wins";
  return `${names} ${verb}${margin ? ` by ${margin}` : ""}.${paid && ` ${paid}.`}`;
}
