import { useEffect, useRef, useState } from "preact/hooks";
import { freshSeed, later, type Fault, type Settings, type Thought } from "../rust";

/**
 * Searches whenever `request` is given, and hands what it found to `onEnd`, but not before
 * `leastMs`. `stop` ends the search with the best move so far.
 */
export function useEngine(
  request: Settings | undefined,
  leastMs: number,
  onEnd: (thought: Thought | undefined) => void,
) {
  const [soFar, setSoFar] = useState<{ json: string; thought: Thought }>();
  const [fault, setFault] = useState<Fault>();
  const stop = useRef<() => void>(() => undefined);
  const json = request && JSON.stringify(request);
  const latest = useRef({ json, onEnd, leastMs });
  latest.current = { json, onEnd, leastMs };

  useEffect(() => {
    if (!json) return;
    const due = performance.now() + latest.current.leastMs;
    let best: Thought | undefined;
    let timer = 0;
    const show = (thought: Thought) => {
      best = thought;
      setSoFar({ json, thought });
    };
    const finish = () => {
      cancel();
      // An effect is cleaned up only after the next paint.
      if (latest.current.json === json) latest.current.onEnd(best);
    };
    const end = later(
      "think",
      { ...(JSON.parse(json) as Settings), seed: freshSeed() },
      ({ ok, fault }) => {
        setFault(fault);
        if (ok) show(ok);
        timer = window.setTimeout(finish, due - performance.now());
      },
      show,
    );
    const cancel = () => {
      end();
      clearTimeout(timer);
      setSoFar(undefined);
    };
    stop.current = finish;
    return cancel;
  }, [json]);

  const thought = soFar?.json === json ? soFar?.thought : undefined;
  return { thought, fault, stop: () => stop.current() };
}
