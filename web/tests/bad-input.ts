import assert from "node:assert/strict";
import { assertAccessible, button, field, follow, link, node, shows, visit } from "./visit";

visit(
  "a typing error is marked in place, and the last good picture stays",
  link("[[3,5],[2,9]]"),
  async (page) => {
    await field(page, "Tree").fill("[[3,5], # 🌳\n ['🌳', 2, 9)]");
    await shows(page.getByRole("alert"), /^Line 2, column 12:/);
    await shows(page.locator(".editor mark"), ")");
    await shows(page.locator("#value"), "3");
    assert.equal(await page.locator(".node").count(), 7);
    await assertAccessible(page);

    await field(page, "Tree").fill("4 6 8 7");
    await field(page, "Branching of a row of leaves").fill("2");
    await shows(page.locator("#value"), "7");
    assert.equal(await page.getByRole("alert").count(), 0);
  },
);

visit("a damaged link gives a message", "", async (page) => {
  const damaged: [string, RegExp][] = [
    ["#tree=%5B%5B3%2C5%5", /cut short/],
    ["#tree=%5B%5B3%2C5%5D", /Line 1, column 1/],
    ["#tree=", /./],
    ["#tre=[1,2]", /no field “tre”/],
    ["#__proto__=1&constructor", /no field/],
    ["#view=practice", /no view “practice”/],
    ["#tree=[1]&tree=[2]", /twice/],
    ["#cut=never&tree=[1,2]", /none of ge, gt/],
    ["#depth=-1&tree=[1,2]", /not a whole number/],
    ["#step=x&tree=[1,2]", /not a number/],
    ["#tree=max(chance(0.5:3,0.4:5),2)", /sum to 0.9/],
    ["#root=max&tree=min(3,5)", /MIN moves at the root/],
    ["#view=play&position=44&why=1&found=5+4+9;0:3", /no search of this game/],
    ["#root=chance&tree=[1,2]", /none of max, min/],
    ["#players=3&tree=[1,2]", /with 3 players/],
    ["#game=chess", /none of tictactoe/],
    ["#view=practise&tree=[1,", /Line 1/],
    ["#view=practise&ask=more&tree=[1,2]", /none of all/],
    ["#view=compare&branching=1", /from 2 to/],
    ["#view=play&position=4444444", /column 4 is full/],
    ["#view=play&game=go", /none of tictactoe/],
    ["#view=play&side=second&level=11", /from 1 to 10/],
    ["#view=play&side=third", /none of first/],
  ];
  for (const [hash, message] of damaged) {
    await follow(page, hash);
    await shows(page.getByRole("alert").first(), message);
  }
});

/** A short text that stands for 2^levels leaves. */
function doubling(levels: number): string {
  const lines = Array.from({ length: levels - 1 }, (_, k) => `n${k}: n${k + 1} n${k + 1}`);
  return `${lines.join("\n")}\nn${levels - 1}: 1 2`;
}

visit("a huge tree is folded or refused", link(doubling(16), "algorithm=minimax"), async (page) => {
  await shows(page.locator(".result"), /65,536 of 65,536/);
  await shows(page.locator("#caption"), /folded.*can be stepped through/);
  assert.ok((await page.locator(".node").count()) < 200);

  await button(page, "Table (CSV)").click();
  await shows(page.getByRole("alert"), /limit of 30,000 steps/);

  // Neither generating nor editing may make a text too long for a link.
  await follow(page, link(`${"x(".repeat(490)}7${")".repeat(490)}`));
  await node(page, "/").locator(".body").click();
  await button(page, "Add child").click();
  await shows(page.getByRole("alert"), /up to 200,000 characters/);
  await follow(page, link("[1,2]"));
  await page.getByText("Generate a tree").click();
  await field(page, "Branching").fill(`20000${",1".repeat(40)}`);
  await button(page, "Generate").click();
  await shows(page.getByRole("alert"), /40000 nodes/);

  await follow(page, link("[1,2,3]"));
  const editor = field(page, "Tree");
  await editor.fill(doubling(60));
  await shows(page.getByRole("alert"), /limit of 2,000,000 nodes/);
  await editor.fill("[".repeat(50_000));
  await shows(page.getByRole("alert"), /limit of 500 levels/);
  await editor.fill(`[${"1,".repeat(150_000)}1]`);
  await shows(page.getByRole("alert"), /up to 200,000 characters/);

  await follow(page, link(`${"[".repeat(499)}7${"]".repeat(499)}`, "algorithm=pvs"));
  await shows(page.locator("#value"), "7");
  await follow(page, link(doubling(10), "view=practise"));
  await shows(page.getByRole("alert"), /too large to be worked by hand/);

  // The page answers while a search that is far too large runs.
  await follow(page, "#game=othello&depth=30&order=best");
  await page.getByText("Searching…").waitFor();
  await button(page, "Type a tree instead").click();
  await shows(page.locator("#value"), "5");
});

const MARKUP = "<img src=x onerror=f()>";
const LABELLED = JSON.stringify({ name: MARKUP, children: [{ name: "</text><b>", value: 1 }, 2] });

visit("labels stay text", link(LABELLED), async (page) => {
  await shows(node(page, "/"), new RegExp("^<img src=x onerror=f\\(\\)>"));
  await node(page, "/0").locator(".number").click();
  await shows(page.locator(".node-editor strong"), "Leaf </text><b>");
  assert.equal(await page.locator("main :is(img, b)").count(), 0);

  await page.getByRole("link", { name: "Set as an exercise" }).click();
  await button(page, "Prune </text><b> = 1").click();
  await button(page, "Check my answer").click();
  await shows(page.locator("#verdict"), /<\/text><b> = 1 is not pruned/);
  assert.equal(await page.locator("main :is(img, b)").count(), 0);
});
