import { linked } from "../address";
import type { Finding, Marks, Scene, SceneNode, Settings } from "../rust";
import { useTask } from "../rust/useTask";

interface Props {
  marks: Marks;
  fields: Settings;
  /** How many blanks are not filled in. */
  empty: number;
  isUntouched: boolean;
}

export function Verdict({ marks: { findings, words }, fields, empty, isUntouched }: Props) {
  const mistake = findings.find(({ right }) => !right);
  if (isUntouched && empty > 0) {
    return (
      <p class="notice">
        <strong>The sheet is still empty.</strong> Press the scissors on a branch to cut it, and
        fill in the blanks.
      </p>
    );
  }
  if (mistake) {
    return (
      <div class="notice wrong">
        <p>
          <strong>✗ First mistake:</strong> {mistake.reason}.
          {words && empty === 0 && !isUntouched && (
            <>
              {" "}
              Your answer is right under another convention: <strong>{words}</strong>.
            </>
          )}
        </p>
        {mistake.part !== "pruned" && <Grounds {...{ mistake, fields }} />}
      </div>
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

/** Where the right number comes from, in the words of the search's own steps. */
function Grounds({ mistake, fields }: { mistake: Finding; fields: Settings }) {
  const { good: scene, busy } = useTask("explain", linked({ view: "practise", fields }));
  const place = scene?.nodes.findIndex(({ path }) => path === `/${mistake.node.join("/")}`) ?? -1;
  const node = scene?.nodes[place];
  if (!scene || !node || busy) return null;
  const steps = lastVisit(scene, place);
  if (steps.length === 0) return null;
  const side = mistake.part === "alpha" ? 0 : 1;
  const own = steps.filter((step) => step.node === place);
  const moves = own.filter(({ window }, at) => window?.[side] !== own[at - 1]?.window?.[side]);
  const told =
    mistake.part === "value"
      ? [
          rule(node, fields.algorithm === "negamax"),
          ...steps
            .filter((step) => step.node !== place || /cutoff|return/.test(step.event))
            .map(({ says }) => says),
        ]
      : [
          ...moves.map(({ says }) => says),
          moves.length < 2 && `Nothing changes ${"αβ".charAt(side)} there.`,
        ];
  return <p class="grounds">{told.filter(Boolean).join(" ")}</p>;
}

/** A node's steps since it was last entered, and the results of its children among them. */
function lastVisit({ nodes, steps }: Scene, place: number) {
  const start = steps.findLastIndex(
    ({ node, event }) => node === place && /enter|probe|recall/.test(event),
  );
  const isResult = (node: number, event: string) =>
    nodes[node]?.parent === place && /read|return|recall/.test(event);
  const since = start < 0 ? [] : steps.slice(start);
  return since.filter(({ node, event }) => node === place || isResult(node, event));
}

function rule({ shape, role }: SceneNode, isNegamax: boolean): string {
  if (shape === "chance") return "Chance takes the average, weighted by the probabilities.";
  if (shape === "player") return `The payoffs are those of the child that pays ${role} most.`;
  if (isNegamax) return "Each node negates what its children return, and takes the greatest.";
  return `${role} takes the ${shape === "max" ? "greatest" : "least"} that a child returns.`;
}
