import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  downloaded,
  eventually,
  field,
  lastDepth,
  link,
  PHONE,
  shows,
  visit,
} from "./visit";

function deepest(page: Page) {
  return async () => (await lastDepth(page)).join(" ");
}

visit("the orderings lie between m^n and the best case", "", async (page) => {
  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await field(page, "Depth n").fill("4");
  await field(page, "Branching m").fill("4");
  // 4^4 = 256, and 4^2 + 4^2 - 1 = 31.
  await eventually(deepest(page), /^4 256 [\d.]+ [\d.]+ 31 31$/);
  assert.ok(
    await page
      .locator("img.plot")
      .evaluate((plot: HTMLImageElement) => plot.decode().then(() => plot.naturalWidth > 500)),
  );
  assert.match(await downloaded(page, "Plot (SVG)"), /^<svg[^]*Knuth-Moore/);
  await assertAccessible(page);

  await field(page, "Depth n").fill("20");
  await shows(page.getByRole("alert"), /lower the branching or the depth/);
  await field(page, "Trees").selectOption("tictactoe");
  // 9 × 8 × 7 × 6 × 5
  await eventually(deepest(page), /^5 15,120 /);
});

visit(
  "a tree from Explain is compared on a phone",
  link("[[3,5],[2,9]]"),
  async (page) => {
    await page.getByRole("link", { name: "Compare the algorithms" }).tap();
    await shows(page.locator("#compared"), /A tree of 4 leaves/);
    await eventually(deepest(page), /^2 4 4 3 /);
    await assertAccessible(page);
  },
  PHONE,
);
