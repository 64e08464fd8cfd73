import { useMemo } from "preact/hooks";
import { write, type Views } from "../address";
import { Play } from "../play/Play";
import { now } from "../rust";
import { Problem } from "../ui/fields";
import { Top } from "../ui/Top";
import { useAddress } from "../useAddress";

const VIEWS: Views = ["play"];

/** The Play view alone, for the one game that the WebAssembly knows. */
export function Own() {
  const { view, fields, damage, visit, change, dismiss } = useAddress(VIEWS);
  const { ok: games, fault } = useMemo(() => now("games", {}), []);
  const game = games?.[0];
  if (!game) return <Problem fault={fault} />;
  return (
    <>
      <Top hash={write({ view, fields }, VIEWS)} {...{ damage, dismiss }}>
        <h1>{game.title}</h1>
      </Top>
      <Play key={visit} {...{ fields, change, games }} usual={game.name} />
    </>
  );
}
