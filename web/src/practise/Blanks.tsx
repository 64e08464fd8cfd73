import { onEdge } from "../picture/glyphs";
import type { Scene } from "../rust";
import { Icon } from "../ui/Icon";
import { blank, isUnder, openNodes, type Part, type Sheet } from "./sheet";

const SYMBOLS = { value: "=", alpha: "α", beta: "β" };

interface Props {
  scene: Scene;
  pitch: number;
  parts: Part[];
  sheet: Sheet;
  /** The blank to mark as wrong. */
  wrong?: string | null;
  onSheet: (sheet: Sheet, gesture?: string) => void;
}

/** The controls on the tree: scissors on each edge, and blanks beside each inner node. */
export function Blanks({ scene, pitch, parts, sheet, wrong, onSheet }: Props) {
  const { crossed, typed } = sheet;
  const open = new Set(openNodes(scene, sheet));
  const at = ({ x, y }: { x: number; y: number }) => ({ left: `${x}px`, top: `${y}px` });
  const toggle = (path: string) => {
    const others = crossed.filter((other) => other !== path);
    onSheet({ typed, crossed: crossed.includes(path) ? others : [...others, path] });
  };
  // Tab then goes through the tree as a search does.
  const preorder = scene.nodes.toSorted((a, b) =>
    a.path.localeCompare(b.path, "en", { numeric: true }),
  );

  return preorder.map((node) => {
    const { path, name } = node;
    const parent = scene.nodes[node.parent ?? -1];
    return (
      <div key={path} data-node={path}>
        {parent && !isUnder(path, crossed) && (
          <button
            type="button"
            class="snip"
            style={at(
              onEdge(parent, node, pitch, node.shape === "leaf" && !node.probability ? 0.74 : 0.5),
            )}
            aria-label={`Prune ${name}${node.text && ` = ${node.text}`}`}
            aria-pressed={crossed.includes(path)}
            onClick={() => toggle(path)}
          >
            <Icon name="cut" />
          </button>
        )}
        {open.has(node) && (
          <div class="blanks" style={at({ x: node.x + 31, y: node.depth * pitch })}>
            {parts.map((part) => {
              const key = blank(part, path);
              return (
                <label key={part}>
                  <span aria-hidden="true">{SYMBOLS[part]}</span>
                  <input
                    aria-label={`${part} at ${name}`}
                    aria-invalid={key === wrong}
                    style={{ "--width": `${scene.blank}px`, "--letters": typed[key]?.length ?? 1 }}
                    value={typed[key] ?? ""}
                    autocomplete="off"
                    autocapitalize="off"
                    onInput={({ currentTarget }) =>
                      onSheet({ crossed, typed: { ...typed, [key]: currentTarget.value } }, key)
                    }
                  />
                </label>
              );
            })}
          </div>
        )}
      </div>
    );
  });
}
