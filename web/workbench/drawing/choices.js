/** What opens when an arrow or a symbol is chosen, and the gesture that comes of it. */

import { button, icon, make, sentence } from "../../dom.js";
import { Card } from "./card.js";
import { Carrying } from "./carrying.js";
import { Form } from "./form.js";
import { paletteOf } from "./palette.js";

/** @import { Edits } from "./edits.js" */
/** @import { Handles } from "./handles.js" */
/** @import { Blank, Editing, Gesture, Shown } from "./types.js" */

export class Choices {
  /** @type {Editing | undefined} */
  editing;
  /** Called when a gesture is about to change the text. */
  onmade = () => {};
  #card = new Card();
  /** @type {Form | null} */
  #form = null;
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
    this.#card.addEventListener("leave", () => this.#onLeave());
    this.#card.addEventListener("close", () => {
      this.#form = null;
      handles.tint(null);
    });
  }

  /** A press elsewhere throws no words away: changed ones are kept, and those of a new symbol wait. */
  #onLeave() {
    if (!this.#form?.isChanged) this.#card.close();
    else if (this.#form.isRewording) this.#form.submit();
  }

  /** Ends whatever was under way. */
  drop() {
    this.#card.close(this.#card.element.contains(document.activeElement));
    this.#carrying.putDown();
  }

  /**
   * @param {HTMLElement} anchor one of the handles
   * @param {boolean} isByTouch
   */
  choose(anchor, isByTouch) {
    if (this.#edits.isBusy) return;
    if (this.#form?.isChanged) return this.#form.focus();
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
    if (this.#edits.isBusy) return false;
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
    this.drop();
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
    const { branch, newElse, blanks } = symbol;
    const carry = (/** @type {"move" | "copy"} */ action) => () => {
      this.#card.close();
      this.#carrying.pickUp(action, anchor);
    };
    const carriers = symbol.is === "symbol" && !symbol.isAPart ? [button("Move", carry("move")), button("Copy", carry("copy"))] : [];
    const remove = button("Delete", () => this.#performAtOnce(about(symbol, "delete")));
    remove.prepend(icon("delete"));
    const title = symbol.is === "function" ? "Change this function" : `Change line ${symbol.line}`;
    const form = this.#ask(anchor, title, blanks, about(symbol, "reword"), remove, ...carriers);
    if (branch) {
      const addBranch = () => this.#ask(anchor, branch.title, branch.blanks, about(symbol, "add_branch")).focus();
      const elseGap = newElse === undefined ? undefined : this.#handles.nearest(newElse);
      const gap = elseGap && this.#handles.of(elseGap);
      const addElse = () => this.#offerAdditions(anchor, newElse ?? 0, gap?.is === "gap" && gap.mayReturn, "Add under Else");
      const ways = [gap && button("Add Else", addElse), button(`Add ${branch.title}`, addBranch)];
      this.#card.element.append(make("div", { className: "ways" }, ...ways));
    }
    this.#handles.tint(symbol);
    if (isByTouch) this.#card.element.focus({ preventScroll: true });
    else form.focus();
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
      this.drop();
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
