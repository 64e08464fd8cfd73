import { useState } from "preact/hooks";
import { CONVENTIONS, forAnotherTree, pick } from "../address";
import { freshSeed, soon, type Fault, type Settings } from "../rust";
import type { Change } from "../useWork";
import { Choice, Entry, Problem, type Options } from "./fields";

const KINDS: Options = [
  ["random", "Random"],
  ["deep", "With a deep cutoff"],
  ["best", "Best case"],
  ["worst", "Worst case"],
];

/** Who takes part besides MAX and MIN, as the fields that say so. */
export const COMPANIES = [
  ["duel", "MAX and MIN", {}],
  ["chance", "With chance", { chance: "yes" }],
  ["players", "Three players", { players: "3" }],
] as const;

interface Props {
  rules: Settings;
  action: string;
  change: Change;
}

/** Makes random trees. */
export function Generator({ rules, action, change }: Props) {
  // The field `recipe` is in no link.
  const fields = JSON.parse(rules.recipe ?? '{"branching": "2", "depth": "4"}') as Settings;
  const [fault, setFault] = useState<Fault>();
  const edit: Change = (more, gesture) =>
    change({ recipe: JSON.stringify({ ...fields, ...more }) }, gesture && "recipe");
  const props = { fields, fault, change: edit };
  const generate = async (event: Event) => {
    event.preventDefault();
    const kind = fields.kind === "deep" ? { deep_cutoff: "yes" } : { order: fields.kind };
    const { ok, fault } = await soon("generate", {
      ...pick(rules, CONVENTIONS),
      ...fields,
      ...kind,
      ...COMPANIES.find(([name]) => name === fields.company)?.[2],
      search_order: rules.order === "right" ? "right" : undefined,
      seed: freshSeed(),
    });
    setFault(fault);
    if (!ok) return;
    const isOtherKind = (fields.company ?? "duel") !== companyOf(rules);
    change({
      ...forAnotherTree(rules),
      ...(isOtherKind && { algorithm: undefined, root: undefined }),
      tree: ok.tree,
      players: ok.players ?? undefined,
    });
  };
  return (
    <form class="stack" onSubmit={(event) => void generate(event)}>
      <div class="grid two">
        <Entry {...props} name="branching" label="Branching" hint="2, or 3,2,2" />
        <Entry {...props} name="depth" label="Depth" hint="4" />
        <Choice {...props} name="kind" label="Leaves" options={KINDS} />
        <Choice
          {...props}
          name="company"
          label="Players"
          options={COMPANIES.map(([name, label]) => [name, label])}
        />
        <button class="wide">{action}</button>
      </div>
      <Problem fault={fault && { ...fault, key: null }} />
    </form>
  );
}

function companyOf({ players, tree }: Settings): string {
  return players ? "players" : tree?.includes("chance") ? "chance" : "duel";
}
