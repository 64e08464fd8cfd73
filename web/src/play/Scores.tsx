import { write } from "../address";
import type { Opinion } from "./useEngine";

const LONGEST_LINE = 10;
/** The levels of the tree that "why this move?" draws. */
const TOP = 2;

export function Scores({
  opinion,
  side,
  explains,
  duel,
}: {
  opinion: Opinion;
  side: string;
  explains: boolean;
  duel: boolean;
}) {
  const { game, position } = opinion.settings;
  const { lines, depth, nodes, proved, basis, slipped } = opinion.thought;
  const scale = basis
    ? `Estimates rest on ${basis}.`
    : !duel
      ? "A number is the payoff that the engine expects."
      : "A number is an estimate on the game’s own scale: higher is better.";
  const why = {
    game,
    position: position || undefined,
    played: lines[0]?.moves[0],
    order: "estimate",
    depth: String(Math.max(1, Math.min(depth, TOP))),
    ahead: String(Math.max(0, depth - TOP)),
  };
  return (
    <>
      <p class="hint" id="effort">
        Scores for {side}, from depth {depth} and {nodes.toLocaleString("en")} positions
        {proved && ", proved"}.
      </p>
      <table class="scores">
        <thead>
          <tr>
            <th scope="col">Move</th>
            <th scope="col">Score</th>
            <th scope="col">Best line</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ score, moves }, index) => (
            <tr key={moves[0]} aria-current={index === 0 ? "true" : undefined}>
              <th scope="row">{moves[0]}</th>
              <td>{score}</td>
              <td title={moves.join(" ")}>
                {moves.slice(0, LONGEST_LINE).join(" ")}
                {moves.length > LONGEST_LINE && " …"}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        {slipped
          ? "At this level the engine sometimes passes over its best move, and it does so here."
          : scale}
      </p>
      {explains && (
        <a class="button primary" href={write({ view: "explain", fields: why })}>
          Why this move?
        </a>
      )}
    </>
  );
}
