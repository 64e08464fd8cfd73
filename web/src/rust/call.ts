import type { Reply, Settings, Task, Tasks } from "./types";

export interface Request<T extends Task = Task> {
  task: T;
  settings: Settings;
  hurried?: boolean;
}

/** The one function of the WebAssembly. */
export type Answer = (request: string, progress: (soFar: string) => void) => string;

/** Runs a task on this thread. */
export function call<T extends Task>(
  answer: Answer,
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
    // A panic is thrown as a plain error, with its message.
    if (error instanceof Error && error.name === "Error") {
      return { fault: { message: error.message } };
    }
    return { fault: { message: `this is more than the browser can take (${String(error)})` } };
  }
}

/** Makes this worker answer what `later` sends it. */
export function work(start: (module: WebAssembly.Module) => Answer) {
  type Message = MessageEvent<Request & { module: WebAssembly.Module }>;
  addEventListener("message", ({ data: { module, ...request } }: Message) => {
    postMessage({ reply: call(start(module), request, (soFar) => postMessage({ soFar })) });
  });
}
