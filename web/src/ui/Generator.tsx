import { useState } from "preact/hooks";
import { CONVENTIONS, pick } from "../address";
import { freshSeed, soon, type Fault, type Settings } from "../rust";
import { Choice, Entry, Problem, type Options } from "./fields";

const KINDS: Options = [
  ["random", "Random"],
  ["deep", "With a deep cutoff"],
  ["best", "Best case"],
  ["worst", "Worst case"],
];

interface Props {
  rules: Settings;
  action: string;
  onTree: (tree: string) => void;
}

/** Makes random trees. */
export function Generator({ rules, action, onTree }: Props) {
  const [fields, setFields] = useState<Settings>({ branching: "2", depth: "4" });
  const [fault, setFault] = useState<Fault>();
  const props = { fields, fault, change: (more: Settings) => setFields({ ...fields, ...more }) };
  const generate = async (event: Event) => {
    event.preventDefault();
    const kind = fields.kind === "deep" ? { deep_cutoff: "yes" } : { order: fields.kind };
    const { ok, fault } = await soon("generate", {
      ...pick(rules, CONVENTIONS),
      ...fields,
      ...kind,
      search_order: rules.order === "right" ? "right" : undefined,
      seed: freshSeed(),
    });
    setFault(fault);
    if (ok) onTree(ok);
  };
  return (
    <form class="stack" onSubmit={(event) => void generate(event)}>
      <div class="grid two">
        <Entry {...props} name="branching" label="Branching" hint="2, or 3,2,2" />
        <Entry {...props} name="depth" label="Depth" hint="4" />
        <Choice {...props} name="kind" label="Leaves" options={KINDS} />
        <button>{action}</button>
      </div>
      <Problem fault={fault && { ...fault, key: null }} />
    </form>
  );
}
