import type { ComponentChildren } from "preact";
import type { Past } from "../past";
import { CopyLink } from "./CopyLink";
import { IconButton } from "./Icon";
import { ThemeSwitch } from "./ThemeSwitch";

interface Props {
  /** The link to what is shown. */
  hash: string;
  past: Past;
  dismiss: () => void;
  children: ComponentChildren;
}

/** What stands above every view. */
export function Top({ hash, past, dismiss, children }: Props) {
  const { damage, canUndo, canRedo } = past;
  return (
    <>
      <header class="top">
        {children}
        <div class="row">
          <IconButton icon="undo" label="Undo" spent={!canUndo} onClick={() => past.go(-1)} />
          <IconButton icon="redo" label="Redo" spent={!canRedo} onClick={() => past.go(1)} />
          <CopyLink hash={hash} />
          <ThemeSwitch />
        </div>
      </header>
      {damage.length > 0 && (
        <div class="notice wrong damage" role="alert">
          <p>
            <strong>This link is damaged,</strong> so this may not be what its sender saw.{" "}
            {damage.join(" ")}
          </p>
          <button onClick={dismiss}>Dismiss</button>
        </div>
      )}
    </>
  );
}
