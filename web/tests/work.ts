// No work is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { button, eventually, field, link, node, shows, visit, visitOnBoth } from "./visit";

function tab(page: Page, name: string) {
  return page.locator("nav").getByText(name).click();
}

visitOnBoth(
  "each step can be undone, and a reload keeps all views",
  link("[1,2]"),
  async (page) => {
    const holds = (label: string, text: string) =>
      eventually(() => field(page, label).inputValue(), text);
    await field(page, "Tree").fill("[[4,5],[2,");
    await page.keyboard.type("9]]");
    await page.reload();
    await holds("Tree", "[[4,5],[2,9]]");
    await field(page, "Examples").selectOption("0");
    await page.goBack();
    await holds("Tree", "[[4,5],[2,9]]");

    await node(page, "/1/0").locator(".number").click();
    await field(page, "Value").fill("7");
    await node(page, "/0/1").locator(".number").click();
    await button(page, "Remove").click();
    await holds("Tree", "[[4],[7,9]]");
    await page.keyboard.press("Control+z");
    await holds("Tree", "[[4,5],[7,9]]");

    await page.getByText("Set as an exercise").click();
    await field(page, "value at B").fill("4");
    for (const name of ["Clear", "New exercise"]) {
      await button(page, name).click();
      await eventually(() => page.locator(".blanks input").nth(3).inputValue(), "");
      await field(page, "Undo").click();
      await holds("value at B", "4");
    }
    assert.doesNotMatch(page.url(), /sheet|answer/);

    await tab(page, "Play");
    await field(page, "You play").selectOption("both");
    await page.locator(".spot").nth(3).click();
    await button(page, "New game").click();
    await field(page, "Game").selectOption("kalah");
    await page.reload();
    for (const moves of ["", "Red ✕ played 4. "]) {
      await field(page, "Undo").click();
      await page.locator(".connect4").waitFor();
      await shows(page.locator(".moves"), moves);
    }
    await tab(page, "Practise");
    await holds("value at B", "4");
    await tab(page, "Explain");
    await holds("Tree", "[[4,5],[7,9]]");
  },
);

visit(
  "a key steps, and does not change the menu last used",
  link("[[3,5],[2,9]]"),
  async (page) => {
    for (const [label, value] of [
      ["Examples", ""],
      ["Algorithm", "alphabeta"],
    ] as const) {
      await field(page, label).focus();
      for (const key of ["Home", "ArrowRight", "PageDown", "m"]) await page.keyboard.press(key);
      await shows(page.locator(".count"), "2 / 15");
      assert.equal(await field(page, label).inputValue(), value);
    }
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Escape");
    assert.equal(await field(page, "Algorithm").inputValue(), "alphabeta");
    await field(page, "Tree").press("PageDown");
    await shows(page.locator(".count"), "3 / 15");
  },
);

// The file is never written again.
visit("work that a tab has kept in version 1 comes back", "", async (page) => {
  const kept = readFileSync(new URL("work-v1.json", import.meta.url), "utf8");
  await page.evaluate(`sessionStorage.clear(); history.replaceState(${kept}, "")`);
  await page.reload();
  await eventually(() => field(page, "value at B").inputValue(), "4");
  await field(page, "value at A").fill("7");
  await button(page, "Check my answer").click();
  await shows(page.locator("#verdict"), /G = 9 is not pruned/);
  await tab(page, "Play");
  await shows(page.locator(".scores tr[aria-current]"), /^7[-−]2/);
  await tab(page, "Explain");
  await shows(page.locator("#value"), "7");
});
