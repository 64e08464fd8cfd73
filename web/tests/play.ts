import assert from "node:assert/strict";
import {
  assertAccessible,
  assertInSight,
  button,
  eventually,
  field,
  follow,
  PHONE,
  shows,
  visit,
  visitOnBoth,
} from "./visit";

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
  await shows(page.locator("#effort"), /from depth [1-8] /);
  await button(page, "Take back").click();
  await shows(turn, /Your move/);
});

visit(
  "the engine takes a win at once, and its line is marked",
  "#view=play&level=10&time=600&side=second&position=172737",
  async (page) => {
    await shows(page.locator("#turn"), /Red ✕ played 4\. Red ✕ wins\./);
    await shows(page.locator(".scores tr[aria-current]"), /^4win in 1 ply4$/);
    assert.equal(await page.locator(".winning.first").count(), 4);
  },
);

visitOnBoth(
  "“why this move?” shows the search that chose it, and leads back",
  "#view=play&game=connect4&level=7&time=5&position=444",
  async (page) => {
    await shows(page.locator("#turn"), /played \d\. Your move/);
    await eventually(() => page.url(), /4\+4\+4\+\d$/);
    const [game, table] = [page.url(), await page.locator(".scores").textContent()];
    const scores = await page.locator(".scores td:nth-child(2)").allTextContents();
    await page.getByText("Why this move?").click();
    await shows(
      page.locator("#answer"),
      new RegExp(`^The engine chose ${game.slice(-1)} for Yellow`),
    );
    await assertInSight(page.locator("#answer"));
    await shows(page.locator(".node:has(.chosen) .name"), game.slice(-1));
    await shows(page.locator(".leaf.best .number"), scores[0] ?? "");
    await page.reload();
    await shows(page.locator(".scores"), table ?? "");
    await page.getByText("Back to the game").click();
    await eventually(() => page.url(), game);
    await shows(page.locator(".scores"), table ?? "");
  },
);

visit("a slip is owned up to", "#view=play&game=tictactoe&level=1&side=second", async (page) => {
  // Level 1 passes over the centre in three games of five.
  for (;;) {
    await page.getByText("Why this move?").click();
    const answer = (await page.locator("#answer").textContent()) ?? "";
    if (!answer.includes("chose 5")) break;
    assert.match(answer, /It has the best score/);
    await page.goBack();
    await button(page, "New game").click();
  }
  await shows(page.locator("#answer"), /Level 1 slips on purpose.*found 5 best/);
  await assertAccessible(page);
});

visitOnBoth(
  "a finished game is reviewed, and stepped through",
  "#view=play&game=tictactoe&side=both&position=5219476",
  async (page) => {
    await button(page, "Review").click();
    await shows(page.locator("#review"), /X .*\. O erred at moves? 2\b/);
    await page.locator(".moves button").nth(1).click();
    await shows(
      page.locator("#turn"),
      /^Move 2 of 7\. O played 2\. A blunder: it turns a draw into a loss/,
    );
    assert.equal(await page.locator(".disc:not(.none)").count(), 2);
    await page.keyboard.press("ArrowRight");
    await shows(page.locator("#turn"), /^Move 3 of 7/);
    await button(page, "Play from here").click();
    await shows(page.locator("#turn"), "X played 1. Your move, as O.");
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
    await button(page, "Stop").dblclick({ delay: 100 });
    await shows(page.locator("#turn"), /White played (d6|f4|f6), flipping 1\. Your move/);
    await eventually(() => String(page.workers().length), "0");
    await shows(page.locator(".counters"), "Black3White3");
    await assertAccessible(page);
  },
);

visit(
  "Kalah gives an extra turn, and a hint",
  "#view=play&game=kalah&level=4",
  async (page) => {
    await button(page, "South’s pit 3: 4 seeds").tap();
    await shows(
      page.locator("#turn"),
      "South played 3. The last seed fell in the store, so South moves again. Your move, as South.",
    );
    await shows(page.locator(".store.south b"), "1");
    await button(page, "Hint").tap();
    await page.getByRole("link", { name: "Why this move?" }).waitFor();
    await shows(page.locator("#effort"), /Scores for South/);
    assert.equal(await page.locator(".hinted").count(), 1);
    await button(page, "South’s pit 1: 4 seeds").tap();
    await shows(page.locator("#turn"), /North played \d\..*Your move/);
    await shows(page.locator("#effort"), /Scores for North/);
    await assertAccessible(page);
  },
  PHONE,
);

visit(
  "a side with no move passes",
  "#view=play&game=othello&side=both&position=d3c3b3b2f5a3a1c1",
  async (page) => {
    await shows(page.locator("#turn"), /you must pass/);
    const place = await button(page, "New game").boundingBox();
    await button(page, "Pass").tap();
    await shows(
      page.locator("#turn"),
      "Black could flip no disc, and had to pass. Your move, as White.",
    );
    assert.deepEqual(await button(page, "New game").boundingBox(), place);

    await follow(page, "#view=play&game=othello&position=d3c3b3d2e1d6d7e3f4");
    await shows(
      page.locator("#turn"),
      /13 to 0, and the 51 empty squares count for the winner\. Black wins by 64/,
    );
  },
  PHONE,
);

visit(
  "Pig's rolls are made by the page, and an undo, a take-back or a reload does not change them",
  "#view=play&game=pig&side=both",
  async (page) => {
    const rolled = async () => {
      await button(page, "Roll").tap();
      await eventually(() => page.url(), /dice=\d+&game=pig&position=roll\+[1-6]$/);
      return page.url();
    };
    const first = await rolled();
    await page.goBack();
    await eventually(() => page.url(), /game=pig$/);
    assert.equal(await rolled(), first);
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

visit(
  "Kalah's seeds fall one by one, and a capture is told",
  "#view=play&game=kalah&side=both&position=6+1",
  async (page) => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    // Every state of the board is noted, so that none is missed on a slow machine.
    await page.evaluate(`{
    window.states = new Set();
    const note = () => states.add([...document.querySelectorAll(".kalah b")].map((b) => b.textContent).join(" "));
    new MutationObserver(note).observe(document.querySelector(".kalah"), { subtree: true, characterData: true });
  }`);
    await button(page, /^South’s pit 2/).click();
    await shows(page.locator(".store.south b"), "2");
    await page.emulateMedia({ reducedMotion: "reduce" });
    await shows(
      page.locator("#turn"),
      /^South played 2\. The last seed fell in an empty pit, and was captured\. /,
    );
    assert.equal(await page.evaluate("states.size"), 6);
  },
);
