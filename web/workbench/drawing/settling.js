/**
 * To whoever typed them, the words in a form are already part of the program. So every control outside the form waits
 * until they are, and does nothing if they are refused. No control needs to know of this: its event is sent again.
 */

/** @import { Choices } from "./choices.js" */
/** @import { Handles } from "./handles.js" */

const CONTROLS = ":is(a:not([target]), button, input, select, [contenteditable]):not(#drawing-card *)";
const SHORTCUTS = ["Enter", "s"];

/**
 * To be called before the page's own shortcuts are listened for.
 * @param {Choices} choices
 * @param {Handles} handles
 */
export function settleFirst(choices, handles) {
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
    if (!control || choices.isSettled) return;
    if (!handles.buttonAt(control)) return holdBack(event, () => control.click());
    const successor = handles.follow(control);
    holdBack(event, () => {
      const button = successor();
      if (!button) return;
      handles.visit(button);
      button.dispatchEvent(new PointerEvent("click", event));
    });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && SHORTCUTS.includes(event.key);
    if (isShortcut) holdBack(event, () => document.body.dispatchEvent(new KeyboardEvent("keydown", event)));
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  // A handle waits for its click, which would never come if the chart were redrawn under the press.
  addEventListener("focusin", (event) => controlAt(event) && !handles.buttonAt(event.target) && choices.settle());
  addEventListener("beforeunload", (event) => choices.isSettled || event.preventDefault());
}

/**
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
const controlAt = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);
