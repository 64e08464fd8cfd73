// The built page, in a subfolder of a plain static host, and a browser to open it in.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { chromium, type Browser } from "playwright-core";

export const DIST = new URL("../dist/", import.meta.url);
/** The pages of the examples in crates/secateur-page, which the host has beside ours. */
export const EXAMPLES = new URL("../dist-examples/", import.meta.url);
/** An empty page on the same host. */
export const BLANK = "blank.html";
const FOLDER = "/courses/ai/";
/** Like many hosts, it does not know .wasm. */
const TYPES: Record<string, string | undefined> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Site {
  url: string;
  browser: Browser;
  close: () => Promise<void>;
}

export async function openSite(): Promise<Site> {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error("Set CHROMIUM to the browser's path, or use cargo xtask.");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const { url, close } = await serve();
  return { url, browser, close: () => browser.close().finally(close) };
}

export async function serve() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "-";
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    const file = new URL(`./${name}`, name.endsWith("-page.html") ? EXAMPLES : DIST);
    const blank = Promise.resolve('<!doctype html><link rel="icon" href="data:,">');
    (name === BLANK ? blank : readFile(file)).then(
      (body) => response.writeHead(200, { "content-type": type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    close: () => void server.close(),
  };
}

/** A uniform tree whose leaves are scattered, the same each time. */
export function uniformTree(shape: number[]): string {
  let state = 1;
  const node = (depth: number): unknown => {
    const length = shape[depth];
    if (length !== undefined) return Array.from({ length }, () => node(depth + 1));
    state = (state * 48271) % 2147483647;
    return state % 1000;
  };
  return JSON.stringify(node(0));
}
