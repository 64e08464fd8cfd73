import type { ComponentChildren } from "preact";
import { CopyLink } from "./CopyLink";
import { ThemeSwitch } from "./ThemeSwitch";

interface Props {
  /** The link to what is shown. */
  hash: string;
  /** What was wrong with the link that led here. */
  damage: string[];
  dismiss: () => void;
  children: ComponentChildren;
}

/** What stands above every view. */
export function Top({ hash, damage, dismiss, children }: Props) {
  return (
    <>
      <header class="top">
        {children}
        <div class="row">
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
