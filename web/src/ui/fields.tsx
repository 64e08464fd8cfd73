// Controls that each hold one setting.

import { useId } from "preact/hooks";
import { quoted } from "../address";
import type { Fault } from "../rust";
import type { ViewProps } from "../useWork";

export type Options = readonly (readonly [value: string, label: string])[];

interface Props extends ViewProps {
  name: string;
  label: string;
  fault?: Fault;
}

/** A key would change a closed menu at once. Up and Down open it, and the others leave it alone. */
export function guardMenu(event: KeyboardEvent) {
  const changes = /^(\S|Arrow.*|Page.*|Home|End)$/u.test(event.key);
  if (!changes || event.ctrlKey || event.metaKey || event.altKey) return;
  const menu = event.currentTarget as Partial<HTMLSelectElement>;
  const opens = event.key === "ArrowUp" || event.key === "ArrowDown";
  // Safari, which lacks the method, opens the menu by itself.
  if (opens && !menu.showPicker) return;
  event.preventDefault();
  if (opens) menu.showPicker?.();
}

/** The default, which is left out of the address, is `usual` or else the first option. */
export function Choice(props: Props & { options: Options; usual?: string; wide?: boolean }) {
  const { name, label, options, fields, change, fault, wide, usual = options[0]?.[0] } = props;
  const id = useId();
  const value = fields[name] || usual;
  return (
    <div class={wide ? "field wide" : "field"}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        aria-invalid={fault?.key === name}
        autocomplete="off"
        onKeyDown={guardMenu}
        onChange={({ currentTarget: { value } }) =>
          change({ [name]: value === usual ? undefined : value })
        }
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
        {!options.some(([known]) => known === value) && (
          <option value={value}>{quoted(value ?? "")}</option>
        )}
      </select>
    </div>
  );
}

export function Entry({ name, label, fields, change, fault, hint }: Props & { hint: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        value={fields[name] ?? ""}
        placeholder={hint}
        autocomplete="off"
        aria-invalid={fault?.key === name}
        onInput={({ currentTarget }) => change({ [name]: currentTarget.value || undefined }, name)}
      />
    </div>
  );
}

export function Readings({ notes }: { notes: string[] }) {
  return notes.map((note) => (
    <p key={note} class="notice reading" role="note">
      <strong>Note: </strong>
      {note.replaceAll(/--(?=root|players)/g, "")}.
    </p>
  ));
}

export function Problem({ fault }: { fault?: Fault }) {
  if (!fault) return null;
  const { place, key, message } = fault;
  const where = place ? `Line ${place[0]}, column ${place[1]}` : key;
  return (
    <p class="notice wrong problem" role="alert">
      {where ? <strong>{where}: </strong> : <strong>Not possible: </strong>}
      {message}
    </p>
  );
}
