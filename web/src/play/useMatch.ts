import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { AMEND, type Gesture } from "../past";
import { freshSeed, now, type Position, type Settings, type Thought } from "../rust";
import type { ViewProps } from "../useWork";
import type { Game } from "./board";
import { brief, chosen, opinionOn, opinionsIn, withOpinion, type Opinion } from "./opinions";
import { peopleOf } from "./seats";
import { useDice } from "./useDice";
import { useEngine } from "./useEngine";

/** A reply that comes at once is hard to follow, and more so one of the engine's to itself. */
const [REPLY_MS, GOING_ON_MS] = [450, 1000];

/** Has the engine and the dice take their turns in the game that ends in `position` so far. */
export function useMatch(game: Game, position: Position, { fields, change }: ViewProps) {
  const { level = "5", time, side = "first" } = fields;
  const { history } = position;
  const people = peopleOf(side, game.sides) ?? [0];
  const played = history.map(({ name }) => name);
  const here = { game: game.name, position: played.join(" ") };

  // While an earlier position is looked at, the game waits.
  const ply = /^\d+$/.test(fields.ply ?? "")
    ? Math.min(Number(fields.ply), played.length)
    : played.length;
  const earlier = ply < played.length ? played.slice(0, ply).join(" ") : undefined;
  const shown = useMemo(
    () =>
      (earlier === undefined
        ? undefined
        : now("position", { game: game.name, position: earlier }).ok) ?? position,
    [game, earlier, position],
  );
  const isLive = shown === position && !position.ending;
  const isYours = isLive && !position.chance && people.includes(position.mover);
  const isEngines = isLive && !position.chance && !isYours;

  // Asking for a hint, or stopping the engine before it has a move, holds for one position.
  const state = JSON.stringify([here, side, level, time]);
  const [toggled, setToggled] = useState<string>();
  const isThinking = toggled === state ? isYours : isEngines;

  const play = (move: string, more?: Settings, gesture?: Gesture) => {
    setToggled(undefined);
    change({ position: [...played, move].join(" "), ply: undefined, ...more }, gesture);
  };
  // The luck is drawn before the first move, so that no undo can change it. It enters the link
  // only with the first roll.
  const dice = fields.dice ?? fields.luck;
  useLayoutEffect(() => {
    if (!game.duel && !dice) change({ luck: freshSeed() }, AMEND);
  });
  const roll = isLive && position.chance && dice ? { ...here, dice } : undefined;
  const diceFault = useDice(roll, (move) => play(move, { dice }, AMEND));

  const opinions = useMemo(
    () => opinionsIn(fields.opinions, game.name, history),
    [fields.opinions, game, history],
  );
  const asked = { ply: played.length, level: isYours ? "10" : level, isHint: isYours };
  const opinionOf = (thought: Thought): Opinion => brief({ ...thought, ...asked });
  const last = history.at(-1);
  const pause = last
    ? (people.includes(last.seat) ? REPLY_MS : GOING_ON_MS) + (game.pace?.(last) ?? 0)
    : REPLY_MS;
  const request = isThinking ? { ...here, time, level: asked.level } : undefined;
  const engine = useEngine(request, isYours ? 0 : pause, (thought) => {
    const move = thought && chosen(thought);
    const kept = thought && withOpinion(opinions, opinionOf(thought), game.name, played);
    setToggled(isYours || move ? undefined : state);
    if (move && kept) {
      if (isYours) change(kept, AMEND);
      else play(move, kept, AMEND);
    }
  });

  return {
    people,
    played,
    shown,
    isYours,
    isEngines,
    isThinking,
    opinion: engine.thought ? opinionOf(engine.thought) : opinionOn(opinions, shown.history),
    fault: diceFault ?? engine.fault,
    play: (move: string) => play(move),
    think: () => setToggled(isYours ? state : undefined),
    stop: engine.stop,
  };
}
