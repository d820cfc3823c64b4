/**
 * Which panes are in view. A wide screen has the text and the chart, and perhaps a run or a check beside them.
 * A phone has one pane at a time. The rest is in styles/layout.css.
 */

import { byId } from "../../dom.js";

/** @typedef {"text" | "chart" | "run" | "check"} Pane */

/** @param {Pane} pane */
export function showPane(pane) {
  document.body.dataset.pane = pane;
  if (pane === "run" || pane === "check") document.body.dataset.result = pane;
  for (const button of byId("actions").querySelectorAll("button")) {
    button.ariaCurrent = button.dataset.pane === pane ? "true" : null;
  }
}

/** @param {Pane} pane */
export function isInView(pane) {
  return byId(`${pane}-pane`).offsetParent !== null;
}

export function showsOnePane() {
  return byId("show-text").offsetParent !== null;
}

/** @param {"run" | "check"} pane */
export function closeResult(pane) {
  if (document.body.dataset.result === pane) delete document.body.dataset.result;
  if (document.body.dataset.pane === pane) showPane("text");
}

/** @param {boolean} isEmbedded */
export function arrangePage(isEmbedded) {
  byId("workbench").hidden = false;
  document.body.classList.toggle("embedded", isEmbedded);
  showPane(isEmbedded ? "run" : "text");
  byId("show-text").onclick = () => showPane("text");
  byId("show-chart").onclick = () => showPane("chart");
  for (const pane of /** @type {const} */ (["run", "check"])) {
    byId(`${pane}-pane`).querySelector(".close-result")?.addEventListener("click", () => {
      closeResult(pane);
      byId(pane).focus();
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
    addEventListener("hashchange", () => dialog.close()); // it was about other work
    if (dialog.matches(".sheet")) closeFromBackdrop(dialog);
  }
}

/**
 * A dialog's children cover it, so it is itself the target only on its backdrop. A drag that began inside doesn't count.
 * @param {HTMLDialogElement} dialog
 */
function closeFromBackdrop(dialog) {
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (beganOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => beganOutside && target === dialog && dialog.close());
}
