import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { later, now, type Fault, type Reply, type Settings, type Task, type Tasks } from ".";

/** Someone who is typing need not start a worker at every key. */
const PAUSE_MS = 60;

export interface Outcome<T> {
  /** The latest answer, which stays while the settings are wrong or a search runs. */
  good?: T;
  fault?: Fault;
  busy: boolean;
}

/** The answer to a task, kept up to date with its settings. */
export function useTask<T extends Task>(
  task: T,
  settings: Settings,
  { slow = false } = {},
): Outcome<Tasks[T]> {
  const json = JSON.stringify(settings);
  const job = useMemo(() => {
    const settings = JSON.parse(json) as Settings;
    const reply = slow ? undefined : now(task, settings);
    return { settings, reply: reply?.fault?.slow ? undefined : reply };
  }, [task, json, slow]);

  const [finished, setFinished] = useState<{ job: unknown; reply: Reply<Tasks[T]> }>();
  useEffect(() => {
    if (job.reply) return;
    let stop: (() => void) | undefined;
    const timer = setTimeout(() => {
      stop = later(task, job.settings, (reply) => setFinished({ job, reply }));
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [task, job]);

  const reply = job.reply ?? (finished?.job === job ? finished.reply : undefined);
  const good = useRef<Tasks[T] | undefined>(undefined);
  good.current = reply?.ok ?? good.current;
  return { good: good.current, fault: reply?.fault, busy: !reply };
}
