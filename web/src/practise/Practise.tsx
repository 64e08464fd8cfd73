import { useLayoutEffect, useState } from "preact/hooks";
import { linked, quoted } from "../address";
import { AMEND } from "../past";
import { freshSeed, now, type Settings } from "../rust";
import { useTask } from "../rust/useTask";
import { Choice, Problem, Readings, type Options } from "../ui/fields";
import { Generator } from "../ui/Generator";
import { Rules } from "../ui/Rules";
import type { ViewProps } from "../useWork";
import { Worksheet } from "./Worksheet";

const ASKS: Options = [
  ["all", "Pruning, values, α and β"],
  ["values", "Pruning and values"],
  ["pruned", "Pruning only"],
];

export function Practise({ fields: given, change }: ViewProps) {
  // The address holds the tree itself, so a link does not depend on how trees are generated.
  const [tree] = useState(
    () => given.tree ?? now("generate", { branching: "3,2,2", seed: freshSeed() }).ok?.tree,
  );
  useLayoutEffect(() => {
    if (given.tree === undefined) change({ tree }, AMEND);
  }, [given.tree, tree, change]);

  const fields: Settings = { ...given, tree: given.tree ?? tree };
  const { good: scene, fault, busy } = useTask("question", linked({ view: "practise", fields }));
  const isAsk = !fields.ask || ASKS.some(([ask]) => ask === fields.ask);

  return (
    <main class="view practise">
      {scene && !fault && !busy ? (
        <Worksheet key={fields.tree} {...{ scene, fields, change }} />
      ) : (
        <section class="card show">
          {busy ? (
            <p class="splash">Reading the tree…</p>
          ) : (
            <div class="splash">
              <Problem fault={fault} />
            </div>
          )}
        </section>
      )}
      <div class="side">
        <section class="card stack">
          <h2>Exercise</h2>
          {scene && !fault && <Readings notes={scene.readings} />}
          <Generator rules={fields} action="New exercise" change={change} />
          <Choice {...{ fields, change }} name="ask" label="Ask for" options={ASKS} />
          {!isAsk && (
            <Problem
              fault={{
                key: "ask",
                message: `${quoted(fields.ask ?? "")} is none of all, values, pruned`,
              }}
            />
          )}
          <p class="hint">
            “Copy link” gives a class this very exercise. For a tree of your own, type it in Explain
            and set it as an exercise.
          </p>
        </section>
        <section class="card stack">
          <h2>Rules</h2>
          <Rules {...{ fields, change, fault }} />
        </section>
      </div>
    </main>
  );
}
