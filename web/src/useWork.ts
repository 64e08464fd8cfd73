import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import type { Views } from "./address";
import { Past, type Gesture } from "./past";
import type { Settings } from "./rust";

/** Changes some fields, in a step that can be undone; `undefined` takes one out. */
export type Change = (fields: Settings, gesture?: Gesture) => void;

export interface ViewProps {
  /** Those of the view's link, and others that only this tab keeps. */
  fields: Settings;
  change: Change;
}

const NO_FIELDS: Settings = {};

/** All of the page's state. */
export function useWork(views: Views) {
  const [past] = useState(() => new Past(views));
  const [, setDrawn] = useState({});
  const redraw = useCallback(() => setDrawn({}), []);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const onArrival = () => {
      past.arrive();
      redraw();
    };
    const onClick = (event: MouseEvent) => {
      const link = event.target instanceof Element && event.target.closest("a[href^='#']");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      past.follow(link.getAttribute("href") ?? "");
      redraw();
      scrollTo(0, 0);
    };
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const isMine = key === "z" || (key === "y" && event.ctrlKey);
      if (!isMine || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      past.go(key === "y" || event.shiftKey ? 1 : -1);
    };
    addEventListener("popstate", onArrival, options);
    addEventListener("click", onClick, options);
    addEventListener("keydown", onKey, options);
    return () => listening.abort();
  }, [past, redraw]);

  const change: Change = useCallback(
    (fields, gesture) => {
      past.change(fields, gesture);
      redraw();
    },
    [past, redraw],
  );
  const dismiss = () => {
    past.damage = [];
    redraw();
  };
  const { view, work } = past.entry;
  return { view, work, fields: work[view] ?? NO_FIELDS, past, change, dismiss };
}
