import { useEffect, useRef } from "preact/hooks";
import { freshSeed, now, type Fault, type Settings } from "../rust";

const ROLL_MS = 300;

/** Makes chance's move whenever `request` is given. A game gets its `dice` at its first roll. */
export function useDice(
  request: Settings | undefined,
  onRoll: (move: string, dice: string) => void,
): Fault | undefined {
  const fresh = useRef(freshSeed());
  const dice = request?.dice ?? fresh.current;
  const { ok: move, fault } = request ? now("roll", { ...request, dice }) : {};
  const latest = useRef(onRoll);
  latest.current = onRoll;
  useEffect(() => {
    if (!move) return;
    const timer = setTimeout(() => {
      fresh.current = freshSeed();
      latest.current(move, dice);
    }, ROLL_MS);
    return () => clearTimeout(timer);
  }, [move, dice, request?.position]);
  return fault;
}
