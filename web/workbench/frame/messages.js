/** How problems, failures and waits are shown, wherever they come up. */

import { button, icon, make, sentence } from "../../dom.js";
import { EngineError } from "../engine/engine.js";

/** @import { Child } from "../../dom.js" */
/** @import { Problem } from "../engine/types.js" */
/** @typedef {(file: string, line: number) => void} GoTo */

const SEVERITIES = { error: "Error", warning: "Warning", note: "Note" };

/**
 * @param {Problem} problem
 * @param {GoTo} [goTo] makes its line number a button
 * @param {string} [usualFile] the file that goes without saying
 */
export function problemItem({ severity, file, line, message, hint }, goTo, usualFile = file) {
  const place = file && file !== usualFile ? `${file}, line ${line}` : `Line ${line}`;
  const link = goTo ? make("button", { className: "place", onclick: () => goTo(file, line ?? 1) }, place) : `${place}:`;
  const words = make(
    "div",
    {},
    make("span", { className: "unseen" }, `${SEVERITIES[severity]}: `),
    ...(line ? [link, " "] : []),
    sentence(message),
    hint && make("p", { className: "hint" }, sentence(hint)),
  );
  return make("li", { className: severity }, icon(severity), words);
}

/**
 * Why a request had no answer.
 * @param {unknown} error
 * @param {{retry?: () => unknown, goTo?: GoTo, usualFile?: string}} ways
 */
export function failure(error, { retry, goTo, usualFile } = {}) {
  if (!(error instanceof EngineError)) throw error;
  if (error.kind === "stopped") return remark("Stopped.");
  /** @type {Problem} */
  const itself = { severity: "error", file: "", line: null, message: error.message, hint: error.hint };
  const problems = error.problems.length ? error.problems : [itself];
  const list = make("ul", { className: "problems" }, ...problems.map((each) => problemItem(each, goTo, usualFile)));
  return make("div", { className: "failure" }, list, retry && error.kind !== "refused" && button("Try again", retry));
}

/** @param {Child[]} words */
export const remark = (...words) => make("p", { className: "remark" }, ...words);

/** @param {string} words */
export const waiting = (words) => make("p", { className: "remark waiting" }, words);

/**
 * Real Python is never started without this being read.
 * @param {string} label
 * @param {() => unknown} accept
 */
export function realPythonOffer(label, accept) {
  return make(
    "div",
    { className: "offer" },
    make("p", {}, "Our runner follows the flowchart, and can't run all of this. Real Python can."),
    make(
      "p",
      {},
      "It runs here in your browser, away from your files and drafts. It does whatever the program says, " +
        "with no limit and no stepping through, so use it only for a program that you wrote or trust.",
    ),
    button(label, accept),
  );
}
