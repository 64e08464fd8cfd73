import { useState } from "preact/hooks";
import { Icon } from "./Icon";

export function CopyLink({ hash }: { hash: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    const link = new URL(hash, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      setCopied(hash);
    } catch {
      // There is no clipboard on a plain http host.
      prompt("Copy this link:", link);
    }
  };
  return (
    <button class="copy" onClick={() => void copy()}>
      <Icon name={copied === hash ? "tick" : "link"} />
      <span aria-live="polite">{copied === hash ? "Copied" : "Copy link"}</span>
    </button>
  );
}
