import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Mistake, Position } from "../rust";
import { IconButton } from "../ui/Icon";
import type { Game } from "./board";
import { moveInWords } from "./story";

interface Props {
  game: Game;
  /** The end of the game so far. */
  position: Position;
  /** How many of its moves the board shows. */
  ply: number;
  go: (ply: number) => void;
  mistakes?: Mistake[];
}

/** The moves so far, and the buttons and keys that step through them. */
export function MoveList({ game, position, ply, go, mistakes }: Props) {
  const last = position.history.length;
  const told = useMemo(
    () => position.history.map((_, at) => moveInWords(game, position, at)),
    [game, position],
  );
  const jump = (to: number) => go(Math.min(Math.max(to, 0), last));

  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const [box, item] = [list.current, list.current?.children[ply - 1] as HTMLElement | undefined];
    if (box) box.scrollTop = item ? item.offsetTop + item.offsetHeight - box.clientHeight * 0.8 : 0;
  }, [ply, mistakes]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
      const isOnBoard = event.target instanceof Element && event.target.matches(".spot");
      if (
        !by ||
        (isOnBoard && event.defaultPrevented) ||
        event.altKey ||
        event.metaKey ||
        event.ctrlKey
      )
        return;
      event.preventDefault();
      jump(ply + by);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <>
      <div class="heading">
        <h2>Moves</h2>
        <div class="row">
          <IconButton
            icon="first"
            label="Start of the game"
            spent={ply === 0}
            onClick={() => jump(0)}
          />
          <IconButton
            icon="back"
            label="Previous move"
            spent={ply === 0}
            onClick={() => jump(ply - 1)}
          />
          <IconButton
            icon="forward"
            label="Next move"
            spent={ply === last}
            onClick={() => jump(ply + 1)}
          />
          <IconButton
            icon="last"
            label="Latest move"
            spent={ply === last}
            onClick={() => jump(last)}
          />
        </div>
      </div>
      <ol class="moves" ref={list}>
        {told.map((words, at) => {
          const mistake = mistakes?.find((each) => each.ply === at);
          return (
            <li key={at} aria-current={at === ply - 1 ? "step" : undefined}>
              <button tabIndex={at === Math.max(ply - 1, 0) ? 0 : -1} onClick={() => jump(at + 1)}>
                {words} {mistake && <em>{mistakeInWords(mistake)}</em>}
              </button>
            </li>
          );
        })}
      </ol>
    </>
  );
}

export function mistakeInWords({
  blunder,
  fault,
  score,
  better: [move, instead],
}: Mistake): string {
  return `${blunder ? "A blunder" : "A mistake"}: it ${fault} (${score}). Better was ${move} (${instead}).`;
}
