import { useRef } from "preact/hooks";
import { write } from "../address";
import { builtInGames } from "../play/games";
import type { Panels } from "../rust";
import { useTask } from "../rust/useTask";
import { download } from "../ui/download";
import { Choice, Entry, Problem } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Conventions } from "../ui/Rules";
import { useSize } from "../ui/useSize";
import type { ViewProps } from "../useAddress";

/** The plot is drawn at a few widths and scaled between them, so resizing seldom searches anew. */
const PLOT_WIDTHS = [340, 520, 780];

export function Compare({ fields, change }: ViewProps) {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const plotWidth = PLOT_WIDTHS.findLast((each) => each <= width) ?? 340;
  const {
    good: panels,
    fault,
    busy,
  } = useTask("compare", { ...fields, width: String(plotWidth) }, { slow: true });
  const props = { fields, change, fault };
  const subject = fields.tree ? "tree" : fields.game;

  return (
    <main class="view compare">
      <div class="findings" aria-busy={busy}>
        <section class="card stack" ref={box}>
          <div class="heading">
            <h2>{panels?.heading ?? "Leaves read"}</h2>
            <span role="status">{busy && <span class="badge">Searching…</span>}</span>
          </div>
          {panels && <Plot panels={panels} />}
        </section>
        {panels?.tables.map(([heading, rows]) => (
          <Table key={heading} {...{ heading, rows }} />
        ))}
      </div>
      <div class="side">
        <section class="card stack">
          <h2>Search</h2>
          <Choice
            name="subject"
            label="Trees"
            options={[
              ["random", "Random trees"],
              ...builtInGames()
                .filter(({ duel }) => duel)
                .map(({ name, title }) => [name, title] as const),
              ...(fields.tree ? [["tree", "The tree from Explain"] as const] : []),
            ]}
            fields={{ subject }}
            change={({ subject: game }) =>
              change({
                game,
                depth: game && "5",
                tree: undefined,
                position: undefined,
                branching: undefined,
                players: undefined,
                root: undefined,
              })
            }
          />
          <div class="grid two">
            {!subject && <Entry {...props} name="branching" label="Branching m" hint="3" />}
            {fields.game && (
              <Entry {...props} name="position" label="After the moves" hint="none" />
            )}
            <Entry
              {...props}
              name="depth"
              label="Depth n"
              hint={fields.game ? "2" : subject ? "all" : "6"}
            />
            {!subject && <Entry {...props} name="seed" label="Seed" hint="0" />}
            <Conventions {...props} />
          </div>
          <Problem fault={fault} />
          {subject && <a href={write({ view: "explain", fields })}>Step through this search</a>}
        </section>
        {panels && (
          <section class="card stack">
            <h2>Take it further</h2>
            <div class="row wrap">
              <button onClick={() => download("comparison", "svg", panels.svg)}>
                <Icon name="download" />
                Plot (SVG)
              </button>
              <button onClick={() => download("comparison", "csv", panels.csv)}>
                <Icon name="download" />
                Figures (CSV)
              </button>
            </div>
          </section>
        )}
      </div>
    </main>
  );
}

function Plot({ panels: { title, rules, plot, notes } }: { panels: Panels }) {
  return (
    <>
      <p class="hint" id="compared">
        {title}; {rules}.
      </p>
      {plot ? (
        <img
          class="plot"
          src={`data:image/svg+xml,${encodeURIComponent(plot)}`}
          alt="Leaves read against depth, on a logarithmic scale. The table below has the figures."
        />
      ) : (
        <p class="notice">
          There is only one depth to compare: a search can stop earlier only where inner nodes have
          estimates.
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </>
  );
}

function Table({ heading, rows: [head = [], ...rows] }: { heading: string; rows: string[][] }) {
  return (
    <section class="card figures" aria-label={heading} tabIndex={0}>
      <h2>{heading}</h2>
      <table>
        <thead>
          <tr>
            {head.map((cell) => (
              <th key={cell} scope="col">
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
