import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "../rust";
import { IconButton } from "../ui/Icon";

const PACE_MS = 1100;

interface Props {
  scene: Scene;
  count: number;
  go: (count: number) => void;
  /** Ends the presentation, if there is one. */
  leave?: () => void;
}

/** What the step does, and the buttons, keys and slider that choose it. */
export function Stepper({ scene, count, go, leave }: Props) {
  const { steps } = scene;
  const last = steps.length;
  const [playing, setPlaying] = useState(false);
  const jump = (to: number) => {
    setPlaying(false);
    go(Math.min(Math.max(to, 0), last));
  };
  const play = () => {
    if (count === last) go(0);
    setPlaying(!playing);
  };
  const nextCutoff = () => {
    const index = steps.findIndex(({ event }, index) => index >= count && event === "cutoff");
    jump(index < 0 ? last : index + 1);
  };

  useEffect(() => {
    if (count === last) setPlaying(false);
    if (!playing || count === last) return;
    const timer = setTimeout(() => go(count + 1), PACE_MS);
    return () => clearTimeout(timer);
  }, [playing, count, last, go]);

  useLayoutEffect(() => {
    const presenting = leave && { " ": count + 1, ArrowDown: count + 1, ArrowUp: count - 1 };
    const targets: Record<string, number | undefined> = {
      ArrowLeft: count - 1,
      PageUp: count - 1,
      ArrowRight: count + 1,
      PageDown: count + 1,
      Home: 0,
      End: last,
      ...presenting,
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Escape") leave?.();
      const isOn = (kind: string) => event.target instanceof Element && event.target.matches(kind);
      const isTaken =
        isOn("input:not([type=range]), textarea") || (event.defaultPrevented && !isOn("select"));
      // Page Up and Page Down are what a presenter's remote sends, so they step from anywhere.
      const isFree = event.key.startsWith("Page") || !isTaken;
      const to = targets[event.key];
      if (to === undefined || !isFree || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      jump(to);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <>
      <Caption scene={scene} count={count} />
      {last > 0 && (
        <div class="stepper">
          <div class="row">
            <IconButton
              icon="first"
              label="First step"
              spent={count === 0}
              onClick={() => jump(0)}
            />
            <IconButton
              icon="back"
              label="Step back"
              spent={count === 0}
              onClick={() => jump(count - 1)}
            />
            <IconButton
              icon={playing ? "pause" : "play"}
              label={playing ? "Pause" : "Play the steps"}
              onClick={play}
            />
            <IconButton
              icon="forward"
              label="Step forward"
              spent={count === last}
              onClick={() => jump(count + 1)}
            />
            <IconButton
              icon="cut"
              label="Next cutoff"
              spent={count === last}
              onClick={nextCutoff}
            />
            <IconButton
              icon="last"
              label="Last step"
              spent={count === last}
              onClick={() => jump(last)}
            />
          </div>
          <input
            type="range"
            aria-label="Step"
            autocomplete="off"
            min={0}
            max={last}
            value={count}
            onInput={({ currentTarget }) => jump(currentTarget.valueAsNumber)}
          />
          <span class="count">
            {count} / {last}
          </span>
        </div>
      )}
    </>
  );
}

function Caption({ scene: { steps, notes }, count }: Pick<Props, "scene" | "count">) {
  const step = steps[count - 1];
  return (
    <div class={`caption ${step?.event ?? ""}`} id="caption" role="status">
      <p>
        {steps.length > 0 &&
          (step?.says ?? "Nothing has been searched yet. Step forward, or press the → key.")}
        {count === steps.length && step && (
          <span class="hint"> Press ▶ to watch the search from its start.</span>
        )}
        {count === steps.length && <span class="hint"> {notes.join(" ")}</span>}
      </p>
      {step?.test && <span class="test">{step.test}</span>}
    </div>
  );
}
