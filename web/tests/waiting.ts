import assert from "node:assert/strict";

/** Long, since no test depends on speed. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** Waits until `read` gives what is expected: all of a string, or a match. */
export async function eventually(
  read: () => Promise<string | null> | string,
  expected: string | RegExp,
) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const text = (await read()) ?? "";
    if (typeof expected === "string" ? text === expected : expected.test(text)) return;
    if (Date.now() > deadline) assert.fail(`expected ${String(expected)}, but found ${text}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
