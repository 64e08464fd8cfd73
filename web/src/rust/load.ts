import init, { answer } from "../../pkg/secateur_web";
import url from "../../pkg/secateur_web_bg.wasm?url";
import type { Rust } from ".";

export async function load(): Promise<Rust> {
  // Not compileStreaming, which fails on hosts that do not know the type of a .wasm file.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  const newWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return { module, answer, newWorker };
}
