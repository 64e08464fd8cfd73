import { useMemo, useRef, useState } from "preact/hooks";
import { Picture } from "../picture/Picture";
import type { Scene, SceneNode } from "../rust";
import type { ViewProps } from "../useWork";
import { moment } from "./moment";
import { NodeEditor } from "./NodeEditor";

/** Of a wider tree, the root alone would be in sight. */
const WIDE = 2500;

interface Props extends ViewProps {
  scene: Scene;
  count: number;
  editable: boolean;
  presenting: boolean;
}

/** The picture at one step, with a node selected by pointer or keys. */
export function Stage({ scene, count, editable, presenting, fields, change }: Props) {
  const { nodes, steps } = scene;
  const { looks, ties } = useMemo(() => moment(scene, count), [scene, count]);
  const stage = useRef<HTMLDivElement>(null);
  const [path, setPath] = useState<string>();
  const place = editable && path ? nodes.findIndex((node) => node.path === path) : -1;
  const selected = nodes[place];
  const resting =
    scene.width > WIDE
      ? Math.max(
          0,
          nodes.findLastIndex(({ end }) => end.best),
        )
      : 0;

  const focus = (selector: string) => stage.current?.querySelector<HTMLElement>(selector)?.focus();
  const onNode = (place: number | undefined) => {
    const node = nodes[place ?? -1];
    setPath(node?.shape === "gap" ? undefined : node?.path);
    // On a touch screen this would bring up a keyboard over the tree.
    if (matchMedia("(pointer: fine)").matches) setTimeout(() => focus("#node-value"));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") setPath(undefined);
    else if (event.key === "Enter" && selected) focus(".node-editor :is(input, button)");
    else if (event.key === "Enter") setPath("/");
    else if (selected && event.key.startsWith("Arrow"))
      setPath((neighbour(nodes, place, event.key) ?? selected).path);
    else return;
    event.preventDefault();
  };
  const select = (path: string | undefined) => {
    setPath(path);
    focus(".frame");
  };

  return (
    <div class="stage" ref={stage}>
      <Picture
        {...{ scene, looks, ties, onNode, onKeyDown }}
        follow={count < steps.length ? (steps[count - 1]?.node ?? 0) : resting}
        large={presenting}
        selected={selected && place}
        help="Plus, minus and zero zoom. Enter selects a node to edit, arrows then move among nodes, and Escape ends that."
      />
      {selected && (
        <NodeEditor key={selected.path} node={selected} {...{ fields, change, select }} />
      )}
    </div>
  );
}

function neighbour(nodes: SceneNode[], place: number, key: string): SceneNode | undefined {
  const here = nodes[place];
  const real = nodes.filter(({ shape }) => shape !== "gap");
  if (key === "ArrowUp") return nodes[here?.parent ?? -1];
  if (key === "ArrowDown") return real.find(({ parent }) => parent === place);
  const row = real.filter(({ depth }) => depth === here?.depth);
  return row[row.findIndex((node) => node === here) + (key === "ArrowLeft" ? -1 : 1)];
}
