import type { ComponentType } from "preact";
import { useMemo } from "preact/hooks";
import { now } from "../rust";
import { Problem } from "../ui/fields";
import type { Change, ViewProps } from "../useWork";
import type { Game } from "./board";
import { Match } from "./Match";
import { NEW_GAME, Setup } from "./Setup";
import type { WhyProps } from "./Why";

interface Props extends ViewProps {
  games: Game[];
  /** The game of a link that names none. */
  usual: string;
  /** Without it, the page does not offer "why this move?". */
  Why?: ComponentType<WhyProps>;
}

export function Play({ fields, change: changeWork, games, usual, Why }: Props) {
  const { game: name = usual, position: moves = "" } = fields;
  const game = games.find((game) => game.name === name);
  const { ok: position, fault } = useMemo(
    () => now("position", { game: name, position: moves }),
    [name, moves],
  );
  const change: Change = (more, gesture) =>
    changeWork(games.length > 1 ? { game: name, ...more } : { ...more, game: undefined }, gesture);
  const setup = { games, game, usual, fields };

  if (!game || !position) {
    return (
      <main class="view play">
        <section class="card show" aria-label="The game">
          <div class="splash stack">
            <Problem fault={fault} />
            <button onClick={() => change({ ...NEW_GAME, game: game ? name : usual })}>
              New game
            </button>
          </div>
        </section>
        <div class="side">
          <Setup {...setup} change={change} />
        </div>
      </main>
    );
  }
  if (Why && fields.why !== undefined) {
    return <Why {...{ game, fields }} played={position.history.map(({ name }) => name)} />;
  }
  return (
    <Match {...{ game, position, fields, change }} explains={Why !== undefined}>
      {(fault) => <Setup {...setup} {...{ change, fault }} />}
    </Match>
  );
}
