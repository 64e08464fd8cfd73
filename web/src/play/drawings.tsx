// The built-in games that have a drawing of their own. These know where things are, and no rules.

import type { ComponentChildren } from "preact";
import type { Board } from "../rust";
import { arrows, type DrawingProps } from "./board";
import { pitAt, places, STORES, useSowing } from "./kalah";

function Frame(props: { look: string; across?: number; children: ComponentChildren }) {
  const { look, across = 0, children } = props;
  return (
    <div class={`board ${look}`} role="group" aria-label="The board" onKeyDown={arrows(across)}>
      {children}
    </div>
  );
}

function Spot(
  props: DrawingProps & { move: string | null; label: string; children: ComponentChildren },
) {
  const { move, label, open, hint, play, children } = props;
  const isOpen = move !== null && open.some(({ name }) => name === move);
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

function Disc({ board: { now, before }, at, wins }: { board: Board; at: number; wins: number[] }) {
  const [is = 0, was] = [now.cells[at], before.cells[at]];
  const marks = [
    ["none", "first", "second"][is],
    is !== was && (was ? "flipped" : "placed"),
    wins.includes(at) && "winning",
  ];
  // The key starts the animation again for a disc that is flipped back at once.
  return <span key={is} class={["disc", ...marks].filter(Boolean).join(" ")} />;
}

/** The cells that lie in a row of `length` alike. */
function inARow({ columns: { length: across }, now: { cells } }: Board, length: number): number[] {
  const from = (at: number, [down, right]: readonly [number, number]) => {
    const end = (at % across) + right * (length - 1);
    const row = Array.from({ length }, (_, step) => at + step * (down * across + right));
    return end >= 0 && end < across && row.every((cell) => cells[cell] === cells[at]) ? row : [];
  };
  const ways = [
    [0, 1],
    [1, 0],
    [1, 1],
    [1, -1],
  ] as const;
  return cells.flatMap((value, at) => (value ? ways.flatMap((way) => from(at, way)) : []));
}

function owner({ board, sides }: DrawingProps, at: number): string {
  return sides[(board.now.cells[at] ?? 0) - 1] ?? "empty";
}

function Squares(props: DrawingProps & { nameOf: (at: number) => string; wins?: number[] }) {
  return props.board.now.cells.map((_, at) => {
    const name = props.nameOf(at);
    return (
      <Spot key={at} {...props} move={name} label={`Square ${name}: ${owner(props, at)}`}>
        <Disc board={props.board} at={at} wins={props.wins ?? []} />
        <small>{name}</small>
      </Spot>
    );
  });
}

export function TicTacToe(props: DrawingProps) {
  return (
    <Frame look="tictactoe" across={3}>
      <Squares {...props} nameOf={(at) => String(at + 1)} wins={inARow(props.board, 3)} />
    </Frame>
  );
}

export function Othello(props: DrawingProps) {
  return (
    <Frame look="othello" across={8}>
      <Squares
        {...props}
        nameOf={(at) => `${"abcdefgh".charAt(at % 8)}${Math.floor(at / 8) + 1}`}
      />
    </Frame>
  );
}

export function Connect4(props: DrawingProps) {
  const wins = inARow(props.board, 4);
  const columns = [1, 2, 3, 4, 5, 6, 7].map((column) => {
    const cells = [0, 1, 2, 3, 4, 5].map((row) => 7 * row + column - 1);
    const discs = cells.filter((at) => props.board.now.cells[at]).map((at) => owner(props, at));
    return (
      <Spot
        key={column}
        {...props}
        move={String(column)}
        label={`Column ${column}: ${discs.reverse().join(", ") || "empty"}`}
      >
        {cells.map((at) => (
          <Disc key={at} board={props.board} {...{ at, wins }} />
        ))}
        <small>{column}</small>
      </Spot>
    );
  });
  return <Frame look="connect4">{columns}</Frame>;
}

/** South sits below, and each store is on its owner's right. */
export function Kalah(props: DrawingProps) {
  const { board, mover, history, sides } = props;
  const [now, before] = [places(board.now), places(board.before)];
  const sowing = useSowing(history.at(-1));
  const seeds = (at: number) => {
    const count = (sowing?.seeds ?? now)[at] ?? 0;
    const change = count - (before[at] ?? 0);
    return (
      <>
        <span class={at === sowing?.at ? "seeds sown" : "seeds"}>
          {Array.from({ length: Math.min(count, 24) }, (_, seed) => (
            <i key={seed} />
          ))}
        </span>
        <b>{count}</b>
        {change !== 0 && <em>{change > 0 ? `+${change}` : change}</em>}
      </>
    );
  };
  const pit = (seat: number, number: number) => {
    const at = pitAt(seat, number);
    const label = `${sides[seat] ?? ""}’s pit ${number}: ${now[at] ?? 0} ${now[at] === 1 ? "seed" : "seeds"}`;
    return (
      <Spot key={at} {...props} move={seat === mover ? String(number) : null} label={label}>
        {seeds(at)}
        <small>{number}</small>
      </Spot>
    );
  };
  return (
    <Frame look="kalah">
      <div class="store north">
        {seeds(STORES + 1)}
        <small>{sides[1]}</small>
      </div>
      <div class="store south">
        {seeds(STORES)}
        <small>{sides[0]}</small>
      </div>
      {[6, 5, 4, 3, 2, 1].map((number) => pit(1, number))}
      {[1, 2, 3, 4, 5, 6].map((number) => pit(0, number))}
    </Frame>
  );
}

/** The die shows the last roll, and a bar each player's way to 100. */
export function Pig(props: DrawingProps) {
  const { board, mover, history, sides } = props;
  const [rolling, pips = 0] = [board.now.cells[0], board.now.counters[2]];
  const last = history.at(-1);
  const face = rolling ? "?" : last?.chance ? last.name : "";
  return (
    <Frame look="pig" across={2}>
      {sides.map((side, seat) => {
        const [score = 0, more] = [board.now.counters[seat], seat === mover ? pips : 0];
        return (
          <p key={side} class="race" data-owner={seat} style={{ "--score": score, "--more": more }}>
            {side} <b>{more > 0 ? `${score} + ${more}` : score}</b>
          </p>
        );
      })}
      <p key={history.length} class="die" data-face={face}>
        {face}
      </p>
      <Spot {...props} move="roll" label="Roll">
        <span>Roll</span>
      </Spot>
      <Spot {...props} move="hold" label="Hold">
        <span>Hold</span>
      </Spot>
    </Frame>
  );
}
