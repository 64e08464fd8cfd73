import { useRef, useState } from "preact/hooks";
import { LONGEST_TEXT, pick, TOO_LONG } from "../address";
import { soon, type Fault, type SceneNode } from "../rust";
import { Problem } from "../ui/fields";
import { IconButton } from "../ui/Icon";
import type { ViewProps } from "../useWork";

interface Props extends ViewProps {
  node: SceneNode;
  select: (path: string | undefined) => void;
}

/** The bar that changes the selected node. What is typed counts as soon as it can be read. */
export function NodeEditor({ node, fields, change, select }: Props) {
  const [typed, setTyped] = useState<{ edit: string; value: string }>();
  const [fault, setFault] = useState<Fault>();
  const edits = useRef(0);
  const apply = async (edit: string, value?: string) => {
    const number = ++edits.current;
    const tree = pick(fields, ["tree", "branching", "players"]);
    const { ok, fault } = await soon("edit", { ...tree, node: node.path, edit, value });
    const isTooLong = ok !== undefined && ok.tree.length > LONGEST_TEXT;
    if (ok && !isTooLong && number === edits.current) {
      const gesture = value === undefined ? undefined : edit + node.path;
      change({ tree: ok.tree, players: ok.players ?? undefined, branching: undefined }, gesture);
    }
    return isTooLong ? { message: TOO_LONG } : fault && { ...fault, key: null };
  };
  const commit = async (edit: string, value?: string) => {
    const fault = await apply(edit, value);
    setFault(fault);
    if (!fault && edit !== "child" && edit !== "sibling") select(undefined);
  };
  const entry = (edit: string, label: string, text: string) => (
    <input
      id={`node-${edit}`}
      class={text.length > 6 ? "long" : undefined}
      aria-label={label}
      title={label}
      value={typed?.edit === edit ? typed.value : text}
      autocomplete="off"
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget: { value } }) => {
        setTyped({ edit, value });
        void apply(edit, value);
      }}
    />
  );
  return (
    <form
      class="node-editor"
      aria-label="Edit the node"
      onSubmit={(event) => {
        event.preventDefault();
        if (typed) void commit(typed.edit, typed.value);
        else select(undefined);
      }}
      onKeyDown={({ key }) => {
        if (key === "Escape") select(undefined);
      }}
    >
      <strong role="status">
        {node.shape === "leaf" ? "Leaf" : node.role.toUpperCase()} {node.name}
      </strong>
      {node.shape === "leaf" && entry("value", "Value", node.text)}
      {node.probability && <span>p {entry("probability", "Probability", node.probability)}</span>}
      {(node.shape === "leaf" || node.probability) && <button class="primary">Set</button>}
      <button type="button" onClick={() => void commit("child")}>
        Add child
      </button>
      {node.parent !== null && (
        <>
          <button type="button" onClick={() => void commit("sibling")}>
            Add sibling
          </button>
          <button type="button" onClick={() => void commit("remove")}>
            Remove
          </button>
        </>
      )}
      <IconButton icon="close" label="Close" onClick={() => select(undefined)} />
      <Problem fault={fault} />
    </form>
  );
}
