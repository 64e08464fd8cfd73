// The pages that crates/secateur-page makes of its examples.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { EXAMPLES } from "./site";
import { assertAccessible, button, eventually, field, follow, PHONE, shows, visit } from "./visit";

function cell(page: Page, name: string) {
  return button(page, new RegExp(`^${name}: `));
}

visit(
  "Breakthrough is played by clicks, and kept in a link",
  "breakthrough-page.html",
  async (page) => {
    const turn = page.locator("#turn");
    assert.equal(await page.title(), "Breakthrough");
    await field(page, "Level").selectOption("2");
    await cell(page, "a2").click();
    await cell(page, "b2").click();
    await eventually(
      async () => (await page.locator(".spot.next .unseen").allTextContents()).join(", "),
      "a3: empty, b3: empty, c3: empty",
    );
    await assertAccessible(page);
    await cell(page, "c3").click();
    await shows(turn, /^Black played \w7\w6\. Your move, as White\.$/);
    assert.equal(await page.locator(".spot.changed").count(), 2);
    await eventually(() => page.url(), /#level=2&position=b2c3\+\w7\w6$/);

    await page.reload();
    await button(page, "c3: White X").waitFor();
    await button(page, "Take back").click();
    await button(page, "b2: White X").waitFor();
    await shows(turn, "Your move, as White.");

    const runner = "a2a3+h7h6+a3a4+h6h5+a4a5+h5h4+a5a6+g7g6+a6b7+g6g5";
    await follow(page, `breakthrough-page.html#position=${runner}`);
    await button(page, "Hint").click();
    await shows(page.locator(".scores tr[aria-current] td").first(), "win in 1 ply");
    await button(page, "Hint").waitFor();
    await page.locator(".hinted").last().click();
    await page.locator(".hinted").first().click();
    await shows(turn, /White played b7[ac]8, capturing 1\. White wins\./);
    await button(page, "New game").click();
    await shows(turn, "Your move, as White.");
  },
);

visit(
  "a page that is opened as a file thinks without freezing",
  new URL("breakthrough-page.html#side=second&level=10&time=600", EXAMPLES).href,
  async (page) => {
    await shows(page.locator("#effort"), /from depth ([3-9]|\d\d)/);
    await button(page, "Stop").click();
    await shows(page.locator("#turn"), /White played \w2\w3\. Your move, as Black/);
  },
);

visit(
  "Hex, without a notation, is played by touch and by keys",
  "hex-page.html#side=both",
  async (page) => {
    await cell(page, "c3").tap();
    await shows(page.locator("#turn"), "Blue played c3. Your move, as Red.");
    for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await eventually(() => page.url(), /#side=both&position=c3\+b4$/);
    await assertAccessible(page);

    await follow(page, "hex-page.html#side=second&time=600&position=a1+e1+a2+e2+a3+e3+a4+e4");
    await shows(page.locator("#turn"), "Blue played a5. Blue wins.");
    for (const [hash, message] of [
      ["position=c3+c3", /move 2: `c3` is not a legal move/],
      ["position=%3Cb%3E", /`<b>` is not a legal move/],
      ["game=chess", /none of Hex/],
      ["view=explain", /no view “explain”/],
    ] as const) {
      await follow(page, `hex-page.html#${hash}`);
      await shows(page.getByRole("alert").first(), message);
    }
  },
  PHONE,
);

visit(
  "a page with a model has the scores that the command line has with it",
  "learned-page.html#side=second&level=1",
  async (page) => {
    const { lines } = JSON.parse(await readFile(new URL("hex-scores.json", EXAMPLES), "utf8")) as {
      lines: { best_move: string; score: number }[];
    };
    const scores = new Map(lines.map((line) => [line.best_move, line.score]));
    assert(new Set(scores.values()).size > 1);

    // Level 1 looks one ply ahead.
    await shows(page.locator("#turn"), /Blue played \w\d\. Your move, as Red/);
    const rows = await page.locator(".scores tbody tr").all();
    assert.equal(rows.length, 7);
    for (const row of rows) {
      const [cell = "", score] = await row.locator("th, td").allTextContents();
      const move = `[${Number(cell[1]) - 1}, ${"abcde".indexOf(cell.charAt(0))}]`;
      assert.equal(Number(score), scores.get(move), cell);
    }

    await button(page, "Hint").click();
    await page.getByText("Estimates rest on the model: a lead in Elo").waitFor();
    await page.locator(".hinted").first().waitFor();
  },
);

visit(
  "three play with a die, and moves that clicks cannot tell apart get buttons",
  "nim-page.html#side=both&position=Die-1",
  async (page) => {
    const turn = page.locator("#turn");
    await shows(page.getByRole("heading", { level: 1 }), "Nim <with passes>");
    await button(page, "Pass").click();
    await shows(turn, /^Chance gave Green Die-\d\. Your move, as Green\.$/);
    await shows(page.locator(".counters"), /^Die[1-4]Unused <passes>2$/);

    await follow(page, "nim-page.html#side=3&level=1&position=Die-1+Pass+Die-1+Pass+Die-3");
    await button(page, "b1: 4").click();
    assert.equal(await page.locator(".choices button").count(), 3);
    await assertAccessible(page);
    await button(page, "Take { heap: 1, stones: 3 }").click();
    await eventually(
      () => page.url(),
      /dice=\d+&.*Die-3\+b1%3ATake-heap-1-stones-3(\+Die-\d\+[^+]+){2}\+Die-\d$/,
    );
    await shows(turn, /Your move, as Blue/);

    const most =
      "Die-4+a1:Take-heap-0-stones-3+Die-4+b1:Take-heap-1-stones-4+Die-2+c1:Take-heap-2-stones-2";
    await follow(page, `nim-page.html#side=3&position=${most}+Die-3`);
    await shows(turn, /Red wins\.$/);
  },
);
