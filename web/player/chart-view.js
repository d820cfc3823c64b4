// What can be done with a chart in a scrolling box, in the player or on a page: zoom it, and pick a symbol.

import { markOnly, plainButton } from "../dom.js";
import { revealAcross, revealDown, viewOf } from "./scrolling.js";

const ZOOM_STEP = 1.25;
const MOST_ZOOM_STEPS = 4;
const NUMBERED_SYMBOL = ".node[data-line]";

export class ChartView {
  #zoomSteps = 0;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  get picked() {
    return this.box.querySelector(".node.picked");
  }

  /** @param {Element | null} symbol */
  set picked(symbol) {
    markOnly(this.box, "picked", symbol);
  }

  /** The symbol after the picked one, going round. */
  get nextSymbol() {
    const symbols = [...this.box.querySelectorAll(NUMBERED_SYMBOL)];
    const position = this.picked ? symbols.indexOf(this.picked) : -1;
    return symbols.at((position + 1) % symbols.length);
  }

  /** @param {"click" | "dblclick"} kind @param {(symbol: Element) => void} listener */
  onSymbol(kind, listener) {
    this.box.addEventListener(kind, (event) => {
      const symbol = /** @type {Element} */ (event.target).closest(NUMBERED_SYMBOL);
      if (symbol) listener(symbol);
    });
  }

  /** @param {Element | null | undefined} symbol @param {Element[]} arrows */
  reveal(symbol, arrows = []) {
    revealDown(this.box, symbol, arrows);
    revealAcross(this.box, symbol, arrows);
  }

  /** @param {(zoom: () => number) => void} around  Is to call `zoom`, with whatever should come before and after. */
  zoomButtons(around) {
    return [
      plainButton("−", () => around(() => this.#zoom(-1)), "Zoom out"),
      plainButton("+", () => around(() => this.#zoom(1)), "Zoom in"),
    ];
  }

  /**
   * The picked or lit symbol stays where it is on the screen; failing that, the middle of what can be seen does.
   * @param {number} steps
   * @returns {number} how far down it has moved all the same, where the box could scroll no further
   */
  #zoom(steps) {
    const drawing = this.box.querySelector("svg");
    if (!drawing) return 0;
    const before = drawing.getBoundingClientRect();
    const { x, y } = this.#fixedPoint();
    this.#zoomSteps = Math.max(-MOST_ZOOM_STEPS, Math.min(MOST_ZOOM_STEPS, this.#zoomSteps + steps));
    this.box.style.setProperty("--zoom", String(ZOOM_STEP ** this.#zoomSteps));
    const after = drawing.getBoundingClientRect();
    const growth = after.width / before.width;
    this.box.scrollLeft += after.left + (x - before.left) * growth - x;
    const drift = () => drawing.getBoundingClientRect().top + (y - before.top) * growth - y;
    this.box.scrollTop += drift();
    return drift();
  }

  #fixedPoint() {
    const symbol = this.picked ?? this.box.querySelector(".node.lit");
    const { left, right, top, bottom } = symbol?.getBoundingClientRect() ?? viewOf(this.box);
    return { x: (left + right) / 2, y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 };
  }
}
