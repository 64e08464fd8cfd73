import { useEffect, useRef } from "preact/hooks";
import { now, type Fault, type Settings } from "../rust";

const ROLL_MS = 300;

/** Makes chance's move whenever `request` is given. */
export function useDice(
  request: Settings | undefined,
  onRoll: (move: string) => void,
): Fault | undefined {
  const { ok: move, fault } = request ? now("roll", request) : {};
  const json = JSON.stringify(request);
  const latest = useRef({ json, onRoll });
  latest.current = { json, onRoll };
  useEffect(() => {
    if (!move) return;
    const timer = setTimeout(
      () => latest.current.json === json && latest.current.onRoll(move),
      ROLL_MS,
    );
    return () => clearTimeout(timer);
  }, [move, json]);
  return fault;
}
