import type { ZoomTransform } from "d3-zoom";
import type { SceneNode } from "../rust";
import type { Look } from "./look";

/** Below this scale, the picture's own alpha and beta are too small. */
const LEGIBLE = 0.6;

interface Props {
  nodes: SceneNode[];
  looks: Look[];
  view: ZoomTransform;
  pitch: number;
  width: number;
}

/** Alpha and beta of the nodes on the path or the best line that cannot be read in the picture, at its edge. */
export function Pins({ nodes, looks, view, pitch, width }: Props) {
  return looks.map(({ state, value, window, ring, best }, place) => {
    const node = nodes[place];
    const isOnPath = state === "path" || state === "current";
    if (!node || !(isOnPath || (best && window))) return null;
    const x = view.applyX(node.x);
    const isOut = x < 0 || x > width - 60 * view.k;
    if (!isOut && !(isOnPath && view.k < LEGIBLE)) return null;
    const side = (isOut ? x < 0 : x > width / 2) ? "left" : "right";
    const top = view.applyY(node.depth * pitch);
    return (
      <span
        key={place}
        class={`pin ${side} ${top < 60 ? "high" : ""} ${ring ?? ""}`}
        style={{ top: `${top}px` }}
      >
        {node.name} {node.text || value}{" "}
        {window && (
          <b>
            α {window[0]} β {window[1]}
          </b>
        )}
      </span>
    );
  });
}

/** Who moves in each row, unless extra turns have mixed them. */
export function Players({ nodes, view, pitch }: Pick<Props, "nodes" | "view" | "pitch">) {
  const players: (string | null | undefined)[] = [];
  for (const { shape, role, depth } of nodes) {
    if (shape === "leaf" || shape === "gap") continue;
    players[depth] = players[depth] === undefined || players[depth] === role ? role : null;
  }
  return players.map(
    (player, row) =>
      player && (
        <span
          key={row}
          class={`player ${player.toLowerCase()}`}
          style={{ top: `${view.applyY(row * pitch)}px` }}
        >
          {player.toUpperCase()}
        </span>
      ),
  );
}
