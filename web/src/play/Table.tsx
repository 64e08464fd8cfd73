import type { Move, Position } from "../rust";
import type { Game } from "./board";
import { Counters, Grid, Legend } from "./Grid";
import { useClicks } from "./useClicks";

const NO_MOVES: Move[] = [];

interface Props {
  game: Game;
  position: Position;
  isYours: boolean;
  hint?: string;
  play: (move: string) => void;
}

/** The position, and all that a person makes a move with. */
export function Table({
  game: { Drawing, drawn = [], sides, tally },
  position,
  isYours,
  hint,
  play,
}: Props) {
  const { board, picture, mover, history, legal } = position;
  const open = isYours ? legal : NO_MOVES;
  const clicks = useClicks(open, play);
  const props = board && { board, mover, history, sides, open, hint, play };
  const undrawn = clicks.choices.filter(({ name }) => !drawn.includes(name));
  const choices = undrawn.map(({ name, label }) => (
    <button key={name} class="primary" onClick={() => play(name)}>
      {label}
      {name === hint && " (hint)"}
    </button>
  ));
  return (
    <>
      {!props ? (
        <div class="felt plain">
          <pre>{picture}</pre>
        </div>
      ) : Drawing ? (
        <div class="felt">
          <Drawing {...props} />
        </div>
      ) : (
        <Grid {...props} clicks={clicks} />
      )}
      <div class="row wrap tray">
        {board && tally && (
          <dl class="counters">
            {tally(board).map((score, seat) => (
              <div key={seat} data-owner={seat} data-side={sides[seat]?.toLowerCase()}>
                <dt>{sides[seat]}</dt>
                <dd>{score}</dd>
              </div>
            ))}
          </dl>
        )}
        {props && !Drawing && (
          <>
            <Legend {...props} />
            <Counters {...props} />
          </>
        )}
        <div class="row wrap choices" role="group" aria-label="Moves" aria-live="polite">
          {clicks.picked.length > 0 && choices.length > 0 && <span>Which move?</span>}
          {choices}
        </div>
      </div>
    </>
  );
}
