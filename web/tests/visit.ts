// A visit to the page, which fails on any console error and any request to another site.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import type axe from "axe-core";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { BLANK, EXAMPLES, openSite } from "./site";
import { eventually, PATIENCE_MS } from "./waiting";

export { eventually };
const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, isMobile: true, hasTouch: true };

const AXE = await readFile(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");
const site = await openSite();
after(site.close);

const complaints: string[] = [];
const tabs = new Map<BrowserContextOptions, Page>();

/** One tab for each device serves all tests, since a new one takes longer than most tests do. */
async function tabOn(device: BrowserContextOptions): Promise<Page> {
  const open = tabs.get(device);
  if (open) return open;
  const context = await site.browser.newContext({
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  // The pauses that let a person follow a game.
  await context.addInitScript(`{
    const wait = setTimeout;
    window.setTimeout = (act, ms) => wait(act, ms > 250 && ms < 2000 ? ms / 10 : ms);
  }`);
  context.on("weberror", (error) => complaints.push(String(error.error())));
  context.on("console", (message) => {
    if (message.type() === "error") complaints.push(message.text());
  });
  context.on("request", (request) => {
    const own = ["blob:", new URL(site.url).origin, EXAMPLES.href];
    if (!own.some((start) => request.url().startsWith(start))) complaints.push(request.url());
  });
  const page = await context.newPage();
  tabs.set(device, page);
  return page;
}

/** `hash` is what follows the site's address, or the address of a file. */
export function visit(
  name: string,
  hash: string,
  body: (page: Page) => Promise<void>,
  device: BrowserContextOptions = DESKTOP,
) {
  test(name, async () => {
    const page = await tabOn(device);
    try {
      await page.goto(hash.startsWith("file:") ? hash : site.url + hash);
      await page.locator("main").waitFor();
      await body(page);
    } finally {
      await page.goto(site.url + BLANK);
      await page.evaluate("sessionStorage.clear()");
      assert.deepEqual(complaints.splice(0), []);
    }
  });
}

export function visitOnBoth(name: string, hash: string, body: (page: Page) => Promise<void>) {
  visit(name, hash, body);
  visit(`${name}, on a phone`, hash, body, PHONE);
}

/** All of it lies on the screen. */
export async function assertInSight(locator: Locator) {
  const [box, screen] = [await locator.boundingBox(), locator.page().viewportSize()];
  assert.ok(box && screen);
  const margins = [
    box.x,
    box.y,
    screen.width - box.x - box.width,
    screen.height - box.y - box.height,
  ];
  assert.ok(Math.min(...margins) > -1, `${locator.toString()} has the margins ${margins.join()}`);
}

export function link(tree: string, more = ""): string {
  return `#${more && `${more}&`}tree=${encodeURIComponent(tree)}`;
}

/** Follows a link as if it were pasted into the address bar, and waits for its view. */
export async function follow(page: Page, hash: string) {
  await page.evaluate("document.querySelector('main').dataset.old = ''");
  await page.goto(site.url + hash);
  await page.locator("main:not([data-old])").waitFor();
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
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const isPhone = page.viewportSize()?.width === PHONE.viewport.width;
  for (const colorScheme of (["dark", "light"] as const).slice(isPhone ? 1 : 0)) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes, and they are the same on a phone.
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
