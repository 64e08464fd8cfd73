import { useState } from "preact/hooks";
import { LONGEST_TEXT, TOO_LONG } from "../address";
import { soon, type Fault, type SceneNode } from "../rust";
import { Problem } from "../ui/fields";
import { IconButton } from "../ui/Icon";
import type { ViewProps } from "../useAddress";

interface Props extends ViewProps {
  node: SceneNode;
  select: (path: string | undefined) => void;
}

/** The bar that changes the selected node. */
export function NodeEditor({ node, fields, change, select }: Props) {
  const [value, setValue] = useState(node.text);
  const [fault, setFault] = useState<Fault>();
  const apply = async (edit: string) => {
    const { tree, branching } = fields;
    const { ok, fault } = await soon("edit", { tree, branching, node: node.path, edit, value });
    setFault(fault && { ...fault, key: null });
    if (!ok) return;
    if (ok.length > LONGEST_TEXT) {
      setFault({ message: TOO_LONG });
      return;
    }
    change({ tree: ok, branching: undefined });
    if (edit === "remove" || edit === "value") select(undefined);
  };
  return (
    <form
      class="node-editor"
      aria-label="Edit the node"
      onSubmit={(event) => {
        event.preventDefault();
        void apply("value");
      }}
      onKeyDown={({ key }) => {
        if (key === "Escape") select(undefined);
      }}
    >
      <strong role="status">
        {node.shape === "leaf" ? "Leaf" : node.shape.toUpperCase()} {node.name}
      </strong>
      {node.shape === "leaf" && (
        <>
          <input
            id="leaf-value"
            aria-label="Value"
            value={value}
            autocomplete="off"
            onFocus={({ currentTarget }) => currentTarget.select()}
            onInput={({ currentTarget }) => setValue(currentTarget.value)}
          />
          <button class="primary">Set</button>
        </>
      )}
      <button type="button" onClick={() => void apply("child")}>
        Add child
      </button>
      {node.parent !== null && (
        <>
          <button type="button" onClick={() => void apply("sibling")}>
            Add sibling
          </button>
          <button type="button" onClick={() => void apply("remove")}>
            Remove
          </button>
        </>
      )}
      <IconButton icon="close" label="Close" onClick={() => select(undefined)} />
      <Problem fault={fault} />
    </form>
  );
}
