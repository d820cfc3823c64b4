import { counted, make } from "../../dom.js";
import { Memory } from "../run/memory.js";
import { ValueText } from "../run/value-text.js";
import { VariableTree } from "../run/variable-tree.js";
import { revealDown, viewOf } from "../scrolling.js";
import { Pane } from "./pane.js";

/** @import { Timeline } from "../run/timeline.js" */
/** @import { Row, Scope } from "../run/variable-tree.js" */
/** @import { Program } from "../types.js" */

const MOST_CALLS = 30;

/** @param {Row} row */
function rowElement({ key, level, name, text, isFresh, isOpen, isPeek }) {
  const joint = !name || !text ? "" : level ? " = " : ": ";
  const words = [make("span", { className: "name" }, name), joint + text];
  const made =
    isOpen === undefined
      ? make("div", {}, ...words)
      : make("button", { type: "button", "aria-expanded": String(isOpen) }, ...words);
  made.classList.add(level ? "variable" : "scope");
  made.classList.toggle("fresh", isFresh);
  made.classList.toggle("peek", isPeek === true);
  made.dataset.key = key;
  made.style.setProperty("--level", String(level));
  return made;
}

/** The variables of each unfinished call, the latest first, and then the globals. */
export class VariablesPane extends Pane {
  /** @type {Map<string, boolean>} */
  #folds = new Map();
  /** @type {Scope[]} */
  #scopes = [];
  #callsLeftOut = 0;
  #memory = new Memory([]);
  #text = new ValueText(this.#memory, true);

  constructor() {
    super("variables", "Variables");
    this.body.addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("button");
      if (!row?.dataset.key) return;
      this.#folds.set(row.dataset.key, row.getAttribute("aria-expanded") === "false");
      this.#draw();
    });
  }

  /** @param {Program} program @param {Timeline} timeline */
  load(program, timeline) {
    this.#memory = new Memory(timeline.steps);
    this.#text = new ValueText(this.#memory, program.countsFromZero);
  }

  /** @param {Timeline} timeline @param {number} position */
  show(timeline, position) {
    this.#memory.goTo(position);
    const calls = timeline.callsAt(position);
    /** @type {Map<string, number>} A recursive call has folds of its own. */
    const counts = new Map();
    const scopes = calls.toReversed().map(({ chart, scope }) => {
      counts.set(chart, (counts.get(chart) ?? 0) + 1);
      return { key: `${chart} ${counts.get(chart)}`, title: chart, holder: scope, isOpenAtFirst: true };
    });
    this.#scopes = scopes.reverse().slice(0, MOST_CALLS);
    this.#callsLeftOut = calls.length - this.#scopes.length;
    const { globals } = timeline.run;
    if (this.#memory.holder(globals).parts.length) {
      this.#scopes.push({ key: "globals", title: "Global", holder: globals, isOpenAtFirst: true });
    }
    this.#draw();
    const [first, ...others] = this.#freshRows();
    revealDown(this.body, first, others);
  }

  /** Those of the first scope that has any. The same change may show again in its callers'. */
  #freshRows() {
    const fresh = [];
    for (const row of this.body.children) {
      if (row.classList.contains("scope") && fresh.length) break;
      if (row.classList.contains("fresh")) fresh.push(row);
    }
    return fresh;
  }

  /** The row at the top of the view stays there, and the focus stays on its row. */
  #draw() {
    const { body } = this;
    const { top } = viewOf(body);
    const topRow = body.scrollTop ? [...body.children].find((row) => row.getBoundingClientRect().bottom > top) : null;
    const topRowWas = topRow?.getBoundingClientRect().top ?? 0;
    const focused = body.querySelector(":focus");
    if (focused) body.focus({ preventScroll: true });

    const { rows } = new VariableTree(this.#memory, this.#text, this.#scopes, this.#folds);
    body.replaceChildren(...rows.map(rowElement));
    if (this.#callsLeftOut) {
      body.append(make("div", { className: "scope" }, `${counted(this.#callsLeftOut, "earlier call")} not shown`));
    }

    this.#successorOf(focused)?.focus({ preventScroll: true });
    const successor = this.#successorOf(topRow);
    if (successor) body.scrollTop += successor.getBoundingClientRect().top - topRowWas;
  }

  /** @param {Element | null | undefined} row @returns {HTMLElement | null} */
  #successorOf(row) {
    const key = row?.getAttribute("data-key");
    return key ? this.body.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  }
}
