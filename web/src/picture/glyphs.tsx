// A node and an edge in SVG. Their sizes are those for which secateur-tree's layout leaves room.

import type { SceneNode } from "../rust";
import { Pure } from "../ui/Pure";
import type { Look } from "./look";

export const HALF_HEIGHT = 23;
/** The outline of an inner node, and the baseline of its name. */
const BODIES = {
  max: ["M0-23 27 23H-27z", 16],
  min: ["M0 23 27-23H-27z", -5],
  chance: ["M0-23a23 23 0 0 0 0 46a23 23 0 0 0 0-46z", 5],
  player: ["M0-23 27 0 0 23-27 0z", 5],
} as const;

interface NodeProps extends Required<Pick<Look, "state" | "value" | "best">> {
  node: SceneNode;
  y: number;
  alpha: string | undefined;
  beta: string | undefined;
  ring: Look["ring"] | "selected";
}

export class NodeGlyph extends Pure<NodeProps> {
  render() {
    const { node, y, state, best, ring } = this.props;
    const isLeaf = node.shape === "leaf";
    return (
      <g
        class={`node ${node.shape === "player" ? "numbered" : node.shape} ${state}${best ? " best" : ""}`}
        data-node={node.path}
        transform={`translate(${node.x} ${y})`}
      >
        {(ring ?? state === "current") && (
          <circle
            class={`ring ${ring ?? ""}`}
            r={isLeaf ? node.width / 2 + 12 : 36}
            cy={isLeaf ? -6 : node.shape === "max" ? 6 : node.shape === "min" ? -6 : 0}
          />
        )}
        {node.shape === "gap" && (
          <text class="small" y={-7}>
            {node.text}
          </text>
        )}
        {isLeaf && <Leaf node={node} />}
        {node.shape !== "leaf" && node.shape !== "gap" && (
          <Inner {...this.props} shape={node.shape} />
        )}
      </g>
    );
  }
}

function Leaf({ node }: { node: SceneNode }) {
  return (
    <>
      <rect
        class="body"
        x={-node.width / 2}
        y={-HALF_HEIGHT}
        width={node.width}
        height={34}
        rx={6}
      />
      <text class="number" y={1}>
        {node.text}
      </text>
      <text class="small" y={27}>
        {node.name}
      </text>
    </>
  );
}

function Inner({ node, shape, value, alpha, beta }: NodeProps & { shape: keyof typeof BODIES }) {
  const [outline, baseline] = BODIES[shape];
  return (
    <>
      <path class="body" d={outline} />
      {node.role.startsWith("player") && (
        <text class="small outside" x={-14} y={-17}>
          {node.role.replace("player ", "P")}
        </text>
      )}
      {node.nameFits ? (
        <text class="name" y={baseline}>
          {node.name}
        </text>
      ) : (
        <text class="name outside" x={-30} y={5}>
          {node.name}
        </text>
      )}
      {value && (
        <text class="number beside" x={32} y={alpha ? -10 : 7}>
          {value}
        </text>
      )}
      {alpha && (
        <text class="bound beside" x={32} y={7}>
          α {alpha}
        </text>
      )}
      {beta && (
        <text class="bound beside" x={32} y={23}>
          β {beta}
        </text>
      )}
      {node.folded && (
        <text class="small" y={39}>
          {node.folded}
        </text>
      )}
    </>
  );
}

interface EdgeProps extends Required<Pick<Look, "state" | "cut" | "best">> {
  parent: SceneNode;
  node: SceneNode;
  pitch: number;
}

/** The point that lies the fraction `along` of the way down the edge to `node`. */
export function onEdge(parent: SceneNode, node: SceneNode, pitch: number, along: number) {
  return {
    x: parent.x + (node.x - parent.x) * along,
    y: parent.depth * pitch + HALF_HEIGHT + (pitch - 2 * HALF_HEIGHT) * along,
  };
}

export class EdgeGlyph extends Pure<EdgeProps> {
  render() {
    const { parent, node, pitch, state, cut, best } = this.props;
    const from = onEdge(parent, node, pitch, 0);
    const to = onEdge(parent, node, pitch, 1);
    const mark = onEdge(parent, node, pitch, node.probability ? 0.5 : 0.66);
    const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return (
      <>
        <path
          class={`edge ${state}${best ? " best" : ""}`}
          d={`M${from.x} ${from.y} ${to.x} ${to.y}`}
        />
        {node.probability && (
          <text class="small odds" {...onEdge(parent, node, pitch, 0.88)}>
            {node.probability}
          </text>
        )}
        {cut && (
          <path
            class="cut"
            d="M-3-9V9M3-9V9"
            transform={`translate(${mark.x} ${mark.y}) rotate(${turn})`}
          />
        )}
      </>
    );
  }
}

/** An arrow that swings out to the left, from a cutoff up to its cause. */
export function TieGlyph({ from, to, pitch }: { from: SceneNode; to: SceneNode; pitch: number }) {
  const [x1, y1, x2, y2] = [from.x - 26, from.depth * pitch, to.x - 42, to.depth * pitch];
  const curve = `M${x1} ${y1}C${x1 - 60} ${y1 - pitch / 2} ${x2 - 90} ${y2} ${x2 - 8} ${y2}`;
  return (
    <g class="tie">
      <path d={curve} />
      <path class="head" d={`M${x2 + 4} ${y2}l-14-7v14z`} />
    </g>
  );
}
