// The script of a page for a user's own game, which `crates/secateur-page` puts into one file with
// the WebAssembly. It runs twice: in the page, and in each worker.

import type { Rust } from "../rust";
import { work, type Answer } from "../rust/call";
import { start } from "../start";
import { Own } from "./Own";
import "./own.css";

/** What wasm-bindgen writes, in the script before this one. */
declare const wasm_bindgen: {
  (from: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync: (from: { module: WebAssembly.Module }) => unknown;
  answer: Answer;
};

async function load(): Promise<Rust> {
  const text = (id: string) => document.getElementById(id)?.textContent ?? "";
  const bytes = Uint8Array.from(atob(text("module")), (byte) => byte.charCodeAt(0));
  const module = await WebAssembly.compile(bytes);
  await wasm_bindgen({ module_or_path: module });
  const script = new Blob([text("bindings"), "\n", text("page")], { type: "text/javascript" });
  const url = URL.createObjectURL(script);
  return { module, answer: wasm_bindgen.answer, newWorker: () => new Worker(url) };
}

if ("document" in globalThis) {
  void start(load(), Own);
} else {
  work((module) => {
    wasm_bindgen.initSync({ module });
    return wasm_bindgen.answer;
  });
}
