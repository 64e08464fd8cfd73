import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { uniformTree } from "./site";
import {
  assertAccessible,
  assertInSight,
  button,
  downloaded,
  eventually,
  field,
  follow,
  link,
  node,
  PHONE,
  shows,
  visit,
  visitOnBoth,
} from "./visit";

/** The current node's beta is on the screen, in letters of this many pixels. */
async function assertReadable(page: Page, pixels: number) {
  const beta = page.locator(".current .bound").last();
  await assertInSight(beta);
  const size = await beta.evaluate((text: SVGTextElement) => 15 * (text.getScreenCTM()?.a ?? 0));
  assert.ok(size >= pixels, `β is ${size} px high`);
}

visit("a typed tree is stepped through by button, key and slider", "", async (page) => {
  await field(page, "Tree").fill("A: B C\nB: 3 5\nC: 2 9");
  await shows(page.locator("#value"), "3");
  const caption = page.locator("#caption");

  await button(page, "First step").click();
  await button(page, "Step forward").click();
  await shows(caption, "Enter A, where MAX moves, with α = −∞ and β = ∞.");
  assert.equal(await page.locator(".node.pruned").count(), 0);
  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowRight");
  await shows(caption, /B is at most 3, and β falls to 3.*α ≥ β\? −∞ ≥ 3: no/);
  await shows(node(page, "/0"), "B≤ 3α −∞β 3");

  await button(page, "Next cutoff").click();
  await shows(caption, /C is at most 2, and MAX already has 3 at A.*3 ≥ 2: yes/);
  await shows(node(page, "/"), /α 3β ∞/);
  await shows(page.locator(".node.pruned .number"), "9");
  await shows(page.locator("tr[aria-current]"), /^12C1cutoff/);
  await assertAccessible(page);

  await page.keyboard.press("ArrowLeft");
  await shows(page.locator("tr[aria-current]"), /^11C1update/);
  assert.equal(await page.locator(".node.pruned").count(), 0);
  await page.getByRole("slider").fill("3");
  await shows(caption, /^Read the leaf D: 3/);
  await page.getByRole("cell", { name: "update" }).first().click();
  await shows(page.locator(".count"), "4 / 15");
});

visit(
  "a deep cutoff points at its ancestor, on a projector in the dark",
  link("[5,[[[4,9]]]]"),
  async (page) => {
    await button(page, "First step").click();
    await button(page, "Next cutoff").click();
    await shows(page.locator("#caption"), /^Deep alpha cutoff.*MAX already has 5 at A/);
    assert.equal(await node(page, "/").locator(".ring.cause").count(), 1);
    assert.equal(await page.locator(".tie").count(), 1);

    await button(page, "Present").click();
    await field(page, "Tree").waitFor({ state: "hidden" });
    await page.getByRole("slider").focus();
    for (const key of ["Home", "PageDown", "Space"]) await page.keyboard.press(key);
    await shows(page.locator(".count"), /^2 \//);
    assert.equal(await page.locator("#value").count(), 0);
    await page.keyboard.press("Escape");
    await shows(page.locator("#value"), "5");
    const paper = () =>
      page.evaluate<string>("getComputedStyle(document.documentElement).backgroundColor");
    await eventually(paper, "rgb(243, 241, 234)");
    await button(page, "Switch between light and dark").click();
    await eventually(paper, "rgb(18, 23, 26)");

    await follow(page, link(uniformTree([3, 3, 3, 3])));
    await button(page, "Present").click();
    for (const key of ["Space", "Space", "Space", "Space"]) await page.keyboard.press(key);
    await assertReadable(page, 18);
  },
);

visit("every algorithm and rule is a control", link("[[3,5],[3,9],[1,7]]"), async (page) => {
  const result = page.locator(".result");
  await shows(result, /Value3.*4 of 6/);
  for (const [algorithm, leaves] of Object.entries({
    minimax: 6,
    shallow: 4,
    pvs: 4,
    mtdf: 4,
    sss: 4,
    alphabeta: 4,
  })) {
    await field(page, "Algorithm").selectOption(algorithm);
    await shows(result, new RegExp(`Value3.*${leaves} of 6`));
    await eventually(() => page.url(), algorithm === "alphabeta" ? /#tree/ : new RegExp(algorithm));
  }
  assert.match(await downloaded(page, "Table (CSV)"), /"alphabeta, MAX/);
  await field(page, "Cut when").selectOption("gt");
  await shows(result, /5 of 6/);
  await field(page, "Order").selectOption("right");
  await shows(result, /6 of 6/);
  await field(page, "Root").selectOption("min");
  await shows(result, /Value5/);
  await field(page, "Start β").fill("2");
  await shows(result, /Valueat least 5/);
  await field(page, "Returns").selectOption("hard");
  await shows(page.locator("#value"), "2");
  await field(page, "Start α").fill("6");
  await shows(page.getByRole("alert"), /window is empty/);
});

visit("every example opens, and a tree can be generated", "", async (page) => {
  const values = [
    "3",
    "5",
    "6",
    "3",
    "6",
    "at most 3",
    "1",
    "3",
    "3",
    "0",
    "4",
    "7",
    "\\(7, 4, 1",
    "5",
  ];
  assert.equal(await field(page, "Examples").locator("option").count(), values.length + 1);
  for (const [index, value] of values.entries()) {
    await field(page, "Examples").selectOption(String(index));
    await shows(page.locator("[aria-busy=false] .result dd").first(), new RegExp(`^${value}\\b`));
    assert.equal(await page.getByRole("alert").count(), 0);
  }
  await page.getByText("Generate a tree").click();
  await field(page, "Branching").fill("3");
  await field(page, "Leaves").selectOption("best");
  await button(page, "Generate").click();
  await shows(page.locator(".result"), /17 of 81/);
});

visit(
  "nodes are edited in the picture, by pointer and by keyboard",
  link("[[3,5],[2,9]]"),
  async (page) => {
    const text = () => field(page, "Tree").inputValue();
    await node(page, "/1/0").click();
    await field(page, "Value").fill("7");
    await page.keyboard.press("Enter");
    await eventually(text, "[[3,5],[7,9]]");
    await shows(page.locator("#value"), "7");

    await node(page, "/0").locator(".body").click();
    await button(page, "Add child").click();
    await eventually(text, "[[3,5,5],[7,9]]");
    await button(page, "Add sibling").click();
    await eventually(text, "[[3,5,5],5,[7,9]]");
    await assertAccessible(page);
    await button(page, "Remove").click();
    await eventually(text, "[5,[7,9]]");

    for (const key of ["Enter", "ArrowDown", "ArrowRight", "ArrowDown", "Enter", "1", "Enter"])
      await page.keyboard.press(key);
    await eventually(text, "[5,[1,9]]");
  },
);

visit(
  "a thousand leaves are drawn in full, and pan and zoom",
  link(uniformTree([10, 10, 10])),
  async (page) => {
    await shows(page.locator(".result"), /of 1,000/);
    const best = page.locator(".leaf.best");
    await assertInSight(best);
    const left = async () => (await best.boundingBox())?.x ?? NaN;
    const before = await left();
    await page.mouse.move(800, 300);
    await page.mouse.down();
    await page.mouse.move(700, 300);
    await page.mouse.up();
    await eventually(async () => String(Math.round((await left()) - before)), "-100");

    await page.keyboard.press("Home");
    for (let press = 0; press < 4; press++) await page.keyboard.press("PageDown");
    await page.locator('.current[data-node="/0/0/0"]').waitFor();
    await shows(page.locator(".pin").first(), /^n0 +α −∞ β ∞$/);
    await button(page, "Show the whole tree").click();
    await eventually(async () => String(await page.locator(".node.leaf").count()), "1000");
    await page.mouse.move(800, 300);
    await page.mouse.wheel(0, -1500);
    await eventually(async () => String(await page.locator(".node.leaf").count()), /^\d{2,3}$/);
  },
);

visit(
  "the picture and the table are downloaded on a phone",
  link("[[3,5],[2,9]]"),
  async (page) => {
    await button(page, "Step back").tap();
    await shows(page.locator(".count"), "14 / 15");
    assert.match(await downloaded(page, "Picture (TikZ)"), /tikzpicture/);
    assert.match(await downloaded(page, "Picture (SVG)"), /^<svg[^]*Value 3/);
    assert.match(await downloaded(page, "Table (Markdown)"), /\| 12 \| C \| 1 \| cutoff/);
    await assertAccessible(page);
  },
  PHONE,
);

visitOnBoth("roles, chance and payoffs are obeyed, and a guess is noted", "", async (page) => {
  const value = page.locator("#value");
  for (const [tree, expected] of [
    ["min(max(3,5),max(2,9))", "5"],
    ["max(chance(1,2,2),1)", "5/3"],
    ["[[(1,2,6),(4,3,2)],[(3,3,3)]]", "4"],
  ] as const) {
    await field(page, "Tree").fill(tree);
    await shows(value, expected);
  }
  await shows(page.getByRole("note"), /read as a node with 3 leaves/);
  await field(page, "Players, if each leaf is their payoffs").fill("3");
  await shows(value, "(4, 3, 2)");
  await node(page, "/0/1").locator(".number").click();
  await field(page, "Value").fill("5,4,0");
  await shows(value, "(5, 4, 0)");
  await page.keyboard.press("Enter");

  // Nothing that was said of the last tree holds for this one.
  await field(page, "Start α").fill("9");
  await field(page, "Tree").fill("max(chance(0,8),1)");
  await shows(value, "4");
  await node(page, "/0/1").locator(".number").click();
  await field(page, "Probability").fill("3/4");
  await shows(value, "6");
});

visit("a generated best case is best in the order that is set", "#order=right", async (page) => {
  await page.getByText("Generate a tree").click();
  await field(page, "Leaves").selectOption("best");
  await button(page, "Generate").click();
  await shows(page.locator(".result"), /read7 of 16/);
});

visit(
  "a phone has the text and a readable picture in sight, and a swipe scrolls",
  "#step=3",
  async (page) => {
    await assertInSight(page.locator(".editor"));
    await assertReadable(page, 11);
    const devtools = await page.context().newCDPSession(page);
    for (const [step, type] of (
      ["touchStart", "touchMove", "touchMove", "touchEnd"] as const
    ).entries()) {
      const touchPoints = type === "touchEnd" ? [] : [{ x: 200, y: 600 - 60 * step }];
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await eventually(() => page.evaluate<string>("String(scrollY > 30)"), "true");

    const long = (letter: string) => letter.repeat(200);
    await follow(page, link(`${long("a")}\n 3\n ${long("b")}\n  2\n  9`, "step=7"));
    await shows(page.locator("#caption"), /cutoff.*at most 2, and MAX already has 3 at a+…/);
  },
  PHONE,
);
