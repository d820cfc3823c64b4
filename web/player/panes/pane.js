import { make } from "../../dom.js";

/** A titled box whose body scrolls. */
export class Pane {
  /** @param {string} name @param {string} title */
  constructor(name, title) {
    this.title = make("b", {}, title);
    this.bar = make("div", { className: "pane-bar" }, this.title);
    this.body = make("div", { className: "pane-body", tabIndex: 0, role: "group", "aria-label": title });
    this.whole = make("div", { className: "pane", "data-pane": name }, this.bar, this.body);
  }

  /** It isn't while another pane has its turn. */
  get isShowing() {
    return this.body.clientHeight > 0;
  }
}
