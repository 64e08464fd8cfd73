import { useEffect, useRef } from "preact/hooks";
import { VIEWS, write, type View } from "./address";
import { Compare } from "./compare/Compare";
import { Explain } from "./explain/Explain";
import icon from "./icon.svg";
import { builtInGames } from "./play/games";
import { Play } from "./play/Play";
import { Practise } from "./practise/Practise";
import type { Settings } from "./rust";
import { Top } from "./ui/Top";
import { useAddress, type ViewProps } from "./useAddress";

const PAGES = {
  explain: { title: "Explain", Page: Explain },
  practise: { title: "Practise", Page: Practise },
  compare: { title: "Compare", Page: Compare },
  play: { title: "Play", Page: PlayBuiltIn },
};

function PlayBuiltIn(props: ViewProps) {
  return <Play {...props} games={builtInGames()} usual="connect4" explains />;
}

export function App() {
  const { view, fields, damage, visit, change, dismiss } = useAddress(VIEWS);
  const { title, Page } = PAGES[view];
  // Each tab leads back to where its view was left.
  const left = useRef<Partial<Record<View, Settings>>>({});
  left.current[view] = fields;
  useEffect(() => {
    document.title = `${title} · Secateur`;
  }, [title]);

  return (
    <>
      <Top hash={write({ view, fields })} {...{ damage, dismiss }}>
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
      </Top>
      <Page key={visit} fields={fields} change={change} />
    </>
  );
}
