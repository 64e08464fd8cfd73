// How much the page downloads, and how long a step takes on a tree of 1,000 leaves.

import { readdir, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { DIST, openSite, uniformTree, type Site } from "../../web/tests/site";

const MOST_BYTES = 1_000_000;
const STEPS = 300;
const FRAME_MS = 1000 / 60;

async function size(): Promise<number> {
  console.log("| File | Bytes | With gzip |\n|---|--:|--:|");
  let total = 0;
  for (const name of (await readdir(DIST, { recursive: true })).filter((name) =>
    name.includes("."),
  )) {
    const bytes = await readFile(new URL(name, DIST));
    const { length } = gzipSync(bytes);
    console.log(`| ${name} | ${bytes.length} | ${length} |`);
    total += length;
  }
  console.log(`| All | | ${total} |\n`);
  return total;
}

/** Takes a step in each frame, as a held key does, and prints a row of times. */
async function stepping(site: Site, name: string, tree: string, whole: boolean) {
  const page = await site.browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(`${site.url}#step=300&tree=${encodeURIComponent(tree)}`);
  await page.locator(".count", { hasText: "300 /" }).waitFor();
  if (whole) await page.getByRole("button", { name: "Show the whole tree" }).click();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  };
  const before = await busySeconds();
  const frames = await page.evaluate(async (steps) => {
    const times: number[] = [];
    await new Promise(requestAnimationFrame);
    for (let step = 0; step < steps; step++) {
      const start = performance.now();
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }),
      );
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  }, STEPS);
  const work = (1000 * ((await busySeconds()) - before)) / STEPS;

  // Times would mean nothing if the steps had not been taken.
  await page.locator(".count", { hasText: `${300 + STEPS} /` }).waitFor();
  const drawn = await page.locator(".node").count();
  const times = [work, ...[0.5, 0.95].map((share) => frames[Math.floor(share * STEPS)] ?? NaN)];
  console.log(
    `| ${name} | ${whole ? "whole tree" : "following"} | ${drawn} | ${times.map((ms) => ms.toFixed(1)).join(" | ")} |`,
  );
  await page.close();
}

if ((await size()) >= MOST_BYTES) {
  console.error(`The page is past its limit of ${MOST_BYTES} bytes.`);
  process.exitCode = 1;
}

const site = await openSite();
try {
  console.log(`In milliseconds; a frame at 60 Hz is ${FRAME_MS.toFixed(1)}.\n`);
  console.log(
    "| Tree | View | Nodes drawn | CPU a step | Median frame | 95th percentile |\n|---|---|--:|--:|--:|--:|",
  );
  for (const whole of [false, true]) {
    await stepping(site, "10 × 10 × 10", uniformTree([10, 10, 10]), whole);
    await stepping(site, "Binary, 1,024 leaves", uniformTree(Array<number>(10).fill(2)), whole);
  }
} finally {
  await site.close();
}
