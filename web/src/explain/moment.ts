import type { Look, Tie } from "../picture/look";
import type { Scene } from "../rust";

export interface Moment {
  looks: Look[];
  ties: Tie[];
}

/** The picture after the first `count` steps, found by playing back what they recorded. */
export function moment(scene: Scene, count: number): Moment {
  if (count >= scene.steps.length) return solved(scene);
  const { nodes, steps } = scene;
  const looks = nodes.map((): Look => ({ state: "waiting" }));
  for (const step of steps.slice(0, count)) {
    const look = looks[step.node];
    if (!look) continue;
    look.state = "done";
    look.cut = false;
    if (step.drawn) {
      look.value = step.value;
      look.window = step.window;
    }
    for (const place of step.skipped) Object.assign(looks[place] ?? {}, { cut: true });
  }
  looks.forEach((look, place) => {
    const isUnderPruned = looks[nodes[place]?.parent ?? -1]?.state === "pruned";
    if (look.state === "waiting" && (look.cut || isUnderPruned)) look.state = "pruned";
  });

  const step = steps[count - 1];
  if (!step) return { looks, ties: [] };
  for (let place: number | null = step.node; place !== null; place = nodes[place]?.parent ?? null) {
    const state = place === step.node ? "current" : "path";
    Object.assign(looks[place] ?? {}, { state, ring: place === step.cause ? "cause" : undefined });
  }
  const { node, cause, drawn } = step;
  const isDeep = drawn && cause !== null && cause !== nodes[node]?.parent;
  return { looks, ties: isDeep ? [[node, cause]] : [] };
}

/** More arrows than this hide the tree. Each still shows at its own step. */
const MOST_TIES = 6;

function solved({ nodes }: Scene): Moment {
  const looks = nodes.map(({ parent, end: { value, window, pruned, best } }): Look => {
    const cut = pruned && !nodes[parent ?? -1]?.end.pruned;
    return { state: pruned ? "pruned" : "done", value, window, cut, best };
  });
  const ties = nodes.flatMap(({ end }, place): Tie[] =>
    end.cause === null ? [] : [[place, end.cause]],
  );
  return { looks, ties: ties.length > MOST_TIES ? [] : ties };
}
