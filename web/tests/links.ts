// Links are kept for good. Those of each release are in tests/compat, in a file that is never
// edited. It says what a link must show, and this file says where the page shows that.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { eventually, field, follow, lastDepth, node, shows, visit } from "./visit";

type Reader = (page: Page) => Promise<string | null>;

const result =
  (heading: string): Reader =>
  (page) =>
    page.locator(`.result dt:text-is("${heading}") + dd`).textContent();
const control =
  (label: string): Reader =>
  (page) =>
    field(page, label).inputValue();
const count =
  (selector: string): Reader =>
  async (page) =>
    String(await page.locator(selector).count());
const compared =
  (column: number): Reader =>
  async (page) =>
    (await lastDepth(page)).at(column) ?? null;

const READERS: Record<string, Reader | undefined> = {
  value: (page) => page.locator("#value").textContent(),
  bound: async (page) => /^at \w+/.exec((await result("Value")(page)) ?? "")?.[0] ?? null,
  best_move: result("Best move"),
  leaves_read: result("Leaves read"),
  leaves: async (page) => (await page.locator(".leaf .number").allTextContents()).join(" "),
  step: (page) => page.getByRole("slider").inputValue(),
  current_node: (page) => page.locator(".node.current").getAttribute("data-node"),
  algorithm: control("Algorithm"),
  cut: control("Cut when"),
  blanks: count(".blanks input"),
  last_depth: compared(0),
  all_leaves: compared(1),
  minimum: compared(-1),
  game: control("Game"),
  level: control("Level"),
  time: control("Thinks at most"),
  side: control("You play"),
  discs: count(".board .disc:not(.none)"),
  open_moves: count(".spot[aria-disabled=false]"),
};

const COMPAT = new URL("../../tests/compat/", import.meta.url);

visit("released links keep their meaning", "", async (page) => {
  const files = readdirSync(COMPAT).filter((name) => name.startsWith("links_"));
  const lines = files.flatMap((name) =>
    readFileSync(new URL(name, COMPAT), "utf8").trim().split("\n"),
  );
  assert.ok(lines.length >= 54);
  for (const line of lines) {
    const kept = JSON.parse(line) as { link: string; shows: Record<string, string> };
    await follow(page, kept.link);
    for (const [fact, expected] of Object.entries(kept.shows)) {
      const read = READERS[fact] ?? assert.fail(`nothing reads ${fact}`);
      const name = `${kept.link} ${fact}`;
      await eventually(async () => `${name}: ${(await read(page)) ?? ""}`, `${name}: ${expected}`);
    }
    assert.equal(await page.getByRole("alert").count(), 0, kept.link);
  }
});

visit("a small tree is solved without a worker", "#tree=[[3,5],[2,9]]", async (page) => {
  assert.equal(await page.locator("#value").textContent(), "3");
  assert.doesNotMatch(
    await page.evaluate<string>("JSON.stringify(performance.getEntriesByType('resource'))"),
    /assets\/worker/,
  );
});

visit("the address holds the tree, the rules and the step", "", async (page) => {
  const tree = '{"name": "a&b=c #1 +5% é", "children": [1, 2]}';
  await field(page, "Tree").fill(tree);
  await field(page, "Root").selectOption("min");
  await page.getByRole("slider").fill("2");
  await eventually(() => page.url(), /#root=min&step=2&tree=[\w%]+$/);
  await page.reload();
  await shows(page.locator(".count"), "2 / 6");
  await shows(node(page, "/"), /^a&b=c #1 \+5% é/);
  assert.equal(await field(page, "Tree").inputValue(), tree);
  assert.equal(await page.locator("#value").textContent(), "1");
});
