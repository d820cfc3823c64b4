/** The small window that opens at a symbol or an arrow. There is one, and it doesn't block the page. */

import { byId, fill, icon, make } from "../../dom.js";

/** @import { Child } from "../../dom.js" */

const EDGE = 8;
const ROOM_TO_GROW = 60;
const FARTHEST = 220;
const FIRST_BLANK = 76; // how far down the card it is, so that it can be level with the symbol

/**
 * Events:
 * - `leave`: the user has pressed somewhere else, which is its `detail`.
 * - `close`
 */
export class Card extends EventTarget {
  element = make("div", { id: "drawing-card", role: "dialog", hidden: true });
  /** @type {HTMLElement | null} */
  anchor = null;

  constructor() {
    super();
    byId("chart-pane").append(this.element);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    // A finger that comes down may be about to scroll, and one that does is never lifted.
    addEventListener("pointerdown", (event) => event.pointerType !== "touch" && this.#onPress(event));
    addEventListener("pointerup", (event) => event.pointerType === "touch" && this.#onPress(event));
    const place = () => this.#place();
    byId("charts").addEventListener("scroll", place);
    visualViewport?.addEventListener("resize", place);
    visualViewport?.addEventListener("scroll", place);
    new ResizeObserver(() => this.#keepInView()).observe(this.element);
  }

  /**
   * @param {HTMLElement} anchor
   * @param {string} title
   * @param {Child[]} content
   */
  show(anchor, title, ...content) {
    this.anchor?.removeAttribute("aria-expanded");
    this.anchor = anchor;
    anchor.ariaExpanded = "true";
    const close = { type: /** @type {const} */ ("button"), className: "button quiet", ariaLabel: "Cancel", title: "Cancel" };
    const bar = make("header", {}, make("h3", {}, title), make("button", { ...close, onclick: () => this.close(true) }, icon("close")));
    fill(this.element, bar, ...content);
    Object.assign(this.element, { ariaLabel: title, hidden: false, tabIndex: -1 });
    this.#place();
  }

  /** @param {boolean} givesFocusBack */
  close(givesFocusBack = false) {
    const { anchor } = this;
    if (!anchor) return;
    this.anchor = null;
    anchor.removeAttribute("aria-expanded");
    if (givesFocusBack) anchor.focus({ preventScroll: true });
    this.element.hidden = true;
    this.element.replaceChildren();
    this.dispatchEvent(new Event("close"));
  }

  /** Beside its anchor if there is room, else below it or above. From an arrow, it keeps off the chart if it can. */
  #place() {
    if (!this.anchor?.isConnected) return;
    const seen = visiblePart();
    const { style } = this.element;
    style.maxHeight = `${seen.height - 2 * EDGE}px`;
    const [at, width] = [this.anchor.getBoundingClientRect(), this.element.offsetWidth];
    const height = this.element.offsetHeight + (this.element.querySelector(".outcome:empty") ? ROOM_TO_GROW : 0);
    const [highest, lowest] = [seen.offsetTop + EDGE, seen.offsetTop + seen.height - EDGE - height];
    const rightmost = seen.width - EDGE - width;
    const chart = this.anchor.matches(".plus") && this.anchor.closest(".chart-picture")?.getBoundingClientRect();
    const sides = [chart || at, at].flatMap((box) => [box.right + EDGE, box.left - EDGE - width]);
    const isNear = (/** @type {number} */ left) => left - at.right < FARTHEST && at.left - left - width < FARTHEST;
    const beside = sides.find((left) => EDGE <= left && left <= rightmost && isNear(left));
    const clear = [at.bottom + EDGE, at.top - EDGE - height].find((top) => highest <= top && top <= lowest);
    const left = beside ?? at.left + at.width / 2 - width / 2;
    const top = beside ? at.top + at.height / 2 - FIRST_BLANK : (clear ?? lowest);
    style.left = `${Math.max(EDGE, Math.min(left, rightmost))}px`;
    style.top = `${Math.max(highest, Math.min(top, lowest))}px`;
  }

  /** When it grows, it moves no more than it must. */
  #keepInView() {
    const { offsetTop, height } = visiblePart();
    const lowest = Math.max(offsetTop + EDGE, offsetTop + height - EDGE - this.element.offsetHeight);
    if (parseFloat(this.element.style.top) > lowest) this.element.style.top = `${lowest}px`;
  }

  /** @param {PointerEvent} event */
  #onPress({ target }) {
    if (this.anchor && !this.element.contains(/** @type {Node} */ (target))) this.dispatchEvent(new CustomEvent("leave", { detail: target }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") this.close(true);
    if (event.key !== "Tab") return;
    const controls = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("button, input, select")]);
    const stops = controls.filter((control) => control.tabIndex >= 0 && control.offsetParent);
    if (document.activeElement !== stops.at(event.shiftKey ? 0 : -1)) return;
    event.preventDefault();
    stops.at(event.shiftKey ? -1 : 0)?.focus();
  }
}

/** The window, less any keyboard on the screen. */
function visiblePart() {
  return visualViewport ?? { offsetTop: 0, width: innerWidth, height: innerHeight };
}
