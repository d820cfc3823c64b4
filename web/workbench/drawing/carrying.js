/** Moving or copying a symbol: it is picked up, and then put on a +. */

import { button, byId, fill, make } from "../../dom.js";

/** @import { Handles } from "./handles.js" */
/** @import { Gesture, Shown } from "./types.js" */

export class Carrying {
  /** @type {{action: "move" | "copy", symbol: Shown, from: HTMLElement} | null} */
  load = null;
  #strip = make("div", { id: "carrying", className: "card-foot", role: "status", hidden: true });
  #view = byId("charts");
  #handles;
  #perform;

  /**
   * @param {Handles} handles
   * @param {(gesture: Gesture) => void} perform
   */
  constructor(handles, perform) {
    this.#handles = handles;
    this.#perform = perform;
    byId("chart-pane").append(this.#strip);
    byId("chart-pane").addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
  }

  /**
   * @param {"move" | "copy"} action
   * @param {HTMLElement} from
   * @param {Shown} symbol which may be stretched over those that follow it
   */
  pickUp(action, from, symbol = /** @type {Shown} */ (this.#handles.of(from))) {
    this.load = { action, symbol, from };
    const [low, high] = action === "move" ? symbol.within : [0, -1];
    for (const own of this.#handles.buttons) {
      const { is, key, words } = this.#handles.of(own);
      own.inert = own !== from && (is !== "gap" || (low <= key && key <= high));
      if (is === "gap") own.ariaLabel = `Put it ${words}`;
    }
    this.#handles.tint({ ...symbol, isAPart: false });
    const hasRoom = this.targets.length > 0;
    const words = hasRoom ? `Choose the + to ${action} it to.` : "There is nowhere else for it to go yet.";
    const longer = this.#withTheNext(symbol);
    const more = longer && button("Take the next too", () => this.pickUp(action, from, longer));
    const wasOnStrip = this.#strip.contains(document.activeElement);
    fill(this.#strip, make("span", {}, words), more, button("Cancel", () => this.cancel()));
    this.#strip.hidden = false;
    this.#view.classList.add("carrying");
    ((wasOnStrip && more) || from).focus({ preventScroll: true });
  }

  /**
   * @param {Shown} symbol
   * @returns {Shown | undefined}
   */
  #withTheNext(symbol) {
    const [low, high] = symbol.within;
    const all = this.#handles.buttons.map((own) => this.#handles.of(own));
    const next = /** @type {Shown | undefined} */ (all.find((own) => own.is === "symbol" && own.within[0] === high));
    return next && { ...symbol, statements: symbol.statements + next.statements, within: [low, next.within[1]] };
  }

  /** @param {HTMLElement} plus */
  dropOn(plus) {
    const [load, gap] = [this.load, this.#handles.of(plus)];
    this.cancel();
    if (load && gap.is === "gap") this.#perform({ action: load.action, symbol: load.symbol.key, statements: load.symbol.statements, gap: gap.key });
  }

  putDown() {
    if (!this.load) return;
    this.load = null;
    this.#strip.hidden = true;
    this.#view.classList.remove("carrying");
    this.#handles.tint(null);
    for (const own of this.#handles.buttons) {
      own.inert = false;
      own.classList.remove("aimed-at");
      if (this.#handles.of(own).is === "gap") own.ariaLabel = `Add ${this.#handles.of(own).words}`;
    }
  }

  cancel() {
    const from = this.load?.from;
    this.putDown();
    from?.focus({ preventScroll: true });
  }

  get targets() {
    return this.#handles.buttons.filter((own) => !own.inert && this.#handles.of(own).is === "gap");
  }
}
