// Every exercise can be finished. This needs the WebAssembly, but no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answer, initSync } from "../pkg/secateur_web";
import { blank, handIn, partsAsked } from "../src/practise/sheet";
import { call } from "../src/rust/call";
import type { Settings, Task, Tasks } from "../src/rust/types";
import { uniformTree } from "./site";

initSync({ module: readFileSync(new URL("../pkg/secateur_web_bg.wasm", import.meta.url)) });

function ask<T extends Task>(task: T, settings: Settings): Tasks[T] {
  const { ok, fault } = call(answer, { task, settings });
  return fault ? assert.fail(`${fault.message}: ${JSON.stringify(settings)}`) : ok;
}

/** Copies onto the sheet what Explain shows of each node. */
function finish(fields: Settings) {
  const [question, { nodes, steps }] = [ask("question", fields), ask("explain", fields)];
  const typed: Record<string, string | undefined> = {};
  nodes.forEach(({ path, end }, place) => {
    const [alpha, beta] =
      steps.findLast(({ node, window }) => node === place && window)?.window ?? [];
    typed[blank("value", path)] = end.value;
    [typed[blank("alpha", path)], typed[blank("beta", path)]] = [alpha, beta].map((bound) =>
      bound?.replace("ε", "eps").replace("∞", "inf").replace("−", "-"),
    );
  });
  const crossed = nodes
    .filter(({ shape, end }) => shape === "leaf" && end.pruned)
    .map(({ path }) => path);
  const { answer, empty } = handIn(question, { crossed, typed }, partsAsked(fields, question));
  const mistake = ask("check", { ...fields, ...answer }).findings.find(({ right }) => !right);
  assert.deepEqual([mistake?.reason, empty], [undefined, 0], JSON.stringify(fields));
}

test("what Explain shows is a whole and right answer, in every kind of exercise", () => {
  const kinds: [Settings, string[]][] = [
    [{}, ["minimax", "shallow", "alphabeta", "pvs", "mtdf", "sss", "negamax"]],
    [{ chance: "yes" }, ["expectimax", "star1", "star2"]],
    [{ players: "3" }, ["maxn", "shallow", "paranoid"]],
  ];
  const variants = [{}, { cut: "gt", order: "right" }, { fail: "hard", order: "best" }];
  for (const [kind, algorithms] of kinds) {
    variants.forEach((rules, seed) => {
      const { tree } = ask("generate", { ...kind, branching: "3,2,2,2", seed: String(seed) });
      // MTD(f) and SSS* are refused under other conventions.
      for (const algorithm of algorithms.filter((name) => seed === 0 || !/mtdf|sss/.test(name)))
        finish({ ...rules, algorithm, tree, players: kind.players });
    });
  }
  finish({ tree: uniformTree(Array<number>(7).fill(2)) });
  const { fault } = call(answer, { task: "question", settings: { tree: uniformTree([43, 3]) } });
  assert.match(fault?.message ?? "", /128 leaves/);
});
