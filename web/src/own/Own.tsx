import { useMemo } from "preact/hooks";
import { write, type Views } from "../address";
import { Play } from "../play/Play";
import { now } from "../rust";
import { Problem } from "../ui/fields";
import { Top } from "../ui/Top";
import { useWork } from "../useWork";

const VIEWS: Views = ["play"];

/** The Play view alone, for the one game that the WebAssembly knows. */
export function Own() {
  const { view, fields, past, change, dismiss } = useWork(VIEWS);
  const { ok: games, fault } = useMemo(() => now("games", {}), []);
  const game = games?.[0];
  if (!game) return <Problem fault={fault} />;
  return (
    <>
      <Top hash={write({ view, fields }, VIEWS)} {...{ past, dismiss }}>
        <h1>{game.title}</h1>
      </Top>
      <Play key={past.visits} {...{ fields, change, games }} usual={game.name} />
    </>
  );
}
