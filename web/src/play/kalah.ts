// Where Kalah's seeds go, to show and to tell. What is legal, and the result, come from the Rust.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board, Contents, Played } from "../rust";

const SEED_MS = 170;
/** The stores follow the twelve pits. */
export const STORES = 12;

export function pitAt(seat: number, number: number): number {
  return seat === 0 ? 5 + number : 6 - number;
}

export function places({ cells, counters }: Contents): number[] {
  return [...cells, ...counters];
}

/** The seeds in each place once the pit is emptied, and after each seed falls. */
function sowing({ name, seat, before }: Played): { at: number; seeds: number[] }[] {
  if (!before) return [];
  const row = (seat: number) => [1, 2, 3, 4, 5, 6].map((number) => pitAt(seat, number));
  const ring = [...row(seat), STORES + seat, ...row(1 - seat)];
  let seeds = places(before);
  return Array.from({ length: (seeds[pitAt(seat, Number(name))] ?? 0) + 1 }, (_, sown) => {
    const at = ring[(Number(name) - 1 + sown) % ring.length] ?? 0;
    seeds = seeds.with(at, sown === 0 ? 0 : (seeds[at] ?? 0) + 1);
    return { at, seeds };
  });
}

function isStill(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function pace(played: Played): number {
  return isStill() ? 0 : SEED_MS * (sowing(played).length + 1);
}

/** How the sowing of the last move stands, until it is over. */
export function useSowing(played: Played | undefined) {
  const first = useRef(played);
  const frames = useMemo(
    () => (played && played !== first.current && !isStill() ? sowing(played) : []),
    [played],
  );
  const [shown, setShown] = useState({ frames, count: 0 });
  const count = shown.frames === frames ? shown.count : 0;
  useEffect(() => {
    if (count >= frames.length) return;
    const timer = setTimeout(() => setShown({ frames, count: count + 1 }), SEED_MS);
    return () => clearTimeout(timer);
  }, [frames, count]);
  return frames[count];
}

export function tell(played: Played, side: string, isOver: boolean): string {
  const { at = 0, seeds = [] } = sowing(played).at(-1) ?? {};
  const move = `${side} played ${played.name}.`;
  if (at >= STORES)
    return isOver ? move : `${move} The last seed fell in the store, so ${side} moves again.`;
  if (seeds[at] !== 1 || at < 6 === (played.seat === 0)) return move;
  const opposite = seeds[(at + 6) % STORES] ?? 0;
  const prey = opposite > 0 ? ` with the ${opposite} opposite` : "";
  return `${move} The last seed fell in an empty pit, and was captured${prey}.`;
}

export function tellEnd({ now: { counters } }: Board): string {
  return `One row was empty, so the seeds left went to their owner: ${counters.join(" to ")}.`;
}
