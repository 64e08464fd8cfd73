// The boards. They know where things are drawn, and nothing of the rules.

import type { ComponentChildren } from "preact";
import type { Position } from "../rust";

export interface BoardProps {
  position: Position;
  sides: [string, string];
  /** The moves that a person may make now. */
  open: string[];
  /** The move that the engine suggests. */
  hint?: string;
  play: (move: string) => void;
}

export function Board({ game, ...props }: BoardProps & { game: string }) {
  const Kind = { tictactoe: TicTacToe, connect4: Connect4, kalah: Kalah }[game] ?? Othello;
  const across = { tictactoe: 3, othello: 8 }[game] ?? 0;
  const onKeyDown = (event: KeyboardEvent) => {
    const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!by) return;
    event.preventDefault();
    buttons[buttons.findIndex((button) => button === event.target) + by]?.focus();
  };
  return (
    <div class={`board ${game}`} role="group" aria-label="The board" onKeyDown={onKeyDown}>
      <Kind {...props} />
    </div>
  );
}

function Spot(
  props: BoardProps & { move: string | null; label: string; children: ComponentChildren },
) {
  const { move, label, open, hint, play, children } = props;
  const isOpen = move !== null && open.includes(move);
  return (
    <button
      class={isOpen && move === hint ? "spot hinted" : "spot"}
      aria-disabled={!isOpen}
      tabIndex={isOpen ? 0 : -1}
      onClick={() => isOpen && play(move)}
    >
      <span class="unseen">{label}</span>
      <span class="drawing" aria-hidden="true">
        {children}
      </span>
    </button>
  );
}

function Disc({ position: { cells, before }, at }: { position: Position; at: number }) {
  const change = cells[at] === before[at] ? "" : before[at] ? "flipped" : "placed";
  return <span class={`disc ${["none", "first", "second"][cells[at] ?? 0] ?? ""} ${change}`} />;
}

function owner({ position, sides }: BoardProps, at: number): string {
  return sides[(position.cells[at] ?? 0) - 1] ?? "empty";
}

function Squares(props: BoardProps & { nameOf: (at: number) => string }) {
  return props.position.cells.map((_, at) => {
    const name = props.nameOf(at);
    return (
      <Spot key={at} {...props} move={name} label={`Square ${name}: ${owner(props, at)}`}>
        <Disc position={props.position} at={at} />
        <small>{name}</small>
      </Spot>
    );
  });
}

function TicTacToe(props: BoardProps) {
  return <Squares {...props} nameOf={(at) => String(at + 1)} />;
}

function Othello(props: BoardProps) {
  return (
    <Squares {...props} nameOf={(at) => `${"abcdefgh".charAt(at % 8)}${Math.floor(at / 8) + 1}`} />
  );
}

function Connect4(props: BoardProps) {
  return [1, 2, 3, 4, 5, 6, 7].map((column) => {
    const cells = [0, 1, 2, 3, 4, 5].map((row) => 7 * row + column - 1);
    const discs = cells.filter((at) => props.position.cells[at]).map((at) => owner(props, at));
    return (
      <Spot
        key={column}
        {...props}
        move={String(column)}
        label={`Column ${column}: ${discs.reverse().join(", ") || "empty"}`}
      >
        {cells.map((at) => (
          <Disc key={at} position={props.position} at={at} />
        ))}
        <small>{column}</small>
      </Spot>
    );
  });
}

/** South sits below, and each store is on its owner's right. */
function Kalah(props: BoardProps) {
  const {
    position: { cells, before, mover },
    sides,
  } = props;
  const seeds = (at: number) => {
    const count = cells[at] ?? 0;
    const change = count - (before[at] ?? 0);
    return (
      <>
        <span class="seeds">
          {Array.from({ length: Math.min(count, 24) }, (_, seed) => (
            <i key={seed} />
          ))}
        </span>
        <b>{count}</b>
        {change !== 0 && <em>{change > 0 ? `+${change}` : change}</em>}
      </>
    );
  };
  const pit = (player: 0 | 1, number: number) => {
    const at = 7 * player + number - 1;
    const label = `${sides[player]}’s pit ${number}: ${cells[at] ?? 0} ${cells[at] === 1 ? "seed" : "seeds"}`;
    return (
      <Spot key={at} {...props} move={player === mover ? String(number) : null} label={label}>
        {seeds(at)}
        <small>{number}</small>
      </Spot>
    );
  };
  return (
    <>
      <div class="store north">
        {seeds(13)}
        <small>{sides[1]}</small>
      </div>
      <div class="store south">
        {seeds(6)}
        <small>{sides[0]}</small>
      </div>
      {[6, 5, 4, 3, 2, 1].map((number) => pit(1, number))}
      {[1, 2, 3, 4, 5, 6].map((number) => pit(0, number))}
    </>
  );
}
