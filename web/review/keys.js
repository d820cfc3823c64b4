/** The keyboard. No key is a command while the marker is typing, or while something is over the page. */

import { byId, make } from "../dom.js";
import { endNumber, isOfNumber } from "./level-keys.js";
import { overlay } from "./overlay.js";

/** @import { Desk } from "./desk.js" */

const KEYS = {
  "0 to 9": "Give that mark, if it is a level. With a rubric of points, go to that row: Enter gives what you type, and Esc cancels it",
  "T, Q, W…": "Give a level such as 10 or 7.5, whose button shows that letter. Typing its mark does the same",
  Enter: "Accept a clear-cut proposal, and go to the next unmarked student",
  "Shift+Enter": "The same for a proposal of “at most”, or a student who has changed, once you have looked",
  N: "Go to the next unmarked student",
  "← →": "Go to the student before or after",
  "↓ ↑": "Scroll through their files",
  C: "Write a comment. Esc leaves the box",
  R: "Reuse a comment",
  K: "Keep a comment that you wrote on their earlier files",
  F: "Show the next file",
  P: "Step through the failing run",
  X: "Take the mark away",
  U: "Undo",
  "?": "Show these keys",
};

function showKeys() {
  const rows = Object.entries(KEYS).flatMap(([key, words]) => [make("dt", {}, make("kbd", {}, key)), make("dd", {}, words)]);
  overlay("Keys", make("dl", { className: "keys" }, ...rows));
}

/** Where the keys are commands, and ↓ scrolls a student's files. */
export function restFocus() {
  byId(byId("student-view").hidden ? "main" : "files").focus({ preventScroll: true });
}

/** @param {Desk} desk */
export function listenForKeys(desk) {
  const undo = () => desk.move(() => desk.undo());
  byId("undo").onclick = undo;
  byId("show-keys").onclick = showKeys;

  // Or the next Enter would press again the button that the mouse last did.
  addEventListener("click", ({ detail, target }) => {
    endNumber();
    const isControl = target instanceof Element && target.closest("button, a, summary");
    if (detail && isControl && !byId("overlay", "dialog").open) restFocus();
  });
  byId("overlay").addEventListener("close", () => document.activeElement?.matches(":focus-visible") || restFocus());

  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!isOfNumber(event.key) && event.key !== "Shift") endNumber();
    if (byId("overlay", "dialog").open || event.isComposing) return;
    if (target.matches("textarea, select, input")) {
      if (event.key === "Escape" || (event.key === "Enter" && target.matches("[type=number]"))) restFocus();
      return;
    }
    /** @type {Record<string, () => unknown>} */
    const commands = { u: undo, "ctrl+z": undo, "?": showKeys, ...desk.view.keys?.() };
    const name = nameOf(event);
    if (!Object.hasOwn(commands, name) || (name === "enter" && target.matches("button, a, summary"))) return;
    event.preventDefault();
    if (!event.repeat) commands[name]();
  });
}

/** Shift counts only with Enter, since some keyboards need it for a digit. @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const held = [(ctrlKey || metaKey) && "ctrl", altKey && "alt", shiftKey && key === "Enter" && "shift"];
  return [...held.filter(Boolean), key.toLowerCase()].join("+");
}
