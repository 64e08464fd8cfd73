import { useMemo, useState } from "preact/hooks";
import { quoted } from "../address";
import { now, type Position, type Settings } from "../rust";
import { Choice, Problem, type Options } from "../ui/fields";
import type { Change, ViewProps } from "../useAddress";
import type { Game } from "./board";
import { Scores } from "./Scores";
import { Table } from "./Table";
import { useEngine } from "./useEngine";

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
/** For each value of `side`, the players whose moves a person makes. */
const PEOPLE = new Map([
  ["first", [0]],
  ["second", [1]],
  ["both", [0, 1]],
]);

interface Props extends ViewProps {
  games: Game[];
  /** The game of a link that names none. */
  usual: string;
  /** Whether the page has the Explain view. */
  explains?: boolean;
}

export function Play({ fields, change: changeAddress, games, usual, explains = false }: Props) {
  const { game: name = usual, position: moves = "" } = fields;
  const { level = "5", time, side = "first" } = fields;
  const game = games.find((game) => game.name === name);
  const hasMenu = games.length > 1;
  const sides = game?.sides ?? ["First", "Second"];
  const people = PEOPLE.get(side) ?? [0];
  const { ok: position, fault } = useMemo(
    () => now("position", { game: name, position: moves }),
    [name, moves],
  );

  // The engine is "halted" when it was stopped before it had a move.
  const [mode, setMode] = useState<"playing" | "hinting" | "halted">("playing");
  const change: Change = (more) => {
    setMode("playing");
    changeAddress(hasMenu ? { game: name, ...more } : { ...more, game: undefined });
  };
  const keep = (count: number, ...more: string[]) => {
    const played = position?.history.slice(0, count).map(([move]) => move) ?? [];
    change({ position: [...played, ...more].join(" ") || undefined });
  };
  const play = (move: string) => keep(Infinity, move);

  const isOn = position !== undefined && !position.ending;
  const isYours = isOn && people.includes(position.mover);
  const isThinking = isOn && mode === (isYours ? "hinting" : "playing");
  const request: Settings = { game: name, position: moves, time, level: isYours ? "10" : level };
  const engine = useEngine(isThinking ? request : undefined, (move) => {
    if (isYours) setMode("playing");
    else if (move) play(move);
    else setMode("halted");
  });
  const { settings: about, thought } = engine.opinion ?? {};
  const judged = useMemo(() => about && now("position", about).ok, [about]);
  const isOfThisGame =
    about?.game === name &&
    judged?.history.every(([move], ply) => position?.history[ply]?.[0] === move);
  const yourLast =
    position?.history.findLastIndex(([, player, implied]) => people.includes(player) && !implied) ??
    -1;
  const hint = isOfThisGame && about.position === moves ? thought?.lines[0]?.moves[0] : undefined;
  const props = { fields, change, fault: fault ?? engine.fault };

  return (
    <main class="view play">
      <section class="card show" aria-label="The game">
        {position && game ? (
          <>
            <h2 class="turn" id="turn" aria-live="polite">
              {status(position, game, people, isThinking)}
            </h2>
            <Table {...{ game, position, isYours, hint, play }} />
            <div class="row wrap actions">
              {isOn && (
                <button
                  onClick={
                    isThinking ? engine.stop : () => setMode(isYours ? "hinting" : "playing")
                  }
                >
                  {isThinking ? "Stop" : isYours ? "Hint" : "Let the engine move"}
                </button>
              )}
              <button aria-disabled={yourLast < 0} onClick={() => yourLast >= 0 && keep(yourLast)}>
                Take back
              </button>
              <button onClick={() => keep(0)}>New game</button>
            </div>
          </>
        ) : (
          <div class="splash stack">
            <Problem fault={fault} />
            <button onClick={() => change({ game: game ? name : usual, position: undefined })}>
              New game
            </button>
          </div>
        )}
      </section>
      <div class="side">
        <section class="card stack">
          <h2>Game</h2>
          <div class="grid two">
            {hasMenu && (
              <Choice
                {...props}
                name="game"
                label="Game"
                options={games.map(({ name, title }) => [name, title])}
                usual={usual}
                change={({ game = usual }) => change({ game, position: undefined })}
              />
            )}
            <Choice
              {...props}
              name="side"
              wide={!hasMenu}
              label="You play"
              options={[
                ["first", sides[0]],
                ["second", sides[1]],
                ["both", "Both sides"],
              ]}
            />
            <Choice {...props} name="level" label="Level" options={LEVELS} usual="5" />
            <Choice {...props} name="time" label="Thinks at most" options={TIMES} />
          </div>
          <p class="hint rules">{game?.rules}</p>
          <Problem
            fault={
              PEOPLE.has(side)
                ? engine.fault
                : { key: "side", message: `${quoted(side)} is none of first, second, both` }
            }
          />
        </section>
        <section class="card stack">
          <h2>The engine’s view</h2>
          {engine.opinion && judged && isOfThisGame ? (
            <Scores
              opinion={engine.opinion}
              side={sides[judged.mover] ?? ""}
              explains={explains && !isThinking}
            />
          ) : (
            <p class="hint">Its scores and best lines appear here when it moves or gives a hint.</p>
          )}
        </section>
      </div>
    </main>
  );
}

function status(
  { ending, mover, history }: Position,
  { sides }: Game,
  people: number[],
  isThinking: boolean,
) {
  const [move, player = 0] = history.at(-1) ?? [];
  const last = move
    ? `${sides[player] ?? ""} ${move.toLowerCase() === "pass" ? "passed" : `played ${move}`}. `
    : "";
  if (ending) {
    const margin = ending.margin ? ` by ${ending.margin}` : "";
    return (
      last +
      (ending.winner === null
        ? "The game is drawn."
        : `${sides[ending.winner] ?? ""} wins${margin}.`)
    );
  }
  if (isThinking) return `${last}The engine is thinking…`;
  return (
    last +
    (people.includes(mover) ? `Your move, as ${sides[mover] ?? ""}.` : "The engine has stopped.")
  );
}
