// The main paths in Firefox and WebKit. Playwright drives only its own builds of those, so this
// speaks WebDriver to the ones that are installed. It is not part of `npm test`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { createServer, type AddressInfo } from "node:net";
import { after, test } from "node:test";
import { serve } from "./site";
import { eventually } from "./waiting";

const KEYS = { control: "\uE009", escape: "\uE00C", pageDown: "\uE00F", end: "\uE010" };
/** The preferences keep Firefox off the network. */
const FIREFOX = { args: ["-headless"], prefs: { "network.dns.disabled": true } };
const BROWSERS = [
  { name: "Firefox", driver: process.env.GECKODRIVER, wishes: { "moz:firefoxOptions": FIREFOX } },
  { name: "WebKit", driver: process.env.WEBKIT_DRIVER, wishes: {} },
];

const site = await serve();
after(site.close);

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

async function send<T>(url: string, method: string, body?: object): Promise<T> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = (await response.json()) as { value: T };
  assert.ok(response.ok, JSON.stringify(value));
  return value;
}

function tabOf(session: string) {
  const post = <T>(path: string, body = {}) => send<T>(`${session}/${path}`, "POST", body);
  const run = (script: string) => post<string | null>("execute/sync", { script, args: [] });
  const has = (selector: string, expected: string | RegExp, property = "textContent") =>
    eventually(
      () => run(`return document.querySelector(${JSON.stringify(selector)})?.${property}`),
      expected,
    );
  const element = async (selector: string) => {
    await has(selector, /./, "tagName");
    const found = await post<Record<string, string>>("element", {
      using: "css selector",
      value: selector,
    });
    return `element/${Object.values(found).join()}`;
  };
  return {
    post,
    has,
    open: (hash: string) => post("url", { url: site.url + hash }),
    click: async (selector: string) => post(`${await element(selector)}/click`),
    type: async (selector: string, text: string) =>
      post(`${await element(selector)}/value`, { text }),
    press: (...keys: string[]) => {
      const all = (type: string) => keys.map((value) => ({ type, value }));
      const actions = [...all("keyDown"), ...all("keyUp").reverse()];
      return post("actions", { actions: [{ type: "key", id: "keys", actions }] });
    },
    /** Keeps a screenshot, if SCREENSHOTS names a folder. */
    shoot: async (name: string) => {
      if (!process.env.SCREENSHOTS) return;
      const picture = await send<string>(`${session}/screenshot`, "GET");
      await writeFile(`${process.env.SCREENSHOTS}/${name}.png`, picture, "base64");
    },
  };
}

const PATHS: Record<string, (tab: ReturnType<typeof tabOf>) => Promise<void>> = {
  async explain({ open, has, click, type, press, post }) {
    await open("#tree=[[3,5],[2,9]]");
    await click("[data-node='/1/0'] .number");
    await type("#node-value", "7");
    await click("[data-node='/0/0'] .number");
    const tree = await post<string>("execute/sync", {
      script: "return document.querySelector('textarea').value",
      args: [],
    });
    assert.match(tree, /^\[\[3,5\],\[2?7,9\]\]$/);
    await post("refresh");
    await has("textarea", tree, "value");
    await press(KEYS.control, "z");
    await has("#value", "3");
    await type(".wide select", KEYS.end);
    await click(".present");
    await has(".count", "0 / 15");
    for (const key of [" ", KEYS.pageDown, KEYS.escape]) await press(key);
    await has(".count", "2 / 15");
    await has(".present", "Present");
    await has(".wide select", "alphabeta", "value");
  },
  async practise({ open, has, click, type, post }) {
    await open("#view=practise&ask=values&tree=[[3,5],[2,9]]");
    await click("[aria-label='Prune G = 9']");
    for (const [name, value] of Object.entries({ A: "3", B: "3", C: "2" })) {
      await type(`[aria-label='value at ${name}']`, value);
    }
    await post("refresh");
    await click(".marks .primary");
    await has("#verdict", /All right/);
  },
  async compare({ open, has }) {
    await open("#view=compare&branching=4&depth=4");
    await has(".figures tbody tr:last-child", /^4256.*3131$/);
  },
  async play({ open, has, click, post }) {
    await open("#view=play&game=connect4&level=10&position=172");
    await has("#turn", /Your move/);
    await click(".actions button:last-child");
    await has(".moves", "");
    await post("back");
    await click("a.primary");
    await has("#answer", /The engine chose \d for Yellow/);
    await click("a.primary");
    await has(".moves", /^Red . played 1.*Yellow . played \d\. $/);
    await open("#view=play&game=pig&side=both");
    await click(".spot");
    await has("#turn", /Blue rolled \d/);
    await open("#view=play&game=kalah&side=both");
    await click(".spot:nth-of-type(9)");
    await has(".store.south b", "1");
  },
};

for (const { name, driver, wishes } of BROWSERS) {
  test(name, { skip: !driver && "its driver is not installed" }, async (browser) => {
    const port = await freePort();
    const child = spawn(driver ?? "", [`--port=${port}`], { stdio: "ignore" });
    try {
      const url = `http://127.0.0.1:${port}`;
      await eventually(() => fetch(`${url}/status`).then(() => "up", String), "up");
      const capabilities = { alwaysMatch: wishes };
      const { sessionId } = await send<{ sessionId: string }>(`${url}/session`, "POST", {
        capabilities,
      });
      const tab = tabOf(`${url}/session/${sessionId}`);
      await tab.post("window/rect", { width: 1280, height: 900 });
      for (const [path, walk] of Object.entries(PATHS)) {
        await browser.test(path, () => walk(tab).finally(() => tab.shoot(`${name}-${path}`)));
      }
      await send(`${url}/session/${sessionId}`, "DELETE");
    } finally {
      child.kill();
    }
  });
}
