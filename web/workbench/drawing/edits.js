/** Sends a gesture to the engine, puts its text in the editor, and keeps the user's place when the chart follows. */

import { byId, make } from "../../dom.js";
import { EngineError } from "../engine/engine.js";

/** @import { Page } from "./drawing.js" */
/** @import { Handles } from "./handles.js" */
/** @import { Gesture, Outcome } from "./types.js" */

const DONE = {
  add: "Added", add_branch: "Added", add_function: "Added", reword: "Changed", rename: "Renamed", delete: "Deleted", move: "Moved", copy: "Copied",
};

export class Edits {
  /** Whether the chart has yet to show the last gesture, so that its keys are stale. */
  isBusy = false;
  /** @type {((value?: unknown) => void)[]} */
  #waiting = [];
  /** @type {{text: string, focus: number, isNew: boolean} | null} */
  #awaited = null;
  #spoken = make("p", { className: "unseen", role: "status" });
  #page;
  #handles;

  /**
   * @param {Page} page
   * @param {Handles} handles
   */
  constructor(page, handles) {
    this.#page = page;
    this.#handles = handles;
    byId("chart-pane").append(this.#spoken);
  }

  /**
   * @param {Gesture} gesture
   * @returns {Promise<Outcome>}
   */
  async preview(gesture) {
    const { desk, engine, chartPane } = this.#page;
    const { program } = desk;
    try {
      const outcome = chartPane.program === program && (await engine.edit(program, gesture));
      return outcome && desk.program === program ? outcome : refusal("the text has just changed", "Try again.");
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      return refusal(error.message.replace(/\.$/, ""), error.hint);
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {boolean} isAsTyped or else it is held back if the engine suggests quotes
   * @param {() => void} whenMade is called just before the text changes
   */
  async perform(gesture, isAsTyped, whenMade) {
    if (this.isBusy) return { made: null, remark: null, inQuotes: null };
    this.#setBusy(true);
    try {
      const outcome = await this.preview(gesture);
      if (!outcome.made || (outcome.inQuotes && !isAsTyped)) return outcome;
      whenMade();
      this.#apply(outcome.made, gesture.action);
      return outcome;
    } finally {
      this.#setBusy(this.#awaited !== null);
    }
  }

  async whenIdle() {
    if (this.isBusy) await new Promise((resolve) => this.#waiting.push(resolve));
  }

  /**
   * @param {NonNullable<Outcome["made"]>} made
   * @param {Gesture["action"]} action
   */
  #apply(made, action) {
    const { desk, editor } = this.#page;
    const text = made.text.replace(/\r\n?/g, "\n");
    if (text === desk.program.files[desk.program.main].replace(/\r\n?/g, "\n")) return;
    this.#awaited = { text, focus: made.focus, isNew: action !== "delete" };
    this.#spoken.textContent = `${DONE[action]}. ${made.lines.join(". ")}`;
    editor.showFile(desk.program.main);
    editor.applyText(text);
  }

  /** To be called when the handles have been laid on a new chart. */
  onRedraw() {
    const { desk, editor, chartPane } = this.#page;
    const awaited = this.#awaited;
    this.#awaited = null;
    this.#setBusy(false);
    const button = awaited && chartPane.isCurrent && this.#handles.nearest(awaited.focus);
    if (!awaited || !button || awaited.text !== desk.program.files[desk.program.main]) return;
    const handle = this.#handles.of(button);
    if (handle.is !== "gap") editor.goTo(desk.program.main, handle.line);
    if (awaited.isNew) button.classList.add("new");
    // Someone who has gone on to type elsewhere keeps their place.
    if (!document.activeElement?.closest("#text-pane, #top, .result, dialog")) this.#handles.visit(button);
    const below = handle.is === "symbol" && this.#handles.nearest(handle.within[1]);
    if (below) chartPane.reveal(below); // where the next step is likely to go
    chartPane.reveal(button);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.isBusy = isBusy;
    this.#page.chartPane.view.ariaBusy = isBusy ? "true" : null;
    if (!isBusy) for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

/**
 * @param {string} message
 * @param {string} hint
 * @returns {Outcome}
 */
function refusal(message, hint) {
  return { made: null, remark: { severity: "error", file: "", line: null, message, hint }, inQuotes: null };
}
