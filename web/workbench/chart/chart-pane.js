/** The program's charts, one below another, in a view that keeps its place when they are redrawn. */

import { byId } from "../../dom.js";
import { Figure } from "./figure.js";
import { Zoom } from "./zoom.js";

/** @import { Analysis, Program } from "../engine/types.js" */
/** @typedef {{file: string, line: number}} Place */

const MARGIN = 40;

/**
 * `view` scrolls, and holds a `figure[data-chart]` for each chart, with its `svg`.
 *
 * Events:
 * - `draw`: `analysis`, `program` or `isCurrent` has changed, and the figures are up to date with them.
 * - `pick`: a symbol was clicked. Its `detail` is the symbol's Place.
 */
export class ChartPane extends EventTarget {
  view = byId("charts");
  /**
   * What the charts were drawn from: the last text that could be drawn.
   * @type {Analysis | null}
   */
  analysis = null;
  /** @type {Program | null} */
  program = null;
  /** False while the text is too broken to draw. */
  isCurrent = false;
  zoom = new Zoom(this);
  #isNumberedBySource = true;
  /** @type {Map<string, Figure>} by name */
  #figures = new Map();

  constructor() {
    super();
    byId("in-words").onclick = () => (byId("in-words").ariaPressed = String(this.view.classList.toggle("in-words")));
    this.view.addEventListener("click", ({ target }) => {
      const place = this.placeOf(/** @type {Element} */ (target).closest(".node"));
      if (place) this.dispatchEvent(new CustomEvent("pick", { detail: place }));
    });
  }

  /**
   * Where a symbol is written.
   * @param {Element | null} symbol
   * @returns {Place | undefined}
   */
  placeOf(symbol) {
    return this.analysis?.origins[symbol?.getAttribute("data-line") ?? ""];
  }

  /** @param {string} words to show in place of a chart */
  clear(words) {
    this.analysis = this.program = null;
    this.#figures.clear();
    this.#keepFocus();
    this.view.replaceChildren();
    byId("no-chart").textContent = words;
    this.#setState(false, "");
  }

  /**
   * @param {Analysis} analysis
   * @param {Program} program
   */
  draw(analysis, program) {
    this.analysis = analysis;
    this.program = program;
    const charts = analysis.charts ?? [];
    const { scrollTop, scrollLeft } = this.view;
    const earlier = this.#figures;
    this.#figures = new Map(charts.map(({ name }) => [name, earlier.get(name) ?? new Figure(name)]));
    for (const { name, svg } of charts) this.#figures.get(name)?.draw(svg);
    const figures = [...this.#figures.values()].map(({ element }) => element);
    this.#keepFocus();
    for (const { element } of earlier.values()) if (!figures.includes(element)) element.remove();
    figures.forEach((figure, index) => {
      if (this.view.children[index] !== figure) this.view.insertBefore(figure, this.view.children[index] ?? null);
    });
    this.view.classList.toggle("several", charts.length > 1);
    this.number();
    this.zoom.apply();
    this.view.scrollTo({ top: scrollTop, left: scrollLeft });
    this.#setState(true, "");
  }

  /** @param {string} why */
  markOutOfDate(why) {
    if (this.analysis) this.#setState(false, `Out of date. ${why}`);
    else this.clear(why);
  }

  /**
   * Lights the symbols of a line.
   * @param {Place} place
   * @returns {Element | undefined} the first of them
   */
  light({ file, line }) {
    const symbols = [...this.view.querySelectorAll(".node[data-line]")];
    const onLine = symbols.filter((symbol) => {
      const place = this.placeOf(symbol);
      return this.isCurrent && place?.line === line && place.file === file;
    });
    // A script's Start and End have no lines of their own, and borrow its first and last.
    const steps = onLine.filter((symbol) => symbol.getAttribute("data-kind") !== "terminal");
    const lit = steps.length ? steps : onLine;
    for (const symbol of symbols) symbol.classList.toggle("lit", lit.includes(symbol));
    return lit[0];
  }

  /**
   * Scrolls no further than is needed to show a symbol.
   * @param {Element} symbol
   */
  reveal(symbol) {
    const [box, view] = [symbol.getBoundingClientRect(), this.view.getBoundingClientRect()];
    if (!box.width) return;
    const top = shortfall(box.top - view.top, view.bottom - box.bottom);
    this.view.scrollBy({ top, left: shortfall(box.left - view.left, view.right - box.right) });
  }

  /**
   * A symbol's own number is its line of pseudocode. Beside the Python that it came from, that is the wrong line.
   * @param {boolean} bySource
   */
  number(bySource = this.#isNumberedBySource) {
    this.#isNumberedBySource = bySource;
    for (const number of this.view.querySelectorAll(".node[data-line] text.number")) {
      const symbol = number.closest(".node");
      const line = String((bySource ? this.placeOf(symbol)?.line : symbol?.getAttribute("data-line")) ?? "");
      if (number.textContent === line) continue;
      number.textContent = line;
      number.removeAttribute("textLength");
    }
    for (const { name, words, wordsByPseudocode } of this.analysis?.charts ?? []) {
      if (words) this.#figures.get(name)?.describe((!bySource && wordsByPseudocode) || words);
    }
  }

  /** It would be lost with the figure that it is in. */
  #keepFocus() {
    if (this.view.contains(document.activeElement)) this.view.focus({ preventScroll: true });
  }

  /**
   * @param {boolean} isCurrent
   * @param {string} warning
   */
  #setState(isCurrent, warning) {
    this.isCurrent = isCurrent;
    this.view.classList.toggle("out-of-date", Boolean(warning));
    byId("out-of-date").textContent = warning;
    byId("out-of-date").hidden = !warning;
    byId("no-chart").hidden = Boolean(this.analysis);
    this.dispatchEvent(new Event("draw"));
  }
}

/**
 * How far to scroll, given the room that there is before and after something.
 * @param {number} before
 * @param {number} after
 */
function shortfall(before, after) {
  if (before < 0) return before - MARGIN;
  return after < 0 ? Math.min(MARGIN - after, before) : 0;
}
