import { useRef } from "preact/hooks";
import { cleared, CONVENTIONS, pick, write } from "../address";
import { FIRST_TREE } from "../explain/examples";
import { builtInGames } from "../play/games";
import type { Panels, Settings } from "../rust";
import { useTask } from "../rust/useTask";
import { download } from "../ui/download";
import { Choice, Entry, Problem } from "../ui/fields";
import { COMPANIES } from "../ui/Generator";
import { Icon } from "../ui/Icon";
import { Conventions } from "../ui/Rules";
import { useSize } from "../ui/useSize";
import type { ViewProps } from "../useWork";

/** The plot is drawn at a few widths and scaled between them, so resizing seldom searches anew. */
const PLOT_WIDTHS = [340, 520, 780];

/** The fields that say which trees are searched. */
const SUBJECT = ["tree", "branching", "players", "chance", "game", "position", "depth", "root"];

/** `explained` is what Explain was left with. */
export function Compare({ fields, change, explained }: ViewProps & { explained?: Settings }) {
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
  const company = COMPANIES.find(([name]) => name !== "duel" && fields[name])?.[0];
  const offered =
    (explained?.tree ?? explained?.game) ? explained : fields.tree ? fields : { tree: FIRST_TREE };
  const isOutdated = fields.tree !== undefined && fields.tree !== offered.tree;
  const choose = (subject?: string) =>
    subject === "explained"
      ? pick(offered, [...SUBJECT, ...CONVENTIONS])
      : { game: subject, depth: subject && "5" };

  return (
    <main class="view compare">
      <div class={fault ? "findings stale" : "findings"} aria-busy={busy}>
        <section class="card stack" ref={box}>
          <div class="heading">
            <h2>{panels?.heading ?? "Leaves read"}</h2>
            <span role="status">
              {(busy || (fault && panels)) && (
                <span class="badge">{busy ? "Searching…" : "Last good result"}</span>
              )}
            </span>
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
              ["explained", "The tree from Explain"],
              ...(isOutdated ? [["tree", "An earlier tree"] as const] : []),
            ]}
            fields={{ subject: fields.tree && !isOutdated ? "explained" : subject }}
            change={({ subject }) => change({ ...cleared(SUBJECT), ...choose(subject) })}
          />
          {!subject && (
            <Choice
              name="company"
              label="Players"
              options={COMPANIES.map(([name, label]) => [name, label])}
              fields={{ company }}
              change={({ company }) =>
                change({
                  ...cleared(["chance", "players", "root"]),
                  ...COMPANIES.find(([name]) => name === company)?.[2],
                })
              }
            />
          )}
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
        {panels && !fault && (
          <section class="card stack">
            <h2>Take it further</h2>
            <div class="row wrap">
              <button onClick={() => download("comparison", "svg", panels.svg)}>
                <Icon name="download" />
                Plot (SVG)
              </button>
              <button onClick={() => download("comparison", "tex", panels.tikz)}>
                <Icon name="download" />
                Plot (TikZ)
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
      <img
        class="plot"
        src={`data:image/svg+xml,${encodeURIComponent(plot)}`}
        alt="A plot of the leaves read. The tables below have the figures."
      />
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
