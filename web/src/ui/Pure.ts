import { Component } from "preact";

/** A component that is drawn again only when one of its properties has changed. */
export abstract class Pure<Props extends object> extends Component<Props> {
  override shouldComponentUpdate(next: Props): boolean {
    for (const key in next) if (next[key] !== (this.props as Props)[key]) return true;
    return false;
  }
}
