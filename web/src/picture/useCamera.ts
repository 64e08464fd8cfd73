// Pan and zoom.

import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Scene, SceneNode } from "../rust";
import { useSize } from "../ui/useSize";

/** The free room around the tree, in pixels. The left holds the words MAX and MIN. */
const MARGIN = { left: 28, right: 16, top: 20, bottom: 16 };
/** From a row's centre line to the top of its nodes, and to the foot of their captions. */
const ABOVE = 34;
const BELOW = 34;
/** The most that the distance between rows grows to, in pixels. */
const STRETCHED = 170;
const LARGEST_FIT = 1.7;
/** The extents that d3 hands to a constraint, and that ours ignores. */
const ANYWHERE: [[number, number], [number, number]] = [
  [0, 0],
  [0, 0],
];

interface Purpose {
  /** The least scale at which a tree is shown whole unasked, and the scale used in its place. */
  legible: number;
  comfortable: number;
  /** The least distance between rows, in the tree's units. */
  pitch: number;
}

export const FOR_READING: Purpose = { legible: 0.75, comfortable: 0.85, pitch: 88 };
export const FOR_A_HALL: Purpose = { legible: 1.1, comfortable: 1.3, pitch: 88 };
export const FOR_WRITING: Purpose = { legible: 0.75, comfortable: 0.85, pitch: 120 };

export function useCamera(frame: RefObject<HTMLDivElement | null>, scene: Scene, purpose: Purpose) {
  const { width, height } = useSize(frame);
  const [view, setView] = useState(zoomIdentity);
  /** Once someone has chosen a view, a change to the tree does not take it away. */
  const chosen = useRef(false);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().clickDistance(5), []);

  const rows = scene.nodes.at(-1)?.depth ?? 0;
  // In a narrow frame the root would lie under the buttons.
  const top = MARGIN.top + (width < 500 ? 28 : 0);
  const room = { x: width - MARGIN.left - MARGIN.right, y: height - top - MARGIN.bottom };
  const whole = Math.max(
    1e-4,
    Math.min(room.x / scene.width, room.y / (rows * purpose.pitch + ABOVE + BELOW), LARGEST_FIT),
  );
  /** Rows spread to fill the frame, or a wide tree seen whole would be a thin line. */
  const pitchAt = (k: number) =>
    Math.max(
      purpose.pitch,
      Math.min((room.y / k - ABOVE - BELOW) / Math.max(rows, 1), STRETCHED / k),
    );
  const spareAt = (k: number) => room.y - k * (rows * pitchAt(k) + ABOVE + BELOW);
  const topAt = (k: number) => top + k * ABOVE + Math.max(0, spareAt(k)) / 2;

  const move = (to: ZoomTransform) => {
    if (frame.current) behaviour.transform(select(frame.current), to);
  };
  const show = (k: number) => {
    // A tree that is too wide starts at its left, as a search does.
    const left = MARGIN.left + Math.max(0, room.x - k * scene.width) / 2;
    move(zoomIdentity.translate(left, topAt(k)).scale(k));
  };

  // The tree cannot be dragged out of sight, and stays centred while its height fits.
  behaviour.scaleExtent([Math.min(whole, 0.5), 4]).constrain(({ k, x, y }) => {
    const highest = topAt(k);
    const within = (value: number, least: number, most: number) =>
      Math.min(Math.max(value, least), most);
    const across = within(x, width / 3 - k * scene.width, (2 * width) / 3);
    return zoomIdentity
      .translate(across, within(y, highest + Math.min(0, spareAt(k)), highest))
      .scale(k);
  });

  useLayoutEffect(() => {
    if (!frame.current) return;
    behaviour.on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => {
      if (event.sourceEvent) chosen.current = true;
      setView(event.transform);
    });
    behaviour.filter(
      (event: MouseEvent) => !event.button && !(event.target instanceof HTMLInputElement),
    );
    const element = frame.current;
    leaveScrollingToThePage(element, (by) => {
      const now = zoomTransform(element);
      const moved = behaviour.constrain()(now.translate(0, by), ANYWHERE, ANYWHERE);
      return Math.abs(moved.y - now.y) >= 1;
    });
    select(frame.current).call(behaviour).on("dblclick.zoom", null);
  }, [behaviour, frame]);

  const shown = useRef({ shape: "", width: 0, purpose });
  useLayoutEffect(() => {
    const shape = [width, height, scene.width, rows, purpose.legible].join();
    if (shape === shown.current.shape || !frame.current || width === 0) return;
    const isOther = Math.abs(Math.log(scene.width / shown.current.width)) > 0.5;
    if (isOther || purpose !== shown.current.purpose) chosen.current = false;
    shown.current = { shape, width: scene.width, purpose };
    if (chosen.current) behaviour.translateBy(select(frame.current), 0, 0);
    else show(whole < purpose.legible ? purpose.comfortable : whole);
  });

  const pitch = pitchAt(view.k);
  return {
    view,
    pitch,
    width,
    height,
    fit: () => {
      chosen.current = whole < purpose.legible;
      show(whole);
    },
    zoomBy: (factor: number) => {
      chosen.current = true;
      if (frame.current) behaviour.scaleBy(select(frame.current), factor);
    },
    /** Brings a node to the middle, if it is out of sight. */
    reveal: (node: SceneNode) => {
      if (!frame.current || width === 0) return;
      const target = select(frame.current);
      const { k, x, y } = zoomTransform(frame.current);
      const at = { x: x + k * node.x, y: y + k * node.depth * pitchAt(k) };
      const isWhole = x >= 0 && x + k * scene.width <= width;
      const dx =
        isWhole || (at.x > MARGIN.left + 30 * k && at.x < width - 90 * k) ? 0 : width / 2 - at.x;
      const dy = at.y > k * ABOVE && at.y < height - k * BELOW ? 0 : height / 2 - at.y;
      if (dx !== 0 || dy !== 0) behaviour.translateBy(target, dx / k, dy / k);
    },
  };
}

/** One finger that sets off up or down scrolls the page, unless the tree has more to show there. */
function leaveScrollingToThePage(frame: HTMLElement, canMove: (by: number) => boolean) {
  let start: Touch | undefined;
  let scrolls: boolean | undefined;
  const onStart = ({ touches }: TouchEvent) => {
    [start, scrolls] = [touches[0], touches.length > 1 ? false : undefined];
  };
  const onMove = (event: TouchEvent) => {
    const [touch] = event.touches;
    if (!touch || !start) return;
    const [across, down] = [touch.clientX - start.clientX, touch.clientY - start.clientY];
    scrolls ??= Math.abs(down) > Math.abs(across) && !canMove(down);
    if (scrolls) event.stopImmediatePropagation();
  };
  frame.addEventListener("touchstart", onStart, { capture: true, passive: true });
  frame.addEventListener("touchmove", onMove, { capture: true, passive: true });
}
