import { useState } from "preact/hooks";
import { write } from "../address";
import type { Look } from "../picture/look";
import { Picture } from "../picture/Picture";
import { now, type Marks, type Reply, type Scene } from "../rust";
import { Problem } from "../ui/fields";
import type { ViewProps } from "../useWork";
import { Blanks } from "./Blanks";
import {
  blank,
  EMPTY,
  handIn,
  keptNodes,
  partsAsked,
  sheetIn,
  withSheet,
  type Sheet,
} from "./sheet";
import { Verdict } from "./Verdict";

export function Worksheet({ scene, fields, change }: ViewProps & { scene: Scene }) {
  const sheet = sheetIn(fields);
  const [marked, setMarked] = useState<{ scene: Scene; sheet?: string; reply: Reply<Marks> }>();
  const reply = marked?.scene === scene && marked.sheet === fields.sheet ? marked.reply : undefined;
  const parts = partsAsked(fields, scene);
  const { answer, empty, isUntouched } = handIn(scene, sheet, parts);
  const kept = keptNodes(scene, sheet);

  const onSheet = (sheet: Sheet, gesture?: string) => change(withSheet(fields, sheet), gesture);
  const check = (event: Event) => {
    event.preventDefault();
    setMarked({ scene, sheet: fields.sheet, reply: now("check", { ...fields, ...answer }) });
  };

  const mistake = reply?.ok?.findings.find(({ right }) => !right);
  const wrong =
    mistake && !isUntouched ? blank(mistake.part, `/${mistake.node.join("/")}`) : undefined;
  const follow = scene.nodes.findIndex(({ path }) => path === wrong?.replace(/^[^/]*/, ""));
  const looks = scene.nodes.map((node, place): Look => ({
    state: kept.has(node) ? "done" : "pruned",
    ring: place === follow ? "mistake" : undefined,
  }));

  return (
    <form class="card show" aria-label="The exercise" onSubmit={check}>
      <div class="task">
        <h2>
          Cut the branches that the search never visits
          {
            [
              "",
              ", and give what each node returns",
              "",
              ", and give each node’s value, α and β as the search leaves it",
            ][parts.length]
          }
          .
        </h2>
        <p class="hint">
          {scene.rules}.{" "}
          {parts.length > 0 && howToWrite(scene, fields.algorithm ?? "", parts.length > 1)}
        </p>
      </div>
      <div class="stage">
        <Picture
          {...{ scene, looks, follow }}
          overlay={(pitch) => <Blanks {...{ scene, pitch, parts, sheet, wrong, onSheet }} />}
          help="Tab goes through its scissors and blanks."
        />
      </div>
      <div class="marks">
        <div class="row wrap">
          <button class="primary">Check my answer</button>
          <button type="button" onClick={() => onSheet(EMPTY)}>
            Clear
          </button>
          <a href={write({ view: "explain", fields: { ...fields, step: "0" } })}>
            Step through the solution
          </a>
        </div>
        <div id="verdict" role="status">
          {reply?.ok && <Verdict marks={reply.ok} {...{ fields, empty, isUntouched }} />}
          <Problem fault={reply?.fault} />
        </div>
      </div>
    </form>
  );
}

function howToWrite({ nodes }: Scene, algorithm: string, hasWindow: boolean): string {
  const returns = ["pvs", "mtdf", "sss", "star2"].includes(algorithm);
  const hints = [
    hasWindow && "Type inf and -inf for ∞ and −∞.",
    hasWindow && returns && algorithm !== "star2" && "Just above or below 5 is 5+eps or 5-eps.",
    returns && "Of several visits to a node, the last counts.",
    algorithm === "negamax" &&
      "Leaves are for MAX, and your numbers for the player who moves there.",
    nodes.some(({ probability }) => probability) && "An average may be 11/3 or 3.67.",
    nodes.some(({ shape }) => shape === "player") && "Type payoffs as 1,2,6.",
  ];
  return hints.filter(Boolean).join(" ");
}
