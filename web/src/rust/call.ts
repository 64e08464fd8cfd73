import { answer } from "../../pkg/secateur_web";
import type { Reply, Settings, Task, Tasks } from "./types";

export interface Request<T extends Task = Task> {
  task: T;
  settings: Settings;
  hurried?: boolean;
}

/** Runs a task on this thread. */
export function call<T extends Task>(
  request: Request<T>,
  progress: (soFar: Tasks[T]) => void = () => undefined,
): Reply<Tasks[T]> {
  try {
    // Half a surrogate pair is not text to Rust.
    const json = JSON.stringify(request, (_, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
    );
    const reply = answer(json, (soFar) => progress(JSON.parse(soFar) as Tasks[T]));
    return JSON.parse(reply) as Reply<Tasks[T]>;
  } catch (error) {
    return { fault: { message: `this is more than the browser can take (${String(error)})` } };
  }
}
