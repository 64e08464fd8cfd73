// A node and an edge in SVG. Their sizes are those for which secateur-tree's layout leaves room.

import type { SceneNode } from "../rust";
import { Pure } from "../ui/Pure";
import type { Look, Tie } from "./look";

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
      {node.estimate && (
        <text class="small outside estimate" x={-30} y={22}>
          {node.estimate}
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

/** An arrow from a cutoff up to its cause. It runs beside the edges, and so crosses no node. */
export function TieGlyph(props: { nodes: SceneNode[]; tie: Tie; pitch: number }) {
  const { nodes, tie, pitch } = props;
  const legs: { d: string; place: string }[] = [];
  let node = nodes[tie[0]];
  while (node && node !== nodes[tie[1]]) {
    const parent = nodes[node.parent ?? -1];
    if (!parent) break;
    const [from, to] = [onEdge(parent, node, pitch, 0.85), onEdge(parent, node, pitch, 0.3)];
    const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const aside = node.x > parent.x ? 9 : -9;
    legs.push({
      d: `M${-Math.hypot(to.x - from.x, to.y - from.y)} 0H-10`,
      place: `translate(${to.x} ${to.y}) rotate(${turn}) translate(0 ${aside})`,
    });
    node = parent;
  }
  return (
    <g class="tie">
      {legs.map(({ d, place }) => (
        <g key={place} transform={place}>
          <path d={d} />
          <path class="head" d="M0 0l-12-6v12z" />
        </g>
      ))}
    </g>
  );
}
