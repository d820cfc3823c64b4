/** What opens when an arrow or a symbol is chosen, and the gesture that comes of it. */

import { button, byId, icon, make, sentence } from "../../dom.js";
import { notify } from "../frame/notices.js";
import { Card } from "./card.js";
import { Carrying } from "./carrying.js";
import { watchForDrag } from "./dragging.js";
import { Form } from "./form.js";
import { paletteOf } from "./palette.js";

/** @import { Edits } from "./edits.js" */
/** @import { Handles } from "./handles.js" */
/** @import { Blank, Editing, Gesture, Shown } from "./types.js" */

/** @type {Record<string, string>} */
const SUBMIT_LABELS = { reword: "Done", rename: "Rename" };

export class Choices {
  /** @type {Editing | undefined} */
  editing;
  /** Called when a gesture is about to change the text. */
  onmade = () => {};
  #card = new Card();
  /** @type {Form | null} */
  #form = null;
  /** @type {Promise<boolean> | null} */
  #settling = null;
  #handles;
  #edits;
  #carrying;

  /**
   * @param {Handles} handles
   * @param {Edits} edits
   */
  constructor(handles, edits) {
    this.#handles = handles;
    this.#edits = edits;
    this.#carrying = new Carrying(handles, (gesture) => this.#performAtOnce(gesture));
    byId("charts").addEventListener("pointerdown", (event) => this.isSettled && watchForDrag(event, handles, this.#carrying));
    this.#card.addEventListener("leave", (event) => this.#onLeave(/** @type {CustomEvent} */ (event).detail));
    this.#card.addEventListener("close", () => {
      this.#form = null;
      handles.tint(null);
    });
  }

  /**
   * A press elsewhere throws no words away: changed ones are kept, and those of a new symbol wait.
   * @param {EventTarget} pressed if it is a handle, its click puts the words in
   */
  #onLeave(pressed) {
    if (!this.#form?.isChanged) this.#card.close();
    else if (this.#form.isRewording && !this.#handles.buttonAt(pressed)) this.settle();
  }

  /** Whether the program has all that has been typed and asked for. */
  get isSettled() {
    return !this.#edits.isBusy && !this.#form?.isChanged;
  }

  /** Puts any typed words into the program, and gives whether that could be done. If not, the form says why. */
  settle() {
    return (this.#settling ??= this.#submitTyped().finally(() => (this.#settling = null)));
  }

  async #submitTyped() {
    await this.#edits.whenIdle();
    if (this.#form?.isChanged) await this.#form.submit();
    await this.#edits.whenIdle();
    if (this.#form?.isChanged) this.#form.insist();
    return this.isSettled;
  }

  /** For when the chart is replaced, which Back or another tab can do without waiting. */
  abandon() {
    const typed = this.#form?.typed.filter(Boolean).join(", ");
    if (typed) notify("words", `The program changed before your words were put in it. They were: ${typed}`, { isTrouble: true });
    this.#drop();
  }

  /** Ends whatever was under way. */
  #drop() {
    this.#card.close(this.#card.element.contains(document.activeElement));
    this.#carrying.putDown();
  }

  /**
   * @param {HTMLElement} anchor one of the handles
   * @param {boolean} isByTouch
   */
  choose(anchor, isByTouch) {
    const handle = this.#handles.of(anchor);
    if (this.#carrying.load) this.#carrying.dropOn(anchor);
    else if (handle.is === "gap") this.#offerAdditions(anchor, handle.key, handle.mayReturn);
    else this.#offerChanges(anchor, handle, isByTouch);
  }

  /**
   * Delete, and the usual keys for cutting, copying and pasting.
   * @param {HTMLElement} anchor
   * @param {KeyboardEvent} event
   */
  takeKey(anchor, { key, ctrlKey, metaKey }) {
    const handle = this.#handles.of(anchor);
    const shortcut = ctrlKey || metaKey ? key.toLowerCase() : "";
    if (!this.isSettled) return false;
    if (this.#carrying.load) {
      if (shortcut !== "v") return false;
      this.#carrying.dropOn(anchor);
    } else if (handle.is !== "gap" && (key === "Delete" || key === "Backspace")) {
      this.#performAtOnce(about(handle, "delete"));
    } else if (handle.is === "symbol" && (shortcut === "x" || shortcut === "c")) {
      this.#carrying.pickUp(shortcut === "x" ? "move" : "copy", anchor);
    } else return false;
    return true;
  }

  /** @param {HTMLElement} anchor */
  offerFunction(anchor) {
    this.#drop();
    this.#ask(anchor, "New function", this.editing?.newFunction ?? [], { action: "add_function" }).focus();
  }

  /**
   * @param {HTMLElement} anchor
   * @param {number} gap
   * @param {boolean} mayReturn
   */
  #offerAdditions(anchor, gap, mayReturn, title = "Add here") {
    const additions = this.editing?.additions.filter(({ kind }) => mayReturn || kind !== "return") ?? [];
    const palette = paletteOf(additions, ({ kind, title: name, blanks }) => {
      const back = button("Back", () => this.#offerAdditions(anchor, gap, mayReturn, title), "quiet");
      this.#ask(anchor, name, blanks, { action: "add", gap, kind }, back).focus();
    });
    this.#form = null;
    this.#card.show(anchor, title, palette);
    palette.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} anchor
   * @param {Shown} symbol
   * @param {boolean} isByTouch then the keyboard would cover the buttons, so it waits for a tap in a blank
   */
  #offerChanges(anchor, symbol, isByTouch) {
    /**
     * @param {string} label
     * @param {(anchor: HTMLElement, symbol: Shown) => unknown} act is given the symbol as it is with its new words
     */
    const way = (label, act) =>
      button(label, async () => {
        const now = (await this.settle()) && (anchor.isConnected ? anchor : this.#handles.nearest(symbol.key));
        if (now) act(now, /** @type {Shown} */ (this.#handles.of(now)));
      });
    const carriers = [way("Move", (now) => this.#carry("move", now)), way("Copy", (now) => this.#carry("copy", now))];
    const remove = button("Delete", () => this.#performAtOnce(about(symbol, "delete")));
    remove.prepend(icon("delete"));
    const title = symbol.is === "function" ? "Change this function" : `Change line ${symbol.line}`;
    const canBeCarried = symbol.is === "symbol" && !symbol.isAPart;
    const form = this.#ask(anchor, title, symbol.blanks, about(symbol, "reword"), remove, ...(canBeCarried ? carriers : []));
    const ways = [
      symbol.newElse !== undefined && way("Add Else", (now, own) => this.#offerElse(now, own)),
      symbol.branch && way(`Add ${symbol.branch.title}`, (now, own) => this.#offerBranch(now, own)),
      symbol.renaming && way("Rename a variable", (now, own) => this.#offerRenaming(now, own)),
    ];
    if (ways.some(Boolean)) this.#card.element.append(make("div", { className: "ways" }, ...ways));
    this.#handles.tint(symbol);
    if (isByTouch) this.#card.element.focus({ preventScroll: true });
    else form.focus();
  }

  /**
   * @param {"move" | "copy"} action
   * @param {HTMLElement} anchor
   */
  #carry(action, anchor) {
    this.#card.close();
    this.#carrying.pickUp(action, anchor);
  }

  /**
   * @param {HTMLElement} anchor
   * @param {Shown} decision
   */
  #offerElse(anchor, { newElse = 0 }) {
    const gap = this.#handles.of(this.#handles.nearest(newElse) ?? anchor);
    this.#offerAdditions(anchor, newElse, gap.is === "gap" && gap.mayReturn, "Add under Else");
  }

  /**
   * @param {HTMLElement} anchor
   * @param {Shown} decision
   */
  #offerBranch(anchor, decision) {
    const { branch } = decision;
    if (branch) this.#ask(anchor, branch.title, branch.blanks, about(decision, "add_branch")).focus();
  }

  /**
   * @param {HTMLElement} anchor
   * @param {Shown} symbol
   */
  #offerRenaming(anchor, symbol) {
    if (symbol.renaming) this.#ask(anchor, "Rename everywhere", symbol.renaming, about(symbol, "rename")).focus();
  }

  /**
   * @param {HTMLElement} anchor
   * @param {string} title
   * @param {Blank[]} blanks
   * @param {Gesture} gesture all but its answers
   * @param {HTMLElement[]} buttons
   */
  #ask(anchor, title, blanks, gesture, ...buttons) {
    const { variables = [], functions = [] } = this.editing ?? {};
    this.#form = new Form(
      {
        blanks,
        names: gesture.kind === "call" ? [...variables, ...functions] : variables,
        isRewording: gesture.action === "reword",
        submitLabel: SUBMIT_LABELS[gesture.action] ?? "Add",
        preview: (answers) => this.#edits.preview({ ...gesture, answers }),
        submit: (answers, isAsTyped) => this.#perform({ ...gesture, answers }, isAsTyped),
      },
      ...buttons,
    );
    this.#card.show(anchor, title, this.#form.element);
    return this.#form;
  }

  /** @param {Gesture} gesture */
  #perform(gesture, isAsTyped = true) {
    return this.#edits.perform(gesture, isAsTyped, () => {
      this.#drop();
      this.onmade();
    });
  }

  /**
   * A gesture that has no form of its own, and so needs somewhere to be refused.
   * @param {Gesture} gesture
   */
  async #performAtOnce(gesture) {
    const outcome = await this.#perform(gesture);
    const anchor = this.#handles.nearest(gesture.symbol ?? 0);
    if (outcome.made || !outcome.remark || !anchor) return;
    if (this.#form) return this.#form.show(outcome, true);
    const { message, hint } = outcome.remark;
    const why = make("p", { className: "outcome refused", role: "alert" }, sentence(message), ". ", sentence(hint));
    this.#card.show(anchor, `That can't be ${gesture.action === "copy" ? "copied" : `${gesture.action}d`}`, why);
    this.#card.element.focus({ preventScroll: true });
  }
}

/**
 * @param {Shown} symbol
 * @param {Gesture["action"]} action
 * @returns {Gesture}
 */
function about({ key, statements }, action) {
  return { action, symbol: key, statements };
}
