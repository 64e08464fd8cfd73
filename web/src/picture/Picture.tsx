import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../rust";
import { IconButton } from "../ui/Icon";
import { EdgeGlyph, NodeGlyph, TieGlyph } from "./glyphs";
import type { Look, Tie } from "./look";
import { Pins, Players } from "./margins";
import { FOR_A_HALL, FOR_READING, FOR_WRITING, useCamera } from "./useCamera";

/** How far a node's text may reach from its centre. */
const REACH = 240;
/** Below this scale nothing can be read, so only shapes are drawn. */
const TINY = 0.25;

interface Props {
  scene: Scene;
  looks: Look[];
  ties?: Tie[];
  /** The node to keep in sight. */
  follow?: number;
  selected?: number;
  /** Whether it is to be read from afar. */
  large?: boolean;
  onNode?: (place: number | undefined) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  /** Controls that move with the tree, placed in its units. */
  overlay?: (pitch: number) => ComponentChildren;
  help: string;
}

/** A tree that pans and zooms. Only the part in sight is drawn. */
export function Picture(props: Props) {
  const { scene, looks, ties = [], follow, selected, onNode, overlay } = props;
  const { nodes } = scene;
  const frame = useRef<HTMLDivElement>(null);
  const camera = useCamera(
    frame,
    scene,
    overlay ? FOR_WRITING : props.large ? FOR_A_HALL : FOR_READING,
  );
  const { view, pitch, width } = camera;

  const latest = useRef(camera);
  latest.current = camera;
  const followed = nodes[selected ?? follow ?? -1];
  useLayoutEffect(() => {
    if (followed) latest.current.reveal(followed);
  }, [followed, width, camera.height]);

  const placeOf = ({ target }: Event) => {
    const path =
      target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    const place = nodes.findIndex((node) => node.path === path);
    return place < 0 ? undefined : place;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== frame.current || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") camera.zoomBy(1.4);
    else if (event.key === "-") camera.zoomBy(1 / 1.4);
    else if (event.key === "0") camera.fit();
    else props.onKeyDown?.(event);
  };

  const [left, right] = [view.invertX(0) - REACH, view.invertX(width) + REACH];
  const edges: ComponentChildren[] = [];
  const glyphs: ComponentChildren[] = [];
  looks.forEach(({ state, value = "", window, cut = false, best = false, ring }, place) => {
    const node = nodes[place];
    if (!node) return;
    const parent = nodes[node.parent ?? -1];
    if (parent && Math.max(node.x, parent.x) > left && Math.min(node.x, parent.x) < right) {
      edges.push(<EdgeGlyph key={place} {...{ parent, node, pitch, state, cut, best }} />);
    }
    if (node.x > left && node.x < right) {
      const [alpha, beta] = window ?? [];
      const drawn = { node, y: node.depth * pitch, state, value, best, alpha, beta };
      glyphs.push(
        <NodeGlyph key={place} {...drawn} ring={place === selected ? "selected" : ring} />,
      );
    }
  });
  const tiny = view.k < TINY;

  return (
    <div class="picture">
      <div
        ref={frame}
        class="frame"
        role={overlay ? "group" : "application"}
        aria-label={`The tree. ${props.help}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={(event) => onNode?.(placeOf(event))}
        onFocusIn={(event) => {
          const node = nodes[placeOf(event) ?? -1];
          // Not on a click, which would move the control from under the pointer.
          if (node && (event.target as Element).matches(":focus-visible")) camera.reveal(node);
        }}
      >
        <svg role="img" aria-label={scene.title} class={tiny ? "tiny" : undefined}>
          <g transform={view.toString()}>
            <g>{edges}</g>
            <g>{glyphs}</g>
            {ties.map((tie) => (
              <TieGlyph key={tie[0]} {...{ nodes, tie, pitch }} />
            ))}
          </g>
        </svg>
        {overlay && (
          <div
            class="overlay"
            style={{ transform: `translate(${view.x}px, ${view.y}px) scale(${view.k})` }}
          >
            {overlay(pitch)}
          </div>
        )}
        <Players {...{ nodes, view, pitch }} />
        <Pins {...{ nodes, looks, view, pitch, width }} />
      </div>
      <div class="zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / 1.4)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(1.4)} />
        <IconButton icon="fit" label="Show the whole tree" onClick={camera.fit} />
      </div>
    </div>
  );
}
