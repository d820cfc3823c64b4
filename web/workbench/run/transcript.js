/** What a run has printed, and what was typed into it. */

import { make } from "../../dom.js";

/** @import { RunResult } from "../engine/types.js" */

/**
 * Each entry replays the run from its start. Only what is new is added, so a screen reader says just that.
 * @param {HTMLElement} log
 * @param {RunResult["transcript"]} transcript
 */
export function showTranscript(log, transcript) {
  const pieces = transcript.map((piece) =>
    "entry" in piece ? make("kbd", {}, `${piece.entry}\n`) : make("span", {}, piece.output),
  );
  let same = 0;
  while (same < pieces.length && pieces[same].isEqualNode(log.children[same] ?? null)) same += 1;
  while (log.children.length > same) log.lastElementChild?.remove();
  for (const piece of pieces.slice(same)) log.append(piece);
}
