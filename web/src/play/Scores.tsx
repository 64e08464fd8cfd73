import type { Game } from "./board";
import { chosen, type Opinion } from "./opinions";

interface Props {
  game: Game;
  opinion: Opinion;
  /** Whose move it was. */
  side: string;
}

export function Scores({ game, opinion, side }: Props) {
  const { ply, lines, depth, nodes, proved, basis, slipped } = opinion;
  const own = game.duel
    ? "an estimate on the game’s own scale"
    : "the payoff that the engine expects";
  const scale =
    basis && !game.unit
      ? `Estimates rest on ${basis}.`
      : `A number is ${game.unit ?? own}. Higher is better for ${side}.`;
  return (
    <>
      <p class="hint" id="effort">
        Scores for {side} at move {ply + 1}, from {depth > 0 && `depth ${depth} and `}
        {nodes.toLocaleString("en")} {nodes === 1 ? "position" : "positions"}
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
              <th scope="row" title={moves[0]}>
                {moves[0]}
              </th>
              <td>{score}</td>
              <td title={moves.join(" ")}>{moves.join(" ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        {scale}
        {lines.some(({ score }) => /\bpl(y|ies)/.test(score)) && " A ply is one side’s move."}
        {slipped && ` ${slip(opinion)}`}
      </p>
    </>
  );
}

export function slip(opinion: Opinion): string {
  const { score = "", moves = [] } = opinion.lines[1] ?? {};
  return `Level ${opinion.level} slips on purpose now and then, and did so with ${chosen(opinion) ?? ""}: the search found ${moves[0] ?? ""} best, at ${score}.`;
}
