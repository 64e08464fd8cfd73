import { useEffect, useRef, useState } from "preact/hooks";
import { AMEND } from "../past";
import { later, type Fault, type Mistake } from "../rust";
import type { ViewProps } from "../useWork";

/** The review of a game, kept in the field `review`, which is in no link. */
export function useReview({ fields, change }: ViewProps, game: string, position: string) {
  const of = `${game} ${position}`;
  const kept = JSON.parse(fields.review ?? "{}") as { of?: string; mistakes?: Mistake[] };
  const [running, setRunning] = useState<{ of: string; judged: number }>();
  const [fault, setFault] = useState<Fault>();
  const latest = useRef(change);
  latest.current = change;

  const isRunning = running?.of === of;
  useEffect(() => {
    if (!isRunning) return;
    return later(
      "review",
      { game, position },
      ({ ok, fault }) => {
        setRunning(undefined);
        setFault(fault);
        if (ok) latest.current({ review: JSON.stringify({ of, mistakes: ok.mistakes }) }, AMEND);
      },
      ({ judged }) => setRunning({ of, judged }),
    );
  }, [isRunning, of, game, position]);

  return {
    mistakes: kept.of === of ? kept.mistakes : undefined,
    /** How many moves are done, while it runs. */
    judged: isRunning ? running.judged : undefined,
    fault,
    start: () => setRunning({ of, judged: 0 }),
  };
}
