import { useMemo } from "preact/hooks";
import { write } from "../address";
import type { Look } from "../picture/look";
import { Picture } from "../picture/Picture";
import { now, type Settings } from "../rust";
import { Problem } from "../ui/fields";
import type { Game } from "./board";
import { chosen, fromFields, type Opinion } from "./opinions";
import { Scores, slip } from "./Scores";

export interface WhyProps {
  game: Game;
  fields: Settings;
  /** The moves of the whole game. */
  played: string[];
}

/** The search that chose a move. Nothing is searched again, so its scores are those of Play. */
export function Why({ game, fields, played }: WhyProps) {
  const { why, found } = fields;
  const opinion = useMemo(() => fromFields({ why, found }), [why, found]);
  const position = played.slice(0, opinion?.ply).join(" ");
  const { mover, scene, fault } = useMemo(() => {
    const lines = opinion?.lines.flatMap(({ score, moves }, rank) => [
      [`moves:${rank}`, moves.join(" ")] as const,
      [`score:${rank}`, score] as const,
    ]);
    const about = { game: game.name, position };
    const { ok, fault } = lines ? now("why", { ...about, ...Object.fromEntries(lines) }) : {};
    return { mover: now("position", about).ok?.mover ?? 0, scene: ok, fault };
  }, [game, position, opinion]);

  const back = (
    <a
      class="button primary"
      href={write({ view: "play", fields: { ...fields, why: undefined, found: undefined } })}
    >
      Back to the game
    </a>
  );
  const fits =
    opinion &&
    (opinion.isHint ? opinion.ply <= played.length : chosen(opinion) === played[opinion.ply]);
  if (!opinion || !scene || !fits) {
    return (
      <main class="splash stack">
        <Problem
          fault={{ key: "found", message: fault?.message ?? "this is no search of this game" }}
        />
        {back}
      </main>
    );
  }
  const side = game.sides[mover] ?? "";
  const looks = scene.nodes.map(({ parent, end: { best } }): Look => ({
    state: "done",
    best,
    ring: best && parent === 0 ? "chosen" : undefined,
  }));
  return (
    <main class="view why">
      <section class="card show" aria-label="The search">
        <div class="answer">
          <p id="answer" class={opinion.slipped ? "notice" : "notice right"}>
            <strong>
              The engine {opinion.isHint ? "suggests" : "chose"} {chosen(opinion)} for {side}.
            </strong>{" "}
            {reason(opinion)}
          </p>
          {back}
        </div>
        <div class="stage">
          <Picture {...{ scene, looks }} help="The table of scores says the same." />
        </div>
        <p class="hint key">
          Each branch is a move, then the best play that the search found after it, and its score.
          The ring marks the choice. △ is {side} to move, and ▽ the other side.
          {!game.duel && " The scores are averages over the rolls to come, which are not drawn."}
        </p>
      </section>
      <div class="side">
        <section class="card stack">
          <h2>The engine’s view</h2>
          <Scores {...{ game, opinion, side }} />
          <a
            href={write({
              view: "explain",
              fields: { game: game.name, position: position || undefined },
            })}
          >
            Step through a smaller search of this position
          </a>
        </section>
      </div>
    </main>
  );
}

function reason(opinion: Opinion): string {
  const [first, second] = opinion.lines;
  if (opinion.slipped) return slip(opinion);
  if (!first || !second) return "The search had no other move to compare it with.";
  const rival = second.moves[0] ?? "";
  return first.score === second.score
    ? `It scores ${first.score}, as does ${rival}, and no move scores more.`
    : `It has the best score, ${first.score}. The next best is ${rival}, with ${second.score}.`;
}
