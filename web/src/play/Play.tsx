import { useMemo, useState } from "preact/hooks";
import { quoted } from "../address";
import { now, type Position, type Settings } from "../rust";
import { Choice, Problem, type Options } from "../ui/fields";
import type { Change, ViewProps } from "../useAddress";
import type { Game } from "./board";
import { Scores } from "./Scores";
import { peopleOf, sideOptions } from "./seats";
import { endingInWords, moveInWords } from "./story";
import { Table } from "./Table";
import { useDice } from "./useDice";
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

interface Props extends ViewProps {
  games: Game[];
  /** The game of a link that names none. */
  usual: string;
  /** Whether the page has the Explain view. */
  explains?: boolean;
}

export function Play({ fields, change: changeAddress, games, usual, explains = false }: Props) {
  const { game: name = usual, position: moves = "" } = fields;
  const { level = "5", time, side = "first", dice } = fields;
  const game = games.find((game) => game.name === name);
  const hasMenu = games.length > 1;
  const sides = game?.sides ?? ["First", "Second"];
  const people = peopleOf(side, sides) ?? [0];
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
  const played = position?.history.map(({ name }) => name) ?? [];
  const keep = (count: number) =>
    change({ position: played.slice(0, count).join(" ") || undefined });
  const play = (move: string, more?: Settings) =>
    change({ position: [...played, move].join(" "), ...more });
  const diceFault = useDice(
    position?.chance ? { game: name, position: moves, dice } : undefined,
    (move, dice) => play(move, { dice }),
  );

  const isOn = position !== undefined && !position.ending && !position.chance;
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
    about?.game === name && judged?.history.every(({ name }, ply) => played[ply] === name);
  const yourLast =
    position?.history.findLastIndex(
      ({ seat, chance, implied }) => people.includes(seat) && !chance && !implied,
    ) ?? -1;
  const hint = isOfThisGame && about.position === moves ? thought?.lines[0]?.moves[0] : undefined;
  const props = { fields, change, fault: fault ?? diceFault ?? engine.fault };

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
              <button onClick={() => change({ position: undefined, dice: undefined })}>
                New game
              </button>
            </div>
          </>
        ) : (
          <div class="splash stack">
            <Problem fault={fault} />
            <button
              onClick={() =>
                change({ game: game ? name : usual, position: undefined, dice: undefined })
              }
            >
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
                change={({ game = usual }) =>
                  change({ game, position: undefined, dice: undefined })
                }
              />
            )}
            <Choice
              {...props}
              name="side"
              wide={!hasMenu}
              label="You play"
              options={sideOptions(sides)}
            />
            <Choice {...props} name="level" label="Level" options={LEVELS} usual="5" />
            <Choice {...props} name="time" label="Thinks at most" options={TIMES} />
          </div>
          <p class="hint rules">{game?.rules}</p>
          <Problem
            fault={
              peopleOf(side, sides)
                ? (diceFault ?? engine.fault)
                : {
                    key: "side",
                    message: `${quoted(side)} is none of ${sideOptions(sides)
                      .map(([value]) => value)
                      .join(", ")}`,
                  }
            }
          />
        </section>
        <section class="card stack">
          <h2>The engine’s view</h2>
          {engine.opinion && judged && isOfThisGame ? (
            <Scores
              opinion={engine.opinion}
              side={sides[judged.mover] ?? ""}
              explains={explains && !isThinking && game?.duel === true}
              duel={game?.duel ?? true}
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
  { ending, mover, chance, history }: Position,
  { sides }: Game,
  people: number[],
  isThinking: boolean,
) {
  const last = history
    .slice(-1)
    .map((played) => `${moveInWords(played, sides)} `)
    .join("");
  if (ending) return last + endingInWords(ending, sides);
  if (chance) return `${last}Rolling…`;
  if (isThinking) return `${last}The engine is thinking…`;
  return (
    last +
    (people.includes(mover) ? `Your move, as ${sides[mover] ?? ""}.` : "The engine has stopped.")
  );
}
