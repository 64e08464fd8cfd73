// A visit to the page, which fails on any console error and any request to another site.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import axe from "axe-core";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { openSite } from "./site";

/** Long, since no test depends on speed. */
const PATIENCE_MS = 120_000;
export const PHONE = { viewport: { width: 375, height: 720 }, isMobile: true, hasTouch: true };

const site = await openSite();
after(site.close);

/** `hash` is what follows the site's address, or the address of a file. */
export function visit(
  name: string,
  hash: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  test(name, async () => {
    const context = await site.browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const address = hash.startsWith("file:") ? hash : site.url + hash;
    const complaints: string[] = [];
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("console", (message) => {
      if (message.type() === "error") complaints.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      const isOwn = url.startsWith("blob:") || url.startsWith(new URL(site.url).origin);
      if (!isOwn && url !== address.split("#")[0]) complaints.push(url);
    });
    try {
      const page = await context.newPage();
      await page.goto(address);
      await page.getByRole("main").waitFor();
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(complaints, []);
    }
  });
}

export function link(tree: string, more = ""): string {
  return `#${more && `${more}&`}tree=${encodeURIComponent(tree)}`;
}

/** Follows a link as if it were pasted into the address bar, and waits for its view. */
export async function follow(page: Page, hash: string) {
  const old = await page.getByRole("main").elementHandle();
  await page.goto(site.url + hash);
  await old.waitForElementState("hidden");
}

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
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export function shows(locator: Locator, expected: string | RegExp) {
  return eventually(() => locator.textContent(), expected);
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function field(page: Page, name: string): Locator {
  return page.getByLabel(name, { exact: true });
}

export function node(page: Page, path: string): Locator {
  return page.locator(`svg [data-node="${path}"]`);
}

/** The last row of Compare's table of leaves. */
export function lastDepth(page: Page): Promise<string[]> {
  const table = page.getByRole("region", { name: "Leaves read at each depth" });
  return table.getByRole("row").last().locator("th, td").allTextContents();
}

export async function downloaded(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await file.path(), "utf8");
}

/** No serious finding by axe-core in either theme, and nothing wider than the screen. */
export async function assertAccessible(page: Page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes.
    const only = colorScheme === "dark" ? `runOnly: ["color-contrast"],` : "";
    const { violations } = await page.evaluate<axe.AxeResults>(
      `axe.run({ ${only} resultTypes: ["violations"] })`,
    );
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    const found = serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary ?? ""}`),
    );
    assert.deepEqual(found, [], colorScheme);
  }
  assert.equal(
    await page.evaluate("document.documentElement.scrollWidth"),
    page.viewportSize()?.width,
  );
}
