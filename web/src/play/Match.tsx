import type { ComponentChildren } from "preact";
import { write } from "../address";
import { AMEND } from "../past";
import type { Fault, Mistake, Position } from "../rust";
import type { ViewProps } from "../useWork";
import type { Game } from "./board";
import { mistakeInWords, MoveList } from "./MoveList";
import { asFields, chosen } from "./opinions";
import { Scores } from "./Scores";
import { NEW_GAME } from "./Setup";
import { moveInWords, status } from "./story";
import { Table } from "./Table";
import { useMatch } from "./useMatch";
import { useReview } from "./useReview";

interface Props extends ViewProps {
  game: Game;
  /** After all the moves so far. */
  position: Position;
  explains: boolean;
  /** The game's settings, with what is wrong with them. */
  children: (fault?: Fault) => ComponentChildren;
}

/** A game, with its moves and what the engine makes of them. */
export function Match({ game, position, fields, change, explains, children }: Props) {
  const match = useMatch(game, position, { fields, change });
  const { people, played, shown, isYours, isThinking, opinion, play } = match;
  const review = useReview({ fields, change }, game.name, played.join(" "));
  const ply = shown.history.length;
  const isEarlier = shown !== position;

  const keep = (count: number) =>
    change({ position: played.slice(0, count).join(" ") || undefined, ply: undefined });
  const go = (ply: number) => change({ ply: ply < played.length ? String(ply) : undefined }, AMEND);
  const yourLast = shown.history.findLastIndex(
    ({ seat, chance, implied }) => people.includes(seat) && !chance && !implied,
  );
  const [label, act]: [string, (() => void)?] = isEarlier
    ? ["Play from here", () => keep(ply)]
    : position.ending
      ? ["Review", review.mistakes ? undefined : review.start]
      : isThinking
        ? ["Stop", match.stop]
        : [match.isEngines ? "Go on" : "Hint", position.chance ? undefined : match.think];

  const mustPass = shown.legal.length === 1 && shown.legal[0]?.name === "pass";
  const turn = isThinking
    ? "The engine is thinking…"
    : isYours
      ? `Your move, as ${game.sides[shown.mover] ?? ""}.${mustPass ? " You have none, so you must pass." : ""}`
      : "The engine has stopped.";
  const mistake = review.mistakes?.find((each) => each.ply === ply - 1);
  const past = [
    `Move ${ply} of ${played.length}.`,
    moveInWords(game, position, ply - 1),
    mistake && mistakeInWords(mistake),
  ];
  const hint = opinion?.isHint && isYours ? chosen(opinion) : undefined;

  return (
    <main class="view play">
      <section class="card show" aria-label="The game">
        {/* Above all that grows and shrinks, so that none slides under the pointer. */}
        <div class="actions">
          {/* The second of a double click would mean something else than the first. */}
          <button aria-disabled={!act} onClick={({ detail }) => detail < 2 && act?.()}>
            {label}
          </button>
          <button aria-disabled={yourLast < 0} onClick={() => yourLast >= 0 && keep(yourLast)}>
            Take back
          </button>
          <button onClick={() => change(NEW_GAME)}>New game</button>
        </div>
        <h2 class="turn" id="turn" aria-live="polite">
          {isEarlier ? past.filter(Boolean).join(" ") : status(game, position, turn)}
        </h2>
        <Table {...{ game, isYours, hint, play }} position={shown} />
      </section>
      <div class="side">
        {children(match.fault ?? review.fault)}
        <section class="card stack">
          <MoveList {...{ game, position, ply, go }} mistakes={review.mistakes} />
          <p id="review" class="hint" role="status">
            {review.judged !== undefined && `Reviewing: ${review.judged} moves are done…`}
            {review.mistakes && summary(game, position, review.mistakes)}
          </p>
        </section>
        <section class="card stack">
          <h2>The engine’s view</h2>
          {opinion && explains && !isThinking && (
            <a
              class="button primary"
              href={write({ view: "play", fields: { ...fields, ...asFields(opinion) } })}
            >
              Why this move?
            </a>
          )}
          {opinion ? (
            <Scores
              {...{ game, opinion }}
              side={game.sides[position.history[opinion.ply]?.seat ?? position.mover] ?? ""}
            />
          ) : (
            <p class="hint">Its scores and best lines appear here when it moves or gives a hint.</p>
          )}
        </section>
      </div>
    </main>
  );
}

function summary({ sides }: Game, { history }: Position, mistakes: Mistake[]): string {
  const each = sides.map((side, seat) => {
    const own = mistakes.filter(({ ply }) => history[ply]?.seat === seat).map(({ ply }) => ply + 1);
    return own.length > 0
      ? `${side} erred at ${own.length > 1 ? "moves" : "move"} ${own.join(", ")}.`
      : `${side} made no mistake that it can find.`;
  });
  return `The review is done. ${each.join(" ")}`;
}
