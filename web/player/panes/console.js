import { counted, make } from "../../dom.js";
import { printedLines } from "../run/printout.js";
import { Pane } from "./pane.js";

/** @import { PrintedLine } from "../run/printout.js" */
/** @import { Ending, Run } from "../types.js" */

const MOST_LINES = 2000;

/** @param {PrintedLine} line @param {number} position */
function lineElement({ pieces, isDrawn }, position) {
  const soFar = pieces.filter((piece) => piece.step <= position);
  const words = soFar.map(({ text, isEntry }) => (isEntry ? make("kbd", {}, text) : text));
  const line = make("div", { className: isDrawn ? "printed drawn" : "printed" }, ...words);
  line.classList.toggle("fresh", soFar.at(-1)?.step === position);
  line.style.setProperty("--indent", String(Math.min(16, Math.max(0, line.textContent.search(/\S/)))));
  return line;
}

/** A message has its code between backticks. @param {string} message */
function worded(message) {
  return message.split(/`([^`]*)`/).map((text, count) => (count % 2 ? make("code", {}, text) : text));
}

/** What has been printed and typed so far. At the last step, how the run ended, or a box for the entry it wants. */
export class ConsolePane extends Pane {
  /** @type {PrintedLine[]} */
  #lines = [];
  /** The lines before this one are on show as they will stay. */
  #settled = 0;
  #firstShown = 0;
  #lastSeen = "";
  #leftOut = make("div", { className: "pane-note" });
  #printout = make("div", { className: "printout" });
  #ending = make("div", { className: "ending" });
  #entry = make("input", {
    type: "text",
    "aria-label": "Your entry",
    placeholder: "Type an entry",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: false,
    spellcheck: false,
    enterKeyHint: "send",
  });
  #form = make("form", { className: "entry", hidden: true }, this.#entry, make("button", {}, "Enter"));
  #takesEntries;
  #isAnswered = false;

  /** @param {((entry: string) => void) | undefined} onEntry */
  constructor(onEntry) {
    super("console", "Console");
    this.#takesEntries = onEntry !== undefined;
    this.body.append(this.#leftOut, this.#printout, this.#ending);
    this.whole.append(this.#form);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#isAnswered) return; // the next question has yet to come
      this.#isAnswered = true;
      const entry = this.#entry.value;
      this.#entry.value = "";
      onEntry?.(entry);
    });
  }

  /** @param {Run} run */
  load(run) {
    this.#lines = printedLines(run);
    this.#isAnswered = false;
    this.#lastSeen = "";
    this.#settled = this.#firstShown = 0;
  }

  /** @param {number} position @param {Ending | undefined} ending  If this is the last step. */
  show(position, ending) {
    const count = this.#lines.findLastIndex((line) => line.step <= position) + 1;
    this.#showLines(count, position);
    this.#showEnding(ending);
    // The reader may have scrolled back, and is left there until something new is printed.
    const seen = `${count} ${this.#printout.lastChild?.textContent} ${ending?.kind} ${this.body.clientHeight}`;
    if (seen !== this.#lastSeen) this.body.scrollTo(0, this.body.scrollHeight);
    this.#lastSeen = seen;
  }

  focusEntry() {
    this.#entry.focus({ preventScroll: true });
  }

  /** @param {number} count @param {number} position */
  #showLines(count, position) {
    const first = Math.max(0, count - MOST_LINES);
    const isSettled = (/** @type {PrintedLine} */ line) => line.pieces.every((piece) => piece.step < position);
    const settled = this.#lines.findLastIndex(isSettled) + 1;
    const kept = first === this.#firstShown ? Math.max(0, Math.min(settled, this.#settled) - first) : 0;
    while (this.#printout.childElementCount > kept) this.#printout.lastChild?.remove();
    this.#printout.append(...this.#lines.slice(first + kept, count).map((line) => lineElement(line, position)));
    this.#leftOut.textContent = first ? `${counted(first, "earlier line")} not shown` : "";
    this.#settled = settled;
    this.#firstShown = first;
  }

  /** @param {Ending | undefined} ending */
  #showEnding(ending) {
    const isAsking = ending?.kind === "waiting" && this.#takesEntries;
    if (!isAsking && this.#form.contains(document.activeElement)) this.body.focus({ preventScroll: true });
    this.#form.hidden = !isAsking;
    const { place, message, hint } = ending ?? { place: "", message: "", hint: "" };
    const texts = [place ? `${place}: ${message}` : message, hint].filter(Boolean);
    this.#ending.dataset.kind = ending?.kind ?? "";
    this.#ending.replaceChildren(...texts.map((text) => make("div", {}, ...worded(text))));
  }
}
