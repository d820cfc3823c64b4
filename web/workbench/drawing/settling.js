/**
 * To whoever typed them, the words in a form are already part of the program. So every control outside the form waits
 * until they are, and does nothing if they are refused. No control needs to know of this: its event is sent again.
 */

/** @import { Choices } from "./choices.js" */

const CONTROLS = ":is(a:not([target]), button, input, select, [contenteditable]):not(#drawing-card *)";
const SHORTCUTS = ["Enter", "s"];

/**
 * To be called before the page's own shortcuts are listened for.
 * @param {Choices} choices
 */
export function settleFirst(choices) {
  /**
   * @param {Event} event
   * @param {() => void} repeat
   */
  async function holdBack(event, repeat) {
    if (choices.isSettled) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (await choices.settle()) repeat();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = controlAt(event);
    if (control) holdBack(event, () => control.click());
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && SHORTCUTS.includes(event.key);
    if (isShortcut) holdBack(event, () => document.body.dispatchEvent(new KeyboardEvent("keydown", event)));
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("focusin", (event) => controlAt(event) && choices.settle());
  addEventListener("beforeunload", (event) => choices.isSettled || event.preventDefault());
}

/**
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
const controlAt = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);
