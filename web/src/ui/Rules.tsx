import type { Fault } from "../rust";
import type { ViewProps } from "../useWork";
import { Choice, Entry, type Options } from "./fields";

const ALGORITHMS: Options = [
  ["minimax", "Minimax"],
  ["shallow", "Alpha-beta, no deep cutoffs"],
  ["alphabeta", "Alpha-beta"],
  ["pvs", "Principal variation search"],
  ["mtdf", "MTD(f)"],
  ["sss", "SSS*"],
  ["negamax", "Alpha-beta as negamax"],
  ["expectimax", "Expectimax"],
  ["star1", "Star1"],
  ["star2", "Star2"],
  ["maxn", "Max^n"],
  ["paranoid", "Paranoid"],
];
const ROOTS: Options = [
  ["max", "MAX"],
  ["min", "MIN"],
];
const CUTS: Options = [
  ["ge", "α ≥ β"],
  ["gt", "α > β"],
];
const FAILS: Options = [
  ["soft", "Fail-soft"],
  ["hard", "Fail-hard"],
];
const ORDERS: Options = [
  ["left", "Left to right"],
  ["right", "Right to left"],
  ["best", "Best first"],
  ["worst", "Worst first"],
  ["estimate", "By estimate"],
];

type Props = ViewProps & { fault?: Fault };

export function Conventions(props: Props) {
  return (
    <>
      <Choice {...props} name="root" label="Root" options={ROOTS} />
      <Choice {...props} name="cut" label="Cut when" options={CUTS} />
      <Choice {...props} name="fail" label="Returns" options={FAILS} />
    </>
  );
}

export function Rules(props: Props) {
  return (
    <>
      <div class="grid two">
        <Choice
          {...props}
          name="algorithm"
          label="Algorithm"
          options={ALGORITHMS}
          usual="alphabeta"
          wide
        />
        <Conventions {...props} />
        <Choice {...props} name="order" label="Order" options={ORDERS} />
      </div>
      <div class="grid three">
        <Entry {...props} name="alpha" label="Start α" hint="−∞" />
        <Entry {...props} name="beta" label="Start β" hint="∞" />
        <Entry
          {...props}
          name="depth"
          label="Depth limit"
          hint={props.fields.game ? "2" : "none"}
        />
      </div>
    </>
  );
}
