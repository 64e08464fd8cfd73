import { useEffect, useRef } from "preact/hooks";
import { VIEWS, write, type View } from "./address";
import { Compare } from "./compare/Compare";
import { Explain } from "./explain/Explain";
import icon from "./icon.svg";
import { Play } from "./play/Play";
import { Practise } from "./practise/Practise";
import type { Settings } from "./rust";
import { CopyLink } from "./ui/CopyLink";
import { ThemeSwitch } from "./ui/ThemeSwitch";
import { useAddress } from "./useAddress";

const PAGES = {
  explain: { title: "Explain", Page: Explain },
  practise: { title: "Practise", Page: Practise },
  compare: { title: "Compare", Page: Compare },
  play: { title: "Play", Page: Play },
};

export function App() {
  const { view, fields, damage, visit, change, dismiss } = useAddress();
  const { title, Page } = PAGES[view];
  // Each tab leads back to where its view was left.
  const left = useRef<Partial<Record<View, Settings>>>({});
  left.current[view] = fields;
  useEffect(() => {
    document.title = `${title} · Secateur`;
  }, [title]);

  return (
    <>
      <header class="top">
        <h1>
          <img src={icon} alt="" width={30} height={30} />
          Secateur <small>alpha-beta, step by step</small>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((each) => (
            <a
              key={each}
              href={write({ view: each, fields: left.current[each] ?? {} })}
              aria-current={each === view ? "page" : undefined}
            >
              {PAGES[each].title}
            </a>
          ))}
        </nav>
        <div class="row">
          <CopyLink hash={write({ view, fields })} />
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
      <Page key={visit} fields={fields} change={change} />
    </>
  );
}
