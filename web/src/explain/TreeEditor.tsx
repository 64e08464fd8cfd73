import { useRef, useState } from "preact/hooks";
import { LONGEST_TEXT, TOO_LONG } from "../address";
import type { Fault } from "../rust";
import { Problem } from "../ui/fields";

interface Props {
  text: string;
  fault?: Fault;
  onEdit: (text: string) => void;
  /** For a text that takes the place of all the old one. */
  onReplace: (text: string) => void;
}

/** A text box. Behind it lies an unseen copy of the text, in which an error is marked. */
export function TreeEditor({ text, fault, onEdit, onReplace }: Props) {
  const [refused, setRefused] = useState(false);
  const at = fault?.place ? offset(text, fault.place) : undefined;
  const [marked = ""] = at === undefined ? [] : (/^[^\n]/u.exec(text.slice(at, at + 2)) ?? []);
  const replaces = useRef(false);
  const beforeInput = (event: InputEvent) => {
    const { selectionStart, selectionEnd } = event.target as HTMLTextAreaElement;
    const length = text.length - (selectionEnd - selectionStart) + (event.data?.length ?? 0);
    replaces.current = !(text.slice(0, selectionStart) + text.slice(selectionEnd)).trim();
    setRefused(length > LONGEST_TEXT);
    if (length > LONGEST_TEXT) event.preventDefault();
  };
  return (
    <>
      <div class="editor">
        <div>
          {at === undefined ? (
            <pre aria-hidden="true">{text} </pre>
          ) : (
            <pre aria-hidden="true">
              {text.slice(0, at)}
              <mark ref={scrollTo}>{marked || " "}</mark>
              {text.slice(at + marked.length)}{" "}
            </pre>
          )}
          <textarea
            aria-label="Tree"
            aria-invalid={fault !== undefined}
            value={text}
            autocomplete="off"
            spellcheck={false}
            autocapitalize="off"
            onBeforeInput={beforeInput}
            onInput={({ currentTarget }) =>
              (replaces.current ? onReplace : onEdit)(currentTarget.value)
            }
          />
        </div>
      </div>
      <Problem fault={refused ? { message: TOO_LONG } : fault} />
    </>
  );
}

function scrollTo(mark: HTMLElement | null) {
  const editor = mark?.closest(".editor");
  if (mark && editor) editor.scrollTop = mark.offsetTop - editor.clientHeight / 2;
}

/** Lines and columns count from 1, and columns in code points. */
function offset(text: string, [line, column]: [number, number]): number {
  const lines = text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return (
    start +
    Array.from(lines[line - 1] ?? "")
      .slice(0, column - 1)
      .join("").length
  );
}
