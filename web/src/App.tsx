import { useEffect } from "preact/hooks";
import { VIEWS, write } from "./address";
import { Compare } from "./compare/Compare";
import { Explain } from "./explain/Explain";
import icon from "./icon.svg";
import { builtInGames } from "./play/games";
import { Play } from "./play/Play";
import { Why } from "./play/Why";
import { Practise } from "./practise/Practise";
import { Top } from "./ui/Top";
import { useWork, type ViewProps } from "./useWork";

const PAGES = {
  explain: { title: "Explain", Page: Explain },
  practise: { title: "Practise", Page: Practise },
  compare: { title: "Compare", Page: Compare },
  play: { title: "Play", Page: PlayBuiltIn },
};

function PlayBuiltIn(props: ViewProps) {
  return <Play {...props} games={builtInGames()} usual="connect4" Why={Why} />;
}

export function App() {
  const { view, work, fields, past, change, dismiss } = useWork(VIEWS);
  const { title, Page } = PAGES[view];
  useEffect(() => {
    document.title = `${title} · Secateur`;
  }, [title]);

  return (
    <>
      <Top hash={write({ view, fields })} {...{ past, dismiss }}>
        <h1>
          <img src={icon} alt="" width={30} height={30} />
          Secateur <small>alpha-beta, step by step</small>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((each) => (
            <a
              key={each}
              href={write({ view: each, fields: work[each] ?? {} })}
              aria-current={each === view ? "page" : undefined}
            >
              {PAGES[each].title}
            </a>
          ))}
        </nav>
      </Top>
      <Page key={past.visits} {...{ fields, change }} explained={work.explain} />
    </>
  );
}
