// Our Rust: at once on the main thread for small work, and in a worker for the rest.

import { call, type Answer } from "./call";
import type { Reply, Settings, Task, Tasks } from "./types";

export type * from "./types";

/** The WebAssembly, once it is loaded. */
export interface Rust {
  module: WebAssembly.Module;
  answer: Answer;
  newWorker: () => Worker;
}

let rust: Rust;

export function connect(loaded: Rust) {
  rust = loaded;
}

/** Answers at once, or with a `slow` fault if the work belongs in a worker. */
export function now<T extends Task>(task: T, settings: Settings): Reply<Tasks[T]> {
  return call(rust.answer, { task, settings, hurried: true });
}

/**
 * Runs a task in a worker of its own, and gives the function that stops it. Ending the worker
 * needs no shared memory, and so no headers from the host; it also frees what the task took.
 */
export function later<T extends Task>(
  task: T,
  settings: Settings,
  done: (reply: Reply<Tasks[T]>) => void,
  progress?: (soFar: Tasks[T]) => void,
): () => void {
  const worker = rust.newWorker();
  const stop = () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<{ reply: Reply<Tasks[T]> } | { soFar: Tasks[T] }>) => {
    if ("soFar" in data) {
      progress?.(data.soFar);
    } else {
      stop();
      done(data.reply);
    }
  };
  worker.onerror = () => {
    stop();
    done({ fault: { message: "the search could not be started: reload the page" } });
  };
  worker.postMessage({ module: rust.module, task, settings });
  return stop;
}

/** Runs a task wherever suits its size. */
export function soon<T extends Task>(task: T, settings: Settings): Promise<Reply<Tasks[T]>> {
  const reply = now(task, settings);
  return new Promise((resolve) => {
    if (reply.fault?.slow) later(task, settings, resolve);
    else resolve(reply);
  });
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 2 ** 32));
}
