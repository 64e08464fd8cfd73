import assert from "node:assert/strict";
import { assertAccessible, button, eventually, field, follow, PHONE, shows, visit } from "./visit";

visit("tic-tac-toe at full strength cannot be beaten", "", async (page) => {
  const turn = page.locator("#turn");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await field(page, "Game").selectOption("tictactoe");
  await field(page, "Level").selectOption("10");
  await field(page, "Thinks at most").selectOption("60");
  for (let moves = 1; (await turn.textContent())?.includes("Your move"); moves++) {
    await page.locator(".spot[aria-disabled=false]").first().press("Enter");
    await eventually(async () => String(await page.locator(".disc.first").count()), String(moves));
    await shows(turn, /Your move|wins|drawn/);
  }
  await shows(turn, /O wins|drawn/);
  await assertAccessible(page);
  await button(page, "Take back").click();
  await shows(turn, /Your move/);
});

visit(
  "the engine takes a win, and says why",
  "#view=play&game=connect4&level=5&time=600&position=17273",
  async (page) => {
    // Red threatens 4, so Yellow must block there.
    await shows(page.locator("#turn"), /Yellow ○ played 4\. Your move/);
    await page.getByRole("link", { name: "Why this move?" }).click();
    await shows(page.locator(".result"), /Best move4/);
    await page.getByText("loss in 2", { exact: true }).first().waitFor();

    await follow(page, "#view=play&game=connect4&level=10&position=1727374");
    await shows(page.locator("#turn"), /Red ✕ wins/);
    await follow(page, "#view=play&game=connect4&level=3&time=600&side=second&position=172737");
    await shows(page.locator("#turn"), /Red ✕ played 4\. Red ✕ wins\./);
    await shows(page.locator(".scores tr[aria-current]"), /^4win in 1 ply4$/);
    await assertAccessible(page);
  },
);

visit(
  "a long search is stopped, and plays its best move so far",
  "#view=play&game=othello&level=10&time=600",
  async (page) => {
    await button(page, /^Square f5/).click();
    await shows(page.locator("#effort"), /from depth ([4-9]|\d\d)/);
    await shows(page.locator("#turn"), /thinking/);
    assert.equal(await page.evaluate("crossOriginIsolated"), false);
    await button(page, "Stop").click();
    await shows(page.locator("#turn"), /White played (d6|f4|f6)\. Your move/);
    await eventually(() => String(page.workers().length), "0");
    await assertAccessible(page);
  },
);

visit(
  "Kalah gives an extra turn, and a hint",
  "#view=play&game=kalah&level=4",
  async (page) => {
    await button(page, "South’s pit 3: 4 seeds").tap();
    await shows(page.locator("#turn"), "South played 3. Your move, as South.");
    await shows(page.locator(".store.south b"), "1");
    await button(page, "Hint").tap();
    await page.getByRole("link", { name: "Why this move?" }).waitFor();
    await shows(page.locator("#effort"), /Scores for South/);
    assert.equal(await page.locator(".hinted").count(), 1);
    await button(page, "South’s pit 1: 4 seeds").tap();
    await shows(page.locator("#turn"), /North played \d\. Your move/);
    await assertAccessible(page);
  },
  PHONE,
);

visit(
  "a side with no move passes",
  "#view=play&game=othello&side=both&position=d3c3b3b2f5a3a1c1",
  async (page) => {
    await button(page, "Pass").click();
    await shows(page.locator("#turn"), "Black passed. Your move, as White.");
  },
);

visit(
  "Pig's rolls are made by the page, and a take-back or a reload does not change them",
  "#view=play&game=pig&side=both",
  async (page) => {
    const rolled = async () => {
      await button(page, "Roll").tap();
      await eventually(() => page.url(), /dice=\d+&game=pig&position=roll\+[1-6]$/);
      return page.url();
    };
    const first = await rolled();
    await page.reload();
    await shows(page.locator(".die"), first.slice(-1));
    await button(page, "Take back").tap();
    await eventually(() => page.url(), /game=pig$/);
    assert.equal(await rolled(), first);

    // With 48 pips at stake and the other far behind, the engine holds.
    await follow(page, `#view=play&game=pig&side=second&level=10&position=${"roll+6+".repeat(8)}`);
    await shows(page.locator(".race").first(), "Blue 48");
    await shows(page.locator(".scores tr[aria-current]"), /^hold\+0\.\d+/);
  },
  PHONE,
);
