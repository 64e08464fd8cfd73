// Links are kept for good. Add to those here, and change none.

import assert from "node:assert/strict";
import { eventually, field, follow, node, shows, visit } from "./visit";

const KEPT: [hash: string, selector: string, text: string | RegExp][] = [
  ["#tree=%5B%5B3%2C5%5D%2C%5B2%2C9%5D%5D", "#value", "3"],
  ["#tree=[[3,5],[2,9]]&root=min", "#value", "5"],
  ["#tree=%28%283+5%29+%282+9%29%29", "#value", "3"],
  ["#tree=[[-1.5,2],[-7,0]]", "#value", "-1.5"],
  ["#branching=2&tree=3%205%202%209", "#value", "3"],
  ["#depth=1&tree=A%0A%20B%20%3D%204%0A%20%203%0A%20C%20%3D%206%0A%20%202", "#value", "6"],
  [
    "#algorithm=pvs&cut=gt&fail=hard&order=right&alpha=4&beta=inf&tree=[[3,1],[2,9]]",
    "#value",
    "4",
  ],
  ["#step=3&tree=[[3,5],[2,9]]", "#caption", "Read the leaf D: 3."],
  ["#game=tictactoe&position=1425&depth=1", "#value", "win in 1"],
  [
    "#game=tictactoe&position=1&depth=1&order=estimate&played=5&ahead=7",
    ".result",
    /Value0Best move5/,
  ],
  ["#view=practise&ask=values&cut=gt&tree=[[3,5],[2,9]]", ".task", /what each node returns.*α > β/],
  ["#view=compare&branching=2&depth=3&seed=1", "#compared", /branching 2, to depth 3/],
  ["#view=play&game=kalah&position=3&side=both&level=2&time=5", "#turn", /South played 3/],
];

visit("released links keep their meaning", "", async (page) => {
  for (const [hash, selector, text] of KEPT) {
    await follow(page, hash);
    await shows(page.locator(selector), text);
    assert.equal(await page.getByRole("alert").count(), 0, hash);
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
