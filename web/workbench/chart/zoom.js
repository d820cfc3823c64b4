/** How large the charts are. They share one scale, so that the percentage on the button is true of each. */

import { byId } from "../../dom.js";

/** @import { ChartPane } from "./chart-pane.js" */

const ZOOMS = [0.4, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 3];
const FULL_SIZE = 1.35; // pixels to each of a chart's units, which makes its words as large as the page's
const READABLE = 0.85;
const PADDING = 40;
const NARROW = 480;

/** Until the user chooses a zoom, the charts fit the pane's width, as far as their words can still be read. */
export class Zoom {
  /** @type {number | undefined} */
  #chosen;
  #shown = 1;
  #isSteady = false;
  #pane;

  /** @param {ChartPane} pane */
  constructor(pane) {
    this.#pane = pane;
    byId("zoom-in").onclick = () => this.#choose(ZOOMS.find((zoom) => zoom > this.#shown) ?? this.#shown);
    byId("zoom-out").onclick = () => this.#choose(ZOOMS.findLast((zoom) => zoom < this.#shown) ?? this.#shown);
    byId("zoom-reset").onclick = () => this.fit();
    new ResizeObserver(() => this.apply()).observe(byId("chart-pane"));
  }

  /** A steady zoom takes no notice of the charts' width, so that an edit moves little. */
  set isSteady(/** @type {boolean} */ isSteady) {
    if (isSteady === this.#isSteady) return;
    this.#isSteady = isSteady;
    this.apply();
  }

  fit() {
    this.#choose(undefined);
  }

  apply() {
    this.#shown = this.#chosen ?? this.#fitting();
    this.#pane.view.style.setProperty("--scale", String(this.#shown * FULL_SIZE));
    byId("zoom-reset").textContent = `${Math.round(this.#shown * 100)}%`;
  }

  #fitting() {
    const room = byId("chart-pane").clientWidth;
    if (this.#isSteady) return room < NARROW ? READABLE : 1;
    const widths = [...this.#pane.view.querySelectorAll("svg")].map((svg) => svg.viewBox.baseVal.width * FULL_SIZE);
    return Math.max(READABLE, Math.min(1, Math.floor((100 * (room - PADDING)) / Math.max(1, ...widths)) / 100));
  }

  /**
   * The symbol nearest the middle of the view stays where it is, so that there is always something to see.
   * @param {number | undefined} zoom
   */
  #choose(zoom) {
    const { view } = this.#pane;
    const middle = middleOf(view);
    const places = [...view.querySelectorAll(".node")].map((symbol) => ({ symbol, ...middleOf(symbol) }));
    const distance = (/** @type {{x: number, y: number}} */ { x, y }) => Math.hypot(x - middle.x, y - middle.y);
    const isAtTop = !view.scrollTop;
    const [fixed] = isAtTop ? places : places.sort((one, other) => distance(one) - distance(other));
    this.#chosen = zoom;
    this.apply();
    if (!fixed) return;
    const { x, y } = middleOf(fixed.symbol);
    view.scrollBy(x - fixed.x, isAtTop ? 0 : y - fixed.y);
    this.#pane.reveal(fixed.symbol);
  }
}

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
