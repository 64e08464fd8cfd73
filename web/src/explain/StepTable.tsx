import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Step } from "../rust";
import { Pure } from "../ui/Pure";
import { useSize } from "../ui/useSize";

const HEADINGS = ["Step", "Node", "Depth", "Event", "Value", "α", "β", "Note"];
/** In pixels, as in the style sheet. */
const ROW = 28;
const SPARE_ROWS = 4;

interface Props {
  steps: Step[];
  count: number;
  go: (count: number) => void;
}

/** The step table. Only the rows in sight exist, and the current one is kept among them. */
export function StepTable({ steps, count, go }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.scrollTop = ROW * (count - Math.max(1, Math.floor(height / ROW) - 2));
    setTop(box.current.scrollTop);
  }, [count, steps, height]);

  const first = Math.min(Math.max(0, Math.floor(top / ROW) - SPARE_ROWS), steps.length);
  const shown = steps.slice(first, first + Math.ceil(height / ROW) + 2 * SPARE_ROWS);
  const gap = (rows: number) => <tr aria-hidden="true" style={{ height: `${rows * ROW}px` }} />;
  return (
    <div
      ref={box}
      class="steps"
      role="region"
      aria-label="Step table"
      tabIndex={0}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
    >
      <table aria-rowcount={steps.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {HEADINGS.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody
          onClick={({ target }) => {
            const index = (target as Element).closest("tr")?.ariaRowIndex;
            if (index) go(Number(index) - 1);
          }}
        >
          {gap(first)}
          {shown.map((step, index) => {
            const number = first + index + 1;
            return (
              <Row key={number} step={step} number={number} when={Math.sign(number - count)} />
            );
          })}
          {gap(steps.length - first - shown.length)}
        </tbody>
      </table>
    </div>
  );
}

/** `when` is negative in the past, and positive in the future. */
class Row extends Pure<{ step: Step; number: number; when: number }> {
  render() {
    const { step, number, when } = this.props;
    return (
      <tr
        class={when > 0 ? "future" : step.event}
        aria-rowindex={number + 1}
        aria-current={when === 0 ? "step" : undefined}
      >
        {step.row.map((cell, column) => (
          <td key={column} title={cell}>
            {cell}
          </td>
        ))}
      </tr>
    );
  }
}
