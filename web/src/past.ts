// The work in all views, and its past. Each step is an entry in the browser's history, so Back
// and Undo are one and the same, and a reload loses neither the work nor the steps.

import { read, relinked, write, type View, type Views } from "./address";
import type { Settings } from "./rust";

/** Browsers limit how often an entry may be replaced. */
const PAUSE_MS = 200;
/** Keys that follow closer than this make one step. */
const GESTURE_MS = 2000;
const VERSION = 1;

/** For a change that replaces nothing, and so is no step of its own. */
export const AMEND = Symbol();
/** Changes in a row with the same name, such as the keys typed into one box, make one step. */
export type Gesture = string | typeof AMEND;

export type Work = Partial<Record<View, Settings>>;

interface Entry {
  version: number;
  id: number;
  /** How many steps can be undone. */
  depth: number;
  view: View;
  work: Work;
}

export class Past {
  entry: Entry;
  /** What was wrong with the last link. */
  damage: string[] = [];
  /** How many links have been followed. */
  visits = 0;
  private furthest = 0;
  private timer?: number;
  private last = { gesture: "", time: 0 };
  private readonly key = `secateur ${location.pathname}`;

  constructor(private readonly views: Views) {
    const latest = this.recall();
    this.entry = { version: VERSION, id: 0, depth: -1, view: views[0], work: latest?.work ?? {} };
    const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // Chromium drops an entry's state if that is replaced while a reload is under way.
    if (latest && load?.type === "reload" && !valid(history.state)) this.amend(latest);
    else this.arrive();
    this.furthest = this.entry.depth;
    this.damage = read(location.hash, views).damage;
  }

  get canUndo() {
    return this.entry.depth > 0;
  }

  get canRedo() {
    return this.entry.depth < this.furthest;
  }

  change(fields: Settings, gesture?: Gesture) {
    const { view, work } = this.entry;
    if (Object.entries(fields).every(([key, value]) => work[view]?.[key] === value)) return;
    const changed = { view, work: { ...work, [view]: { ...work[view], ...fields } } };
    const goesOn = gesture === this.last.gesture && Date.now() < this.last.time + GESTURE_MS;
    if (gesture === AMEND || goesOn) this.amend(changed);
    else this.push(changed);
    if (gesture !== AMEND) this.last = { gesture: gesture ?? "", time: Date.now() };
  }

  /** Follows a link within the page. */
  follow(hash: string) {
    if (hash !== this.hash()) this.push(this.open(hash));
  }

  go(steps: -1 | 1) {
    this.settle();
    if (steps < 0 ? this.canUndo : this.canRedo) history.go(steps);
  }

  /** Takes up the entry to which the browser has gone. */
  arrive() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.last.gesture = "";
    const [known, latest] = [valid(history.state), this.recall()];
    if (known) {
      this.entry = known;
      this.furthest = Math.max(this.furthest, known.depth);
      this.damage = [];
      if (latest?.id === known.id && JSON.stringify(latest) !== JSON.stringify(known))
        this.amend(latest);
      return;
    }
    // A link to where the page stands replaces its entry.
    const isSame = this.entry.depth >= 0 && this.hash() === (location.hash || "#");
    this.begin(this.open(location.hash), isSame ? 0 : 1);
    this.store(() => history.replaceState(this.entry, ""));
  }

  private open(hash: string) {
    const { view, fields, damage } = read(hash, this.views);
    const { work } = this.entry;
    this.damage = damage;
    this.visits++;
    return { view, work: { ...work, [view]: relinked(work[view], { view, fields }) } };
  }

  private hash() {
    const { view, work } = this.entry;
    return write({ view, fields: work[view] ?? {} }, this.views);
  }

  private begin(next: Pick<Entry, "view" | "work">, steps: number) {
    this.furthest = this.entry.depth + steps;
    this.entry = { ...next, version: VERSION, id: Math.random(), depth: this.furthest };
    this.last.gesture = "";
  }

  private push(next: Pick<Entry, "view" | "work">) {
    this.settle();
    this.begin(next, 1);
    this.store(() => history.pushState(this.entry, "", this.hash()));
  }

  private amend(next: Pick<Entry, "view" | "work">) {
    this.entry = { ...this.entry, ...next };
    this.timer ??= window.setTimeout(() => this.settle(), PAUSE_MS);
    this.store();
  }

  /** Writes out the changes that wait for the pause to end. */
  private settle() {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.store(() => history.replaceState(this.entry, "", this.hash()));
  }

  /** The tab's storage has the latest entry at once, for a reload during the pause. */
  private store(inHistory?: () => void) {
    attempt(() => inHistory?.());
    attempt(() => {
      sessionStorage.removeItem(this.key);
      sessionStorage.setItem(this.key, JSON.stringify(this.entry));
    });
  }

  private recall() {
    return attempt(() => valid(JSON.parse(sessionStorage.getItem(this.key) ?? "null")));
  }
}

function valid(state: unknown): Entry | undefined {
  return (state as Entry | null)?.version === VERSION ? (state as Entry) : undefined;
}

/** A browser may refuse storage or history, and the page then works without. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
