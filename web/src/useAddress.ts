import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { read, write, type Address, type Views } from "./address";
import type { Settings } from "./rust";

/** Browsers limit how often an address may be replaced. */
const PAUSE_MS = 200;

/** Changes some fields; `undefined` takes one out. */
export type Change = (fields: Settings) => void;

export interface ViewProps {
  fields: Settings;
  change: Change;
}

/** The page's state, which is its address. `visit` counts the links followed. */
export function useAddress(views: Views) {
  const [address, setAddress] = useState(() => ({ ...read(location.hash, views), visit: 0 }));
  const latest = useRef<Address>(address);
  const timer = useRef(0);
  latest.current = address;

  useEffect(() => {
    const follow = () => {
      clearTimeout(timer.current);
      setAddress(({ visit }) => ({ ...read(location.hash, views), visit: visit + 1 }));
    };
    // Before a link is followed, so that Back returns to the very state that was left.
    const settle = (event: MouseEvent) => {
      if (event.target instanceof Element && event.target.closest("a[href^='#']")) {
        history.replaceState(null, "", write(latest.current, views));
      }
    };
    addEventListener("hashchange", follow);
    addEventListener("click", settle);
    return () => {
      removeEventListener("hashchange", follow);
      removeEventListener("click", settle);
    };
  }, [views]);

  const change: Change = useCallback(
    (fields) => {
      setAddress((old) => ({ ...old, fields: { ...old.fields, ...fields } }));
      clearTimeout(timer.current);
      const from = location.hash;
      timer.current = window.setTimeout(() => {
        if (location.hash === from) history.replaceState(null, "", write(latest.current, views));
      }, PAUSE_MS);
    },
    [views],
  );

  const dismiss = () => setAddress((old) => ({ ...old, damage: [] }));
  return { ...address, change, dismiss };
}
