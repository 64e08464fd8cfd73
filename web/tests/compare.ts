import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  downloaded,
  eventually,
  field,
  lastDepth,
  link,
  shows,
  visit,
  visitOnBoth,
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
  await shows(page.locator(".stale .badge"), "Last good result");
  await field(page, "Trees").selectOption("tictactoe");
  // 9 × 8 × 7 × 6 × 5
  await eventually(deepest(page), /^5 15,120 /);
});

visitOnBoth(
  "the tree from Explain is compared, as are random ones with chance",
  link("[9,[[1,2],[3,4]],[1,2,3,4,5,6,7,8]]"),
  async (page) => {
    await page.locator("nav").getByText("Compare").click();
    await field(page, "Trees").selectOption("explained");
    await shows(page.locator("#compared"), /A tree of 13 leaves/);
    await page.getByText("This tree is uneven").waitFor();
    await page.locator("img.plot").waitFor();
    await field(page, "Trees").selectOption("random");
    await eventually(deepest(page), /^6 729 /);
    const isCutOff = (all: Element[]) => all.some((box) => box.scrollWidth > box.clientWidth);
    assert.equal(await page.locator(".figures").evaluateAll(isCutOff), false);
    await field(page, "Depth n").fill("3");
    await field(page, "Players").selectOption("chance");
    await shows(page.locator(".findings h2").first(), /expectimax/);
    assert.match(await downloaded(page, "Plot (TikZ)"), /tikzpicture/);
  },
);
