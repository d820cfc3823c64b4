import { counted, make, markOnly } from "../../dom.js";
import { revealDown } from "../scrolling.js";
import { Pane } from "./pane.js";

/** @import { TraceTable } from "../types.js" */

const MOST_ROWS = 400;

/** The run's trace table, with the step's row lit. A click on a row goes to its step. */
export class TablePane extends Pane {
  /** @type {TraceTable | undefined} */
  #table;
  /** Of the rows on show, if any are. */
  #first = -1;
  #rows = make("tbody");

  /** @param {(position: number) => void} onStep */
  constructor(onStep) {
    super("table", "Trace table");
    this.#rows.addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("tr");
      if (row && this.#table) onStep(this.#table.steps[this.#first + row.sectionRowIndex]);
    });
  }

  /** @param {TraceTable | undefined} table */
  load(table) {
    this.#table = table;
    this.#first = -1;
  }

  /** @param {number} position */
  show(position) {
    if (!this.#table || !this.isShowing) return;
    const { steps } = this.#table;
    const latest = steps.findLastIndex((step) => step <= position);
    if (this.#first < 0 || (latest < this.#first && this.#first > 0) || latest >= this.#first + MOST_ROWS) {
      this.#draw(this.#table, Math.max(0, Math.min(latest - MOST_ROWS / 2, steps.length - MOST_ROWS)));
    }
    const rows = [...this.#rows.rows];
    rows.forEach((row, count) => row.classList.toggle("later", this.#first + count > latest));
    markOnly(this.#rows, "lit", ...rows.filter((_, count) => steps[this.#first + count] === position));
    const row = rows[Math.max(0, latest - this.#first)];
    revealDown(this.body, row, row?.previousElementSibling ? [row.previousElementSibling] : []);
  }

  /** @param {TraceTable} table @param {number} first */
  #draw({ columns, rows, omitted }, first) {
    this.#first = first;
    const shown = rows.slice(first, first + MOST_ROWS);
    const later = rows.length - first - shown.length + omitted;
    const headings = make("tr", {}, ...columns.map((column) => make("th", { scope: "col" }, column)));
    this.#rows.replaceChildren(...shown.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell)))));
    this.body.replaceChildren(
      make("div", { className: "pane-note" }, first ? `${counted(first, "earlier row")} not shown` : ""),
      make("table", { className: "player-table" }, make("thead", {}, headings), this.#rows),
      make("div", { className: "pane-note" }, later ? `${counted(later, "later row")} not shown` : ""),
    );
  }
}
