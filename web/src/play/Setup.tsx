import { cleared, quoted } from "../address";
import type { Fault } from "../rust";
import { Choice, Problem, type Options } from "../ui/fields";
import type { ViewProps } from "../useWork";
import type { Game } from "./board";
import { peopleOf, sideOptions } from "./seats";

const LEVELS: Options = [
  "1, beginner",
  "2",
  "3",
  "4",
  "5",
  "6",
  "7",
  "8",
  "9",
  "10, full strength",
].map((label, index) => [String(index + 1), label]);
const TIMES: Options = [
  ["1", "1 second"],
  ["5", "5 seconds"],
  ["60", "1 minute"],
];

/** The change that begins a game anew. */
export const NEW_GAME = cleared(["position", "dice", "luck", "ply", "why", "found"]);

interface Props extends ViewProps {
  games: Game[];
  game?: Game;
  usual: string;
  fault?: Fault;
}

/** Who plays what. */
export function Setup({ games, game, usual, ...props }: Props) {
  const {
    fields: { side = "first" },
    change,
    fault,
  } = props;
  const sides = game?.sides ?? ["First", "Second"];
  const options = sideOptions(sides);
  const known = options.map(([value]) => value).join(", ");
  return (
    <section class="card stack setup">
      <h2>Game</h2>
      <div class="grid two">
        {games.length > 1 && (
          <Choice
            {...props}
            name="game"
            label="Game"
            options={games.map(({ name, title }) => [name, title])}
            usual={usual}
            change={({ game = usual }) => change({ ...NEW_GAME, game })}
          />
        )}
        <Choice {...props} name="side" wide={games.length < 2} label="You play" options={options} />
        <Choice {...props} name="level" label="Level" options={LEVELS} usual="5" />
        <Choice {...props} name="time" label="Thinks at most" options={TIMES} />
      </div>
      <p class="hint rules">{game?.rules}</p>
      <Problem
        fault={
          peopleOf(side, sides)
            ? fault
            : { key: "side", message: `${quoted(side)} is none of ${known}` }
        }
      />
    </section>
  );
}
