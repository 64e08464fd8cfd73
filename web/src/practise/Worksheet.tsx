import { useState } from "preact/hooks";
import { write } from "../address";
import type { Look } from "../picture/look";
import { Picture } from "../picture/Picture";
import { now, type Marks, type Reply, type Scene, type Settings } from "../rust";
import { Problem } from "../ui/fields";
import { Blanks } from "./Blanks";
import { blank, EMPTY, handIn, isUnder, partsAsked, type Sheet } from "./sheet";

/** Answers by exercise, so that a look at the solution or another view does not lose them. */
const kept = new Map<string, Sheet>();

export function Worksheet({ scene, fields }: { scene: Scene; fields: Settings }) {
  const exercise = `${fields.branching ?? ""} ${fields.tree ?? ""}`;
  const [sheet, setSheet] = useState(kept.get(exercise) ?? EMPTY);
  const [marked, setMarked] = useState<{ scene: Scene; reply: Reply<Marks> }>();
  const reply = marked?.scene === scene ? marked.reply : undefined;
  const parts = partsAsked(fields);
  const { answer, empty } = handIn(scene, sheet, parts);

  const onSheet = (sheet: Sheet) => {
    kept.set(exercise, sheet);
    setSheet(sheet);
    setMarked(undefined);
  };
  const check = (event: Event) => {
    event.preventDefault();
    setMarked({ scene, reply: now("check", { ...fields, ...answer }) });
  };

  const mistake = reply?.ok?.findings.find(({ right }) => !right);
  const wrong = mistake ? blank(mistake.part, `/${mistake.node.join("/")}`) : reply?.fault?.key;
  const follow = scene.nodes.findIndex(({ path }) => path === wrong?.replace(/^[^/]*/, ""));
  const looks = scene.nodes.map(({ path }, place): Look => ({
    state: isUnder(`${path}/`, sheet.crossed) ? "pruned" : "done",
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
          {scene.rules}.{parts.length > 1 && " Type inf and -inf for ∞ and −∞."}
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
          {reply?.ok && <Verdict marks={reply.ok} empty={empty} />}
          <Problem fault={reply?.fault} />
        </div>
      </div>
    </form>
  );
}

function Verdict({ marks: { findings, words }, empty }: { marks: Marks; empty: number }) {
  const mistake = findings.find(({ right }) => !right);
  if (mistake) {
    return (
      <p class="notice wrong">
        <strong>✗ First mistake:</strong> {mistake.reason}.
        {words && (
          <>
            {" "}
            Your answer is right under another convention: <strong>{words}</strong>.
          </>
        )}
      </p>
    );
  }
  const pruning = findings.find(({ part }) => part === "pruned")?.reason;
  return empty > 0 ? (
    <p class="notice">
      <strong>Right so far,</strong> with {empty === 1 ? "1 blank" : `${empty} blanks`} still to
      fill in.
    </p>
  ) : (
    <p class="notice right">
      <strong>✓ All right:</strong> {pruning}.
    </p>
  );
}
