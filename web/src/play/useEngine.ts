import { useEffect, useRef, useState } from "preact/hooks";
import { freshSeed, later, type Fault, type Settings, type Thought } from "../rust";

/** A reply that comes at once is hard to follow. */
const LEAST_MS = 450;

/** What the engine made of the position that `settings` describe. */
export interface Opinion {
  settings: Settings;
  thought: Thought;
}

/**
 * Searches whenever `request` is given, and hands the best move to `onMove`. `stop` ends the
 * search with the best move so far.
 */
export function useEngine(
  request: Settings | undefined,
  onMove: (move: string | undefined) => void,
) {
  const [opinion, setOpinion] = useState<Opinion>();
  const [fault, setFault] = useState<Fault>();
  const stop = useRef<() => void>(() => undefined);
  const latest = useRef(onMove);
  latest.current = onMove;

  const json = request && JSON.stringify(request);
  useEffect(() => {
    if (!json) return;
    const settings = JSON.parse(json) as Settings;
    const started = performance.now();
    let best: string | undefined;
    let timer = 0;
    const show = (thought: Thought) => {
      best = thought.lines[0]?.moves[0];
      setOpinion({ settings, thought });
    };
    const finish = () => {
      cancel();
      latest.current(best);
    };
    const end = later(
      "think",
      { ...settings, seed: freshSeed() },
      ({ ok, fault }) => {
        setFault(fault);
        if (ok) show(ok);
        timer = window.setTimeout(finish, started + LEAST_MS - performance.now());
      },
      show,
    );
    const cancel = () => {
      end();
      clearTimeout(timer);
    };
    stop.current = finish;
    return cancel;
  }, [json]);

  return { opinion, fault, stop: () => stop.current() };
}
