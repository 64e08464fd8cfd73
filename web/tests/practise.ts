import assert from "node:assert/strict";
import { assertAccessible, button, eventually, field, link, PHONE, shows, visit } from "./visit";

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
  await assertAccessible(page);

  await button(page, "Prune E = 5").click();
  await check();
  await shows(verdict, /G = 9 is pruned.*right under another convention: the cut when α > β\.$/);
  await button(page, "Prune G = 9").press("Space");
  await check();
  await shows(verdict, /Right so far, with 9 blanks/);

  const numbers = { A: ["3", "3", "inf"], B: ["3", "-inf", "5"], C: ["3", "3", "three"] };
  for (const [name, [value = "", alpha = "", beta = ""]] of Object.entries(numbers)) {
    await field(page, `value at ${name}`).fill(value);
    await field(page, `alpha at ${name}`).fill(alpha);
    await field(page, `beta at ${name}`).fill(beta);
  }
  await check();
  await shows(verdict, /three/);
  assert.equal(await field(page, "beta at C").getAttribute("aria-invalid"), "true");
  await field(page, "beta at C").fill("3");
  await page.keyboard.press("Enter");
  await shows(verdict, /leaves B with β = 3, not 5/);
  assert.equal(await field(page, "beta at B").getAttribute("aria-invalid"), "true");

  await page.getByRole("link", { name: "Step through the solution" }).click();
  await shows(page.locator(".count"), "0 / 15");
  await page.goBack();
  await field(page, "beta at B").fill("3");
  await check();
  await shows(verdict, /All right/);
});

visit(
  "a link fixes a new exercise",
  "",
  async (page) => {
    const leaves = async () => (await page.locator(".leaf .number").allTextContents()).join();
    await page.getByRole("link", { name: "Practise" }).click();
    await eventually(() => page.url(), /tree=/);
    await field(page, "Ask for").selectOption("pruned");
    await button(page, "New exercise").click();
    await eventually(leaves, /^(\d+,){15}\d+$/);
    const set = await leaves();
    await button(page, "Copy link").click();
    await button(page, "Copied").waitFor();

    const pupil = await page.context().newPage();
    await pupil.goto(await page.evaluate<string>("navigator.clipboard.readText()"));
    await button(pupil, "Check my answer").waitFor();
    await eventually(
      async () => (await pupil.locator(".leaf .number").allTextContents()).join(),
      set,
    );
    assert.equal(await pupil.locator(".blanks input").count(), 0);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit(
  "an exercise is done by touch",
  `${EXERCISE}&ask=pruned`,
  async (page) => {
    await button(page, "Prune G = 9").tap();
    await button(page, "Check my answer").tap();
    await shows(page.locator("#verdict"), /All right: the search skips 1 branch: G = 9/);
    await assertAccessible(page);
  },
  PHONE,
);
