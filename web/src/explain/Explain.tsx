import { useCallback, useState } from "preact/hooks";
import { linked, quoted, RULES, write } from "../address";
import { AMEND } from "../past";
import { later, type Fault, type Scene, type Settings } from "../rust";
import { useTask } from "../rust/useTask";
import { download } from "../ui/download";
import { Problem } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Rules } from "../ui/Rules";
import type { Change, ViewProps } from "../useWork";
import { FIRST_TREE } from "./examples";
import { Source } from "./Source";
import { Stage } from "./Stage";
import { Stepper } from "./Stepper";
import { StepTable } from "./StepTable";

export function Explain({ fields: given, change: changeWork }: ViewProps) {
  const tree = given.game ? undefined : (given.tree ?? FIRST_TREE);
  const fields: Settings = { ...given, tree, step: undefined };
  const { good: scene, fault, busy } = useTask("explain", linked({ view: "explain", fields }));

  const [presenting, setPresenting] = useState(false);
  const last = scene?.steps.length ?? 0;
  const isStep = /^\d*$/.test(given.step ?? "");
  const count = given.step && isStep ? Math.min(Number(given.step), last) : last;
  // The tree always goes into the address, so that no link depends on the first example.
  const go = useCallback(
    (count: number) => changeWork({ tree, step: count < last ? String(count) : undefined }, AMEND),
    [changeWork, tree, last],
  );
  const change: Change = (more, gesture) => changeWork({ tree, step: undefined, ...more }, gesture);
  const present = (isOn: boolean) => {
    setPresenting(isOn);
    if (isOn && count === last) go(0);
  };
  const isAboutRules = fault && (!fault.key || RULES.includes(fault.key));

  return (
    <main class={presenting ? "view explain presenting" : "view explain"}>
      <section class="card show" aria-label="The search" aria-busy={busy}>
        {scene ? (
          <>
            <div class="result">
              {presenting && count < last ? <p>{scene.rules}</p> : <Result scene={scene} />}
              {(busy || fault) && (
                <span class="badge">{busy ? "Searching…" : "Last good tree"}</span>
              )}
              <button class="present" onClick={() => present(!presenting)}>
                {presenting ? "Show the controls" : "Present"}
              </button>
            </div>
            <Stage
              {...{ scene, count, fields, change, presenting }}
              editable={!fields.game && !fault && !presenting}
            />
            <Stepper
              {...{ scene, count, go }}
              leave={presenting ? () => present(false) : undefined}
            />
          </>
        ) : (
          <p class="splash">
            {busy ? "Searching…" : `There is no tree to show: ${fault?.message ?? ""}.`}
          </p>
        )}
      </section>
      <div class="side">
        <Source
          {...{ fields, change }}
          fault={isAboutRules ? undefined : fault}
          notes={fault ? [] : (scene?.readings ?? [])}
        />
        <section class="card stack">
          <h2>Rules</h2>
          <Rules {...{ fields, change, fault }} />
          {isAboutRules && <Problem fault={fault} />}
          {!isStep && (
            <Problem
              fault={{ key: "step", message: `${quoted(given.step ?? "")} is not a number` }}
            />
          )}
        </section>
        {scene && !fault && <Takeaway fields={fields} />}
      </div>
      {scene && last > 0 && (
        <section class="card table">
          <StepTable steps={scene.steps} {...{ count, go }} />
        </section>
      )}
    </main>
  );
}

function Result({ scene }: { scene: Scene }) {
  return (
    <dl>
      {scene.summary.map(([heading, text], index) => {
        // The first is the value, with words around it if it is only a bound.
        const at = index === 0 ? text.indexOf(scene.value) : -1;
        return (
          <div key={heading}>
            <dt>{heading}</dt>
            {at < 0 ? (
              <dd title={text}>{text.replace(/ \(child \d+, counting from 0\)$/, "")}</dd>
            ) : (
              <dd>
                {text.slice(0, at)}
                <output id="value" aria-label="Value of the root">
                  {scene.value}
                </output>
                {text.slice(at + scene.value.length)}
              </dd>
            )}
          </div>
        );
      })}
    </dl>
  );
}

const FILES = [
  ["Picture (SVG)", "svg", "tree", "svg"],
  ["Picture (TikZ)", "tikz", "tree", "tex"],
  ["Table (CSV)", "csv", "steps", "csv"],
  ["Table (Markdown)", "markdown", "steps", "md"],
] as const;

function Takeaway({ fields }: { fields: Settings }) {
  const [fault, setFault] = useState<Fault>();
  return (
    <section class="card stack">
      <h2>Take it further</h2>
      <div class="row wrap">
        {FILES.map(([label, format, name, extension]) => (
          <button
            key={format}
            onClick={() =>
              later("export", { ...fields, format }, ({ ok, fault }) => {
                setFault(fault);
                if (ok) download(name, extension, ok);
              })
            }
          >
            <Icon name="download" />
            {label}
          </button>
        ))}
      </div>
      <Problem fault={fault} />
      <div class="row wrap">
        {!fields.game && <a href={write({ view: "practise", fields })}>Set as an exercise</a>}
        <a href={write({ view: "compare", fields })}>Compare the algorithms</a>
      </div>
    </section>
  );
}
