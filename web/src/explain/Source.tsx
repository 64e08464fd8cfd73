import { cleared, forAnotherTree, RULES, write } from "../address";
import { builtInGames } from "../play/games";
import type { Fault, Settings } from "../rust";
import { Entry, guardMenu, Problem, Readings } from "../ui/fields";
import { Generator } from "../ui/Generator";
import type { ViewProps } from "../useWork";
import { EXAMPLES, FIRST_TREE } from "./examples";
import { TreeEditor } from "./TreeEditor";

/** Where the tree comes from: typed, picked, generated, or a game. */
export function Source({
  fields,
  change,
  fault,
  notes,
}: ViewProps & { fault?: Fault; notes: string[] }) {
  const setTree = (tree: string) => change({ ...forAnotherTree(fields), tree });
  const isRow = fields.branching !== undefined || fault?.message.includes("branching");
  const mayHavePayoffs =
    fields.players !== undefined ||
    [...notes, fault?.message].some((text) => text?.includes("--players"));
  return (
    <section class="card stack source">
      <div class="heading">
        <h2>Tree</h2>
        <select
          aria-label="Examples"
          value=""
          autocomplete="off"
          onKeyDown={guardMenu}
          onChange={({ currentTarget }) => {
            change({
              ...forAnotherTree(fields),
              ...cleared([...RULES, "tree"]),
              ...EXAMPLES[Number(currentTarget.value)]?.[1],
            });
          }}
        >
          <option value="" hidden>
            Examples
          </option>
          {EXAMPLES.map(([title], index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
      </div>
      {fields.game ? (
        <>
          <GameNote fields={fields} />
          <Problem fault={fault} />
          <button onClick={() => setTree(FIRST_TREE)}>Type a tree instead</button>
        </>
      ) : (
        <>
          <TreeEditor
            text={fields.tree ?? ""}
            fault={fault}
            onEdit={(tree) => change({ tree }, "tree")}
            onReplace={setTree}
          />
          {isRow && (
            <Entry
              {...{ fields, change }}
              name="branching"
              label="Branching of a row of leaves"
              hint="2, or 3,2,2"
            />
          )}
          {mayHavePayoffs && (
            <Entry
              {...{ fields, change }}
              name="players"
              label="Players, if each leaf is their payoffs"
              hint="3"
            />
          )}
          <p class="hint">
            A nested list, a dict, an outline, JSON or a row of leaves. Click a node in the picture
            to change it.
          </p>
        </>
      )}
      <Readings {...{ notes }} />
      <details>
        <summary>Generate a tree</summary>
        <Generator rules={fields} action="Generate" change={change} />
      </details>
    </section>
  );
}

function GameNote({ fields: { game = "", position, played, ahead } }: { fields: Settings }) {
  return (
    <>
      <p>
        <a href={write({ view: "play", fields: { game, position, side: "both" } })}>
          {builtInGames().find(({ name }) => name === game)?.title ?? "A game"}{" "}
          {position ? `after ${position}` : "at the start"}
        </a>
        . MAX is the side to move, and each node is named by the move that leads to it.
      </p>
      {played && (
        <p class="notice">
          <strong>The engine chose {played}.</strong>{" "}
          {Number(ahead) > 0
            ? `Each leaf is its score from a quick search up to ${ahead ?? ""} moves further.`
            : "Each leaf is its evaluation."}{" "}
          Another move can come out best here: the engine’s own search follows some lines further,
          and below level 10 it slips on purpose.
        </p>
      )}
    </>
  );
}
