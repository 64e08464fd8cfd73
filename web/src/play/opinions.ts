// What the engine made of the positions of a game.

import type { Played, Settings, Thought } from "../rust";

const LONGEST_LINE = 10;
/** Of a longer game, the earliest are dropped. */
const MOST_KEPT = 300;

export interface Opinion extends Thought {
  /** How many moves came before the position. */
  ply: number;
  level: string;
  isHint: boolean;
}

/** The field `opinions`, which is in no link. The first of its `moves` is the game's name. */
interface Kept {
  moves: string[];
  opinions: Opinion[];
}

/** Those that are about this game, as far as it has gone as it did then. */
export function opinionsIn(field: string | undefined, game: string, history: Played[]): Opinion[] {
  const { moves = [], opinions = [] } = JSON.parse(field ?? "{}") as Partial<Kept>;
  const parts = [game, ...history.map(({ name }) => name), null].findIndex(
    (name, at) => name !== moves[at],
  );
  return opinions.filter(({ ply }) => ply < parts);
}

export function withOpinion(
  old: Opinion[],
  opinion: Opinion,
  game: string,
  played: string[],
): Settings {
  const opinions = [...old.filter(({ ply }) => ply !== opinion.ply), brief(opinion)].slice(
    -MOST_KEPT,
  );
  return { opinions: JSON.stringify({ moves: [game, ...played], opinions } satisfies Kept) };
}

export function brief(opinion: Opinion): Opinion {
  const lines = opinion.lines.map(({ score, moves }) => ({
    score,
    moves: moves.slice(0, LONGEST_LINE),
  }));
  return { ...opinion, lines };
}

export function chosen({ lines }: Thought): string | undefined {
  return lines[0]?.moves[0];
}

/** The hint for the position after `history`, or else the search that chose its last move. */
export function opinionOn(opinions: Opinion[], history: Played[]): Opinion | undefined {
  const last = history.findLastIndex(({ chance }) => !chance);
  return (
    opinions.find(({ ply, isHint }) => isHint && ply === history.length) ??
    opinions.find(
      (each) => !each.isHint && each.ply === last && chosen(each) === history[last]?.name,
    )
  );
}

/** The fields of "why this move?", which let anyone with the link see this very search. */
export function asFields(opinion: Opinion): Settings {
  const { ply, level, depth, nodes, lines, isHint, proved, slipped } = opinion;
  const flags = [isHint && "hint", proved && "proved", slipped && "slipped"].filter(Boolean);
  const scored = lines.map(({ score, moves }) => `${score}:${moves.join(" ")}`);
  return {
    why: String(ply),
    found: [[level, depth, nodes, ...flags].join(" "), ...scored].join(";"),
  };
}

export function fromFields({ why = "", found = "" }: Settings): Opinion | undefined {
  if (!/^\d+$/.test(why) || !/^\d+ \d+ \d+( \w+)*(;[^:;]+:[^:;]+){1,10}$/.test(found)) return;
  const [head = "", ...scored] = found.split(";");
  const [level = "", depth, nodes, ...flags] = head.split(" ");
  const line = ([score = "", moves = ""]: string[]) => ({ score, moves: moves.split(" ") });
  return {
    ply: Number(why),
    level,
    depth: Number(depth),
    nodes: Number(nodes),
    basis: null,
    isHint: flags.includes("hint"),
    proved: flags.includes("proved"),
    slipped: flags.includes("slipped"),
    lines: scored.map((text) => line(text.split(":"))),
  };
}
