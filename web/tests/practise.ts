import assert from "node:assert/strict";
import {
  assertAccessible,
  assertInSight,
  button,
  eventually,
  field,
  follow,
  link,
  shows,
  visit,
  visitOnBoth,
} from "./visit";

const EXERCISE = link("[[3,5],[3,9]]", "view=practise");

visit("an exercise is marked, mistake by mistake", EXERCISE, async (page) => {
  const verdict = page.locator("#verdict");
  const check = () => button(page, "Check my answer").click();
  await button(page, "Prune E = 5").click();
  await check();
  await shows(
    verdict,
    /First mistake: E = 5 is not pruned: the search comes to it with α = −∞ and β = 3/,
  );

  await button(page, "Prune E = 5").click();
  await field(page, "value at A").fill("3");
  await check();
  await shows(verdict, /G = 9 is pruned: [^.]*\.$/);
  await button(page, "Prune G = 9").press("Space");
  await check();
  await shows(verdict, /Right so far, with 8 blanks/);

  const numbers = { A: ["3", "3", "inf"], B: ["3", "-inf", "5"], C: ["3", "3", "three"] };
  for (const [name, [value = "", alpha = "", beta = ""]] of Object.entries(numbers)) {
    await field(page, `value at ${name}`).fill(value);
    await field(page, `alpha at ${name}`).fill(alpha);
    await field(page, `beta at ${name}`).fill(beta);
  }
  await check();
  await shows(
    verdict,
    /leaves B with β = 3, not 5.*Enter B.*After D, B is at most 3, and β falls to 3/,
  );
  assert.equal(await field(page, "beta at B").getAttribute("aria-invalid"), "true");

  await page.getByRole("link", { name: "Step through the solution" }).click();
  await shows(page.locator(".count"), "0 / 15");
  await page.goBack();
  await field(page, "beta at B").fill("3");
  await page.keyboard.press("Enter");
  await shows(verdict, /β = 3, not `three`/);
  await field(page, "beta at C").fill("3");
  await check();
  await shows(verdict, /All right/);

  await button(page, "Prune G = 9").press("Space");
  await check();
  await shows(verdict, /G = 9 is pruned.*right under another convention: the cut when α > β\.$/);
});

visit("a link fixes a new exercise", "", async (page) => {
  const leaves = async () => (await page.locator(".leaf .number").allTextContents()).join();
  await page.getByRole("link", { name: "Practise" }).click();
  await eventually(() => page.url(), /tree=/);
  await field(page, "Ask for").selectOption("pruned");
  await button(page, "New exercise").click();
  await eventually(leaves, /^(\d+,){15}\d+$/);
  const set = await leaves();
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();

  const copied = await page.evaluate<string>("navigator.clipboard.readText()");
  await follow(page, EXERCISE);
  await page.goto(copied);
  await eventually(leaves, set);
  assert.equal(await page.locator(".blanks input").count(), 0);
});

visitOnBoth(
  "each mistake has its reason, in sight",
  link("[[3,5],[2,[9,1234567]]]", "view=practise&ask=values"),
  async (page) => {
    const verdict = page.locator("#verdict");
    const check = () => button(page, "Check my answer").click();
    await check();
    await shows(verdict, /^The sheet is still empty/);
    await assertInSight(verdict);
    for (const leaf of [/^Prune . = 9$/, /^Prune . = 1234567$/])
      await button(page, leaf).press("Space");
    assert.equal(await page.locator(".blanks input").count(), 3);
    for (const [name, value] of Object.entries({ A: "3", C: "≤2", B: "5" })) {
      await field(page, `value at ${name}`).fill(value);
    }
    await page.keyboard.press("Enter");
    await shows(
      verdict,
      /B is 3, not 5\.MIN takes the least.*leaf D: 3.*leaf E: 5.*returns 3 to A/,
    );
    await assertInSight(verdict);
    await assertAccessible(page);
    await field(page, "value at B").fill("3");
    await check();
    await shows(verdict, /All right/);
  },
);

visitOnBoth(
  "chance and estimates are on the sheet",
  link("max(chance(1,2,2),1)", "view=practise"),
  async (page) => {
    await field(page, "value at A").fill("5/3");
    await field(page, "value at B").fill("2");
    await page.keyboard.press("Enter");
    await shows(page.locator("#verdict"), /B is 5\/3, not 2\.Chance takes the average/);

    await field(page, "Players").selectOption("players");
    await button(page, "New exercise").click();
    await shows(page.locator(".leaf .number").first(), /^\(\d+, \d+, \d+\)$/);

    await follow(page, link("A\n B=6\n  123456789\n C=2\n  3", "view=practise&order=estimate"));
    assert.deepEqual(await page.locator(".estimate").allTextContents(), ["est. 6", "est. 2"]);
    await field(page, "value at B").fill("123456789");
    assert.ok(
      await field(page, "value at B").evaluate((box) => box.scrollWidth <= box.clientWidth),
    );
  },
);
